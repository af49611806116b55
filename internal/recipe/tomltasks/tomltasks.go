// Package tomltasks says which commands a task of mise or Poe the Poet plainly runs. It follows the tasks that one
// depends on or refers to, and skips a command with a template. So a plan can stop a call, but does not show all that
// the call does.
package tomltasks

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/recipe"
	"permhook/internal/setup/document"
)

// A Format says where a runner keeps its tasks. Each field is a space-separated list.
type Format struct {
	// files holds the names of its files, and table the keys that lead to the tasks in one.
	files, table string
	// commands, references and dirs hold the keys of a task's commands, of the tasks that it runs, and of its directory.
	commands, references, dirs string
	// listsReferences is set if a task that is only a list names other tasks, and not commands.
	listsReferences bool
}

// The formats.
var (
	Mise = Format{
		files: "mise.local.toml .mise.local.toml mise.toml .mise.toml .config/mise.toml", table: "tasks",
		commands: "run", references: "depends depends_post", dirs: "dir",
	}
	Poe = Format{
		files: "pyproject.toml", table: "tool poe tasks",
		commands: "cmd shell", references: "deps ref sequence parallel", dirs: "cwd", listsReferences: true,
	}
)

// A task is a task's definition, with the file that holds it and the directory that it starts from.
type task struct {
	document.Node
	file, text, dir string
}

type reader struct {
	*recipe.Pass
	Format
	// tasks holds those that have not been followed yet, by name and by alias.
	tasks map[string]task
}

// Plan returns the commands that a task runs when it is called in a directory.
func (f Format) Plan(system recipe.System, dir, name string) recipe.Plan {
	return recipe.Explore(system, func(pass *recipe.Pass) {
		r := reader{pass, f, map[string]task{}}
		for above := dir; len(r.tasks) == 0 && above != "/"; above = path.Dir(above) {
			for _, file := range slices.Backward(strings.Fields(f.files)) {
				r.read(above, path.Join(above, file))
			}
		}
		r.call(name)
	})
}

// read adds the tasks of a file. They replace earlier ones of the same name.
func (r *reader) read(dir, name string) {
	file, found := r.Open(name)
	if !found || file.Private {
		return
	}
	root, err := document.ParseTOML(file.Text)
	if err != nil {
		r.Miss(name + " is not valid TOML")
	}
	for _, member := range root.Get(strings.Fields(r.table)...).Members() {
		r.tasks[member.Key] = task{member.Value, name, file.Text, dir}
		for _, alias := range valuesOf(member.Value, "alias") {
			r.tasks[alias.Text()] = r.tasks[member.Key]
		}
	}
}

// call follows a task once. Arguments may follow its name.
func (r *reader) call(reference string) {
	name, _, _ := strings.Cut(reference, " ")
	if t, found := r.tasks[name]; found {
		delete(r.tasks, name)
		r.run(t, t.Node, false)
	}
}

// run follows a part of a task: text, a list of parts, or a table. With isReference, text names another task.
func (r *reader) run(t task, part document.Node, isReference bool) {
	if !r.Enter() {
		return
	}
	defer r.Leave()
	for _, dir := range valuesOf(part, r.dirs) {
		t.dir = recipe.Join(t.dir, strings.ReplaceAll(dir.Text(), "{{config_root}}", "."))
	}
	for _, reference := range valuesOf(part, r.references) {
		r.run(t, reference, true)
	}
	for _, command := range valuesOf(part, r.commands) {
		r.run(t, command, false)
	}
	for _, element := range part.Elements() {
		r.run(t, element, r.listsReferences)
	}
	if isReference {
		r.call(part.Text())
	} else {
		r.add(t, part.Text())
	}
}

func (r *reader) add(t task, command string) {
	if command == "" || strings.Contains(command+t.dir, "{{") || strings.Contains(command, "{%") || !r.Spend(len(t.text)) {
		return
	}
	firstLine, _, _ := strings.Cut(command, "\n")
	before := t.text[:max(0, strings.Index(t.text, firstLine))]
	position := recipe.Position{File: t.file, Line: 1 + strings.Count(before, "\n")}
	r.Add(recipe.Step{Position: position, Text: command, Dir: t.dir, Script: strings.HasPrefix(command, "#!")})
}

// valuesOf returns the values of some keys in a table. A list gives its elements.
func valuesOf(table document.Node, keys string) (values []document.Node) {
	for key := range strings.FieldsSeq(keys) {
		value := table.Get(key)
		if elements := value.Elements(); elements != nil {
			values = append(values, elements...)
		} else if value.Exists() {
			values = append(values, value)
		}
	}
	return values
}
