package history

import (
	"cmp"
	"fmt"
	"slices"

	"permhook/internal/engine"
	"permhook/internal/state"
)

// A Suggestion is an allow rule.
type Suggestion struct {
	Action   string `json:"action"`
	Resource string `json:"resource"`
	Effect   string `json:"effect"`
	// Count is how many prompts it would have helped to save. A call may need several of the rules.
	Count int `json:"count"`
}

// Advice is what [Suggest] finds.
type Advice struct {
	// Prompts counts the recorded calls that would still prompt, and Saved those that the rules would let through.
	Prompts int `json:"prompts"`
	Saved   int `json:"saved"`
	// Rules are most useful first. So are Presets, which may save the same prompts.
	Rules   []Suggestion       `json:"suggestions"`
	Presets []PresetSuggestion `json:"presets,omitempty"`
}

// Suggest returns the presets, and at most limit narrow rules, that would have saved the most prompts. The rules are
// safe to put at the end of the user's list: none undoes a deny or a deliberate ask, covers a risky form or a call
// that was denied or rejected, or is one that lint would flag.
func Suggest(entries []*state.Entry, o engine.Options, limit int) Advice {
	s := newSurvey(entries, o)
	needs, chosen := s.chooseSafeRules(limit)
	advice := tally(needs, chosen)
	advice.Presets = s.presets()
	for _, p := range s.prompts {
		advice.Prompts += p.count
	}
	return advice
}

// chooseSafeRules vets only the rules that are chosen, since that is slow. One that fails gives way to a narrower one.
func (s *survey) chooseSafeRules(limit int) (needs []need, chosen []rule) {
	for {
		needs = s.needs()
		chosen = choose(needs, limit)
		failed := 0
		for _, r := range chosen {
			if !s.vet(r) {
				failed++
			}
		}
		if failed == 0 {
			return needs, chosen
		}
	}
}

// A need is the rules that together would have saved some prompts.
type need struct {
	rules []rule
	count int
}

// needs gives each check its widest rule that has not failed, or another check's rule that covers it.
func (s *survey) needs() []need {
	uses := map[rule]int{}
	for _, p := range s.prompts {
		for _, r := range s.rulesFor(p) {
			uses[r] += p.count
		}
	}
	widest := widestOf(uses)
	// An exact rule for what happened once foretells nothing.
	isOneOff := func(r rule) bool { return !r.isWild() && uses[r] < 2 }
	var needs []need
	for _, p := range s.prompts {
		all := s.rulesFor(p)
		for i, r := range all {
			all[i] = widest[r]
		}
		if len(all) == len(p.choices) && !slices.ContainsFunc(all, isOneOff) {
			slices.SortStableFunc(all, rule.compare)
			needs = append(needs, need{slices.Compact(all), p.count})
		}
	}
	return merge(needs)
}

// rulesFor returns the widest rule that has not failed for each of a prompt's checks that has one.
func (s *survey) rulesFor(p *prompt) []rule {
	var found []rule
	for _, choices := range p.choices {
		if i := slices.IndexFunc(choices, func(r rule) bool { return !s.unsafe[r] }); i >= 0 {
			found = append(found, choices[i])
		}
	}
	return found
}

// widestOf maps each rule to the widest that covers it, which may be itself.
func widestOf(all map[rule]int) map[rule]rule {
	var wild []rule
	for r := range all {
		if r.isWild() {
			wild = append(wild, r)
		}
	}
	slices.SortStableFunc(wild, func(a, b rule) int { return cmp.Or(len(a.resource)-len(b.resource), a.compare(b)) })
	widest := map[rule]rule{}
	for r := range all {
		widest[r] = r
		if i := slices.IndexFunc(wild, func(wide rule) bool { return wide.covers(r) }); i >= 0 {
			widest[r] = wild[i]
		}
	}
	return widest
}

// merge adds up the needs that have the same rules.
func merge(needs []need) []need {
	var merged []need
	index := map[string]int{}
	for _, n := range needs {
		key := fmt.Sprintf("%q", n.rules)
		if i, seen := index[key]; seen {
			merged[i].count += n.count
			continue
		}
		index[key] = len(merged)
		merged = append(merged, n)
	}
	return merged
}

// lacking returns the rules of a need that are not among the chosen.
func (n need) lacking(chosen []rule) []rule {
	return slices.DeleteFunc(slices.Clone(n.rules), func(r rule) bool { return slices.Contains(chosen, r) })
}

// choose keeps taking the need that saves the most prompts for each rule that it adds.
func choose(needs []need, limit int) []rule {
	var chosen []rule
	for {
		var open []need
		for _, n := range needs {
			if lacking := n.lacking(chosen); len(lacking) > 0 && len(chosen)+len(lacking) <= limit {
				open = append(open, need{lacking, n.count})
			}
		}
		if len(open) == 0 {
			return chosen
		}
		needs = merge(open)
		best := slices.MaxFunc(needs, func(a, b need) int { return a.count*len(b.rules) - b.count*len(a.rules) })
		chosen = append(chosen, best.rules...)
	}
}

func tally(needs []need, chosen []rule) Advice {
	advice, counts := Advice{Rules: []Suggestion{}}, map[rule]int{}
	for _, n := range needs {
		if len(n.lacking(chosen)) > 0 {
			continue
		}
		advice.Saved += n.count
		for _, r := range n.rules {
			counts[r] += n.count
		}
	}
	for _, r := range chosen {
		advice.Rules = append(advice.Rules, Suggestion{r.action, r.resource, "allow", counts[r]})
	}
	slices.SortStableFunc(advice.Rules, func(a, b Suggestion) int { return b.Count - a.Count })
	return advice
}
