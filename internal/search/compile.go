package search

import (
	"regexp"
	"strings"

	"permhook/internal/effects"
)

// Compile returns the expression that matches in one line just what some patterns do, with their groups. It returns
// nil if it cannot tell, or if programs differ on their meaning.
func Compile(patterns []string, syntax effects.SearchSyntax, ignoreCase bool) *regexp.Regexp {
	choices := make([]string, len(patterns))
	for i, pattern := range patterns {
		t := translator{syntax: syntax, exact: true}
		choice, ok := t.translate(pattern)
		if !ok || t.ambiguous || pattern == "" || strings.Contains(pattern, "\n") || !effects.IsASCII(pattern) {
			return nil
		}
		choices[i] = "(?:" + choice + ")"
	}
	expression := strings.NewReplacer(lineStart, "^", lineEnd, "$").Replace(strings.Join(choices, "|"))
	if ignoreCase {
		expression = "(?i)" + expression
	}
	compiled, err := regexp.Compile(expression)
	if err != nil || len(patterns) == 0 || ignoreCase && strings.Contains(expression, "[^") {
		return nil
	}
	if syntax != effects.RipgrepSyntax {
		compiled.Longest()
	}
	return compiled
}
