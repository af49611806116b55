package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
)

// runsMakefile says which goals make is to follow, and allows it if they are routine.
func runsMakefile(c *command) {
	everyTask(c)
	if c.HasOption("-h --help -v --version") {
		return
	}
	words := effects.Texts(c.Positional)
	if c.Has("-j") || c.Has("-l") { // their numbers may be separate words
		words = slices.DeleteFunc(words, func(word string) bool { return strings.Trim(word, "0123456789.") == "" })
	}
	c.Recipes = &effects.RecipeCall{
		Format: effects.Makefile, Dir: c.Dir, Words: words, Doubtful: c.Doubtful(),
		Files: effects.Texts(c.Values("-f")), IncludeDirs: effects.Texts(c.Values("-I")),
		Preamble: effects.Texts(c.Values("-E")),
		DryRun:   !c.Doubtful() && (c.Has("-n") || c.Has("-q") || c.Has("-t")), EnvironmentWins: c.Has("-e"),
		AlwaysMake: c.Doubtful() || c.Has("-B"),
	}
}

// runsJustfile says which recipes just is to follow, and allows it if the first is routine.
func runsJustfile(c *command) {
	const runNoRecipe = `-h --help -V --version -l --list --summary -s --show -c --command --dump --json --fmt -e --edit
		--init --variables --groups --completions --man --changelog --usage`
	pastesArguments(c)
	if c.HasOption(runNoRecipe) {
		return
	}
	var words []string
	if c.Has("--set") { // its second value is the first operand
		words = []string{"--set", c.LastValue("--set", "").Text}
	}
	c.Recipes = &effects.RecipeCall{
		Format: effects.Justfile, Dir: c.Dir, Words: append(words, effects.Texts(c.Positional)...),
		Files: []string{c.LastValue("-f", "").Text}, Doubtful: c.Doubtful(), DryRun: c.Has("-n") || c.Has("--evaluate"),
	}
}

// runsTaskfile says which tasks Task is to follow. Not all of a task can be read, so its name counts too.
func runsTaskfile(c *command) {
	everyTask(c)
	tasks, _ := splitAtDashes(c)
	guessByTaskName(c, tasks)
	if c.HasOption("-h --help --version -l --list -a --list-all --summary -n --dry --status -i --init -g --global") {
		return
	}
	words := effects.Texts(c.Positional)
	if c.Dashes >= 0 {
		words = slices.Insert(words, c.Dashes, "--")
	}
	c.Recipes = &effects.RecipeCall{
		Format: effects.Taskfile, Dir: c.Dir, Words: words, Files: []string{c.LastValue("--taskfile", "").Text},
	}
}

func miseRun(c *command) {
	firstTask(c)
	runsFirstTask(c, effects.MiseTasks)
}

func poe(c *command) {
	pastesArguments(c)
	runsFirstTask(c, effects.PoeTasks)
}

// runsFirstTask says that the task which the first operand names is to be followed.
func runsFirstTask(c *command, format effects.RecipeFormat) {
	task := c.Positional[:min(1, len(c.Positional))]
	guessByTaskName(c, task)
	if len(task) > 0 && !c.HasOption("-h --help -n --dry-run") {
		c.Recipes = &effects.RecipeCall{Format: format, Dir: c.Dir, Words: effects.Texts(task)}
	}
}
