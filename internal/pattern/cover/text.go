package cover

import (
	"slices"
	"strings"

	"permhook/internal/pattern"
	"permhook/internal/wordlist"
)

// A textSet is the texts that a pattern matches, ready for proofs.
type textSet struct {
	pattern pattern.Pattern
	// atLeast accepts only texts that the pattern matches, and atMost every one. Most often they are the same.
	atLeast, atMost []*filtered
}

// textsOf reads a pattern as plain text.
func textsOf(p pattern.Pattern) textSet {
	if p.Glob {
		return globTexts(p)
	}
	return exactTexts(p, compileWildcard(p.Text))
}

// pathTextsOf reads a pattern as the part of a path that follows its anchor.
func pathTextsOf(p pattern.Pattern) textSet {
	if p.Glob {
		return globTexts(p)
	}
	return exactTexts(p, compilePathWildcard(p.Text))
}

func exactTexts(p pattern.Pattern, steps automaton) textSet {
	both := []*filtered{newFiltered(steps)}
	return textSet{p, both, both}
}

func globTexts(p pattern.Pattern) textSet {
	set := textSet{pattern: p}
	if isIrregular(p.Text) {
		set.atMost = []*filtered{newFiltered(compileStars(literalEnds(p.Text)))}
		return set
	}
	for _, alternative := range p.Alternatives() {
		set.atLeast = append(set.atLeast, newFiltered(compileGlob(alternative.Text, outerSide)))
		set.atMost = append(set.atMost, newFiltered(compileGlob(alternative.Text, innerSide)))
	}
	return set
}

// isIrregular reports whether a glob has stars that meet a brace, a third star or a final slash, or a class that
// holds a brace or a comma. What doublestar makes of those depends on how it got there.
func isIrregular(glob string) bool {
	for _, opened := range strings.Split(glob, "[")[1:] {
		if class, _, _ := strings.Cut(opened, "]"); strings.ContainsAny(class, "{,}") {
			return true
		}
	}
	return wordlist.ContainsAny(glob+"}", "*{", "}*", "{**", ",**", "}{", "***", "*/}", "*/,")
}

// literalEnds returns an irregular glob's literal start and end, with one star for all that is between them.
func literalEnds(glob string) string {
	const special = `*?[]{}\`
	first, last := strings.IndexAny(glob, special), strings.LastIndexAny(glob, special)
	return strings.TrimRight(glob[:first], "/") + "*" + strings.TrimLeft(glob[last+1:], "/")
}

// covers reports whether s surely holds every text of inner.
func (s *textSet) covers(inner *textSet) bool {
	if s.pattern == inner.pattern {
		return true
	}
	for _, wanted := range inner.atMost {
		if !slices.ContainsFunc(s.atLeast, func(outer *filtered) bool { return outer.includes(wanted) }) {
			return false
		}
	}
	return true
}
