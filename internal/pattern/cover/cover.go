// Package cover proves that one rule matches every call that another does. Only lint needs such proofs: a decision
// compares a rule with one call, which package pattern does.
//
// Start at [Covers]. A pattern is compiled to an automaton, and a proof looks for a text that only the inner one
// accepts. What cannot be proved counts as not covered.
package cover

import (
	"slices"

	"permhook/internal/pattern"
	"permhook/internal/risk"
	"permhook/rules"
)

// Covers reports whether outer matches every call that inner does, so that inner is of no use before it:
// "git *" covers "git push *". It gives false where that cannot be proved. In both, "./" is the same directory.
//
// It speaks of calls as inner spells them. An ask or a deny may still match what outer does not, such as
// /usr/bin/git or a link, and a bare "*" does not reach a quiet check. To compare many rules, use [ScopeOf].
func Covers(outer, inner *rules.Rule) bool { return ScopeOf(outer).Covers(ScopeOf(inner)) }

// A Scope is all that a rule matches, parsed once so that it can be compared with many others.
type Scope struct {
	// needs and offers spare most pairs of rules for paths a closer look. Each is a [byteSet]: of what is in every
	// path that the rule matches, and of what is in one such path.
	needs, offers uint64

	rule *rules.Rule
	// action holds the actions as written, and looseAction as an ask or a deny also reads them.
	action, looseAction textSet
	risks               risk.Set
	// Of these, only those are set that the rule's action can have as its resource.
	name *textSet
	url  *urlScope
	// commands and paths hold the pattern as it is written, and then what else an ask or a deny may mean by it.
	commands []*commandScope
	paths    []*pathScope
}

// ScopeOf parses a rule.
func ScopeOf(rule *rules.Rule) *Scope {
	s := &Scope{rule: rule, action: textsOf(pattern.Pattern{Text: rule.Action}), risks: risk.NamedByAny(rule.Risks())}
	s.looseAction = textsOf(pattern.Pattern{Text: rules.Unpunctuated(rule.Action)})
	s.offers = everyByte
	if rule.Risks() != nil {
		return s
	}
	if Governs(rule, rules.Shell) {
		s.commands = commandReadings(pattern.Of(rule), rule.Effect)
	}
	if Governs(rule, rules.WebFetch) {
		s.url = newURLScope(pattern.Of(rule), rule.Effect)
	}
	if GovernsPaths(rule) {
		s.paths = pathReadings(pattern.Of(rule), rule.Effect)
		s.needs, s.offers = neededBytes(s.paths), s.paths[0].sampleBytes()
	}
	if rule.Action != rules.Shell && rule.Action != rules.WebFetch && !IsPathAction(rule.Action) {
		name := textsOf(pattern.Of(rule))
		s.name = &name
	}
	return s
}

// Governs reports whether a rule's action takes in an action.
func Governs(rule *rules.Rule, action string) bool { return rules.Match(rule.Action, action) }

var pathActions = []string{rules.Read, rules.Edit, rules.ExternalDirectory}

// IsPathAction reports whether an action's resource is a path.
func IsPathAction(action string) bool { return slices.Contains(pathActions, action) }

// GovernsPaths reports whether a rule's action takes in one whose resource is a path.
func GovernsPaths(rule *rules.Rule) bool {
	return slices.ContainsFunc(pathActions, func(action string) bool { return Governs(rule, action) })
}

// IsPolicyAction reports whether only a policy statement can have an action. No wildcard reaches those.
func IsPolicyAction(action string) bool {
	return action == rules.ProviderUse || action == rules.MCPUse || action == rules.SkillUse
}

// IsConditional reports whether a rule has a "when", "args", or an unknown key that may be meant as a condition.
func IsConditional(rule *rules.Rule) bool {
	limits := rule.Limits
	return limits != nil && (len(limits.When)+len(limits.Args) > 0 || limits.UnknownKey != "")
}

// Covers is the function [Covers], for rules that are parsed already.
func (s *Scope) Covers(inner *Scope) bool {
	switch {
	case s.needs&^inner.offers != 0, IsConditional(s.rule), !s.coversAction(inner):
		return false
	case s.risks != 0:
		return s.coversRisks(inner)
	case s.rule.Kind() == rules.Preset: // it matches less than its pattern says
		return false
	case pattern.Of(s.rule).Bare():
		return true
	}
	return inner.risks == 0 && s.coversResource(inner)
}

func (s *Scope) coversAction(inner *Scope) bool {
	switch {
	case IsPolicyAction(inner.rule.Action):
		return s.rule.Action == inner.rule.Action
	case !s.action.covers(&inner.action):
		return false
	}
	// A deny of "my.db_*" also matches my_db_query, and an allow does not.
	onlyInnerIsLoose := inner.rule.Effect.Restricts() && !s.rule.Effect.Restricts()
	return !onlyInnerIsLoose || s.action.covers(&inner.looseAction)
}

// coversRisks compares two sets of risks. An ask or a deny matches a command that has any of its risks, and an allow
// or a pass one that has no others.
func (s *Scope) coversRisks(inner *Scope) bool {
	const pushes = risk.GitPush | risk.GitPushMain | risk.GitPushForce
	needed := inner.risks
	switch outerRestricts, innerRestricts := s.rule.Effect.Restricts(), inner.rule.Effect.Restricts(); {
	case needed == 0:
		return false
	case innerRestricts && !outerRestricts && needed.Has(pushes): // one push may have all three
		needed |= pushes
	case !innerRestricts && outerRestricts && (needed & s.risks).Has(risk.GitPush): // and every push has this one
		needed &^= pushes
	}
	return needed&^s.risks == 0
}

func (s *Scope) coversResource(inner *Scope) bool {
	// What an ask matches only in another reading, it does not take from a deny.
	inAnyReading := s.rule.Effect <= inner.rule.Effect
	switch {
	case inner.name != nil && (s.name == nil || !s.name.covers(inner.name)):
		return false
	case inner.url != nil && (s.url == nil || !s.url.covers(inner.url)):
		return false
	case inner.rule.Action == rules.ExternalDirectory && !s.coversDirectories(inner):
		return false
	}
	return coversEach(s.commands, inner.commands, inAnyReading, (*commandScope).covers) &&
		coversEach(s.paths, inner.paths, inAnyReading, (*pathScope).covers)
}

// coversDirectories reports whether s can match all that inner does of external_directory. An ask or a deny matches
// a directory's own name there, and an allow or a pass only that name with "/*".
func (s *Scope) coversDirectories(inner *Scope) bool {
	return s.rule.Effect.Restricts() || !inner.rule.Effect.Restricts() || pattern.Of(s.rule).ReachesInside()
}

// coversEach reports whether each of the inner readings is covered by the first of the outer ones, or by any.
func coversEach[T any](outer, inner []T, inAnyReading bool, covers func(outer, inner T) bool) bool {
	if !inAnyReading {
		outer = outer[:min(1, len(outer))]
	}
	for _, wanted := range inner {
		if !slices.ContainsFunc(outer, func(reading T) bool { return covers(reading, wanted) }) {
			return false
		}
	}
	return true
}
