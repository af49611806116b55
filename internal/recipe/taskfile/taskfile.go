// Package taskfile says which commands a call of Task plainly runs. It follows dependencies, calls of other tasks and
// local includes, and fills in variables that have a literal value. It skips a command with any other template, so a
// plan can stop a call but does not show all that the call does.
package taskfile

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"permhook/internal/recipe"
	"permhook/internal/yamlkey"
)

// fileNames holds the names that Task looks for, in its order.
const fileNames = `Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml
	Taskfile.dist.yml taskfile.dist.yml Taskfile.dist.yaml taskfile.dist.yaml`

// A Call is one run of Task.
type Call struct {
	// Dir is where the search for the file starts. File, if set, names the file or its directory.
	Dir, File string
	// Words holds the tasks and the NAME=VALUE assignments, and then "--" and the arguments for CLI_ARGS.
	Words []string
}

// A file is a Taskfile that has been read.
type file struct {
	yamlkey.Node
	// dir is where its tasks run.
	path, dir string
}

type variables map[string]string

type reader struct {
	*recipe.Pass
	// given holds the variables of the command line.
	given variables
	root  file
	// called holds the calls that have been followed, each with its variables.
	called map[string]bool
}

// Plan returns the commands that a call runs.
func Plan(system recipe.System, call Call) recipe.Plan {
	return recipe.Explore(system, func(pass *recipe.Pass) {
		r := reader{Pass: pass, called: map[string]bool{}}
		tasks := r.readWords(call.Words)
		r.root = r.open(recipe.Join(call.Dir, call.File))
		for dir := call.Dir; r.root.path == "" && call.File == "" && dir != "/"; {
			dir = path.Dir(dir)
			r.root = r.open(dir)
		}
		r.given["ROOT_DIR"], r.given["USER_WORKING_DIR"] = r.root.dir, call.Dir
		for _, name := range tasks {
			r.call(r.root, name, r.given)
		}
	})
}

// readWords notes the variables of the command line, and returns its tasks.
func (r *reader) readWords(words []string) (tasks []string) {
	r.given = variables{"CLI_ARGS": ""}
	if dashes := slices.Index(words, "--"); dashes >= 0 {
		words, r.given["CLI_ARGS"] = words[:dashes], strings.Join(words[dashes+1:], " ")
	}
	for _, word := range words {
		if name, value, assigns := strings.Cut(word, "="); assigns {
			r.given[name] = value
		} else {
			tasks = append(tasks, word)
		}
	}
	if len(tasks) == 0 {
		return []string{"default"}
	}
	return tasks
}

// open reads the Taskfile at a path, or in the directory at that path. The result is empty if there is none.
func (r *reader) open(place string) file {
	candidates := []string{place}
	if extension := path.Ext(place); extension != ".yml" && extension != ".yaml" {
		candidates = strings.Fields(fileNames)
	}
	for _, name := range candidates {
		name = recipe.Join(place, name)
		if text, found := r.Open(name); found && !text.Private {
			tree, err := yamlkey.Tree(text.Text)
			if err != nil {
				r.Miss(name + " was not read: " + err.Error())
			}
			return file{tree, name, path.Dir(name)}
		}
	}
	return file{}
}

// call follows a task by its name or an alias, which may start with the namespace of an include.
func (r *reader) call(f file, name string, passed variables) {
	if name == "" || !r.Enter() {
		return
	}
	defer r.Leave()
	if fromRoot, ok := strings.CutPrefix(name, ":"); ok {
		f, name = r.root, fromRoot
	}
	key := fmt.Sprint(f.path, f.dir, name, passed)
	if r.called[key] || !r.Spend(len(key)) {
		return
	}
	r.called[key] = true
	vars := r.with(r.with(variables{"TASKFILE_DIR": path.Dir(f.path)}, r.root.Get("vars")), f.Get("vars"))
	maps.Copy(vars, passed)
	for _, task := range f.Get("tasks").Items {
		isAlias := func(alias yamlkey.Node) bool { return alias.Text == name }
		if r.Spend(0) && (task.Key == name || slices.ContainsFunc(task.Get("aliases").Items, isAlias)) {
			r.run(f, task, r.with(vars, task.Get("vars")))
			return
		}
	}
	namespace, rest, _ := strings.Cut(name, ":")
	include := f.Get("includes").Get(namespace)
	if place, ok := r.fill(vars, cmp.Or(include.Text, include.Get("taskfile").Text)); ok && place != "" {
		included := r.open(recipe.Join(path.Dir(f.path), place))
		included.dir = recipe.Join(f.dir, include.Get("dir").Text)
		r.call(included, cmp.Or(rest, "default"), r.with(passed, include.Get("vars")))
	}
}

// run follows a task, which is one command, a list of them, or a mapping.
func (r *reader) run(f file, task yamlkey.Node, vars variables) {
	for _, dependency := range task.Get("deps").Items {
		r.call(f, cmp.Or(dependency.Text, dependency.Get("task").Text), r.passedBy(dependency, vars))
	}
	dir, dirKnown := r.fill(vars, task.Get("dir").Text)
	for _, command := range commandsOf(task) {
		if !r.Spend(len(command.Items)) {
			return
		}
		if deferred := command.Get("defer"); deferred.Line > 0 {
			command = deferred
		}
		r.call(f, command.Get("task").Text, r.passedBy(command, vars))
		if text, ok := r.fill(vars, cmp.Or(command.Text, command.Get("cmd").Text)); ok && dirKnown {
			r.Add(recipe.Step{
				Position: recipe.Position{File: f.path, Line: command.Line}, Text: text, Dir: recipe.Join(f.dir, dir),
				Shell: []string{"bash", "-c"},
			})
		}
	}
}

// commandsOf returns the commands of a task. The task itself stands for one, since it may be text or have the key cmd.
func commandsOf(task yamlkey.Node) []yamlkey.Node {
	if isList := len(task.Items) > 0 && task.Items[0].Key == ""; isList {
		return task.Items
	}
	return slices.Concat([]yamlkey.Node{task}, task.Get("cmds").Items)
}

// passedBy returns the variables that a task gets from a call in another, whose own variables are given.
func (r *reader) passedBy(call yamlkey.Node, own variables) variables {
	if call.Text == "" && call.Get("task").Text == "" || !r.Spend(len(r.given)) {
		return variables{}
	}
	passed, all := maps.Clone(r.given), r.with(own, call.Get("vars"))
	for _, item := range call.Get("vars").Items {
		if value, known := all[item.Key]; known {
			passed[item.Key] = value
		}
	}
	return passed
}

// with returns the variables after a mapping of further ones. One that is computed is left out.
func (r *reader) with(v variables, mapping yamlkey.Node) variables {
	const priceOfVariable = 32
	if !r.Spend(priceOfVariable * len(v)) {
		return variables{}
	}
	all := maps.Clone(v)
	for _, item := range mapping.Items {
		if value, ok := r.fill(all, item.Text); ok && item.Items == nil {
			all[item.Key] = value
		} else {
			delete(all, item.Key)
		}
	}
	return all
}

// fill replaces each {{.NAME}} in a text, and reports whether that left no template.
func (r *reader) fill(v variables, text string) (string, bool) {
	var filled strings.Builder
	for r.Spend(len(text)) {
		before, rest, found := strings.Cut(text, "{{")
		filled.WriteString(before)
		if !found {
			return filled.String(), true
		}
		var action string
		action, text, _ = strings.Cut(rest, "}}")
		value, known := v[strings.TrimPrefix(strings.TrimSpace(action), ".")]
		if !known || !r.Spend(len(value)) {
			break
		}
		filled.WriteString(value)
	}
	return "", false
}
