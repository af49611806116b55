package history

import (
	"cmp"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/credential"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/grant"
	"permhook/internal/session"
	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

// A rule is an allow that could be suggested.
type rule struct{ action, resource string }

func (r rule) isWild() bool { return strings.HasSuffix(r.resource, "*") }

func (r rule) compare(other rule) int {
	return cmp.Or(strings.Compare(r.action, other.action), strings.Compare(r.resource, other.resource))
}

func (r rule) covers(other rule) bool {
	return r.action == other.action && rules.Match(r.resource, other.resource)
}

// A prompt is a recorded call that would still make a person answer.
type prompt struct {
	call *hook.Call
	// count is how many times it was made.
	count int
	// choices has, for each check that makes it prompt, the rules that would allow the check, widest first.
	choices [][]rule
}

// A survey is what the journal says about prompts.
type survey struct {
	engines *engines
	prompts []*prompt
	// refused holds the checks that were denied or rejected, and rejected the calls that a person turned down.
	refused  map[rule]bool
	rejected []*hook.Call
	// unsafe holds the rules that have been vetted, and is true for those that failed.
	unsafe map[rule]bool
}

func newSurvey(entries []*state.Entry, o engine.Options) *survey {
	s := &survey{engines: newEngines(o), refused: map[rule]bool{}, unsafe: map[rule]bool{}}
	seen := map[string]*prompt{}
	for _, entry := range entries {
		if Effect(entry.Decision) == rules.Deny {
			s.noteRefusal(entry, o.Machine.Home)
			continue
		}
		if !isWhole(entry) || byRules(entry) == rules.Allow {
			continue
		}
		key := entry.Host + " " + entry.Mode + " " + keyOfCall(entry)
		if seen[key] == nil {
			seen[key] = s.notePrompt(session.CallOf(entry))
		}
		seen[key].count++
	}
	return s
}

func (s *survey) noteRefusal(entry *state.Entry, home string) {
	if wasRejected(entry) && isWhole(entry) {
		s.rejected = append(s.rejected, session.CallOf(entry))
	}
	for _, c := range entry.Checks {
		// What only the explore or plan agent may not do says nothing of the others.
		forOneAgent := strings.HasPrefix(c.Source, "built-in agent ")
		if wasRejected(entry) || Effect(c.Effect) == rules.Deny && !forOneAgent {
			s.refused[rule{c.Action, portable(c.Action, c.Resource, entry.Project, home)}] = true
		}
	}
}

// notePrompt judges a call by today's rules, and lists it if it would prompt.
func (s *survey) notePrompt(call *hook.Call) *prompt {
	p, e := &prompt{call: call}, s.engines.forCall(call)
	for _, c := range promptingChecks(call, e.Judge(call)) {
		p.choices = append(p.choices, choicesFor(e, call, c))
	}
	if len(p.choices) > 0 {
		s.prompts = append(s.prompts, p)
	}
	return p
}

// promptingChecks returns the checks for which permhook or the host would prompt.
func promptingChecks(call *hook.Call, d *engine.Decision) []*engine.Check {
	if d.Effect == rules.Deny {
		return nil
	}
	var prompting []*engine.Check
	for i := range d.Checks {
		c := &d.Checks[i]
		byHost := c.Effect == rules.Pass && !c.Quiet && hostPrompts(call.Mode, call.Server, c.Action)
		if c.Counts && (c.Effect == rules.Ask || byHost) {
			prompting = append(prompting, c)
		}
	}
	return prompting
}

// choicesFor returns the rules that would allow a check, and that can be written in a config.
func choicesFor(e *engine.Engine, call *hook.Call, c *engine.Check) []rule {
	if !mayBeAllowed(c) || isAgentsOwn(e, call.Agent, c.Rule) {
		return nil
	}
	var choices []rule
	grants, _ := grant.ForCheck(e, call, c)
	for _, g := range grants {
		// A rule has no way to say that a star is itself.
		needsEscapes := g.Exact && strings.ContainsAny(g.Resource, "*?\n")
		// An entry from an earlier release may hold a credential that is masked today.
		holdsCredential := strings.Contains(credential.In(c.Command).Mask(g.Resource), credential.Masked)
		if !needsEscapes && !holdsCredential {
			resource := portable(g.Action, g.Resource, e.Approvals().MainWorktree(), e.Config.Home)
			choices = append(choices, rule{g.Action, resource})
		}
	}
	return choices
}

// mayBeAllowed is false for what is risky, for what a rule asks about on a condition, and for what no allow reaches.
func mayBeAllowed(c *engine.Check) bool {
	if c.Implied && c.Effect == rules.Pass || c.Rule != nil && c.Rule.Limits != nil {
		return false
	}
	if c.Action != rules.Shell || c.Command == nil {
		return true
	}
	return c.Command.Risks.Set == 0 && !c.Command.Use.Destructive && c.Command.Reach == effects.InLine
}

// isAgentsOwn reports whether a rule is in an agent's own list, which comes after all that can be suggested.
func isAgentsOwn(e *engine.Engine, agent string, decider *rules.Rule) bool {
	for _, file := range e.Config.Files {
		if decider != nil && slices.Contains(file.Agent(agent).Rules, *decider) {
			return true
		}
	}
	return false
}

// portable writes a path from the project's root or the home directory, as a person would in a rule.
func portable(action, resource, root, home string) string {
	if action != rules.Read && action != rules.Edit && action != rules.ExternalDirectory {
		return resource
	}
	if rel, inside := pathnorm.Within(root, resource); inside && strings.IndexAny(rel, "~$") != 0 {
		return rel
	}
	if rel, inside := pathnorm.Within(home, resource); inside {
		return "~/" + rel
	}
	return resource
}
