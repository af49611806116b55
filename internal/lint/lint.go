// Package lint finds rules that load but do not do what they seem to.
//
// Start with [Config] for all that applies in a project, [File] for one file, [Approvals] for saved approvals and
// [Rule] for a rule that is not in a file yet. Whether one rule covers another is for package pattern to prove, and
// what a preset does to a call is tried on the engine. No finding takes account of the project's symlinks, or of a
// file system that ignores case.
package lint

import (
	"cmp"
	"fmt"
	"slices"

	"permhook/internal/config"
	"permhook/internal/pattern/cover"
	"permhook/internal/system"
	"permhook/rules"
)

// A Kind is a class of finding. Its text is part of the JSON output.
type Kind string

// The kinds.
const (
	Invalid      Kind = "invalid"       // the loader reports it
	NeverWins    Kind = "never-wins"    // another rule or layer decides all that this one matches
	DenyUndone   Kind = "deny-undone"   // the same, where this one denies and the later one does not
	Redundant    Kind = "redundant"     // the same, where the two have one effect
	Misspelt     Kind = "misspelt"      // the action is close to a real one
	CannotMatch  Kind = "cannot-match"  // the pattern or a condition cannot match what its author meant
	RunsAnything Kind = "runs-anything" // the allow covers any code at all
	Liftable     Kind = "liftable"      // a project's rules can override the user's deny
	WideApproval Kind = "wide-approval" // a saved approval covers far more than one operation
)

// A Finding is one fault, with its place.
type Finding struct {
	File    string `json:"file"`
	Line    int32  `json:"line"`
	Column  int32  `json:"column"`
	Kind    Kind   `json:"kind"`
	Message string `json:"message"`
	Fix     string `json:"fix"`
}

// String gives the finding as "file:line:column: message; fix [kind]".
func (f Finding) String() string {
	return fmt.Sprintf("%s:%d:%d: %s; %s [%s]", f.File, f.Line, f.Column, f.Message, f.Fix, f.Kind)
}

func findingAt(r *rules.Rule, kind Kind, message, fix string) Finding {
	return Finding{File: fileOf(r), Line: r.Line, Column: r.Column, Kind: kind, Message: message, Fix: fix}
}

// fileOf returns the file in which a rule is written, which may be an included one.
func fileOf(r *rules.Rule) string {
	if r.Origin == nil {
		return ""
	}
	return r.Origin.File
}

// FromProblem gives what the loader reports as a finding.
func FromProblem(p config.Problem) Finding {
	return Finding{p.File, p.Line, p.Column, Invalid, p.Text, p.Hint}
}

// Rule returns what is wrong with a rule whatever stands around it, and whether anything is.
func Rule(r *rules.Rule) (Finding, bool) {
	for _, check := range []func(*rules.Rule) (Finding, bool){misspelt, cannotMatch, runsAnything} {
		if finding, found := check(r); found {
			return finding, true
		}
	}
	return Finding{}, false
}

// File returns the findings in one file and those that it includes, in the order of their places.
func File(file *config.File) []Finding { return ordered(file, inFile(file, folders{})) }

// Config returns the findings in each file, and those that come of layering the files. Unlike [File], it also looks
// on the disk to see whether a path is a directory.
func Config(c *config.Config) []Finding {
	var found []Finding
	for _, file := range c.Files {
		own := inFile(file, folders{root: c.Root, home: c.Home})
		found = append(found, ordered(file, append(own, liftable(file, c)...))...)
	}
	return found
}

// ordered sorts a file's own findings before those of the files that it includes.
func ordered(file *config.File, found []Finding) []Finding {
	rank := func(f Finding) int { return slices.Index(file.Included, system.Inner(f.File)) }
	slices.SortStableFunc(found, func(a, b Finding) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
	})
	return slices.Compact(found)
}

func inFile(file *config.File, where folders) []Finding {
	lists := []*ruleList{newRuleList(file.Rules), newPolicyList(file.Policies)}
	for _, agent := range file.Agents {
		lists = append(lists, newRuleList(agent.Rules), newPolicyList(agent.Policies))
	}
	found := problemsIn(file, lists)
	for _, list := range lists {
		found = append(found, list.findings(where)...)
		if file.Layer == config.Managed {
			found = append(found, list.managedAllows()...)
		}
	}
	if file.OpenCode { // to OpenCode "./a" is not "a", nor "write" always "edit", so it may need both rules
		found = slices.DeleteFunc(found, func(f Finding) bool { return f.Kind == Redundant })
	}
	return found
}

// problemsIn returns what the loader reports, and adds what an unknown key does to an allow.
func problemsIn(file *config.File, lists []*ruleList) []Finding {
	makesAsk := map[string]bool{}
	for _, list := range lists {
		for _, r := range list.rules {
			if r.Limits != nil && r.Limits.UnknownKey != "" && !r.Effect.Restricts() {
				makesAsk[fmt.Sprintf("unknown key %q", r.Limits.UnknownKey)] = true
			}
		}
	}
	var found []Finding
	for _, problem := range file.Problems {
		if makesAsk[problem.Text] {
			problem.Text += ": an allow or a pass that has it asks instead"
		}
		found = append(found, FromProblem(problem))
	}
	return found
}

// unconditional returns a rule as it would be with no conditions.
func unconditional(r *rules.Rule) *rules.Rule {
	if !cover.IsConditional(r) {
		return r
	}
	plain := *r
	plain.Limits = &rules.Limits{Risks: r.Risks()}
	return &plain
}
