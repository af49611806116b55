package npm

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// maxWorkspaces is how many workspaces of a project are read, and how many patterns for them.
const maxWorkspaces = 1000

// findRoot finds the nearest package at or above a directory that has workspaces.
func (pl *planner) findRoot(dir string) {
	for ; dir != path.Dir(dir); dir = path.Dir(dir) {
		p := pl.at(dir, pl.call.Runner)
		if p == nil {
			continue
		}
		pl.Unread = cmp.Or(pl.Unread, p.unread)
		if len(p.workspaces) > 0 {
			pl.root = p
			return
		}
	}
}

// chosen returns the packages of a project that a call's options choose.
func (pl *planner) chosen(dir string) []*Package {
	root, call := pl.root, pl.call
	var list []*Package
	if call.AtRoot || root.isNamedBy(call.Workspaces, dir) {
		list = append(list, root)
	}
	if len(call.Workspaces) == 0 {
		return list
	}
	for _, p := range pl.members() {
		if p.isChosen(call.Workspaces, dir) || p.unread != "" { // any selector may be its name
			list = append(list, p)
		}
	}
	return list
}

// isNamedBy reports whether a selector is the package's very name or directory. No wildcard chooses a project's root.
func (p *Package) isNamedBy(selectors []string, dir string) bool {
	return slices.ContainsFunc(selectors, func(selector string) bool {
		return selector == p.name || path.Clean(disk.Absolute(dir, strings.Trim(selector, "{}"))) == p.Dir
	})
}

// isChosen reports whether some selectors choose the package. One that starts with "!" leaves packages out.
func (p *Package) isChosen(selectors []string, dir string) bool {
	chosen, onlyLeaveOut := false, true
	for _, selector := range selectors {
		selector, leavesOut := strings.CutPrefix(selector, "!")
		fits := p.fits(selector, dir) || !leavesOut && mayChooseAny(selector)
		if leavesOut && fits {
			return false
		}
		chosen = chosen || fits
		onlyLeaveOut = onlyLeaveOut && leavesOut
	}
	return chosen || onlyLeaveOut
}

// mayChooseAny reports whether a selector chooses packages that are not worked out: by unknown text, by their
// dependencies as in NAME..., or by their changes as in [main].
func mayChooseAny(selector string) bool {
	return !effects.Known(selector) || strings.Contains(selector, "...") || strings.Contains(selector, "[")
}

// fits reports whether a selector names the package, its directory or one above that.
func (p *Package) fits(selector, dir string) bool {
	selector = strings.Trim(strings.TrimSuffix(strings.TrimPrefix(selector, "..."), "..."), "^{}")
	if selector == effects.EveryWorkspace {
		return true
	}
	place := path.Clean(disk.Absolute(dir, selector))
	return doublestar.MatchUnvalidated(selector, p.name) || doublestar.MatchUnvalidated(selector, path.Base(p.name)) ||
		doublestar.MatchUnvalidated(place+"/**", p.Dir)
}

// members returns the project's workspaces.
func (pl *planner) members() []*Package {
	root := pl.root
	if root.members == nil {
		root.members = []*Package{}
		s := search{Finder: pl.Finder, root: root, runner: pl.call.Runner, budget: disk.Budget{Large: true}}
		s.run()
	}
	pl.Unread = cmp.Or(pl.Unread, root.membersUnread)
	return root.members
}

// A search lists the workspaces of a root package.
type search struct {
	*Finder
	root   *Package
	runner effects.TaskRunner
	budget disk.Budget
}

const tooManyWorkspaces = "the workspaces are past the limit of 1,000"

// run tries each pattern. One that leaves directories out is ignored, which can only add scripts.
func (s *search) run() {
	for i, pattern := range s.root.workspaces {
		if i == maxWorkspaces {
			s.root.membersUnread = tooManyWorkspaces
			return
		}
		if strings.HasPrefix(pattern, "!") {
			continue
		}
		if strings.Contains(pattern, "(") || !doublestar.ValidatePattern(pattern) {
			s.root.membersUnread = "a pattern for workspaces is not understood"
		}
		base, rest := doublestar.SplitPattern(path.Clean(pattern) + "/package.json")
		s.visit(path.Clean(disk.Absolute(s.root.Dir, base)), "", rest)
	}
}

// visit adds the packages at or below base/dir for which the path of package.json, from base, matches a pattern.
func (s *search) visit(base, dir, pattern string) {
	here := path.Join(base, dir)
	if doublestar.MatchUnvalidated(pattern, dir+"package.json") {
		s.add(s.at(here, s.runner))
	}
	if !strings.Contains(pattern, "**") && strings.Count(dir, "/") >= strings.Count(pattern, "/") {
		return
	}
	entries, err := s.Disk.List(here, &s.budget)
	if err != nil {
		s.root.membersUnread = "not every folder could be searched for workspaces"
	}
	for _, entry := range entries {
		name := entry.Name()
		switch {
		case name == "node_modules", name[0] == '.' && !strings.Contains("/"+pattern, "/."):
		case entry.IsDir():
			s.visit(base, dir+name+"/", pattern)
		case !entry.Type().IsRegular() && doublestar.MatchUnvalidated(pattern, dir+name+"/package.json"):
			s.add(s.at(path.Join(here, name), s.runner)) // a link is not searched further, since it may form a circle
		}
	}
}

func (s *search) add(p *Package) {
	switch {
	case p == nil || slices.Contains(s.root.members, p):
	case len(s.root.members) == maxWorkspaces:
		s.root.membersUnread = tooManyWorkspaces
	default:
		s.root.members = append(s.root.members, p)
	}
}
