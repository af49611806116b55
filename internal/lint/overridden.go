package lint

import (
	"fmt"

	"permhook/rules"
)

// overridden reports a rule that a later one covers, unless the two agree and it still has side cases to decide.
func overridden(r, later *rules.Rule, except string) (Finding, bool) {
	by := fmt.Sprintf("%s on line %d", later, later.Line)
	if r.Effect == later.Effect {
		return at(r, Redundant, fmt.Sprintf("%s can never win: %s already covers it", r, by), "remove it"), except == ""
	}
	kind, message := NeverWins, fmt.Sprintf("%s can never win: the later %s overrides it", r, by)
	switch {
	case r.Effect == rules.Deny:
		kind, message = DenyUndone, fmt.Sprintf("%s is undone: the later %s overrides it", r, by)
	case except != "":
		message = fmt.Sprintf("%s is overridden by the later %s", r, by)
	}
	if except != "" {
		message += ", except for " + except
	}
	return at(r, kind, message, reorder(r, later)), true
}

func reorder(r, later *rules.Rule) string {
	if covers(r, later) {
		return "remove one of the two"
	}
	return fmt.Sprintf("the last match wins, so move it after line %d", later.Line)
}

// presetOverridden reports the preset in list[start:end] if a later rule cancels all of it, or a catch-all lifts one
// of its restrictions. A narrower rule that lifts one is taken for an exception made on purpose.
func presetOverridden(list []rules.Rule, shadows []Shadow, start, end int) []Finding {
	whole, culprit := true, -1
	for i := start; i < end; i++ {
		by := shadows[i].By
		if by < 0 || list[by].Effect == list[i].Effect {
			whole = false
		} else if culprit < 0 && list[i].Effect.Restricts() && list[by].Effect > list[i].Effect && patternOf(&list[by]).bare() {
			culprit = i
		}
	}
	extent := "in part"
	if whole {
		extent, culprit = "entirely", max(culprit, start)
	}
	if culprit < 0 {
		return nil
	}
	r, later, kind := &list[culprit], &list[shadows[culprit].By], NeverWins
	if r.Effect == rules.Deny {
		kind = DenyUndone
	}
	message := fmt.Sprintf("the preset %q is undone %s: the later %s on line %d overrides it", r.Origin.Name, extent, later, later.Line)
	return []Finding{at(r, kind, message, fmt.Sprintf("the last match wins, so move it after line %d", later.Line))}
}
