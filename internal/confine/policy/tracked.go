package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/confine"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/names"
	"permhook/internal/places"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// A repository may track host settings and test keys. This file says when the guard and the rules on secrets give way
// for them.

// lineWork is what the commands in the line itself do, which the hook has seen.
type lineWork struct{ runsGit, checksOut, copies bool }

func workOf(line *effects.Line) lineWork {
	var work lineWork
	inAlias := false // what an alias of git stands for follows it, and counts as the line's own
	for _, c := range line.Commands {
		if c.Reach == effects.InLine {
			inAlias = c.Use.Git != nil && c.Use.Git.Alias != nil
		}
		if len(c.Words) > 0 && (c.Reach == effects.InLine || inAlias && c.Reach == effects.Inside) {
			work.runsGit = work.runsGit || catalog.WritesGitConfig(c.Words[0].Text)
			work.checksOut = work.checksOut || catalog.ChecksOut(c)
			work.copies = work.copies || catalog.CopiesFiles(c.Words[0].Text)
		}
	}
	return work
}

// dropExcused removes the objections of the guard and of the rules on secrets, where an access is excused from them.
func (p *Policy) dropExcused(checks []engine.Check, access confine.Access) []engine.Check {
	ofGuard := func(check engine.Check) bool { return check.By == engine.ByGuard && check.Effect == rules.Ask }
	if slices.ContainsFunc(checks, ofGuard) && p.isExcusedFromGuard(access) {
		checks = slices.DeleteFunc(checks, ofGuard)
	}
	ofSecrets := func(check engine.Check) bool { return check.Rule != nil && protectsSecrets(check.Rule) }
	if slices.ContainsFunc(checks, ofSecrets) && p.isExcusedFromSecrets(access) {
		checks = slices.DeleteFunc(checks, ofSecrets)
	}
	return checks
}

func (p *Policy) isExcusedFromGuard(access confine.Access) bool {
	name := access.Path
	byGit := p.isByGit(access)
	byCheckout := byGit && p.work.checksOut
	if p.engine.LoadsSettingsFrom(name) || access.Written != "" && p.engine.LoadsSettingsFrom(access.Written) {
		return byCheckout && p.places.project.hold(name) && p.mayBeCheckedOut(access)
	}
	switch {
	case byCheckout, p.isLoadedByNoHost(name):
		return true
	case access.Removes:
		return access.Kind == confine.Directory || p.isGenerated(access)
	}
	return byGit && (access.IsNew || p.isGenerated(access)) && p.isInFixture(name)
}

// mayBeCheckedOut is false of a file that git does not track, such as the user's local settings.
func (p *Policy) mayBeCheckedOut(access confine.Access) bool {
	return access.IsNew || access.Kind == confine.Directory || p.isOwn(access) || p.isTrackedByProject(access.Path)
}

// isLoadedByNoHost reports whether a file with a guarded name is in a cache, a temporary directory or an installed
// package.
func (p *Policy) isLoadedByNoHost(name string) bool {
	top := p.places.project.holding(name)
	if top == "" {
		return p.isWorkspace(name)
	}
	holder := places.HolderOf(name)
	if holder == "" {
		holder = path.Dir(name)
	}
	below, isBelow := strings.CutPrefix(holder, top)
	return isBelow && slices.ContainsFunc(strings.Split(below, "/"), names.IsInstalledPackages)
}

func (p *Policy) isExcusedFromSecrets(access confine.Access) bool {
	name := access.Path
	switch {
	case access.Kind != confine.File || !p.isWorkspace(name):
		return false
	case p.isByGit(access) && (p.isAsStaged(name) || p.work.runsGit && p.wasCommitted(name)):
		return true
	case p.work.copies && !access.Edit && p.isBy(access, catalog.CopiesFiles) && p.isAsStaged(name):
		return true
	}
	return p.isGenerated(access)
}

// isWorkspace reports whether a path is in the project, a temporary directory or a cache, where programs write freely.
func (p *Policy) isWorkspace(name string) bool {
	return p.places.project.hold(name) || p.places.caches.hold(name) || p.isIn(p.places.temp, name)
}

func (p *Policy) isByGit(access confine.Access) bool { return p.isBy(access, catalog.IsGit) }

// isBy reports whether the caller is a certain program, and not something that the command has put under its name.
func (p *Policy) isBy(access confine.Access, isProgram func(executable string) bool) bool {
	p.byCaller[access.Path] = true
	executable := access.Caller.Executable()
	return isProgram(executable) && !p.isWorkspace(executable)
}
