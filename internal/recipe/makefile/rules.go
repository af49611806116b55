package makefile

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/recipe"
)

// A rule is one "targets: prerequisites" with its recipe.
type rule struct {
	at recipe.Position
	// pattern is the middle part of "targets: pattern: prerequisites".
	pattern string
	// inputs holds the prerequisites as one text, which is expanded again under .SECONDEXPANSION.
	inputs      string
	doubleColon bool
	isBuiltin   bool
	recipe      []recipeLine
}

type recipeLine struct {
	at   recipe.Position
	text string
}

// A patternRule is a rule for the targets that match a pattern.
type patternRule struct {
	target string
	*rule
}

// A targetVariable is an assignment that holds for some targets and their prerequisites.
type targetVariable struct {
	pattern string
	assignment
}

// rules holds what the files say of targets.
type rules struct {
	byTarget map[string][]*rule
	// targets holds the keys of byTarget in order, and vague those of them that are not fully known.
	targets, vague  []string
	patterns        []patternRule
	targetVariables []targetVariable
	// phony holds the targets that are not files, and mentioned the prerequisites of all rules but patterns.
	phony, mentioned map[string]bool
}

// addRule adds a rule, given the expanded text before and after its first colon.
func (r *reader) addRule(targets, rest string) *rule {
	added := &rule{at: r.at}
	added.inputs, added.doubleColon = strings.CutPrefix(rest, ":")
	if at := indexOutside(added.inputs, ":"); at >= 0 {
		added.pattern, added.inputs = strings.TrimSpace(added.inputs[:at]), added.inputs[at+1:]
	}
	if r.byTarget == nil {
		r.byTarget, r.phony, r.mentioned = map[string][]*rule{}, map[string]bool{}, map[string]bool{}
	}
	for _, word := range strings.Fields(strings.TrimSuffix(targets, "&")) {
		for _, name := range r.globOrSelf(word) {
			r.addTarget(strings.TrimPrefix(name, "./"), added)
		}
	}
	if !strings.Contains(targets, "%") {
		for word := range strings.FieldsSeq(added.inputs) {
			r.mentioned[strings.TrimPrefix(word, "./")] = true
		}
	}
	return added
}

func (r *reader) addTarget(name string, added *rule) {
	switch {
	case strings.Contains(name, "%"):
		r.patterns = append(r.patterns, patternRule{name, added})
		return
	case name == ".PHONY" && r.Spend(len(added.inputs)):
		for word := range strings.FieldsSeq(added.inputs) {
			r.phony[strings.TrimPrefix(word, "./")] = true
		}
		r.AlwaysMake = r.AlwaysMake || !recipe.Known(added.inputs) // any target may be phony
	case strings.HasPrefix(name, ".") && !strings.Contains(name, "/"):
		r.addSuffixRule(name, added)
	case r.value(".DEFAULT_GOAL", r.globals) == "":
		r.globals.set(".DEFAULT_GOAL", literal(name, fromFile))
	}
	if r.byTarget[name] == nil {
		r.targets = append(r.targets, name)
		if !recipe.Known(name) {
			r.vague = append(r.vague, name)
		}
	}
	r.byTarget[name] = append(r.byTarget[name], added)
}

// addSuffixRule takes a target such as .c.o for the pattern %.o: %.c, and .sh for %: %.sh.
func (r *reader) addSuffixRule(name string, added *rule) {
	if strings.TrimSpace(added.inputs) != "" || name == strings.ToUpper(name) {
		return
	}
	from, to := name, ""
	if at := strings.LastIndexByte(name, '.'); at > 0 {
		from, to = name[:at], name[at:]
	}
	added.inputs = "%" + from
	r.patterns = append(r.patterns, patternRule{"%" + to, added})
}

func (r *reader) addTargetVariable(targets []string, a assignment, in *scope) {
	if a.operator[0] == ':' || a.operator == "!=" { // it is expanded now, whichever target is made
		a.operator, a.text = ":=", strings.ReplaceAll(r.newValue(a, nil, in).text, "$", "$$")
	}
	for _, target := range targets {
		v := targetVariable{strings.TrimPrefix(target, "./"), a}
		if a.operator == "?=" && !strings.Contains(target, "%") { // it is decided now
			if r.isSetFor(v.pattern, r.expand(a.name, in)) {
				continue
			}
			v.operator = "="
		}
		r.targetVariables = append(r.targetVariables, v)
	}
}

// isSetFor reports whether the lines so far have set a variable, globally or for a target by its name.
func (r *reader) isSetFor(target, name string) bool {
	if old := r.lookup(name, r.globals); old != nil && !mayBeUnset(old) {
		return true
	}
	return r.Spend(len(r.targetVariables)) && slices.ContainsFunc(r.targetVariables, func(v targetVariable) bool {
		return v.pattern == target && v.name == name
	})
}

func (r *reader) isPhony(name string) bool { return r.phony[name] }

// A match is a rule as it applies to one target.
type match struct {
	*rule
	stem          string
	prerequisites []string
	// isOverridden is set if a later rule has replaced the recipe.
	isOverridden bool
}

func (m match) hasRecipe() bool { return len(m.recipe) > 0 }

// rulesFor returns the rules that may be used for a target. A link of a chain gets no rule that matches every name.
func (r *reader) rulesFor(name string, inChain bool) (matches []match) {
	for _, explicit := range r.byTarget[name] {
		stem, _ := stemOf(explicit.pattern, name)
		matches = append(matches, r.match(explicit, name, "", stem))
	}
	if slices.ContainsFunc(matches, match.hasRecipe) {
		return withoutOverridden(matches)
	}
	if r.isPhony(name) {
		return matches
	}
	r.Spend(len(r.vague))
	for _, target := range r.vague {
		if target != name && mayBe(target, name) && r.byTarget[name] == nil && !r.hasEntry(name) {
			matches = append(matches, r.match(r.byTarget[target][0], name, "", ""))
		}
	}
	matches = append(matches, r.implicitRules(name, inChain)...)
	if fallback := r.byTarget[".DEFAULT"]; len(r.byTarget[name]) == 0 && len(fallback) > 0 && !r.hasEntry(name) {
		matches = append(matches, match{rule: fallback[len(fallback)-1]})
	}
	return matches
}

// withoutOverridden keeps only the last recipe of a target's single-colon rules.
func withoutOverridden(matches []match) []match {
	isLast := true
	for i, m := range slices.Backward(matches) {
		if m.hasRecipe() && !m.doubleColon {
			if !isLast {
				matches[i].rule, matches[i].isOverridden = &rule{at: m.at}, true
			}
			isLast = false
		}
	}
	return matches
}

func (r *reader) match(applied *rule, name, dir, stem string) match {
	m := match{rule: applied, stem: dir + stem}
	inputs := applied.inputs
	if r.byTarget[".SECONDEXPANSION"] != nil {
		r.at = applied.at
		inputs = r.expand(inputs, automaticScope(name, m, nil, r.scopeOf(name, r.globals)))
	}
	if !r.Spend(len(inputs)) {
		return m
	}
	for word := range strings.FieldsSeq(strings.ReplaceAll(inputs, "|", " | ")) {
		if stem != "" && strings.Contains(word, "%") {
			word = dir + strings.Replace(word, "%", stem, 1)
		}
		for _, file := range r.globOrSelf(word) {
			m.prerequisites = append(m.prerequisites, strings.TrimPrefix(file, "./"))
		}
	}
	return m
}

// implicitRules returns the pattern rules that make may pick for a target.
func (r *reader) implicitRules(name string, inChain bool) []match {
	var usable, others []match
	settled := false // whether a usable rule goes before make's own
	for _, p := range slices.Concat(r.patterns, builtinRules(name)) {
		m, ok := r.matchPattern(p, name)
		switch {
		case !ok || inChain && p.target == "%":
		case p.isBuiltin && (settled || !recipe.Known(name)):
		case r.hasInputs(m, inChain):
			usable = append(usable, m)
			settled = settled || p.target != "%" || path.Ext(name) == ""
		case p.target != "%" && !p.isBuiltin:
			others = append(others, m)
		}
	}
	if inChain || len(usable) == 0 && r.hasEntry(name) {
		return usable
	}
	// An earlier recipe may make the inputs that are missing now, or VPATH may lead to them.
	return append(usable, others...)
}

func (r *reader) matchPattern(p patternRule, name string) (match, bool) {
	dir, file := "", name
	if !strings.Contains(p.target, "/") {
		dir, file = path.Split(name)
	}
	stem, ok := stemOf(p.target, file)
	if !r.Spend(0) || !ok || dir+stem == "" || len(p.recipe) == 0 {
		return match{}, false
	}
	return r.match(p.rule, name, dir, stem), true
}

// hasInputs reports whether each prerequisite exists or is named in a rule. For a link of a chain, a pattern is enough.
func (r *reader) hasInputs(m match, inChain bool) bool {
	for _, name := range m.prerequisites {
		switch {
		case name == "|" || r.byTarget[name] != nil || r.mentioned[name] || !recipe.Known(name) || r.hasEntry(name):
		case inChain && r.hasOwnPattern(name):
		case inChain || len(r.implicitRules(name, true)) == 0:
			return false
		}
	}
	return true
}

// hasOwnPattern reports whether a pattern rule of the files, other than one for every name, matches a target.
func (r *reader) hasOwnPattern(name string) bool {
	return slices.ContainsFunc(r.patterns, func(p patternRule) bool {
		_, ok := r.matchPattern(p, name)
		return ok && p.target != "%"
	})
}

// builtinRules returns the commonest of make's own rules that may apply to a target.
func builtinRules(name string) []patternRule {
	const link = " $^ $(LOADLIBES) $(LDLIBS) -o $@"
	one := func(target, inputs, text string) patternRule {
		return patternRule{target, &rule{isBuiltin: true, inputs: inputs, recipe: []recipeLine{{text: text}}}}
	}
	switch path.Ext(name) {
	case ".o":
		return []patternRule{
			one("%.o", "%.c", "$(COMPILE.c) -o $@ $<"),
			one("%.o", "%.cc", "$(COMPILE.cc) -o $@ $<"),
			one("%.o", "%.cpp", "$(COMPILE.cpp) -o $@ $<"),
		}
	case ".out":
		return []patternRule{one("%.out", "%", "cp $< $@")}
	case "":
		return []patternRule{
			one("%", "%.o", "$(LINK.o)"+link), one("%", "%.c", "$(LINK.c)"+link),
			one("%", "%.cc", "$(LINK.cc)"+link), one("%", "%.cpp", "$(LINK.cpp)"+link),
			one("%", "%.sh", "cat $< >$@"),
		}
	}
	return nil
}
