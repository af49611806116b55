package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/recipe"
	"permhook/internal/recipe/justfile"
	"permhook/internal/recipe/makefile"
	"permhook/internal/recipe/taskfile"
	"permhook/internal/recipe/tomltasks"
	"permhook/internal/wordlist"
)

// lookInRecipes follows the commands that a Makefile, or another file of recipes, holds for a command.
func (w *Walk) lookInRecipes(c *Command, sh Shell) {
	call := c.Use.Recipes
	if call == nil {
		return
	}
	w.within(effects.Inside, func() {
		plan := w.planRecipes(c, call)
		if call.Doubtful {
			plan.Incomplete = cmp.Or(plan.Incomplete, "it may have an option that changes which recipes run")
		}
		c.Unread = cmp.Or(c.Unread, plan.Incomplete)
		for _, step := range plan.Steps {
			w.lookInStep(c, &step, sh)
		}
	})
}

func (w *Walk) planRecipes(c *Command, call *effects.RecipeCall) recipe.Plan {
	const priceOfPlan = 4096
	start := "."
	if call.Format != effects.Justfile {
		start = cmp.Or(call.Dir, ".")
	}
	dir, ok := w.resolve(c.Dir, start)
	if !ok {
		return recipe.Plan{Incomplete: "it is not known where its recipes are"}
	}
	if !w.Spend(priceOfPlan) || w.Spent() {
		return recipe.Plan{Incomplete: pastAllowance}
	}
	system := &recipeSystem{walk: w, by: c, dir: dir, files: map[string]recipeFile{}}
	var plan recipe.Plan
	switch call.Format {
	case effects.Taskfile:
		plan = taskfile.Plan(system, taskfile.Call{Dir: dir, File: strings.Join(call.Files, ""), Words: call.Words})
	case effects.MiseTasks:
		plan = tomltasks.Mise.Plan(system, dir, call.Words[0])
	case effects.PoeTasks:
		plan = tomltasks.Poe.Plan(system, dir, call.Words[0])
	case effects.Makefile:
		plan = makefile.Plan(system, makefile.Call{
			Dir: dir, Files: call.Files, IncludeDirs: call.IncludeDirs, Evals: call.Preamble, Words: call.Words,
			DryRun: call.DryRun, EnvironmentWins: call.EnvironmentWins, AlwaysMake: call.AlwaysMake,
		})
	case effects.Justfile:
		plan = justfile.Plan(system, justfile.Call{
			Dir: dir, File: strings.Join(call.Files, ""), WorkDir: call.Dir, Words: call.Words, DryRun: call.DryRun,
		})
	}
	w.Spend(plan.Work / (2 * PriceOfNode))
	return plan
}

// lookInStep follows one command of a recipe as a package script is followed, and gives all that it runs its position.
func (w *Walk) lookInStep(c *Command, step *recipe.Step, sh Shell) {
	child := Child{By: c, Run: runOfStep(step)}
	if child.Run == nil {
		w.lookInForeignStep(c, step, sh)
		return
	}
	for _, entry := range step.Env {
		child.Provided = append(child.Provided, recipe.Unnamed(entry))
	}
	name := strings.Join(slices.Concat([]string{step.Dir, step.Text}, step.Env, step.Args), " ")
	w.followLater(c, effects.Inside, name, func() {
		commands, files := len(w.commands), len(w.line.Files)
		w.inRecipe = true
		w.run(child, sh)
		w.placeCommands(commands, step)
		excuseRoutine(c, w.commands[commands:], w.line.Files[files:])
	})
}

// lookInForeignStep follows a recipe that is a script for an interpreter, as if that read it from standard input.
func (w *Walk) lookInForeignStep(c *Command, step *recipe.Step, sh Shell) {
	run := &effects.Run{Dir: step.Dir, Words: wordsOf([]string{catalog.InterpreterOf(step.Text)})}
	w.followLater(c, effects.Inside, step.Dir+" "+step.Text, func() {
		commands := len(w.commands)
		w.Stdin = TextInput(recipe.Unnamed(step.Text), 0)
		w.run(Child{By: c, Run: run}, sh)
		w.placeCommands(commands, step)
	})
}

// placeCommands gives the position of a step to the commands from some index on.
func (w *Walk) placeCommands(first int, step *recipe.Step) {
	for _, found := range w.commands[first:] {
		found.Source = effects.Position(step.Position)
	}
}

// runOfStep says how a step is started. The catalog knows how each shell or interpreter takes its text. It
// returns nil for a script in another language than the shell's.
func runOfStep(step *recipe.Step) *effects.Run {
	program, options := "sh", []string{"-c"}
	if step.Script {
		program = catalog.InterpreterOf(step.Text)
	} else if len(step.Shell) > 0 {
		program, options = step.Shell[0], step.Shell[1:]
	}
	run := &effects.Run{Dir: step.Dir}
	if shell := shellAmong(append([]string{program}, options...)); shell != nil {
		run.Script, run.Dialect = &effects.Word{Text: recipe.ShellText(step.Text)}, shell.Dialect
		run.Params = wordsOf(append([]string{"sh"}, step.Args...))
		return run
	}
	if step.Script {
		return nil
	}
	run.Words = wordsOf(slices.Concat([]string{program}, options, []string{step.Text}))
	return run
}

// shellAmong returns how some words, such as "/usr/bin/env bash -eu -c", run a script. It is nil if they do more than
// start a shell.
func shellAmong(words []string) *effects.Run {
	if len(words) > 1 && catalog.Table.Lookup(path.Base(words[0])).Facts&effects.TakesAssignments != 0 {
		words = words[1:]
	}
	isOther := func(word string) bool {
		return !strings.HasPrefix(word, "-") && !wordlist.Among(word, "pipefail errexit nounset xtrace")
	}
	use := catalog.Describe(path.Base(words[0]), nil)
	if len(use.Runs) != 1 || !use.Runs[0].Stdin || slices.ContainsFunc(words[1:], isOther) {
		return nil
	}
	return &use.Runs[0]
}

func wordsOf(texts []string) (words []effects.Word) {
	for _, text := range texts {
		words = append(words, effects.Word{Text: recipe.Unnamed(text)})
	}
	return words
}
