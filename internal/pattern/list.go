package pattern

import (
	"strings"

	"permhook/internal/effects"
	"permhook/rules"
)

// IsAtOneOf reports whether the place surely matches one of some wildcards, read as those of a deny. The list must
// never change. Such lists are long and are tried on every file, so most wildcards are first ruled out by one element.
func (p *Place) IsAtOneOf(wildcards []string) bool {
	spellings := p.Real + p.Written
	canRuleOut := effects.IsASCII(spellings) && effects.Known(spellings)
	spellings = strings.ToLower(spellings)
	for i, element := range p.Project.requiredElements(wildcards) {
		if canRuleOut && !strings.Contains(spellings, element) {
			continue
		}
		if p.FitPattern(Pattern{Text: wildcards[i]}, p.Project.Root, rules.Deny) == rules.Hit {
			return true
		}
	}
	return false
}

// requiredElements returns the required element of each wildcard.
func (p *Project) requiredElements(wildcards []string) []string {
	if len(wildcards) == 0 {
		return nil
	}
	if p.required == nil || p.generation != p.Disk.Generation() {
		p.required, p.generation = map[*string][]string{}, p.Disk.Generation()
	}
	elements := p.required[&wildcards[0]]
	if len(elements) != len(wildcards) {
		elements = make([]string, len(wildcards))
		for i, text := range wildcards {
			elements[i] = p.requiredElement(text)
		}
		p.required[&wildcards[0]] = elements
	}
	return elements
}

// requiredElement returns, in lower case, an element of every path that matches a wildcard. It returns "" if there is
// none, as when the wildcard leads through a link.
func (p *Project) requiredElement(wildcard string) string {
	parsed := ParsePath(Pattern{Text: wildcard})
	if p.linkTarget(basedPath{parsed, parsed.Base(p.Root, p.Home)}) != "" {
		return ""
	}
	for element := range strings.SplitSeq(parsed.Rest.Text, "/") {
		if element != "." && element != ".." && !strings.ContainsAny(element, `*?\`) && effects.IsASCII(element) {
			return strings.ToLower(element)
		}
	}
	return ""
}
