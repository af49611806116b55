package engine

import (
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/loss"
	"permhook/internal/pattern"
	"permhook/internal/risk"
	"permhook/internal/shells"
	"permhook/rules"
)

// A judge makes the checks of one call under one set of rules.
type judge struct {
	*Engine
	call *hook.Call
	// set has no approvals.
	set   rules.Set
	saved lazy[[]rules.Rule]

	decision Decision
	seen     map[checkKey]int
	// notedArguments holds the names in the decision's Arguments.
	notedArguments map[string]bool

	// line is the command line that is being judged, if any.
	line     *effects.Line
	lineText string
	// implied is set while judging what an argument of an MCP tool stands for, which only tightens.
	implied bool
	// isLineGuessed is set while that argument is a command line only by its name.
	isLineGuessed bool
	// reading is set while judging what another shell would do with a line.
	reading *shells.Reading
	// impliedEdits holds the edits that may keep the call from being allowed.
	impliedEdits  []impliedEdit
	protected     lazy[[]*rules.Rule]
	restrictsRead lazy[bool]
	lastKind      kindMemo
	// finder is nil until the call is found to change something.
	finder *loss.Finder
}

// A kindMemo remembers which of a preset's kinds of file a path is, since several rules ask in a row.
type kindMemo struct {
	// kinds is the first of those that were tried.
	kinds         *config.FileKind
	real, written string
	kind          *config.FileKind
}

type checkKey struct {
	action, resource string
	verdict          rules.Verdict
	risks            risk.Set
	counts           bool
}

func (e *Engine) newJudge(call *hook.Call, view config.View) *judge {
	e.Disk.StartCall()
	decision := Decision{home: e.Config.Home, root: e.Config.Root}
	return &judge{Engine: e, call: call, set: e.Config.Set(view), decision: decision}
}

func (e *Engine) judge(call *hook.Call, view config.View) *Decision {
	j := e.newJudge(call, view)
	for _, problem := range e.Config.Problems() {
		if problem.Effect().Restricts() {
			j.fail(problem.Effect(), "config", "", problem.Error())
		}
	}
	j.usePolicies()
	for _, request := range call.Requests {
		j.request(request)
	}
	j.checkFileTool()
	if call.IsMCP() || e.Config.Settings.ToolArgs != nil {
		j.toolArguments()
	}
	j.checkWrittenMasks()
	j.finishLoss()
	j.decision.Effect = outcomeOf(j.decision.Checks)
	if j.decision.Effect == rules.Allow {
		j.countSensitiveEdit()
		j.withholdPresets()
		j.decision.Effect = outcomeOf(j.decision.Checks)
	}
	return &j.decision
}

// outcomeOf returns the strictest effect of the checks that count.
func outcomeOf(checks []Check) rules.Effect {
	effect, decided := rules.Allow, false
	for i := range checks {
		if c := &checks[i]; c.Counts {
			effect, decided = min(effect, c.Effect), true
		}
	}
	if !decided {
		return rules.Pass
	}
	return effect
}

// decide gives the verdict of the rules. Saved approvals are read only if they could change it.
func (j *judge) decide(check rules.Check) rules.Verdict {
	v := j.set.Decide(check)
	if v.Effect != rules.Ask || v.Firm {
		return v
	}
	approved := j.set
	saved := j.saved.get(func() []rules.Rule { return j.Approvals().Rules(j.call) })
	approved.Approvals = j.Approvals().Lifting(v.Rule, saved)
	if len(approved.Approvals) == 0 {
		return v
	}
	return approved.Decide(check)
}

// add lists a check, unless its like is listed already, and returns its index. That is -1 for a check of
// another shell's reading that is left out.
func (j *judge) add(c Check) int {
	if j.reading != nil && !j.inOtherReading(&c) || j.isLineGuessed && !isSureStop(&c) {
		return -1
	}
	c.Counts = c.Counts || c.Effect.Restricts() || !c.Implied && c.Rule != nil
	c.Resource = withEllipses(c.Resource)
	key := checkKey{c.Action, c.Resource, c.Verdict, c.Risks, c.Counts}
	if i, listed := j.seen[key]; listed {
		return i
	}
	if j.seen == nil {
		j.seen = map[checkKey]int{}
	}
	c.line, c.lineText = j.line, j.lineText
	j.seen[key] = len(j.decision.Checks)
	j.decision.Checks = append(j.decision.Checks, c)
	return len(j.decision.Checks) - 1
}

// fail lists a check that an error decides.
func (j *judge) fail(effect rules.Effect, action, resource, note string) {
	verdict := rules.Verdict{Effect: effect, Firm: true}
	j.add(Check{Action: action, Resource: resource, Verdict: verdict, By: ByError, Note: note})
}

func (j *judge) request(r hook.Request) {
	if r.Action == rules.Shell && !r.Implied && j.Unconfined != "" {
		j.fail(rules.Ask, rules.Shell, "", j.Unconfined)
	}
	switch {
	case r.Action == rules.Read || r.Action == rules.Edit || r.Action == rules.ExternalDirectory:
		j.pathRequest(r)
	case r.Action == rules.Shell && !r.Unknown:
		j.implied = r.Implied
		j.commandLine(r)
		j.implied = false
	default:
		j.plainRequest(r)
	}
}

// plainRequest makes the one check of a request that is neither for a path nor for a known line.
func (j *judge) plainRequest(r hook.Request) {
	if r.Unknown {
		r.Resource = rules.Unknown
	}
	s := &subject{judge: j, resource: resourceOf(r)}
	if r.Action == rules.Shell {
		s.risks = &risks{possible: func() risk.Set { return risk.All }}
	}
	v := j.decide(rules.Check{
		Action: r.Action, Resource: r.Resource, Subject: s, Quiet: r.Quiet, Implied: r.Implied, MCP: j.call.IsMCP(),
	})
	j.add(Check{
		Action: r.Action, Resource: r.Resource, Verdict: v, Implied: r.Implied, Quiet: r.Quiet, Unknown: r.Unknown,
	})
}

func resourceOf(r hook.Request) rules.Subject {
	switch {
	case r.Unknown:
	case r.Action == rules.WebFetch:
		return pattern.NewAddress(r.Resource)
	case r.Action == "subagent":
		return pattern.AgentName(r.Resource)
	}
	return pattern.Names{r.Resource}
}

// usePolicies checks the provider, server and skill that the call uses.
func (j *judge) usePolicies() {
	provider := j.call.Provider
	if provider == "" && j.call.Host == "" {
		provider = "anthropic"
	} else if provider == "" {
		provider = rules.Unknown
	}
	j.use(rules.ProviderUse, provider, pattern.Names{provider})
	if server := j.call.Server; server != "" {
		names := slices.Concat([]string{server}, j.call.ServerAliases)
		j.use(rules.MCPUse, pattern.ServerName(server), pattern.ServerNames(names))
	}
	for _, r := range j.call.Requests {
		if r.Action == "skill" {
			j.use(rules.SkillUse, r.Resource, pattern.Names{r.Resource})
		}
	}
}

func (j *judge) use(action, name string, names rules.Subject) {
	v := j.set.Decide(rules.Check{Action: action, Resource: name, Subject: &subject{judge: j, resource: names}})
	if v.Rule != nil {
		j.add(Check{Action: action, Resource: name, Verdict: v, Implied: true})
	}
}

// withEllipses shows unknown text to a person.
func withEllipses(text string) string { return strings.ReplaceAll(text, rules.Unknown, "…") }
