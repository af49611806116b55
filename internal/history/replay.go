package history

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/session"
	"permhook/internal/state"
	"permhook/rules"
)

// A Change is a recorded call that would now be decided differently.
type Change struct {
	// Call is the latest of Count calls that are alike.
	Call  *state.Entry `json:"call"`
	Count int          `json:"count"`
	// Was is the outcome that the rules gave then, before loops and a person's answers.
	Was      rules.Effect `json:"was"`
	Now      rules.Effect `json:"now"`
	Loosened bool         `json:"loosened"`
	// Rule is what makes the difference, and Source is where it is written. Both are empty if no check decides.
	Rule   string `json:"rule,omitempty"`
	Source string `json:"source,omitempty"`
}

// A Comparison is what [Replay] finds. Its figures count calls.
type Comparison struct {
	Replayed  int `json:"replayed"`
	Loosened  int `json:"loosened"`
	Tightened int `json:"tightened"`
	// Skipped calls cannot be judged again, and Unjudged says why.
	Skipped int `json:"skipped"`
	// Changes has the loosened calls first, and of each kind the greatest changes first.
	Changes  []Change   `json:"changes"`
	Unjudged []Unjudged `json:"unjudged,omitempty"`
}

// Unjudged is the calls that cannot be judged again for one reason.
type Unjudged struct {
	Why string `json:"why"`
	// Call is the latest of Count calls.
	Call  *state.Entry `json:"call"`
	Count int          `json:"count"`
}

// The reasons why a call cannot be judged again.
const (
	notWhole       = "the journal holds only part of it"
	wasMasked      = "a credential in it is masked"
	lacksArguments = "a rule depends on an argument that the journal lacks"
	lacksCondition = "a rule depends on a variable, a branch or a cluster, which the journal lacks"
)

// Replay judges recorded calls again, on the disk as it is now.
func Replay(entries []*state.Entry, o engine.Options) Comparison {
	r := replayer{Comparison: Comparison{Changes: []Change{}}, indexOfChange: map[string]int{}}
	getenv := o.Machine.Getenv
	o.Machine.Getenv = func(name string) string {
		r.variablesRead = append(r.variablesRead, name)
		return getenv(name)
	}
	r.engines = newEngines(o)
	for _, entry := range entries {
		if why := r.replay(entry); why != "" {
			r.skip(entry, why)
		} else {
			r.Replayed++
		}
	}
	slices.SortStableFunc(r.Changes, func(a, b Change) int { return cmp.Or(compareKinds(a, b), b.Count-a.Count) })
	return r.Comparison
}

type replayer struct {
	Comparison
	engines       *engines
	indexOfChange map[string]int
	// variablesRead holds the names of those that judging the present call has taken from our own environment.
	variablesRead []string
}

// replay notes how a call would change, or says why that cannot be known.
func (r *replayer) replay(entry *state.Entry) (whyNot string) {
	switch {
	case !isWhole(entry):
		return notWhole
	case entry.Masked:
		return wasMasked
	}
	call := session.CallOf(entry)
	e := r.engines.forCall(call)
	r.variablesRead = nil
	was, d := byRules(entry), e.Judge(call)
	switch {
	case session.LacksArguments(entry, d):
		return lacksArguments
	case slices.ContainsFunc(r.variablesRead, func(name string) bool { return isInCondition(e.Config, name) }):
		return lacksCondition
	case d.Effect == was:
		return ""
	case entry.Conditional || session.IsConditional(d):
		return lacksCondition
	case was == rules.Ask && e.WithoutApprovals().Judge(call).Effect == was:
		return "" // an approval that was saved since is not the config's doing
	case wasApproved(entry, e) && d.Effect == rules.Ask:
		return "" // nor is one that has ended
	}
	r.addChange(entry, d)
	return ""
}

// wasApproved reports whether a saved approval let a call through.
func wasApproved(entry *state.Entry, e *engine.Engine) bool {
	return slices.ContainsFunc(entry.Checks, func(c state.Check) bool { return e.Store.HoldsApprovalAt(c.Source) })
}

// isInCondition reports whether some rule's "when" depends on a variable.
func isInCondition(loaded *config.Config, variable string) bool {
	namesIt := func(c rules.Condition) bool { return c.Key == "env."+variable }
	hasIt := func(rule rules.Rule) bool {
		return rule.Limits != nil && slices.ContainsFunc(rule.Limits.When, namesIt)
	}
	return slices.ContainsFunc(loaded.Files, func(file *config.File) bool {
		return slices.ContainsFunc(file.Rules, hasIt) || slices.ContainsFunc(file.Policies, hasIt) ||
			slices.ContainsFunc(file.Agents, func(a config.Agent) bool { return slices.ContainsFunc(a.Rules, hasIt) })
	})
}

func (r *replayer) skip(entry *state.Entry, why string) {
	r.Skipped++
	i := slices.IndexFunc(r.Unjudged, func(u Unjudged) bool { return u.Why == why })
	if i < 0 {
		i = len(r.Unjudged)
		r.Unjudged = append(r.Unjudged, Unjudged{Why: why})
	}
	r.Unjudged[i].Call = entry
	r.Unjudged[i].Count++
}

func (r *replayer) addChange(entry *state.Entry, d *engine.Decision) {
	was := byRules(entry)
	change := Change{Call: entry, Count: 1, Was: was, Now: d.Effect, Loosened: d.Effect > was}
	if check := changedCheck(entry, d); check != nil {
		change.Rule, change.Source = check.Decider(), check.Source()
	}
	if change.Loosened {
		r.Loosened++
	} else {
		r.Tightened++
	}
	key := keyOf(change)
	if i, seen := r.indexOfChange[key]; seen {
		change.Count += r.Changes[i].Count
		r.Changes[i] = change
		return
	}
	r.indexOfChange[key] = len(r.Changes)
	r.Changes = append(r.Changes, change)
}

// keyOf is the same for the changes that are shown as one.
func keyOf(c Change) string { return fmt.Sprint(c.Was, c.Now, keyOfCall(c.Call)) }

// keyOfCall is the same for calls that are alike to the rules.
func keyOfCall(entry *state.Entry) string {
	var key strings.Builder
	fmt.Fprintf(&key, "%q", []string{entry.Project, entry.WorkDir(), entry.Agent, entry.Server, entry.Arguments})
	for _, r := range entry.Requests {
		fmt.Fprintf(&key, " %q %q %q %t", r.Action, r.Resource, session.ShellOf(r), r.Implied)
	}
	return key.String()
}

// changedCheck returns the deciding check that makes the difference: in "ls && make", the one whose own effect is
// new. It is nil if no check decides.
func changedCheck(entry *state.Entry, d *engine.Decision) *engine.Check {
	deciding := d.Deciding()
	for _, now := range deciding {
		resource := session.RecordedResource(now)
		if !slices.ContainsFunc(entry.Checks, func(then state.Check) bool {
			return then.Action == now.Action && then.Resource == resource && Effect(then.Effect) == now.Effect
		}) {
			return now
		}
	}
	if len(deciding) == 0 {
		return nil
	}
	return deciding[0]
}

// compareKinds puts what is loosened first, and of that a lifted deny. Of what is tightened, a new deny comes first.
func compareKinds(a, b Change) int {
	switch {
	case a.Loosened && b.Loosened:
		return cmp.Or(cmp.Compare(a.Was, b.Was), cmp.Compare(b.Now, a.Now))
	case a.Loosened:
		return -1
	case b.Loosened:
		return 1
	}
	return cmp.Or(cmp.Compare(a.Now, b.Now), cmp.Compare(b.Was, a.Was))
}
