package main

import (
	"slices"
	"strconv"
	"strings"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/state"
	"permhook/rules"
)

// A ruleListing holds the lists in the order that they apply.
type ruleListing struct {
	Agent     string         `json:"agent"`
	Files     []string       `json:"files"`
	Rules     []listedRule   `json:"rules"`
	Untrusted []listedRule   `json:"untrusted"`
	Approvals []listedRule   `json:"approvals"`
	Managed   []listedRule   `json:"managed"`
	Policies  []listedRule   `json:"policies"`
	Errors    []lint.Finding `json:"errors"`
}

type listedRule struct {
	Effect   rules.Effect `json:"effect"`
	Action   string       `json:"action"`
	Resource string       `json:"resource,omitempty"`
	Glob     string       `json:"glob,omitempty"`
	shownLimits
	// Limit says how a rule matches less than its pattern does.
	Limit  string `json:"limit,omitempty"`
	Reason string `json:"reason,omitempty"`
	Source string `json:"source"`
	File   string `json:"file,omitempty"`
	Line   int32  `json:"line,omitempty"`
	Preset string `json:"preset,omitempty"`

	// folded is set for one line that stands for a whole preset.
	folded bool
}

func listRules(e *engine.Engine, agent string, presetsInFull bool) ruleListing {
	set := e.Config.Set(engine.View(&hook.Call{Agent: agent}))
	list := func(parts ...[]rules.Rule) []listedRule { return listEach(slices.Concat(parts...), presetsInFull) }
	all := ruleListing{
		Agent: agent, Files: pathsOf(e.Config.Files), Errors: errorsIn(e.Config),
		Rules: list(set.Rules...), Managed: list(set.Managed...),
		Untrusted: []listedRule{}, Approvals: []listedRule{}, Policies: []listedRule{},
	}
	for _, file := range set.Untrusted {
		all.Untrusted = append(all.Untrusted, list(file.Rules...)...)
		for _, policy := range list(file.Policies) {
			policy.Limit = joinLimits(policy.Limit, "untrusted, so it can only restrict")
			all.Policies = append(all.Policies, policy)
		}
	}
	all.Policies = append(all.Policies, list(set.Policies...)...)
	for _, approval := range e.Approvals().Saved() {
		all.Approvals = append(all.Approvals, listApproval(approval))
	}
	return all
}

func listApproval(a state.Approval) listedRule {
	row := listedRule{
		Effect: rules.Allow, Action: a.Action, Resource: a.Resource, Limit: a.Terms(),
		Source: "approval " + a.ID, File: a.File, Line: int32(a.Line),
	}
	if a.Exact {
		row.Limit = joinLimits("exactly this text", row.Limit)
	}
	return row
}

func listEach(all []rules.Rule, presetsInFull bool) []listedRule {
	list := []listedRule{}
	for i := range all {
		rule := &all[i]
		switch preset := config.PresetOf(rule); {
		case preset == nil:
			list = append(list, listRule(rule))
		case presetsInFull:
			list = append(list, listPresetRule(rule, preset)...)
		case i+1 == len(all) || all[i+1].Origin != rule.Origin: // its last rule is its strictest
			row := listRule(rule)
			row.Action, row.Preset, row.folded = "preset", preset.Name, true
			row.Source = strings.TrimSuffix(row.Source, " (preset "+preset.Name+")")
			row.Limit = joinLimits(row.Limit, preset.Summary)
			list = append(list, row)
		}
	}
	return list
}

func listRule(r *rules.Rule) listedRule {
	row := listedRule{
		Effect: r.Effect, Action: r.Action, Resource: r.Resource, shownLimits: showLimits(r),
		Reason: r.Reason, Source: r.Source(), File: r.Origin.File, Line: r.Line,
	}
	if r.Glob {
		row.Resource, row.Glob = "", r.Resource
	}
	if r.Limits != nil {
		row.Limit = strings.TrimSpace(r.Limits.Conditions())
	}
	if r.Limits != nil && r.Limits.UnknownKey != "" && !r.Effect.Restricts() {
		row.Limit = joinLimits(row.Limit, "asks, for its unknown key "+strconv.Quote(r.Limits.UnknownKey))
	}
	return row
}

// listPresetRule gives a row for each command, risk or file that a preset's rule stands for.
func listPresetRule(r *rules.Rule, preset *config.Preset) []listedRule {
	row := listRule(r)
	row.Preset, row.Limit = preset.Name, joinLimits(row.Limit, limitOf(preset))
	var rows []listedRule
	switch {
	case preset.Forms != 0:
		for _, row.Resource = range catalog.Table.Forms(effects.PresetNamed(preset.Name)) {
			rows = append(rows, row)
		}
	case r.Risks() != nil:
		for _, name := range risk.NamedByAny(r.Risks()).Names() {
			row.Risk = []string{name}
			rows = append(rows, row)
		}
	case config.FileKindsOf(r) != nil:
		for _, kind := range config.FileKindsOf(r) {
			rows = append(rows, listFileKind(row, kind)...)
		}
	default:
		rows = append(rows, row)
	}
	return rows
}

func listFileKind(row listedRule, kind config.FileKind) []listedRule {
	row.Limit = joinLimits(row.Limit, strings.Trim(row.Resource, "()"), except(kind.Except))
	if row.Reason == "" {
		row.Reason = "it " + kind.Why
	}
	var rows []listedRule
	for _, name := range kind.Names {
		row.Resource = name
		if !strings.HasPrefix(name, "*") {
			row.Resource = "**/" + name
		}
		rows = append(rows, row)
	}
	for _, row.Resource = range kind.Paths {
		rows = append(rows, row)
	}
	return rows
}

func limitOf(preset *config.Preset) string {
	switch {
	case preset.Forms != 0:
		return "known forms only"
	case preset.Outside:
		return joinLimits("outside the project and home", except(preset.Except))
	case preset.OnlyLiftsAsks:
		return "only in place of an ask, and not for a change"
	}
	return ""
}

func except(patterns []string) string {
	if len(patterns) == 0 {
		return ""
	}
	return "except " + strings.Join(patterns, " ")
}

func joinLimits(limits ...string) string {
	return strings.Join(slices.DeleteFunc(limits, func(limit string) bool { return limit == "" }), ", ")
}
