package lint

import (
	"fmt"

	"permhook/internal/pattern/cover"
	"permhook/rules"
)

// overridden reports a rule whose place a later rule or preset takes.
func (l *ruleList) overridden(i int) (Finding, bool) {
	r := &l.rules[i]
	if shadow := l.shadowOf(i); shadow.By >= 0 && !shadow.Quiet {
		return overriddenBy(r, &l.rules[shadow.By], shadow.Except)
	}
	if by := overridingPreset(r, l.rules[i+1:]); by != nil {
		return overriddenBy(r, by, presetSideCases(r, by))
	}
	return Finding{}, false
}

// overriddenBy words the finding. There is none if the two rules agree, and r still has side cases to decide.
func overriddenBy(r, later *rules.Rule, except string) (Finding, bool) {
	kind := kindOfOverridden(r, later)
	var message string
	switch {
	case kind == Redundant:
		message = fmt.Sprintf("%s can never win: %s already covers it", r, cite(later, r))
		return findingAt(r, kind, message, "remove it"), except == ""
	case kind == DenyUndone:
		message = fmt.Sprintf("%s is undone: %s", r, overrides(later, r))
	case except == "":
		message = fmt.Sprintf("%s can never win: %s", r, overrides(later, r))
	default:
		message = fmt.Sprintf("%s is overridden by the later %s", r, cite(later, r))
	}
	if except != "" {
		message += ", except for " + except
	}
	fix := moveAfter(later, r)
	if later.Kind() != rules.Preset && cover.Covers(r, later) {
		fix = "remove one of the two"
	}
	return findingAt(r, kind, message, fix), true
}

func kindOfOverridden(r, later *rules.Rule) Kind {
	switch {
	case r.Effect == later.Effect:
		return Redundant
	case r.Effect == rules.Deny && later.Effect != rules.Deny:
		return DenyUndone
	}
	return NeverWins
}

func overrides(later, r *rules.Rule) string { return "the later " + cite(later, r) + " overrides it" }

func moveAfter(later, r *rules.Rule) string {
	return "the last match wins, so move it after " + lineOf(later, r)
}

// cite names a rule and its place, in a finding about another.
func cite(r, about *rules.Rule) string { return nameOf(r) + " on " + lineOf(r, about) }

func nameOf(r *rules.Rule) string {
	if r.Kind() == rules.Preset {
		return fmt.Sprintf("preset %q", r.Origin.Name)
	}
	return r.String()
}

// lineOf gives a rule's line, and its file too if a finding is about a rule in another.
func lineOf(r, about *rules.Rule) string {
	if fileOf(r) == fileOf(about) {
		return fmt.Sprintf("line %d", r.Line)
	}
	return fmt.Sprintf("line %d of %s", r.Line, fileOf(r))
}
