// Package makefile says which commands GNU make may run for some goals. It never runs make, and it ignores the times
// of files: every target with a prerequisite counts as out of date. Start at [Plan].
package makefile

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// A Call is a run of make.
type Call struct {
	// Dir is where make works, after any -C. It is absolute.
	Dir string
	// Files, IncludeDirs and Evals hold the values of -f, -I and --eval.
	Files, IncludeDirs, Evals []string
	// Words holds the goals and the assignments.
	Words []string
	// DryRun, EnvironmentWins and AlwaysMake stand for -n, -e and -B.
	DryRun, EnvironmentWins, AlwaysMake bool
}

// A reader is the state of make in one pass.
type reader struct {
	*recipe.Pass
	Call
	// at is the line that is being read or expanded.
	at recipe.Position

	globals *scope
	// exports says of a variable whether it is exported. exportsAll says it of the others.
	exports    map[string]bool
	exportsAll bool
	// overrides holds the assignments among the arguments, as MAKEFLAGS hands them on.
	overrides []string

	rules
	// makefiles holds the files that were asked for, and missing those of them that do not exist.
	makefiles, missing []string
	// visited holds the targets that have been reached, and updating those of them that are not yet done.
	visited, updating map[string]bool
	// filesMayBeGone is set once a command may have removed a target.
	filesMayBeGone bool
	// unchanged holds the choices of [reader.changed].
	unchanged map[string]bool
}

// Plan returns the commands that a call may run. It has none if there is no Makefile.
func Plan(system recipe.System, call Call) recipe.Plan {
	return recipe.Explore(system, func(pass *recipe.Pass) {
		r := &reader{
			Pass: pass, Call: call, globals: new(scope), exports: map[string]bool{},
			visited: map[string]bool{}, updating: map[string]bool{}, unchanged: map[string]bool{},
		}
		goals := r.takeArguments()
		if r.readFiles() {
			r.remakeMakefiles()
			r.makeGoals(goals)
		}
	})
}

// takeArguments sets the variables that make starts with, and returns the goals.
func (r *reader) takeArguments() (goals []string) {
	for _, word := range slices.Concat(r.inheritedAssignments(), r.Words) {
		if a, ok := parseAssignment(word); ok {
			r.assign(r.globals, a, fromArguments)
			r.overrides = append(r.overrides, strings.NewReplacer(`\`, `\\`, " ", `\ `).Replace(word))
		} else {
			goals = append(goals, word)
		}
	}
	if !recipe.Known(strings.Join(goals, "")) {
		r.Miss("a goal is not known")
	}
	r.globals.set("MAKECMDGOALS", literal(strings.Join(goals, " "), byDefault))
	r.globals.set("CURDIR", literal(r.Dir, fromFile))
	return goals
}

// inheritedAssignments applies the options in the environment's MAKEFLAGS, and returns its assignments.
func (r *reader) inheritedAssignments() (assignments []string) {
	const space, backslash = "\x01", "\x02"
	flags := strings.NewReplacer(`\\`, backslash, `\ `, space).Replace(r.Getenv("MAKEFLAGS"))
	flags += " " + r.Getenv("GNUMAKEFLAGS")
	r.AlwaysMake = r.AlwaysMake || asksToMakeAll(flags)
	for i, word := range strings.Fields(flags) {
		word = strings.NewReplacer(backslash, `\`, space, " ").Replace(word)
		switch {
		case strings.HasPrefix(word, "--ev"), strings.HasPrefix(word, "-E"):
			r.Miss("MAKEFLAGS holds rules")
		case strings.Contains(word, "=") && word[0] != '-':
			assignments = append(assignments, word)
		case i == 0 && word[0] != '-':
			r.DryRun = r.DryRun || strings.Contains(word, "n")
			r.EnvironmentWins = r.EnvironmentWins || strings.Contains(word, "e")
		case word == "-e":
			r.EnvironmentWins = true
		}
	}
	return assignments
}

// flags returns the MAKEFLAGS that a recipe gets.
func (r *reader) flags() string {
	letters := ""
	if r.AlwaysMake || r.filesMayBeGone { // so that a recursive call does not count on a file either
		letters += "B"
	}
	if r.EnvironmentWins {
		letters += "e"
	}
	if r.DryRun {
		letters += "n"
	}
	return letters + " -- " + strings.Join(r.overrides, " ")
}

// readFiles reads the Makefiles, and reports whether there is anything to read.
func (r *reader) readFiles() bool {
	files := r.Files
	for _, name := range [...]string{"GNUmakefile", "makefile", "Makefile"} {
		if len(files) == 0 && r.hasEntry(name) {
			files = []string{name}
		}
	}
	for _, text := range r.Evals {
		r.parse(recipe.File{Text: text}, "", r.globals)
	}
	if extra := r.Getenv("MAKEFILES"); recipe.Known(extra) {
		r.include(extra)
	}
	for _, name := range files {
		r.readFile(name, nil)
	}
	return len(files)+len(r.Evals) > 0
}

// hasEntry reports whether the directory has a file of some name.
func (r *reader) hasEntry(name string) bool { return r.Exists(recipe.Join(r.Dir, name)) }

func (r *reader) include(names string) {
	for _, word := range strings.Fields(names) {
		for _, name := range r.globOrSelf(word) {
			r.readFile(name, r.IncludeDirs)
		}
	}
}

// readFile reads a Makefile from the working directory, or else from the first of some others that has it.
func (r *reader) readFile(name string, others []string) {
	if !r.Enter() {
		return
	}
	defer r.Leave()
	name = strings.TrimPrefix(name, "./")
	r.makefiles = append(r.makefiles, name)
	for _, dir := range slices.Concat([]string{"."}, others) {
		full := recipe.Join(recipe.Join(r.Dir, dir), name)
		if file, exists := r.Open(full); exists {
			list := strings.TrimSpace(r.value("MAKEFILE_LIST", r.globals) + " " + name)
			r.Spend(len(list))
			r.globals.set("MAKEFILE_LIST", literal(list, fromFile))
			r.parse(file, path.Clean(full), r.globals)
			return
		}
	}
	r.missing = append(r.missing, name)
}

// remakeMakefiles follows the rules for the Makefiles themselves, which run first, and even in a dry run.
func (r *reader) remakeMakefiles() {
	dryRun := r.DryRun
	r.DryRun = false
	for _, name := range slices.Clone(r.makefiles) {
		if !r.Spend(len(r.missing)) {
			break
		}
		isMissing := slices.Contains(r.missing, name)
		rules := r.rulesFor(name, false)
		hasInputs := slices.ContainsFunc(rules, func(m match) bool { return len(m.prerequisites) > 0 || m.doubleColon })
		if isMissing || hasInputs || r.isPhony(name) {
			r.update(name, r.globals)
		}
		if isMissing && slices.ContainsFunc(rules, match.hasRecipe) && !isDependencyList(name) {
			r.Miss("it includes " + name + ", which it must first make")
		}
	}
	r.DryRun = dryRun
}

// isDependencyList reports whether a file is named like those in which a compiler lists headers. They have no recipes.
func isDependencyList(name string) bool { return strings.HasSuffix(name, ".d") }

func (r *reader) makeGoals(goals []string) {
	if len(goals) == 0 {
		goals = strings.Fields(r.value(".DEFAULT_GOAL", r.globals))
	}
	for _, goal := range goals {
		r.update(strings.TrimPrefix(goal, "./"), r.globals)
	}
}
