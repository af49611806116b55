package history

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/state"
	"permhook/rules"
)

// Stats is what [Count] finds.
type Stats struct {
	Calls int `json:"calls"`
	// Observed counts those of the calls whose outcome was recorded and not enforced.
	Observed int `json:"observed,omitempty"`
	// First and Last are the times of the earliest and the latest call.
	First    time.Time `json:"first,omitzero"`
	Last     time.Time `json:"last,omitzero"`
	Outcomes Outcomes  `json:"outcomes"`
	// PromptsSaved counts the calls that rules allowed and that the host would commonly have prompted for.
	// PromptsAdded counts the asks that were put to a person.
	PromptsSaved int `json:"prompts_saved"`
	PromptsAdded int `json:"prompts_added"`
	// These list what stopped the most calls, most first.
	Rules    []Stop `json:"rules"`
	Commands []Stop `json:"commands"`
	Risks    []Stop `json:"risks"`
}

// Outcomes counts calls by their outcome.
type Outcomes struct {
	Allow int `json:"allow"`
	Pass  int `json:"pass"`
	Ask   int `json:"ask"`
	Deny  int `json:"deny"`
}

// A Stop is a rule, a command or a risk, and the calls that were stopped for it.
type Stop struct {
	Name string `json:"name"`
	// Source says where a rule is written.
	Source string `json:"source,omitempty"`
	Count  int    `json:"count"`
	Asked  int    `json:"asked"`
	Denied int    `json:"denied"`
}

// Count sums up recorded calls. Each list holds at most limit items.
func Count(entries []*state.Entry, limit uint) Stats {
	stats := Stats{Calls: len(entries)}
	byRule, byCommand, byRisk := stopCounts{}, stopCounts{}, stopCounts{}
	for _, entry := range entries {
		stats.addOutcome(entry)
		effect := Effect(entry.Decision)
		if !effect.Restricts() {
			continue
		}
		byRule.add(effect, ruleOf(entry))
		commands, risks := stoppedIn(entry)
		byCommand.add(effect, commands...)
		byRisk.add(effect, risks...)
	}
	if len(entries) > 0 {
		byTime := func(a, b *state.Entry) int { return a.Time.Compare(b.Time) }
		stats.First, stats.Last = slices.MinFunc(entries, byTime).Time, slices.MaxFunc(entries, byTime).Time
	}
	stats.Rules, stats.Commands, stats.Risks = byRule.top(limit), byCommand.top(limit), byRisk.top(limit)
	return stats
}

func (s *Stats) addOutcome(entry *state.Entry) {
	if entry.Observed {
		s.Observed++
	}
	switch Effect(entry.Decision) {
	case rules.Allow:
		s.Outcomes.Allow++
		if savedPrompt(entry) {
			s.PromptsSaved++
		}
	case rules.Pass:
		s.Outcomes.Pass++
	case rules.Ask:
		s.Outcomes.Ask++
		if !entry.Unattended && !entry.IsConfined() {
			s.PromptsAdded++
		}
	case rules.Deny:
		s.Outcomes.Deny++
	}
}

// savedPrompt reports whether the host would commonly have prompted for a call that was allowed.
func savedPrompt(entry *state.Entry) bool {
	approvedOnce := entry.ID != ""
	if approvedOnce || !hook.Host(entry.Host).HonoursAllow() {
		return false
	}
	return slices.ContainsFunc(entry.Requests, func(r state.Request) bool {
		return !r.Quiet && hostPrompts(entry.Mode, entry.Server, r.Action)
	})
}

// hostPrompts reports whether hosts commonly prompt for an action that the hook leaves to them.
func hostPrompts(mode, server, action string) bool {
	if mode == "bypassPermissions" || mode == "acceptEdits" && action == rules.Edit {
		return false
	}
	return server != "" || slices.Contains([]string{rules.Shell, rules.Edit, rules.WebFetch, "websearch"}, action)
}

func ruleOf(entry *state.Entry) stopKey {
	if wasRejected(entry) { // each rejection has a source of its own
		return stopKey{name: entry.Rule}
	}
	return stopKey{entry.Rule, entry.Source}
}

// stoppedIn returns the commands and the risks of the checks that stopped a call.
func stoppedIn(entry *state.Entry) (commands, risks []stopKey) {
	stoppedBy := Effect(entry.Decision)
	if wasRejected(entry) {
		stoppedBy = rules.Ask
	}
	for _, check := range entry.Checks {
		if Effect(check.Effect) != stoppedBy {
			continue
		}
		commands = append(commands, stopKey{name: commandOf(check)})
		for _, name := range check.Risks {
			risks = append(risks, stopKey{name: name})
		}
	}
	return commands, risks
}

// commandOf names a check so that its like are counted together: a command by its operation, as in "git push".
func commandOf(check state.Check) string {
	if check.Action != rules.Shell {
		return strings.TrimSpace(check.Action + " " + strings.TrimPrefix(check.Resource, "*"))
	}
	var words []effects.Word
	for text := range strings.FieldsSeq(check.Resource) {
		if isAssignment := len(words) == 0 && strings.Contains(text, "="); !isAssignment {
			words = append(words, effects.Word{Text: text})
		}
	}
	if len(words) == 0 {
		return check.Action
	}
	name := path.Base(words[0].Text)
	use := catalog.Describe(name, words[1:])
	for _, operand := range use.Operands[:min(use.Operation, len(use.Operands))] {
		name = effects.WithArgs(name, operand.Text)
	}
	return name
}

type stopKey struct{ name, source string }

type stopCounts map[stopKey]*Stop

// add counts one call under each of some keys, once for a key that is repeated.
func (counts stopCounts) add(effect rules.Effect, keys ...stopKey) {
	for i, key := range keys {
		if slices.Contains(keys[:i], key) {
			continue
		}
		if counts[key] == nil {
			counts[key] = &Stop{Name: key.name, Source: key.source}
		}
		stop := counts[key]
		stop.Count++
		if effect == rules.Deny {
			stop.Denied++
		} else {
			stop.Asked++
		}
	}
}

func (counts stopCounts) top(limit uint) []Stop {
	stops := []Stop{}
	for _, stop := range counts {
		stops = append(stops, *stop)
	}
	slices.SortStableFunc(stops, func(a, b Stop) int {
		return cmp.Or(b.Count-a.Count, strings.Compare(a.Name, b.Name), strings.Compare(a.Source, b.Source))
	})
	return stops[:min(uint(len(stops)), limit)]
}
