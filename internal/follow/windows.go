package follow

import (
	"cmp"

	"permhook/internal/effects"
	"permhook/internal/winpath"
	"permhook/pathnorm"
)

// This file turns the paths that a Windows program is given into those that the rest of this package works with.

// OnWindowsHost reports whether the host runs on Windows, and the present command runs on the host's machine.
func (w *Walk) OnWindowsHost() bool { return w.Windows && !w.Remote }

// WindowsPath returns the slash path for one that a Windows program is given in dir. On Windows, any form but a plain
// one keeps the line from being allowed.
func (w *Walk) WindowsPath(dir, typed string) string {
	name, form := w.readWindowsPath(dir, typed)
	if w.Windows && form != winpath.Plain && (w.reach == effects.InLine || w.reach == effects.Inside) {
		w.LeaveUnread("the line names " + form.String())
	}
	if glob := w.globbed[typed]; glob != "" {
		w.globbed[name] = glob
	}
	return name
}

// GuessedPath is [Walk.WindowsPath] for a word that may not be a path at all. Its form does not count.
func (w *Walk) GuessedPath(dir, typed string) string {
	name, _ := w.readWindowsPath(dir, typed)
	return name
}

// HostPath is [Walk.WindowsPath] if the host runs on Windows. Otherwise it returns the path as it is.
func (w *Walk) HostPath(dir, typed string) string {
	if !w.Windows {
		return typed
	}
	return w.WindowsPath(dir, typed)
}

func (w *Walk) readWindowsPath(dir, typed string) (string, winpath.Form) {
	switch {
	case !w.Windows:
		return w.seenFromLinux(typed), winpath.Plain
	case w.Remote, pathnorm.IsDevice(typed):
		return typed, winpath.Plain
	case !w.OnWindows:
		return w.asGitBash(dir).Read(typed)
	}
	name, form := winpath.Reader{Dir: dir}.Read(typed)
	if form == winpath.SlashDrive && w.exists("/", winpath.Drive(dir)+typed[:2]) { // both readings may lead somewhere
		return effects.Hole + name[2:], form
	}
	return name, form
}

// asGitBash returns the reader of Git Bash's paths. It leaves an inner path as it is.
func (w *Walk) asGitBash(dir string) winpath.Reader {
	return winpath.Reader{Dir: dir, SlashDrives: true, Temp: w.tempOnWindows()}
}

// tempOnWindows returns the user's temporary directory.
func (w *Walk) tempOnWindows() string {
	return winpath.Inner(cmp.Or(w.Getenv("TEMP"), w.Home+"/AppData/Local/Temp"))
}

// innerPath returns the inner form of a path that may have it already.
func (w *Walk) innerPath(dir, name string) string {
	if w.OnWindowsHost() {
		name, _ = w.asGitBash(dir).Read(name)
	}
	return name
}
