package npm

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// maxWorkspaces is how many directories are tried for a project's workspaces. The rest are not seen.
const maxWorkspaces = 200

// root returns the nearest package at or above a directory that has workspaces, or nil.
func (f *Finder) root(dir string) *Package {
	for ; dir != path.Dir(dir); dir = path.Dir(dir) {
		p := f.at(dir)
		if p != nil && (len(p.workspaces) > 0 || f.Disk.Exists(dir+"/pnpm-workspace.yaml")) {
			return p
		}
	}
	return nil
}

// chosen returns the packages of a project that a call's options choose.
func (f *Finder) chosen(root *Package, dir string, call *effects.ScriptCall) []*Package {
	var list []*Package
	if call.AtRoot || root.isNamedBy(call.Workspaces, dir) {
		list = append(list, root)
	}
	if len(call.Workspaces) == 0 {
		return list
	}
	for _, p := range f.workspacesOf(root) {
		if p.isChosen(call.Workspaces, dir) {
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

func (f *Finder) workspacesOf(root *Package) []*Package {
	if members, listed := f.members[root]; listed {
		return members
	}
	patterns := root.workspaces
	if text, err := f.Disk.ReadFile(root.Dir + "/pnpm-workspace.yaml"); err == nil {
		patterns = pnpmPackages(text)
	}
	var dirs []string
	var budget disk.Budget
	for _, pattern := range patterns[:min(len(patterns), maxWorkspaces)] {
		dirs = append(dirs, f.expand(root.Dir, pattern, &budget)...)
	}
	var members []*Package
	for _, dir := range dirs[:min(len(dirs), maxWorkspaces)] {
		if p := f.at(dir); p != nil && !slices.Contains(members, p) {
			members = append(members, p)
		}
	}
	f.members[root] = members
	return members
}

// pnpmPackages returns the list "packages" of a pnpm-workspace.yaml.
func pnpmPackages(text string) (patterns []string) {
	_, list, _ := strings.Cut(text, "packages:")
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		line = strings.TrimSpace(line)
		if strings.Contains(line, ":") { // the next key
			break
		}
		for entry := range strings.SplitSeq(strings.TrimPrefix(line, "-"), ",") {
			if entry = strings.Trim(entry, ` []'"`); entry != "" {
				patterns = append(patterns, entry)
			}
		}
	}
	return patterns
}

// expand returns the directories that a pattern matches. Two stars go two levels down.
func (f *Finder) expand(top, pattern string, budget *disk.Budget) []string {
	dirs := []string{top}
	for part := range strings.SplitSeq(pattern, "/") {
		switch {
		case part == "**":
			children := f.children(dirs, "*", budget)
			dirs = slices.Concat(dirs, children, f.children(children, "*", budget))
		case strings.ContainsAny(part, "*?[{"):
			dirs = f.children(dirs, part, budget)
		default:
			for i := range dirs {
				dirs[i] = path.Join(dirs[i], part)
			}
		}
		dirs = dirs[:min(len(dirs), maxWorkspaces)]
	}
	return dirs
}

// children returns the directories within some others whose names match a pattern.
func (f *Finder) children(dirs []string, pattern string, budget *disk.Budget) (found []string) {
	for _, dir := range dirs {
		entries, _ := f.Disk.List(dir, budget) // what cannot be listed is not seen
		for _, entry := range entries {
			name := entry.Name()
			mayBePackage := entry.IsDir() && name != "node_modules" && name[0] != '.'
			if mayBePackage && doublestar.MatchUnvalidated(pattern, name) {
				found = append(found, path.Join(dir, name))
			}
		}
	}
	return found
}
