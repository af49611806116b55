package makefile

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// update follows a target's prerequisites, and then its recipe. As in make, the first request for a target decides
// which variables it inherits.
func (r *reader) update(name string, outer *scope) {
	if name == "|" || r.visited[name] || !r.Enter() {
		return
	}
	defer r.Leave()
	r.visited[name], r.updating[name] = true, true
	defer delete(r.updating, name)
	in := r.scopeOf(name, outer)
	if !recipe.Known(name) {
		r.updateAnyOf(name, in)
	}
	matches := inOrderOfUpdate(r.rulesFor(name, isIntermediate(name)))
	isUpToDate := r.isUpToDate(name, matches, in)
	for i, m := range matches {
		matches[i].prerequisites = slices.DeleteFunc(m.prerequisites, r.isCircular)
		for _, prerequisite := range matches[i].prerequisites {
			r.update(prerequisite, in)
		}
	}
	if isUpToDate {
		return
	}
	for _, m := range matches {
		if m.hasRecipe() && r.Spend(len(matches)) {
			r.run(m.recipe, automaticScope(name, m, matches, in))
		}
	}
}

// isUpToDate reports whether a target is a file that exists and has no prerequisites but order-only ones.
func (r *reader) isUpToDate(name string, matches []match, in *scope) bool {
	mayRun := func(m match) bool { return m.doubleColon || len(m.prerequisites) > 0 && m.prerequisites[0] != "|" }
	if r.AlwaysMake || r.filesMayBeGone || len(r.vague) > 0 || r.isPhony(name) || slices.ContainsFunc(matches, mayRun) {
		return false
	}
	if len(matches) == 0 || r.lookup(".EXTRA_PREREQS", in) != nil || asksToMakeAll(r.value("MAKEFLAGS", in)) {
		return false
	}
	return recipe.Known(name) && r.Stays(recipe.Join(r.Dir, name))
}

// asksToMakeAll reports whether a value of MAKEFLAGS may hold -B.
func asksToMakeAll(flags string) bool {
	return slices.ContainsFunc(strings.Fields(flags), func(word string) bool {
		isOption := !strings.Contains(word, "=")
		return isOption && (strings.ContainsAny(word, "B"+recipe.Unknown) || strings.HasPrefix(word, "--al"))
	})
}

// inOrderOfUpdate puts each single-colon rule that has a recipe before the earlier rules, as make does.
func inOrderOfUpdate(matches []match) []match {
	var first, rest []match
	for _, m := range matches {
		if (m.hasRecipe() || m.isOverridden) && !m.doubleColon {
			first = append(first, m)
		} else {
			rest = append(rest, m)
		}
	}
	slices.Reverse(first)
	return append(first, rest...)
}

// isCircular reports whether a prerequisite is itself waiting for the present target. Make drops such a one.
func (r *reader) isCircular(name string) bool { return r.updating[name] && recipe.Known(name) }

// isIntermediate reports whether a name has so many suffixes that rules such as "%: %.in" must have made it up.
func isIntermediate(name string) bool {
	const mostSuffixes = 4
	return strings.Count(path.Base(name), ".") > mostSuffixes
}

// updateAnyOf follows each target that a name with unknown parts may stand for.
func (r *reader) updateAnyOf(word string, in *scope) {
	if recipe.Unnamed(word) == recipe.Unknown && word != recipe.FileNames {
		if r.byTarget[word] == nil {
			r.Miss("a prerequisite is not known")
		}
		return
	}
	r.Spend(len(r.targets))
	for _, name := range r.targets {
		if mayBe(word, name) && (word != recipe.FileNames || !r.isPhony(name) && r.hasEntry(name)) {
			r.update(name, in)
		}
	}
}

// scopeOf returns the variables for a target: those of patterns that match it, and then its own.
func (r *reader) scopeOf(name string, outer *scope) *scope {
	r.Spend(len(r.targetVariables))
	in := &scope{outer: outer}
	for _, exact := range [...]bool{false, true} {
		for _, v := range r.targetVariables {
			if _, matches := stemOf(v.pattern, name); matches && exact == (v.pattern == name) {
				r.assign(in, v.assignment, fromFile)
			}
		}
	}
	return in
}

// automaticScope returns the variables such as $@ for the recipe of one of a target's rules.
func automaticScope(name string, own match, all []match, outer *scope) *scope {
	var inputs, orderOnly []string
	add := func(m match) {
		end := slices.Index(m.prerequisites, "|")
		if end < 0 {
			end = len(m.prerequisites)
		} else {
			orderOnly = append(orderOnly, m.prerequisites[end+1:]...)
		}
		inputs = append(inputs, m.prerequisites[:end]...)
	}
	add(own)
	for _, m := range all {
		if !m.hasRecipe() && !own.doubleColon {
			add(m)
		}
	}
	in, first := &scope{outer: outer}, inputs[:min(1, len(inputs))]
	for letter, words := range map[string][]string{
		"@": {name}, "*": {own.stem}, "<": first, "^": unique(inputs), "?": unique(inputs), "+": inputs, "|": orderOnly,
	} {
		in.set(letter, literal(strings.Join(words, " "), automatic))
		in.set(letter+"D", &variable{text: "$(patsubst %/,%,$(dir $" + letter + "))", recursive: true, origin: automatic})
		in.set(letter+"F", &variable{text: "$(notdir $" + letter + ")", recursive: true, origin: automatic})
	}
	return in
}

func unique(words []string) (kept []string) {
	seen := map[string]bool{}
	for _, word := range words {
		if !seen[word] {
			seen[word], kept = true, append(kept, word)
		}
	}
	return kept
}

// run notes the commands of a recipe.
func (r *reader) run(lines []recipeLine, in *scope) {
	const priceOfScope = 1000
	r.Spend(priceOfScope)
	var steps []recipe.Step
	for _, line := range lines {
		r.at = line.at
		isRecursive := strings.Contains(line.text, "$(MAKE)") || strings.Contains(line.text, "${MAKE}")
		for _, command := range splitCommands(r.expand(line.text, in)) {
			text := strings.TrimLeft(command, "@-+ \t")
			isRecursive = isRecursive || strings.Contains(command[:len(command)-len(text)], "+")
			if !r.DryRun || isRecursive || r.byTarget[".ONESHELL"] != nil {
				steps = append(steps, recipe.Step{Position: line.at, Text: text, Dir: r.Dir})
			}
		}
	}
	if r.byTarget[".ONESHELL"] != nil && len(steps) > 0 {
		steps = []recipe.Step{joinSteps(steps)}
	}
	r.filesMayBeGone = r.filesMayBeGone || len(steps) > 1
	shell, env := r.shellIn(in), r.exported(in)
	r.filesMayBeGone = r.filesMayBeGone || len(steps) > 0
	for _, step := range steps {
		step.Shell, step.Env = shell, env
		r.Add(step)
	}
}

// splitCommands splits an expanded line of a recipe at the line ends that are not escaped.
func splitCommands(text string) (commands []string) {
	start, end := 0, 0
	for line := range strings.Lines(text) {
		if end += len(line); !endsInEscape(strings.TrimSuffix(line, "\n")) || end == len(text) {
			commands, start = append(commands, strings.TrimSuffix(text[start:end], "\n")), end
		}
	}
	return commands
}

// shellIn returns the program that runs a recipe and its options, or nil for the usual one.
func (r *reader) shellIn(in *scope) []string {
	shell := strings.Fields(r.value("SHELL", in) + " " + r.value(".SHELLFLAGS", in))
	if slices.Equal(shell, []string{"/bin/sh", "-c"}) {
		return nil
	}
	return shell
}

// joinSteps makes one command of a recipe's lines, as .ONESHELL does.
func joinSteps(steps []recipe.Step) recipe.Step {
	var texts []string
	for _, step := range steps {
		texts = append(texts, step.Text)
	}
	steps[0].Text = strings.Join(texts, "\n")
	return steps[0]
}
