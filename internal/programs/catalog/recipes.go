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
