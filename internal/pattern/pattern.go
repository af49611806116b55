// Package pattern gives a rule's text its one meaning: as a path, a URL, a command or a name.
//
// [ParsePath], [ParseURL] and [ParseCommand] read a pattern. A [Place], an [Address], an [Invocation] and [Names] are
// what a pattern is compared with: each is a [rules.Subject]. An allow or a pass matches only an exact spelling, and
// an ask or a deny also matches whatever its author may have meant.
//
// A pattern is parsed only when a check reaches its rule, so that start-up does not pay for every rule.
package pattern

import (
	"permhook/rules"
)

// A Pattern is a rule's resource, or a part of it.
type Pattern struct {
	Text string
	// Glob is set if Text is a doublestar pattern, and not a wildcard.
	Glob bool
}

// Of returns a rule's pattern.
func Of(rule *rules.Rule) Pattern { return Pattern{rule.Resource, rule.Glob} }

// With returns a pattern of the same kind that has another text.
func (p Pattern) With(text string) Pattern { return Pattern{text, p.Glob} }

// Bare reports whether p matches every resource.
func (p Pattern) Bare() bool { return p.Text == "**" || p.Text == "*" && !p.Glob }

// Fit compares p with one text, which may be partly unknown. It gives Miss, Perhaps or Hit.
func (p Pattern) Fit(text string) rules.Fit {
	rule := rules.Rule{Resource: p.Text, Glob: p.Glob}
	return rule.Fit(text)
}

// FitAny gives the closest fit with any of some texts.
func (p Pattern) FitAny(texts []string) rules.Fit {
	best := rules.Miss
	for _, text := range texts {
		if best = max(best, p.Fit(text)); best == rules.Hit {
			break
		}
	}
	return best
}

// Alternatives returns the patterns that a glob's braces stand for: "{a,b}/*" gives "a/*" and "b/*". A pattern
// without braces stands for itself.
func (p Pattern) Alternatives() []Pattern {
	cuts := p.firstGroup()
	if cuts == nil {
		return []Pattern{p}
	}
	before, after := p.Text[:cuts[0]], p.Text[cuts[len(cuts)-1]+1:]
	var all []Pattern
	for i, end := range cuts[1:] {
		choice := p.Text[cuts[i]+1 : end]
		all = append(all, p.With(before+choice+after).Alternatives()...)
	}
	return all
}

// firstGroup returns the places of a glob's first opening brace, of its commas and of its closing brace.
func (p Pattern) firstGroup() (cuts []int) {
	depth := 0
	for i := 0; p.Glob && i < len(p.Text); i++ {
		switch c := p.Text[i]; {
		case c == '\\':
			i++
		case c == '{' && depth == 0, c == ',' && depth == 1:
			cuts, depth = append(cuts, i), 1
		case c == '}' && depth == 1:
			return append(cuts, i)
		case c == '{':
			depth++
		case c == '}' && depth > 1:
			depth--
		}
	}
	return nil
}

// loosely gives the fit of a rule with a spelling that is not the exact one. An ask that sees only such a spelling
// does not lift a deny of the exact one.
func loosely(fit rules.Fit, effect rules.Effect) rules.Fit {
	if fit == rules.Hit && effect == rules.Ask {
		return rules.Weak
	}
	return fit
}
