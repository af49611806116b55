package approval

import (
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/state"
	"permhook/rules"
)

// ChangeOf names what an edit does to a file: "remove", "move", "link" or "chmod". It returns "" for writing content.
func ChangeOf(f *effects.File) string {
	switch {
	case f.Access != effects.Edit:
		return ""
	case f.Purpose == effects.Remove:
		return "remove"
	case f.Purpose == effects.SetMode:
		return "chmod"
	case f.Link:
		return "link"
	case f.Purpose == effects.Relocate && f.Source == "":
		return "move"
	}
	return ""
}

// CoversChange reports whether one of [Project.Rules] was saved for the kind of change that is made to a file.
func (p *Project) CoversChange(rule *rules.Rule, call *hook.Call, f *effects.File) bool {
	grant, _ := p.grantOf(rule)
	if grant.Limits != nil && grant.Limits.Change != "" {
		return grant.Limits.Change == ChangeOf(f)
	}
	return ChangeOf(f) == "" || f.By != nil && p.hasExactApproval(call, f.By)
}

// hasExactApproval reports whether a person has approved this very command, and so has seen what it changes.
func (p *Project) hasExactApproval(call *hook.Call, c *effects.Command) bool {
	spellings := []string{c.Spelling(), c.Taint() + strings.Join(c.Written, " ")}
	return slices.ContainsFunc(p.Saved(), func(a state.Approval) bool {
		isExact := a.Action == rules.Shell && a.Exact && slices.Contains(spellings, a.Resource)
		return isExact && a.SessionKey == "" && holdsInShell(a.Grant, call)
	})
}

// OutsidePath returns the one path outside the project for which one of [Project.Rules] was saved. It returns "" if
// the rule is for a directory.
func (p *Project) OutsidePath(rule *rules.Rule) string {
	grant, _ := p.grantOf(rule)
	if grant.Action != rules.ExternalDirectory || strings.HasSuffix(grant.Resource, "/*") {
		return ""
	}
	return grant.Resource
}
