package rules

import "strings"

// last gives one list's verdict: Pass with no rule if nothing in it matches.
func last(c Check, list [][]Rule, policy bool) Verdict {
	v, _ := scan(c, list, policy)
	return v
}

// scan walks a list backwards to the last rule that matches. It also reports whether the check is quiet there.
func scan(c Check, list [][]Rule, policy bool) (Verdict, bool) {
	var met tally
	for part := len(list) - 1; part >= 0; part-- {
		for i := len(list[part]) - 1; i >= 0; i-- {
			rule := &list[part][i]
			switch c.fit(rule) {
			case Hit:
				return met.verdict(rule), c.Quiet
			case Perhaps:
				met.perhaps(rule)
			case Weak:
				if met.weak == nil {
					met.weak = rule
				}
			case Hush:
				c.Quiet = !policy
			case Miss:
			}
		}
	}
	return met.verdict(nil), c.Quiet
}

func (c *Check) fit(rule *Rule) Fit {
	switch {
	case rule.Action != c.Action && (policyOnly(c.Action) || !Match(rule.Action, c.Action)):
		return Miss
	case c.Quiet && c.Resource == "*" && bare(rule.Action):
		return Miss
	case c.Quiet && c.Resource != "*" && bare(rule.Resource):
		return Miss
	case c.Implied && c.Action == "read" && rule.Effect.Restricts() && bare(rule.Action) && bare(rule.Resource):
		return Miss
	case c.Subject != nil:
		return c.Subject.Fit(rule)
	}
	return rule.Fit(c.Resource)
}

// bare reports whether a pattern is nothing but stars.
func bare(pattern string) bool { return pattern != "" && strings.TrimLeft(pattern, "*") == "" }

// A tally holds the rules met on the way to the one that matches for certain.
type tally struct {
	weak      *Rule // the last that matches unless a deny does
	strictest *Rule // of those that match some values
	lenient   bool  // one of those is not a deny
}

func (t *tally) perhaps(rule *Rule) {
	if t.strictest == nil || rule.Effect < t.strictest.Effect {
		t.strictest = rule
	}
	t.lenient = t.lenient || rule.Effect != Deny
}

// verdict combines the tally with the rule that ended the scan, if any. What is partly unknown is denied if every
// value would be, and asked about if some value would be restricted.
func (t *tally) verdict(hit *Rule) Verdict {
	if t.weak != nil && (hit == nil || hit.Effect != Deny) {
		hit = t.weak
	}
	v := Verdict{Effect: Pass, Rule: hit}
	if hit != nil {
		v.Effect = hit.Effect
	}
	switch {
	case v.Effect == Deny && t.lenient:
		return Verdict{Effect: Ask, Rule: hit, Uncertain: true, Firm: true}
	case t.strictest != nil && t.strictest.Effect < v.Effect:
		effect := max(t.strictest.Effect, Ask)
		return Verdict{Effect: effect, Rule: t.strictest, Uncertain: true, Firm: effect == Ask}
	}
	return v
}
