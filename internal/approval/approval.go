// Package approval turns a project's saved approvals into rules, and limits each to what the person was shown.
//
// [Project.CommandLimits] notes what was shown when an approval is saved, and [Project.Covers] checks later commands
// against it. Package grant chooses the approval's pattern, and package state stores it.
package approval

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/disk"
	"permhook/internal/state"
	"permhook/pathnorm"
	"permhook/rules"
)

// A Project gives the approvals of one project. It reads them when they are first needed.
type Project struct {
	// Root and Home are real paths.
	Root, Home string
	Store      *state.Store
	Disk       *disk.View

	saved  []state.Approval
	loaded bool
}

// MainWorktree returns the root under which approvals are saved. That is Root, unless Root is a linked worktree.
func (p *Project) MainWorktree() string {
	if p.Disk.IsDir(p.Root + "/.git") {
		return p.Root
	}
	for _, top := range p.Disk.Worktrees(p.Root) {
		if p.Disk.IsDir(top + "/.git") {
			return top
		}
	}
	return p.Root
}

// Saved returns the approvals that have not ended, including those for a single host session.
func (p *Project) Saved() []state.Approval {
	if !p.loaded {
		p.saved, p.loaded = p.Store.Saved(p.Root), true
		if main := p.MainWorktree(); main != p.Root {
			p.saved = append(p.saved, p.Store.Saved(main)...)
		}
	}
	return p.saved
}

// Assume replaces the saved approvals in memory. It writes nothing.
func (p *Project) Assume(approvals []state.Approval) { p.saved, p.loaded = approvals, true }

// Rules returns the approvals that hold for a call, as rules.
func (p *Project) Rules(call *hook.Call) []rules.Rule {
	var list []rules.Rule
	session := state.SessionKey(string(call.Host), call.Session, p.Root)
	for _, saved := range p.Saved() {
		if !saved.HoldsIn(session) || !holdsInShell(saved.Grant, call) {
			continue
		}
		if saved.Limits != nil && !hasArguments(call, saved.Limits.Arguments) {
			continue
		}
		origin := &rules.Origin{File: saved.File, Kind: rules.Approval}
		for _, grant := range p.inEachWorktree(saved.Grant) {
			rule := Rule(grant)
			rule.Origin, rule.Line, rule.Column = origin, int32(saved.Line), 1
			list = append(list, rule)
		}
	}
	return list
}

// holdsInShell is false for the grant of a command that was approved in another shell, where the same text may mean
// something else.
func holdsInShell(grant state.Grant, call *hook.Call) bool {
	var approvedIn hook.Shell
	if grant.Limits != nil {
		approvedIn = hook.Shell(grant.Limits.Shell)
	}
	return grant.Action != rules.Shell || approvedIn == call.Shell()
}

// inEachWorktree returns a grant and, if it is for the project's files, a copy for each other worktree.
func (p *Project) inEachWorktree(grant state.Grant) []state.Grant {
	grants := []state.Grant{grant}
	if grant.Action != rules.Read && grant.Action != rules.Edit {
		return grants
	}
	main := p.MainWorktree()
	rel, inProject := pathnorm.Within(main, grant.Resource)
	if !inProject {
		return grants
	}
	for _, top := range p.Disk.Worktrees(main) {
		if !strings.ContainsAny(top, "*?") {
			grant.Resource = path.Join(top, rel)
			grants = append(grants, grant)
		}
	}
	return grants
}

// Rule returns the rule that a grant stands for, without its limits.
func Rule(grant state.Grant) rules.Rule {
	rule := rules.Rule{Action: grant.Action, Resource: grant.Resource, Effect: rules.Allow}
	if grant.Exact && strings.ContainsAny(grant.Resource, "*?") {
		var literal strings.Builder
		for _, r := range grant.Resource {
			if strings.ContainsRune(`*?[]{}\`, r) {
				literal.WriteByte('\\')
			}
			literal.WriteRune(r)
		}
		rule.Resource, rule.Glob = literal.String(), true
	}
	return rule
}

// grantOf returns the grant from which one of [Project.Rules] was made.
func (p *Project) grantOf(rule *rules.Rule) (grant state.Grant, found bool) {
	for _, a := range p.Saved() {
		if a.File == rule.Origin.File && a.Line == int(rule.Line) {
			return a.Grant, true
		}
	}
	return state.Grant{}, false
}

// Lifting returns those of [Project.Rules] that may lift an ask. An approval of "kubectl apply" on a test cluster does
// not lift a rule that asks about the production cluster.
func (p *Project) Lifting(ask *rules.Rule, saved []rules.Rule) []rules.Rule {
	condition := ConditionOf(ask)
	if condition == "" {
		return saved
	}
	return slices.DeleteFunc(slices.Clone(saved), func(rule rules.Rule) bool {
		grant, _ := p.grantOf(&rule)
		return grant.Limits == nil || grant.Limits.Condition != condition
	})
}

// ConditionOf gives a rule's "when" and "args" in words: "branch is main or master". It returns "" if the rule has
// neither, or is nil.
func ConditionOf(rule *rules.Rule) string {
	if rule == nil || rule.Limits == nil {
		return ""
	}
	var parts []string
	for _, c := range slices.Concat(rule.Limits.When, rule.Limits.Args) {
		parts = append(parts, c.Key+" is "+strings.Join(c.Wildcards, " or "))
	}
	return strings.Join(parts, " and ")
}
