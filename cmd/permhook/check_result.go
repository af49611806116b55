package main

import (
	"strings"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/internal/system"
	"permhook/rules"
)

// A checkResult is what check prints.
type checkResult struct {
	Decision rules.Effect `json:"decision"`
	Reason   string       `json:"reason,omitempty"`
	Project  string       `json:"project,omitempty"`
	Agent    string       `json:"agent,omitempty"`
	Checks   []shownCheck `json:"checks"`
	Stakes   *shownStakes `json:"stakes,omitempty"`
	Files    []shownFile  `json:"files"`
	Sought   []string     `json:"sought,omitempty"`
	Withheld []shownRule  `json:"withheld,omitempty"`
}

type shownCheck struct {
	Action   string       `json:"action"`
	Resource string       `json:"resource"`
	Effect   rules.Effect `json:"effect"`
	// Counts is false for a check that has no say in the decision.
	Counts  bool       `json:"counts"`
	Implied bool       `json:"implied,omitempty"`
	Quiet   bool       `json:"quiet,omitempty"`
	Unknown bool       `json:"unknown,omitempty"`
	Rule    *shownRule `json:"rule,omitempty"`
	// By is "policy", "guard" or "error" where an ordinary rule did not decide.
	By    string   `json:"by,omitempty"`
	Note  string   `json:"note,omitempty"`
	Risks []string `json:"risks,omitempty"`
}

type shownRule struct {
	Action   string       `json:"action"`
	Resource string       `json:"resource"`
	Effect   rules.Effect `json:"effect"`
	Reason   string       `json:"reason,omitempty"`
	Source   string       `json:"source"`
	shownLimits

	// short is the rule as a person reads it.
	short string
}

// shownLimits holds a rule's "risk", "when" and "args".
type shownLimits struct {
	Risk []string            `json:"risk,omitempty"`
	When map[string][]string `json:"when,omitempty"`
	Args map[string][]string `json:"args,omitempty"`
}

func showLimits(rule *rules.Rule) shownLimits {
	if rule.Limits == nil {
		return shownLimits{}
	}
	byKey := func(conditions []rules.Condition) map[string][]string {
		wildcards := map[string][]string{}
		for _, c := range conditions {
			wildcards[c.Key] = c.Wildcards
		}
		return wildcards
	}
	return shownLimits{rule.Limits.Risks, byKey(rule.Limits.When), byKey(rule.Limits.Args)}
}

type shownFile struct {
	Path    string       `json:"path"`
	Layer   config.Layer `json:"layer"`
	Trusted bool         `json:"trusted"`
}

func showRule(rule *rules.Rule) *shownRule {
	if rule == nil {
		return nil
	}
	return &shownRule{
		Action: rule.Action, Resource: rule.Resource, Effect: rule.Effect, Reason: rule.Reason, Source: rule.Source(),
		shownLimits: showLimits(rule), short: rule.String(),
	}
}

func (r *shownRule) String() string { return r.short + "  " + r.Source }

func showCheck(c *engine.Check) shownCheck {
	shown := shownCheck{
		Action: c.Action, Resource: c.Resource, Effect: c.Effect, Counts: c.Counts, Implied: c.Implied, Quiet: c.Quiet,
		Unknown: c.Unknown, Rule: showRule(c.Rule), By: string(c.By), Note: c.Note, Risks: c.Risks.Names(),
	}
	if c.Policy {
		shown.By = "policy"
	}
	if c.Rule == nil {
		return shown
	}
	shown.Rule.short = c.Decider()
	if preset := config.PresetOf(c.Rule); preset != nil && preset.Forms != 0 {
		shown.Note = "the preset knows this form"
	}
	if c.Effect == rules.Pass && c.Rule.Effect.Restricts() {
		shown.Note = "the rule may match the unknown part, so the call is left to the host"
	}
	return shown
}

func resultOf(d *engine.Decision, loaded *config.Config, agent string) checkResult {
	result := checkResult{
		Decision: d.Effect, Reason: d.Reason(), Project: system.Native(loaded.Root), Agent: agent,
		Checks: []shownCheck{}, Files: []shownFile{}, Stakes: showStakes(&d.Loss),
	}
	for i := range d.Checks {
		result.Checks = append(result.Checks, showCheck(&d.Checks[i]))
	}
	for _, file := range loaded.Files {
		result.Files = append(result.Files, shownFile{system.Native(file.Path), file.Layer, file.Trusted})
	}
	if len(loaded.Files) == 0 {
		result.Sought = system.NativeAll(loaded.Sought)
	}
	for _, rule := range d.Withheld {
		result.Withheld = append(result.Withheld, *showRule(rule))
	}
	return result
}

// finish returns what ends the command: the failure to print, or else the decision's exit code.
func (r checkResult) finish(printing error) error {
	if printing != nil {
		return printing
	}
	return [...]exitCode{rules.Allow: 0, rules.Deny: exitDeny, rules.Ask: 3, rules.Pass: 4}[r.Decision]
}

func (r checkResult) print() {
	printf("%s\n", paint(r.Decision, r.Decision.String()))
	if r.Reason != "" {
		printf("%s\n", plain(strings.TrimPrefix(r.Reason, "permhook: ")))
	}
	if len(r.Checks) > 0 {
		printf("\nChecks:\n")
	}
	for _, c := range r.Checks {
		c.print()
	}
	if r.Stakes != nil {
		r.Stakes.print()
	}
	r.printFiles()
}

func (r checkResult) printFiles() {
	if len(r.Files) > 0 {
		printf("\nFiles:\n")
	}
	for _, file := range r.Files {
		layer := string(file.Layer)
		if !file.Trusted {
			layer += ", not trusted"
		}
		printf("  %s (%s)\n", plain(file.Path), layer)
	}
	if len(r.Sought) > 0 {
		printf("\nNo config file was found. Looked for these, as .jsonc or .json:\n")
	}
	for _, name := range r.Sought {
		if strings.HasSuffix(name, ".jsonc") {
			printf("  %s\n", plain(name))
		}
	}
	if len(r.Withheld) > 0 {
		printf("\nWithheld until you run `permhook trust`:\n")
	}
	for _, rule := range r.Withheld {
		printf("  %s\n", plain(rule.String()))
	}
}

func (c shownCheck) print() {
	what := strings.TrimSpace(c.Action + " " + c.Resource)
	printf("  %s %s\n        %s\n", effectColumn(c.Effect), plain(what), plain(c.why()))
	if c.Risks != nil {
		printf("        risks: %s\n", strings.Join(c.Risks, ", "))
	}
}

func (c shownCheck) why() string {
	var parts []string
	switch {
	case c.Rule != nil:
		parts = append(parts, strings.TrimSpace(c.By+" "+c.Rule.String()))
	case c.By != "":
		parts = append(parts, c.By)
	case c.Quiet:
		parts = append(parts, "it needs no rule")
	default:
		parts = append(parts, "no rule")
	}
	if c.Implied && !c.Counts {
		parts = append(parts, "only an ask or a deny would count")
	}
	if c.Note != "" {
		parts = append(parts, c.Note)
	}
	return strings.Join(parts, "; ")
}
