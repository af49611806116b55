package powershell

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// home returns the directory that ~ and $HOME stand for. Both are fixed when the process starts.
func (w *walker) home() string {
	if w.OnWindowsHost() {
		return w.NativePath(w.Home)
	}
	for _, v := range w.start.Variables {
		if v.Name == "HOME" {
			return v.Text
		}
	}
	return hole
}

// inEachDir follows a command once for each directory that the process may be in, and returns its output.
func (w *walker) inEachDir(run func() value) value {
	start := w.state
	if len(start.dirs) == 1 {
		return run()
	}
	dirs := start.dirs
	if w.Spent() {
		dirs = []string{hole}
	}
	var all value
	var ok, failed *state
	for i, dir := range dirs {
		w.state = start
		w.edit().dirs = []string{dir}
		if v := run(); i == 0 {
			all = v
		} else {
			all = all.or(v)
		}
		out := w.outcome()
		ok, failed = w.merged(ok, out.ok), w.merged(failed, out.failed)
	}
	w.settle(ok, failed)
	return all
}

// changeDir follows a command's going to a target, which is a slash path or a Hole.
func (w *walker) changeDir(c *follow.Command, target string) { w.move(c, target, w.state.pushed) }

// pushDir is [walker.changeDir] for Push-Location.
func (w *walker) pushDir(c *follow.Command, target string) {
	pushed := append(slices.Clip(w.state.pushed), c.Dir)
	if len(pushed) > maxDirs {
		pushed = []string{hole}
	}
	w.move(c, target, pushed)
}

// popDir follows Pop-Location. With nothing saved by the line, it may go to what an earlier line has saved.
func (w *walker) popDir(c *follow.Command) {
	pushed := w.state.pushed
	if len(pushed) == 0 {
		w.move(c, hole, nil)
		return
	}
	w.move(c, pushed[len(pushed)-1], pushed[:len(pushed)-1])
}

func (w *walker) move(c *follow.Command, target string, pushed []string) {
	dirs := []string{hole}
	if effects.KnownPath(c.Dir, target) && len(c.Dir)+len(target) <= follow.MaxPath {
		dirs = w.Destinations(c.Dir, target, false)[:1] // PowerShell takes ".." off a path as text
	}
	failed := w.state
	if w.ChangeDir(c, target, dirs) {
		failed = failed.unreached()
	} else if len(pushed) > len(failed.pushed) { // Push-Location saves the directory only if it leaves it
		unsure := *failed
		unsure.pushed = []string{hole}
		failed = &unsure
	}
	after := w.edit()
	after.dirs, after.pushed = dirs, pushed
	if after.find("pwd", w.level) != nil {
		w.store("pwd", 0, anything())
	}
	w.settle(w.state, failed)
}
