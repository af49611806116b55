package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

// A nameFilter follows find's expression from left to right, and keeps what is certain of the name of a path that has
// come so far. After "( -name a -o -name b ) -type f", the name is a or b.
type nameFilter struct {
	// names holds patterns, one of which the name matches. It is nil if nothing is certain.
	names []string
	// groups holds the parentheses that are open.
	groups []filterGroup
	// negated is set if the next test is, and lost after a word whose meaning is not known.
	negated, lost bool
}

type filterGroup struct {
	// outer is what was certain before the group, and chosen is what its finished alternatives let through.
	outer, chosen []string
	// saysNothing is set if a path of any name may pass the group.
	saysNothing bool
}

// readTest reads a test that passes only some names, or one that may pass any if names is nil.
func (f *nameFilter) readTest(names []string) {
	if names != nil && !f.negated && !f.lost {
		f.names = names
	}
	f.negated = false
}

func (f *nameFilter) readOperator(operator string) {
	switch operator {
	case "!", "-not", "-exclude":
		f.negated = true
	case "(":
		f.groups = append(f.groups, filterGroup{outer: f.names, saysNothing: f.negated})
		f.negated = false
	case "-o", "-or", ",":
		f.endAlternative()
	case ")":
		f.endGroup()
	}
}

func (f *nameFilter) endAlternative() {
	if len(f.groups) == 0 {
		f.names = nil
		return
	}
	group := &f.groups[len(f.groups)-1]
	group.saysNothing = group.saysNothing || f.names == nil
	group.chosen = slices.Concat(group.chosen, f.names)
	f.names = group.outer
}

func (f *nameFilter) endGroup() {
	f.endAlternative()
	if len(f.groups) == 0 {
		return
	}
	group := f.groups[len(f.groups)-1]
	f.groups = f.groups[:len(f.groups)-1]
	if !group.saysNothing {
		f.names = group.chosen
	}
}

func (f *nameFilter) giveUp() { *f = nameFilter{lost: true} }

// namesAtEndOf returns a pattern for the name of each path that passes -path: *.py for */app/*.py. A wildcard may match
// a slash there, so only the text after the last one is certain.
func namesAtEndOf(pattern string) []string {
	end := pattern[strings.LastIndexAny(pattern, "*?")+1:]
	switch {
	case end == "" || strings.HasSuffix(end, "/") || strings.ContainsAny(pattern, `[\`+effects.Hole):
		return nil
	case strings.HasSuffix(end, "."): // a starting point such as . has a name of its own
		return nil
	case strings.Contains(end, "/"):
		return []string{path.Base(end)}
	}
	return []string{"*" + end}
}
