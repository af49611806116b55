package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/lint"
	"permhook/internal/pattern"
	"permhook/rules"
)

// Config puts the entries in order, and leaves out those that can never win.
func (d *Draft) Config() Config {
	slices.SortStableFunc(d.Entries, func(a, b *Entry) int { return cmp.Compare(a.Stage, b.Stage) })
	d.dropOverridden()
	d.dropRepeats()
	c := Config{Permissions: []Rule{}, Tests: d.Tests}
	for _, e := range d.Entries {
		switch {
		case len(e.Patterns) == 0:
		case e.Policy:
			c.Policies = append(c.Policies, e.rule())
		default:
			c.Permissions = append(c.Permissions, e.rule())
		}
	}
	return c
}

func (e *Entry) rule() Rule {
	r := Rule{Action: e.Action, Resource: slices.Clone(e.Patterns), Args: e.Args, Effect: e.Effect, Reason: e.Reason}
	if e.Modes != nil {
		r.When = map[string]Patterns{config.WhenMode: e.Modes}
	}
	if e.Policy && e.Action != rules.MCPUse {
		r.Action = "permission"
		for i := range r.Resource {
			r.Resource[i] = e.Action + ":" + r.Resource[i]
		}
	}
	if e.Glob {
		r.Resource, r.Glob = nil, r.Resource
	}
	return r
}

// dropOverridden removes the patterns that can never win, and notes each rule that another leaves with none.
func (d *Draft) dropOverridden() {
	list, owners := d.takePatterns()
	for i, shadow := range lint.Shadows(list) {
		e := owners[i]
		if shadow.By < 0 || stillCounts(e, owners[shadow.By], shadow) {
			e.Patterns = append(e.Patterns, list[i].Resource)
			continue
		}
		isLastPattern := i+1 == len(owners) || owners[i+1] != e
		if isLastPattern && len(e.Patterns) == 0 {
			d.noteBeaten(e, owners[shadow.By])
		}
	}
}

// dropRepeats keeps only the last of equal entries that have conditions, which [Draft.dropOverridden] skips.
func (d *Draft) dropRepeats() {
	seen := map[string]bool{}
	for _, e := range slices.Backward(d.Entries) {
		if !e.HasConditions() {
			continue
		}
		line := e.rule().String()
		if seen[line] {
			e.Patterns = nil
		}
		seen[line] = true
	}
}

// takePatterns empties the entries that can override each other. It returns a rule for each of their patterns, and
// the entry that each came from.
func (d *Draft) takePatterns() (list []rules.Rule, owners []*Entry) {
	for _, e := range d.Entries {
		if e.HasConditions() || e.Policy && e.Stage == Excepted {
			continue
		}
		for _, text := range e.Patterns {
			list = append(list, rules.Rule{Action: e.Action, Resource: text, Glob: e.Glob, Effect: e.Effect})
			owners = append(owners, e)
		}
		e.Patterns = nil
	}
	return list, owners
}

// stillCounts reports whether an entry has work left though a later one covers it. A rule under a stricter one has
// none in its host, so it gets none here, unless it is an ask of something quiet.
func stillCounts(e, later *Entry, shadow lint.Shadow) bool {
	if later.Effect.Restricts() && later.Effect < e.Effect {
		return e.Effect == rules.Ask && shadow.Quiet
	}
	if e.Policy && !later.Policy {
		return true
	}
	return shadow.Except != "" || shadow.Quiet
}

func (d *Draft) noteBeaten(e, by *Entry) {
	if by.Effect == e.Effect || e.From == nil || by.From == nil {
		return
	}
	message := fmt.Sprintf("the %s %s at %s:%d always beats it", by.Effect, by.From.Text, by.From.File, by.From.Line)
	d.Note(e.From, Dead, message, "remove it, or add it at the end of the config, where it makes an exception")
}

// MayOverlap reports whether some call may match both entries, whatever their conditions. It errs toward yes.
func (e *Entry) MayOverlap(other *Entry) bool {
	if !wildcardsOverlap(e.Action, other.Action) {
		return false
	}
	if e.Glob || other.Glob {
		return true
	}
	for _, own := range e.Patterns {
		if slices.ContainsFunc(other.Patterns, func(theirs string) bool { return wildcardsOverlap(own, theirs) }) {
			return true
		}
	}
	return false
}

// Covers reports whether e matches every call that another entry does. It errs toward no.
func (e *Entry) Covers(other *Entry) bool {
	if e.HasConditions() || fit(e.Action, other.Action) != rules.Hit {
		return false
	}
	if slices.Contains(e.Patterns, "*") {
		return true
	}
	for _, theirs := range other.Patterns {
		if !slices.ContainsFunc(e.Patterns, func(own string) bool { return fit(own, theirs) == rules.Hit }) {
			return false
		}
	}
	return !e.Glob && !other.Glob
}

func wildcardsOverlap(a, b string) bool {
	return fit(a, b) != rules.Miss || fit(a, strings.TrimSuffix(b, " *")) != rules.Miss
}

// fit compares a wildcard with all the texts that another matches.
func fit(outer, inner string) rules.Fit {
	inner = strings.ReplaceAll(strings.ReplaceAll(inner, "?", "*"), "*", rules.Unknown)
	return pattern.Pattern{Text: outer}.Fit(inner)
}
