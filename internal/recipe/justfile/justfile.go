// Package justfile says which commands just may run for some recipes. It never runs just. Start at [Plan].
package justfile

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// A Call is a run of just.
type Call struct {
	// Dir is where just is started. It is absolute.
	Dir string
	// File and WorkDir hold the values of --justfile and --working-directory, or "".
	File, WorkDir string
	// Words holds the assignments, the recipes and their arguments.
	Words []string
	// DryRun stands for --dry-run.
	DryRun bool
}

// A runner is the state of just in one pass.
type runner struct {
	*recipe.Pass
	Call
	// root is the path of the first file.
	root      string
	overrides map[string]string
	// ran holds each recipe that has been followed, with its arguments.
	ran map[invocation]bool
}

type invocation struct {
	task *task
	args string
}

// Plan returns the commands that a call may run. It has none if there is no justfile.
func Plan(system recipe.System, call Call) recipe.Plan {
	return recipe.Explore(system, func(pass *recipe.Pass) {
		r := &runner{Pass: pass, Call: call, overrides: map[string]string{}, ran: map[invocation]bool{}}
		words, dir := r.takeOverrides(call.Words), call.Dir
		if len(words) > 0 && strings.Contains(words[0], "/") { // just DIR/RECIPE
			sub, name := path.Split(words[0])
			dir, words = path.Clean(recipe.Join(dir, sub)), slices.Concat(strings.Fields(name), words[1:])
		}
		if call.File != "" {
			r.runFile(recipe.Join(call.Dir, call.File), words)
		} else {
			r.search(dir, words)
		}
	})
}

// takeOverrides notes the leading NAME=VALUE and --set NAME VALUE, and returns the other words.
func (r *runner) takeOverrides(words []string) []string {
	for len(words) > 0 {
		name, value, assigns := strings.Cut(words[0], "=")
		switch {
		case words[0] == "--set" && len(words) > 2:
			r.overrides[words[1]], words = words[2], words[3:]
		case assigns && nameLength(name) == len(name):
			r.overrides[name], words = value, words[1:]
		default:
			return words
		}
	}
	return nil
}

// search runs the nearest justfile at or above a directory.
func (r *runner) search(dir string, words []string) {
	for ; r.Spend(len(dir)); dir = path.Dir(dir) {
		if file := r.justfileIn(dir); file != "" && !r.runFile(file, words) || dir == path.Dir(dir) {
			return
		}
	}
}

// justfileIn returns the path of a directory's justfile, or "".
func (r *runner) justfileIn(dir string) string {
	if file := r.firstExisting(dir, "justfile", "Justfile", ".justfile", "JUSTFILE"); file != "" {
		return file
	}
	names, _ := r.List(dir) // the usual spellings are found even if it cannot be listed
	for _, name := range names {
		if strings.EqualFold(strings.TrimPrefix(name, "."), "justfile") {
			return recipe.Join(dir, name)
		}
	}
	return ""
}

func (r *runner) firstExisting(dir string, names ...string) string {
	for _, name := range names {
		if file := recipe.Join(dir, name); r.Exists(file) {
			return file
		}
	}
	return ""
}

// runFile follows the recipes that some words name. It reports whether just goes on to a justfile further up.
func (r *runner) runFile(file string, words []string) (fallsBack bool) {
	r.root = file
	root := r.load(file)
	if r.WorkDir != "" {
		root.dir = recipe.Join(r.Dir, r.WorkDir)
	}
	root.overrides = r.overrides
	r.evaluateAll(root)
	for first := true; first || len(words) > 0; first = false {
		var found *task
		if found, words = r.find(root, words); found == nil {
			return root.isOn("fallback")
		}
		count := found.argumentsTaken(len(words))
		r.run(found, words[:count])
		words = words[count:]
	}
	return false
}

// find returns the recipe that some words start with, or nil, and the words after its name.
func (r *runner) find(m *module, words []string) (*task, []string) {
	if !r.Enter() {
		return nil, nil
	}
	defer r.Leave()
	if len(words) == 0 {
		return m.first, nil
	}
	name, rest := words[0], words[1:]
	if outer, inner, nested := strings.Cut(name, "::"); nested {
		name, rest = outer, slices.Concat([]string{inner}, rest)
	}
	switch {
	case !recipe.Known(name):
		r.Miss("the name of a recipe is not known")
	case m.modules[name] != nil:
		return r.find(m.modules[name], rest)
	case m.aliases[name] != "":
		return r.find(m, slices.Concat([]string{m.aliases[name]}, rest))
	}
	return m.tasks[name], rest
}
