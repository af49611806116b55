// Package lint finds rules that load but do not do what they seem to.
//
// Start with [Config] for all that applies in a project, [File] for one file, [Approvals] for saved approvals and
// [Rule] for a rule that is not in a file yet. Nothing here reads the disk, so a finding takes no account of
// symlinks, or of a file system that ignores case.
package lint

import (
	"cmp"
	"fmt"
	"slices"
	"sort"

	"permhook/internal/config"
	"permhook/rules"
)

// A Kind is a class of finding. Its text is part of the JSON output.
type Kind string

// The kinds.
const (
	Invalid      Kind = "invalid"       // the loader reports it
	NeverWins    Kind = "never-wins"    // a later rule matches all that this one does
	DenyUndone   Kind = "deny-undone"   // the same, where this one denies and the later one does not
	Redundant    Kind = "redundant"     // the same, where the two have one effect
	Misspelt     Kind = "misspelt"      // the action is close to a real one
	CannotMatch  Kind = "cannot-match"  // the pattern is not of the form that its action's resources have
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

func at(r *rules.Rule, kind Kind, message, fix string) Finding {
	finding := Finding{Line: r.Line, Column: r.Column, Kind: kind, Message: message, Fix: fix}
	if r.Origin != nil {
		finding.File = r.Origin.File
	}
	return finding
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

// File returns the findings in one file, in the order of their places.
func File(file *config.File) []Finding {
	var found []Finding
	for _, p := range file.Problems {
		found = append(found, FromProblem(p))
	}
	found = append(found, inList(file.Rules, false)...)
	for _, agent := range file.Agents {
		found = append(found, inList(agent.Rules, false)...)
	}
	found = append(found, inList(file.Policies, true)...)
	if file.OpenCode { // to OpenCode "./a" is not "a", nor "write" always "edit", so it may need both rules
		found = slices.DeleteFunc(found, func(f Finding) bool { return f.Kind == Redundant })
	}
	return ordered(found)
}

// FromProblem gives what the loader reports as a finding.
func FromProblem(p config.Problem) Finding {
	return Finding{p.File, p.Line, p.Column, Invalid, p.Text, p.Hint}
}

// Config returns the findings in each file, and those that come of layering the files.
func Config(c *config.Config) []Finding {
	var found []Finding
	for _, file := range c.Files {
		found = append(found, ordered(append(File(file), liftable(file, c)...))...)
	}
	return found
}

func ordered(found []Finding) []Finding {
	sort.SliceStable(found, func(i, j int) bool { return cmp.Or(found[i].Line-found[j].Line, found[i].Column-found[j].Column) < 0 })
	return slices.Compact(found)
}

// inList gives each rule of a list at most one finding.
func inList(list []rules.Rule, policies bool) []Finding {
	var found []Finding
	shadows := Shadows(list)
	for i := 0; i < len(list); i++ {
		r := &list[i]
		if fromPreset(r) {
			end := i + 1
			for end < len(list) && list[end].Origin == r.Origin {
				end++
			}
			found = append(found, presetOverridden(list, shadows, i, end)...)
			i = end - 1
			continue
		}
		finding, ok := Rule(r)
		if ok && policies && finding.Kind == RunsAnything { // a policy's allow grants nothing
			ok = false
		}
		if ok && finding.Kind == CannotMatch && namesScripts(r, list) {
			ok = false
		}
		if shadow := shadows[i]; (!ok || finding.Kind == RunsAnything) && shadow.By >= 0 && (policies || !shadow.Quiet) {
			finding, ok = overridden(r, &list[shadow.By], shadow.Except)
		}
		if ok {
			found = append(found, finding)
		}
	}
	return found
}
