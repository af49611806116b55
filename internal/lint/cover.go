package lint

import (
	"slices"
	"strings"

	"permhook/rules"
)

// A pattern is a rule's resource.
type pattern struct {
	text string
	glob bool
}

func patternOf(r *rules.Rule) pattern { return pattern{r.Resource, r.Glob} }

// bare reports whether p matches everything.
func (p pattern) bare() bool {
	return p.text == "**" || p.text == "*" && !p.glob
}

// ends returns the literal text that every match starts with, and that which it ends with.
func (p pattern) ends() (head, tail string) {
	special := "*?"
	if p.glob {
		special = `*?[]{}\`
	}
	first, last := strings.IndexAny(p.text, special), strings.LastIndexAny(p.text, special)
	if first < 0 {
		return p.text, p.text
	}
	return strings.TrimRight(p.text[:first], " /"), strings.TrimLeft(p.text[last+1:], "/")
}

// compile returns automata that between them accept what p matches.
func (p pattern) compile(isPath bool, s side) []automaton {
	switch {
	case !p.glob && isPath:
		return []automaton{pathWildcard(p.text)}
	case !p.glob:
		return []automaton{wildcard(p.text, true)}
	case p.irregular() && s == outerSide:
		return nil
	case p.irregular():
		head, tail := p.ends()
		return []automaton{wildcard(head+"*"+tail, false)}
	}
	var all []automaton
	for _, one := range expandBraces(p.text) {
		all = append(all, glob(one, s))
	}
	return all
}

// irregular reports whether a glob has stars that meet a brace, a third star or a final slash, or a class that holds
// a brace or a comma. What doublestar makes of those depends on how it got there.
func (p pattern) irregular() bool {
	for _, opened := range strings.Split(p.text, "[")[1:] {
		if class, _, _ := strings.Cut(opened, "]"); strings.ContainsAny(class, "{,}") {
			return true
		}
	}
	holds := func(odd string) bool { return strings.Contains(p.text+"}", odd) }
	return slices.ContainsFunc([]string{"*{", "}*", "{**", ",**", "}{", "***", "*/}", "*/,"}, holds)
}

// coversText reports whether p matches every text that inner does.
func (p pattern) coversText(inner pattern, isPath bool) bool {
	if p == inner {
		return true
	}
	// Most pairs part at their first or last character, which spares them the proof.
	head, tail := p.ends()
	innerHead, innerTail := inner.ends()
	if n := min(len(head), len(innerHead)); head[:n] != innerHead[:n] {
		return false
	}
	if !strings.HasSuffix(tail, innerTail) && !strings.HasSuffix(innerTail, tail) {
		return false
	}
	if !p.glob && !inner.glob { // or lack a literal piece
		for _, piece := range strings.FieldsFunc(p.text, func(c rune) bool { return c == '*' || c == '?' }) {
			if !strings.Contains(inner.text, strings.Trim(piece, " /")) {
				return false
			}
		}
	}
	outers := p.compile(isPath, outerSide)
	for _, one := range inner.compile(isPath, innerSide) {
		if !slices.ContainsFunc(outers, func(outer automaton) bool { return includes(outer, one) }) {
			return false
		}
	}
	return true
}

// covers reports whether later matches every resource that earlier does, as it is written.
func covers(later, earlier *rules.Rule) bool {
	if !(pattern{text: later.Action}).coversText(pattern{text: earlier.Action}, false) {
		return false
	}
	outer, inner := patternOf(later), patternOf(earlier)
	switch {
	case outer.bare():
		return true
	case earlier.Action == "shell":
		return coversCommands(later, earlier)
	case earlier.Action == "webfetch":
		return coversURLs(later, earlier)
	case slices.Contains(pathActions, earlier.Action):
		return outer.coversPaths(inner)
	}
	return outer.coversText(inner, false) &&
		(!governs(earlier, "shell") || coversCommands(later, earlier)) &&
		(!governs(earlier, "webfetch") || coversURLs(later, earlier)) &&
		(!governs(earlier, pathActions...) || outer.coversPaths(inner))
}

var pathActions = []string{"read", "edit", "external_directory"}

// governs reports whether a rule's action matches one of actions.
func governs(r *rules.Rule, actions ...string) bool {
	return slices.ContainsFunc(actions, func(action string) bool { return rules.Match(r.Action, action) })
}
