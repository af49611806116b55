package engine

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/toolargs"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// fitArgument compares one of the tool's arguments with a rule's wildcards. What a command writes to a file is not
// known, but it may well be text that stands in the line.
func (s *subject) fitArgument(c rules.Condition, effect rules.Effect) rules.Fit {
	s.noteArgument(c.Key)
	found := toolargs.Lookup(s.call, c.Key, effect.Restricts())
	if argumentMatches(found, c, effect) {
		return rules.Hit
	}
	if found.TooDeep && effect.Restricts() {
		return rules.Perhaps
	}
	isEditByLine := s.line != nil && s.file != nil && s.file.Access == effects.Edit
	if isEditByLine && c.Key == toolargs.ContentName && matchesInAnyCase(c.Wildcards, s.lineText) {
		return rules.Perhaps
	}
	return rules.Miss
}

func matchesInAnyCase(wildcards []string, value string) bool {
	value = strings.ToLower(value)
	return slices.ContainsFunc(wildcards, func(w string) bool { return rules.Match(strings.ToLower(w), value) })
}

// argumentMatches reports whether one of the tool's arguments matches a rule's wildcards. An allow needs every item
// of a list. An ask or a deny needs one, and ignores case.
func argumentMatches(found toolargs.Found, c rules.Condition, effect rules.Effect) bool {
	if effect.Restricts() {
		return slices.ContainsFunc(found.Values, func(value string) bool { return matchesInAnyCase(c.Wildcards, value) })
	}
	for _, value := range found.Values {
		climbs := strings.Contains("/"+value+"/", "/../") // "docs/*" does not cover docs/../x
		if !wordlist.MatchesAny(c.Wildcards, value) || climbs && !slices.Contains(c.Wildcards, value) {
			return false
		}
	}
	return len(found.Values) > 0 && !found.SomeMissing
}
