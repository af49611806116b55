package cover

import (
	"slices"
	"strings"

	"permhook/internal/pattern"
	"permhook/rules"
)

// A commandScope is the commands that one reading of a pattern matches.
type commandScope struct {
	pattern   pattern.Pattern
	restricts bool
	// assignments holds the leading NAME=VALUE words, and words the rest.
	assignments []string
	words       textSet
	// cmdlet is words under the cmdlet's main name, if the pattern has an alias. That may name a program too.
	cmdlet *textSet
	// hasOperator is set for an ask or a deny of a pipeline or a redirect.
	hasOperator bool
	// boundToHosts is set for an allow with a wildcard in a URL's host, which matches less than its text does.
	boundToHosts bool
}

func commandReadings(p pattern.Pattern, effect rules.Effect) []*commandScope {
	all := []*commandScope{newCommandScope(p, effect)}
	if effect.Restricts() {
		for _, reading := range p.OtherCommandReadings() {
			all = append(all, newCommandScope(reading, effect))
		}
	}
	return all
}

func newCommandScope(p pattern.Pattern, effect rules.Effect) *commandScope {
	parsed := pattern.ParseCommand(p)
	var cmdlet *textSet
	name, _, _ := strings.Cut(parsed.Rest.Text, " ")
	if main := parsed.Rest.AsCmdlet(); strings.Contains(name, "-") {
		parsed.Rest = main
	} else if main != parsed.Rest {
		cmdlet = new(textsOf(main))
	}
	return &commandScope{
		cmdlet:       cmdlet,
		pattern:      p,
		restricts:    effect.Restricts(),
		assignments:  parsed.Assignments,
		words:        textsOf(parsed.Rest),
		hasOperator:  effect.Restricts() && p.HasOperator(),
		boundToHosts: !effect.Restricts() && p.HasOpenHost(),
	}
}

func (s *commandScope) covers(inner *commandScope) bool {
	same := s.pattern == inner.pattern
	switch {
	case s.hasOperator:
		return same && inner.hasOperator
	case inner.restricts && inner.words.pattern.Text == "": // it holds for any command with these variables
		return same && s.restricts
	case inner.hasOperator && !s.coversRedirected(inner):
		return false
	case s.boundToHosts:
		return same
	}
	coversWords := s.words.covers(&inner.words) || s.cmdlet != nil && s.cmdlet.covers(&inner.words)
	return coversWords && s.coversAssignments(inner)
}

// coversRedirected reports whether s could cover a pattern with an operator. None covers a pipeline, since each of
// its commands is restricted.
func (s *commandScope) coversRedirected(inner *commandScope) bool {
	return len(inner.pattern.Stages()) == 1 && IsPrefix(s.pattern) && !s.pattern.HasOperator()
}

// coversAssignments compares the variables. An ask or a deny that names none holds whatever is set.
func (s *commandScope) coversAssignments(inner *commandScope) bool {
	anyVariables := s.restricts && len(s.assignments) == 0
	return anyVariables || slices.Equal(s.assignments, inner.assignments)
}

// IsPrefix reports whether a pattern for commands is some literal words and a final star, as "git push *" is.
func IsPrefix(p pattern.Pattern) bool {
	words, open := strings.CutSuffix(p.Text, " *")
	return open && !p.Glob && !strings.ContainsAny(words, "*?")
}
