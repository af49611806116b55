// Package rules decides checks by ordered rules and policies.
//
// Start with [Set.Decide]: it takes one [Check], an action on a resource, and returns a [Verdict] with the rule
// that decided it. Within a list the last matching rule wins; policies and managed rules can then only tighten.
// [Builtin] gives the rules that come before the user's, and [Match] is the wildcard matcher.
//
// This is one step of a decision: it would take "git status && rm -rf ~" for one command. To decide a tool call as
// the hook does, use Load and Judge in package permhook, at the top of the module.
//
// The package reads no files, clock or environment. It knows nothing of paths, URLs or shell syntax either: a
// resource with more than one spelling brings a [Subject] that compares it with a rule.
//
// The exported API stays compatible in every later release. Structs may gain fields, so use keyed literals.
package rules

// The actions whose resource has a syntax of its own: a command, a path or a URL.
const (
	Shell             = "shell"
	Read              = "read"
	Edit              = "edit"
	ExternalDirectory = "external_directory"
	WebFetch          = "webfetch"
)

// The actions that only policies judge. A wildcard action does not reach them.
const (
	ProviderUse = "provider.use"
	MCPUse      = "mcp.use"
	SkillUse    = "skill.use"
)

// A Check is one action on one resource.
type Check struct {
	// Action is in the form that [Action] returns.
	Action string
	// Resource is the resource's text. It is the only spelling if Subject is nil.
	Resource string
	Subject  Subject
	// Quiet keeps a bare "*" from reaching the check, except in a policy: a rule must name its resource, or its
	// action if the resource is "*".
	Quiet bool
	// Implied marks a check that follows from another. No rule need match it, and as a read it ignores a rule
	// that restricts every action on every resource.
	Implied bool
	// MCP marks an action that is an MCP tool's name, which an ask or a deny matches in any punctuation.
	MCP bool
}

// A Subject is a resource that knows its own spellings.
type Subject interface {
	// Fit compares the resource with a rule whose action matches.
	Fit(rule *Rule) Fit
}

// A Fit is how a rule relates to a resource.
type Fit uint8

// The fits. Of Miss, Perhaps and Hit, the greater is the closer.
const (
	Miss    Fit = iota
	Perhaps     // the resource is partly unknown, and the rule matches some of its values
	Hit         // the rule matches, whatever is unknown
	Weak        // as Hit, but the rule does not override a deny
	Hush        // the rule allows what encloses the resource and spells it out, which makes the check quiet
)

// A Set holds all that applies to one agent in one project. Each [][]Rule is one list, given in parts.
type Set struct {
	// Rules is the main list: [Builtin], then the rules of the trusted files.
	Rules [][]Rule
	// Untrusted files only tighten, each by itself.
	Untrusted []Untrusted
	// Approvals turn an ask from the lists above into an allow.
	Approvals []Rule
	// Managed is a list of its own that only tightens.
	Managed [][]Rule
	// Policies deny whatever the rules say. Their allows only cancel their earlier denies.
	Policies [][]Rule
}

// Untrusted holds the rules and policies of a file that may not loosen anything.
type Untrusted struct {
	Rules    [][]Rule
	Policies []Rule
}

// A Verdict is the answer to one check. The zero value denies.
type Verdict struct {
	Effect Effect
	// Rule decided the check. If it is nil, none matched: the effect is then Ask, or Pass for a check that needs
	// no rule.
	Rule *Rule
	// Uncertain is set if Rule matches only some values of a partly unknown resource. If it is an ask or a deny of the
	// base or a preset, the effect is Pass: those stop only what is visible in a call, and keep the rest from being
	// allowed.
	Uncertain bool
	// Firm is set if no saved approval can lift the verdict.
	Firm bool
	// Policy is set if Rule is a policy statement.
	Policy bool
}

// Decide judges one check.
func (s *Set) Decide(c Check) Verdict {
	v := Verdict{Effect: Pass}
	if !policyOnly(c.Action) {
		v = s.byRules(c)
	}
	c.Quiet = false
	v.tightenByPolicy(last(c, s.Policies, policyList))
	for _, file := range s.Untrusted {
		if len(file.Policies) > 0 {
			v.tightenByPolicy(last(c, append([][]Rule{file.Policies}, s.Policies...), policyList))
		}
	}
	return v
}

func (s *Set) byRules(c Check) Verdict {
	v := last(c, s.Rules, mainList)
	for _, file := range s.Untrusted {
		v.tighten(last(c, file.Rules, sideList))
	}
	if v.Effect == Ask && !v.Firm {
		if approved := last(c, [][]Rule{s.Approvals}, sideList); approved.Effect == Allow {
			v = approved
		}
	}
	managed := last(c, s.Managed, sideList)
	managed.Firm = managed.Effect.Restricts()
	v.tighten(managed)
	return v
}

// tighten replaces v if another list's verdict is stricter, or is as strict and harder to lift.
func (v *Verdict) tighten(by Verdict) {
	if by.Rule != nil && (by.Effect < v.Effect || by.Effect == v.Effect && by.outranks(*v)) {
		*v = by
	}
}

// outranks compares two verdicts that have the same effect.
func (v Verdict) outranks(other Verdict) bool {
	if v.Effect == Pass {
		return v.Uncertain
	}
	return v.Firm && !other.Firm
}

func (v *Verdict) tightenByPolicy(by Verdict) {
	if by.Effect.Restricts() {
		by.Firm, by.Policy = true, true
		v.tighten(by)
	}
}

func policyOnly(action string) bool {
	return action == ProviderUse || action == MCPUse || action == SkillUse
}
