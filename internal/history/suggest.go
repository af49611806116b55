package history

import (
	"fmt"
	"slices"
	"sort"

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
	// Rules are most useful first.
	Rules []Suggestion `json:"suggestions"`
}

// Suggest returns at most limit narrow rules that would have saved the most prompts. They are safe to put at the
// end of the user's list: none undoes a deny or a deliberate ask, covers a call that was denied or rejected, or is
// one that lint would flag.
func Suggest(entries []*state.Entry, o engine.Options, limit int) Advice {
	s := newSurvey(entries, o)
	// Vetting a rule is slow, so only those that are chosen are vetted. One that fails gives way to a narrower one.
	for {
		needs := s.needs()
		chosen, sound := choose(needs, limit), true
		for _, r := range chosen {
			sound = s.vetted(r) && sound
		}
		if sound {
			return tally(needs, chosen, len(s.prompts))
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
	usable := func(r rule) bool { return !s.unfit[r] }
	uses := map[rule]int{}
	for _, prompt := range s.prompts {
		for _, choices := range prompt {
			if i := slices.IndexFunc(choices, usable); i >= 0 {
				uses[choices[i]]++
			}
		}
	}
	widest := widestOf(uses)
	var needs []need
	for _, prompt := range s.prompts {
		var all []rule
		for _, choices := range prompt {
			if i := slices.IndexFunc(choices, usable); i >= 0 {
				all = append(all, widest[choices[i]])
			}
		}
		// An exact rule for what happened once foretells nothing.
		if len(all) == len(prompt) && !slices.ContainsFunc(all, func(r rule) bool { return !r.isWild() && uses[r] < 2 }) {
			sort.Slice(all, func(i, j int) bool { return all[i].compare(all[j]) < 0 })
			needs = append(needs, need{slices.Compact(all), 1})
		}
	}
	return merge(needs)
}

// widestOf maps each rule to the widest that covers it, which may be itself.
func widestOf(all map[rule]int) map[rule]rule {
	var wild []rule
	for r := range all {
		if r.isWild() {
			wild = append(wild, r)
		}
	}
	sort.Slice(wild, func(i, j int) bool { return len(wild[i].resource) < len(wild[j].resource) })
	widest := map[rule]rule{}
	for r := range all {
		widest[r] = r
		if i := slices.IndexFunc(wild, func(wide rule) bool { return wide.matches(r.action, r.resource) }); i >= 0 {
			widest[r] = wild[i]
		}
	}
	return widest
}

// merge adds up the needs that have the same rules.
func merge(needs []need) (merged []need) {
	index := map[string]int{}
	for _, n := range needs {
		key := fmt.Sprintf("%q", n.rules)
		if i, seen := index[key]; seen {
			merged[i].count += n.count
		} else {
			index[key], merged = len(merged), append(merged, n)
		}
	}
	return merged
}

// choose keeps taking the need that saves the most prompts for each rule that it adds.
func choose(needs []need, limit int) (chosen []rule) {
	for {
		var open []need
		for _, n := range needs {
			lacking := slices.DeleteFunc(slices.Clone(n.rules), func(r rule) bool { return slices.Contains(chosen, r) })
			if len(lacking) > 0 && len(chosen)+len(lacking) <= limit {
				open = append(open, need{lacking, n.count})
			}
		}
		if needs = merge(open); needs == nil {
			return chosen
		}
		best := slices.MaxFunc(needs, func(a, b need) int { return a.count*len(b.rules) - b.count*len(a.rules) })
		chosen = append(chosen, best.rules...)
	}
}

func tally(needs []need, chosen []rule, prompts int) Advice {
	advice, counts := Advice{Prompts: prompts, Rules: []Suggestion{}}, map[rule]int{}
	for _, n := range needs {
		if !slices.ContainsFunc(n.rules, func(r rule) bool { return !slices.Contains(chosen, r) }) {
			advice.Saved += n.count
			for _, r := range n.rules {
				counts[r] += n.count
			}
		}
	}
	for _, r := range chosen {
		advice.Rules = append(advice.Rules, Suggestion{r.action, r.resource, "allow", counts[r]})
	}
	sort.SliceStable(advice.Rules, func(i, j int) bool { return advice.Rules[i].Count > advice.Rules[j].Count })
	return advice
}
