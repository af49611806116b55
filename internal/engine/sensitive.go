package engine

import (
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/places"
	"permhook/pathnorm"
	"permhook/rules"
)

// A hidden or executable file may decide what runs later, so allowing a command does not approve changing one:
// "echo *" does not cover a write to .git/hooks/pre-commit.

// An impliedEdit is an edit that a command makes, and that only the base lets pass.
type impliedEdit struct {
	check int
	file  effects.File
}

// countSensitiveEdit makes the check of an implied edit count, if it may be of such a file.
func (j *judge) countSensitiveEdit() {
	for i := range j.impliedEdits {
		edit := &j.impliedEdits[i]
		c := &j.decision.Checks[edit.check]
		if j.addsUsualWorktree(c.Path, &edit.file) {
			continue
		}
		if c.Unknown || j.isSensitive(c.Path) || j.holdsSensitive(c.Path, &edit.file) {
			c.Counts, c.Note = true, "no rule of yours allows changing a file that may be hidden or executable"
			return
		}
	}
}

// addsUsualWorktree reports whether an edit makes a new worktree in one of the project's hidden folders for them, from
// which no program takes settings.
func (j *judge) addsUsualWorktree(name string, f *effects.File) bool {
	if f.By == nil || !f.By.Use.AddsWorktree() || !f.Known() || j.Disk.Exists(name) {
		return false
	}
	for _, folder := range places.WorktreeDirs() {
		if rel, inside := pathnorm.Within(j.Config.Root+"/"+folder, name); inside {
			return !strings.Contains("/"+rel, "/.") // the folder itself is "."
		}
	}
	return false
}

func (j *judge) isSensitive(name string) bool {
	return j.Paths().IsHidden(name) || j.Disk.IsExecutable(name)
}

// holdsSensitive looks in a tree that is copied or moved into place. A tree that is only removed plants nothing, and
// counts only if it is the whole project.
func (j *judge) holdsSensitive(top string, f *effects.File) bool {
	switch {
	case f.Tree == nil:
		return false
	case f.Tree.From == "":
		return f.Entry && disk.IsWithin(top, j.Config.Root)
	}
	source, found := disk.Absolute(f.Dir, f.Tree.From), false
	if !effects.Known(source) {
		return true
	}
	enter := func(string) bool {
		found = found || j.isLate()
		return !found
	}
	visit := func(rel string, _ bool) {
		found = found || j.isSensitive(top+"/"+rel) || j.Disk.IsExecutable(source+"/"+rel)
	}
	err := f.Tree.Walk(&j.Disk, source, enter, visit)
	return found || err != nil
}

// hasOnlyOrdinaryEdits reports whether each file that the line changes is one that the preset file-edits covers.
func (j *judge) hasOnlyOrdinaryEdits() bool {
	for i := range j.line.Files {
		if f := &j.line.Files[i]; f.Access == effects.Edit && f.Reach == effects.InLine && !j.isOrdinaryEdit(f) {
			return false
		}
	}
	return true
}

// isOrdinaryEdit reports whether an edit is of a known file that is neither hidden nor executable, in the project or
// where a rule allows it.
func (j *judge) isOrdinaryEdit(f *effects.File) bool {
	p, err := j.resolve(f)
	if err != nil || !effects.Known(p.Real) || f.Link {
		return false
	}
	if j.isSensitive(p.Real) || j.holdsSensitive(p.Real, f) {
		return false
	}
	if f.Source != "" && j.Disk.IsExecutable(disk.Absolute(f.Dir, f.Source)) { // the copy would be one too
		return false
	}
	return j.Paths().Holds(p.Real) || j.decide(j.question(rules.Edit, p, &touch{File: *f}, 0)).Effect == rules.Allow
}
