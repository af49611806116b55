package pattern

import (
	"strings"

	"permhook/internal/disk"
	"permhook/pathnorm"
	"permhook/rules"
)

// A Project is where patterns are read: the directories that they start from, and the disk.
type Project struct {
	// Root and Home are real paths, and NamedHome is the home as HOME gives it.
	Root, Home, NamedHome string
	Disk                  *disk.View

	worktrees []string
	listed    bool
	// required holds the results of requiredElements by the address of each list, for one generation of Disk.
	required   map[*string][]string
	generation int
}

// Here returns the directory that "./" means in a rule.
func (p *Project) Here(rule *rules.Rule) string {
	if rule.Origin != nil && rule.Origin.Dir != "" {
		return rule.Origin.Dir
	}
	return p.Root
}

// Holds reports whether a real path is in the project, or in one of its worktrees.
func (p *Project) Holds(name string) bool {
	return disk.IsWithin(p.Root, name) || p.WorktreeOf(name) != ""
}

// WorktreeOf returns the top of the project's other worktree that holds a real path, or "".
func (p *Project) WorktreeOf(name string) string {
	if !p.listed {
		p.worktrees, p.listed = p.Disk.Worktrees(p.Root), true
	}
	innermost := ""
	if disk.IsWithin(p.Root, name) {
		innermost = p.Root
	}
	for _, top := range p.worktrees {
		if len(top) > len(innermost) && disk.IsWithin(top, name) {
			innermost = top
		}
	}
	if innermost == p.Root {
		return ""
	}
	return innermost
}

// FromTop returns a path relative to the project or the worktree that holds it, or else as it is.
func (p *Project) FromTop(name string) string {
	top := p.WorktreeOf(name)
	if top == "" {
		top = p.Root
	}
	if rel, inside := pathnorm.Within(top, name); inside {
		return rel
	}
	return name
}

// IsHidden reports whether an element of a path starts with a dot. In the project, those above its top do not count.
func (p *Project) IsHidden(name string) bool {
	rel := p.FromTop(name)
	return rel != "." && strings.Contains("/"+rel, "/.")
}
