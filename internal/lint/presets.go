package lint

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/pattern"
	"permhook/internal/pattern/cover"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// presetOverridden reports the preset in rules[start:end] if later rules cancel all of it, or a catch-all lifts one
// of its restrictions. A narrower rule that lifts one is taken for an exception made on purpose.
func (l *ruleList) presetOverridden(start, end int) (Finding, bool) {
	var undone, by *rules.Rule
	cancelled, lifted := 0, false
	for i := start; i < end; i++ {
		shadow := l.shadowOf(i)
		if shadow.By < 0 || l.rules[shadow.By].Effect == l.rules[i].Effect {
			continue
		}
		cancelled++
		r, later := &l.rules[i], &l.rules[shadow.By]
		lifts := isLiftedByCatchAll(r, later)
		if undone == nil || lifts && (!lifted || r.Effect < undone.Effect) {
			undone, by, lifted = r, later, lifts
		}
	}
	extent := "in part"
	if cancelled == end-start {
		extent = "entirely"
	} else if !lifted {
		return Finding{}, false
	}
	message := fmt.Sprintf("the preset %q is undone %s: %s", undone.Origin.Name, extent, overrides(by, undone))
	return findingAt(undone, kindOfOverridden(undone, by), message, moveAfter(by, undone)), true
}

func isLiftedByCatchAll(r, later *rules.Rule) bool {
	isCatchAll := pattern.Of(later).Bare() || len(r.Risks()) > 1
	return isCatchAll && r.Effect.Restricts() && later.Effect > r.Effect
}

// overridingPreset returns the rule of a preset, among some later rules, that decides every example of r with
// another effect, or nil. So dangerous overrides an allow of "git push *", and not one of "git *".
func overridingPreset(r *rules.Rule, later []rules.Rule) *rules.Rule {
	list := []rules.Rule{{Action: r.Action, Resource: r.Resource, Glob: r.Glob, Effect: r.Effect}}
	for i := range later {
		if later[i].Kind() == rules.Preset && !cover.IsConditional(&later[i]) {
			list = append(list, later[i])
		}
	}
	if len(list) == 1 {
		return nil
	}
	var by *rules.Rule
	for _, example := range examplesOf(r) {
		by = takenOverBy(list, example)
		if by == nil {
			return nil
		}
	}
	if by != nil && !by.Effect.Restricts() && mayHarm(r) {
		return nil
	}
	return by
}

// takenOverBy returns the later rule of a list that decides an example in place of the first, if the two disagree.
func takenOverBy(list []rules.Rule, example hook.Request) *rules.Rule {
	first := &list[0]
	byFirst := func(c engine.Check) bool { return c.Rule == first }
	alone := try(list[:1], example)
	own := slices.IndexFunc(alone, byFirst)
	if own < 0 {
		return nil
	}
	for _, c := range try(list, example) {
		if c.Action != example.Action || c.Resource != alone[own].Resource {
			continue
		}
		if c.Rule != nil && c.Rule.Kind() == rules.Preset && c.Effect != first.Effect && !c.Uncertain {
			return c.Rule
		}
	}
	return nil
}

// mayHarm reports whether a rule for commands takes in harmful forms, as "find *" does. To restrict those, and let
// a preset allow the rest, is no mistake.
func mayHarm(r *rules.Rule) bool {
	command := pattern.ParseCommand(pattern.Of(r)).Rest
	words := strings.Fields(literalStart(command))
	if r.Action != rules.Shell || len(words) == 0 || !strings.Contains(command.Text, "*") {
		return false
	}
	words[0] = path.Base(words[0])
	return catalog.Table.MayHarm(words...)
}

// presetSideCases names what a rule still decides, though a preset takes over its examples.
func presetSideCases(r, by *rules.Rule) string {
	switch {
	case !by.Effect.Restricts() && r.Action == rules.Shell:
		return "the forms that the preset does not allow"
	case !by.Effect.Restricts():
		return "the files that the preset leaves out"
	case !strings.Contains(r.Resource, "*"):
		return ""
	case r.Action == rules.Shell:
		return "the forms that have no risk"
	}
	return "the files that the preset does not protect"
}
