package engine

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/internal/winpath"
	"permhook/rules"
)

// This file keeps a call from being allowed if a path on Windows does not say for sure which file is meant.

// readToolPath gives the path of a tool's touch its inner form. With slashDrives, /c/x is C:\x for sure.
func (j *judge) readToolPath(t *touch, slashDrives bool) {
	if !system.IsWindows {
		return
	}
	var form winpath.Form
	t.Path, form = winpath.Reader{Dir: t.Dir, SlashDrives: slashDrives}.Read(t.Path)
	if form != winpath.Plain {
		j.pastLimit(t, "it is "+form.String())
	}
}

// checkWindowsPlace adds the checks for a network path, a device or a link that leads nowhere.
func (j *judge) checkWindowsPlace(p pattern.Place, t *touch) {
	form := winpath.FormOf(p.Real)
	switch {
	case form == winpath.Network, form != winpath.Plain && t.Access != effects.MayRead:
		j.pastLimit(t, "it is "+form.String())
	case j.crossesDanglingLink(p):
		j.pastLimit(t, "it is behind a link that leads nowhere")
	}
	// A share or a volume may be another name for a folder on a drive.
	if form == winpath.Plain || winpath.Drive(p.Real) != "" || strings.Count(p.Real, "/") < 3 {
		return
	}
	other := *t
	other.asked, other.Path = false, winpath.OnDrive(p.Real)
	if other.Path == "" {
		other.Path, other.quiet = rules.Unknown+p.Real[len(winpath.Root(p.Real)):], true
	}
	if resolved, _ := j.resolve(&other.File); winpath.FormOf(resolved.Real) == winpath.Plain { // links may form a loop
		j.touch(other)
	}
}

// crossesDanglingLink reports whether the last name that exists on the way to a place is a link to nothing.
func (j *judge) crossesDanglingLink(p pattern.Place) bool {
	if p.Written == "" || j.Disk.Exists(p.Real) {
		return false
	}
	for name := p.Written; !system.IsRoot(name); name = path.Dir(name) {
		if j.Disk.Exists(name) {
			target, err := j.Disk.Resolve("/", name)
			return err != nil || !j.Disk.Exists(target)
		}
	}
	return false
}
