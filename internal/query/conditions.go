package query

import (
	"slices"
	"strings"

	"permhook/internal/effects"
)

// someValue stands for an expression in parentheses.
const someValue token = "(...)"

// asOneToken returns the token that stands for a condition in parentheses.
func (s statement) asOneToken() token {
	if s.alwaysTrue() {
		return "TRUE"
	}
	return someValue
}

// alwaysTrue reports whether a condition holds for every row, as TRUE, (1=1) and id = 1 OR 'a' = 'a' do.
func (s statement) alwaysTrue() bool {
	const longestCondition = 64
	if len(s) > longestCondition {
		return false
	}
	if parts := s.split("OR"); len(parts) > 1 {
		return slices.ContainsFunc(parts, statement.alwaysTrue)
	}
	if parts := s.split("AND"); len(parts) > 1 {
		return !slices.ContainsFunc(parts, func(part statement) bool { return !part.alwaysTrue() })
	}
	switch {
	case s.at(0) == "(" && s.at(len(s)-1) == ")":
		return s[1 : len(s)-1].alwaysTrue()
	case len(s) == 3 && s[1] == "=":
		return s[0] == s[2] && s[0] != someValue && !strings.Contains(string(s[0]), effects.Hole)
	}
	return len(s) == 1 && s[0].is("TRUE 1")
}

// split cuts a condition at a keyword, outside parentheses.
func (s statement) split(keyword string) []statement {
	var parts []statement
	depth, start := 0, 0
	for i, word := range s {
		switch {
		case word == "(":
			depth++
		case word == ")":
			depth--
		case depth == 0 && word.is(keyword):
			parts, start = append(parts, s[start:i]), i+1
		}
	}
	return append(parts, s[start:])
}
