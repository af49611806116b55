package lint

import (
	"fmt"
	"slices"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/pattern/cover"
	"permhook/rules"
)

// managedAllows reports the allows of a managed file, which can only tighten. One that may be an exception to an
// earlier ask or deny of the list has a use.
func (l *ruleList) managedAllows() []Finding {
	if l.isPolicies {
		return nil
	}
	var found []Finding
	for start := 0; start < len(l.rules); start = l.endOfEntry(start) {
		r := &l.rules[start]
		mayBeLifted := func(earlier rules.Rule) bool {
			return earlier.Effect.Restricts() && (cover.Governs(&earlier, r.Action) || cover.Governs(r, earlier.Action))
		}
		restricts := func(own rules.Rule) bool { return own.Effect.Restricts() }
		if r.Effect != rules.Allow || slices.ContainsFunc(l.rules[start:l.endOfEntry(start)], restricts) {
			continue
		}
		if !slices.ContainsFunc(l.rules[:start], mayBeLifted) {
			message := nameOf(r) + " has no effect: a managed file can only restrict"
			found = append(found, findingAt(r, NeverWins, message, "move it to the user's or the project's config"))
		}
	}
	return found
}

// stoppedByFile reports a shell allow whose every example a preset stops all the same, for a file that it reads.
func (l *ruleList) stoppedByFile(r *rules.Rule) (Finding, bool) {
	if r.Action != rules.Shell || r.Effect != rules.Allow || !slices.ContainsFunc(l.rules, isPresetsReadLimit) {
		return Finding{}, false
	}
	var stop *engine.Check
	for _, example := range examplesOf(r) {
		if stop = l.stoppedRead(example); stop == nil {
			break
		}
	}
	if stop == nil {
		return Finding{}, false
	}
	message := fmt.Sprintf("%s has no effect: %s stops the file that the command reads", r, cite(stop.Rule, r))
	return findingAt(r, NeverWins, message, `allow the action "read" for that file, after the preset`), true
}

func isPresetsReadLimit(r rules.Rule) bool {
	return r.Kind() == rules.Preset && r.Action == rules.Read && r.Effect.Restricts()
}

// stoppedRead returns the check in which a preset stops a read that an example makes, or nil.
func (l *ruleList) stoppedRead(example hook.Request) *engine.Check {
	for _, c := range try(l.rules, example) {
		if c.Rule != nil && isPresetsReadLimit(*c.Rule) && c.Effect.Restricts() && !c.Uncertain {
			return &c
		}
	}
	return nil
}
