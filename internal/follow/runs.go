package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

// run follows a command that a program starts. It fills in the child's directory, and changes the present scope.
func (w *Walk) run(child Child, sh Shell) {
	c, run := child.By, child.Run
	w.Parent = c
	if !w.Nest() {
		return
	}
	w.InTempDir = w.InTempDir && run.Dir == "" && !w.Remote
	if makesUpWords(c, run) {
		w.takeWordsFromStdin()
	}
	if run.Windows && !w.OnWindows && !w.Windows {
		child = w.leavingWSL(child)
	}
	// A Windows program that starts another by its words starts a Windows program, unless it leaves for WSL.
	staysOnWindows := w.OnWindowsHost() && len(run.Words) > 0 && (run.Windows || w.OnWindows && !run.Reset)
	w.OnWindows = staysOnWindows || !run.Dialect.IsUnix() && (run.Windows || w.OnWindows || w.Windows)
	child.Dir = w.dirOf(c, run)
	process := sh.Start(child)
	read := func(script string) {
		first := len(w.commands)
		switch {
		case run.Dialect.IsUnix():
			process.Read(script, child.appended, run.Dialect)
		case isWhollyUnknown(script):
			w.Hidden(w.Holes, "text that is not known is run as commands")
		default:
			w.ReadForeign(script, run.Dialect, process.Environment())
		}
		noteUnseenPaths(c, w.commands[first:], child.appended)
	}
	switch {
	case len(run.Words) > 0:
		inner := NewCommand(run.Words, child.Dir)
		inner.results = w.resultsReadUnder(c)
		process.Exec(inner)
	case run.Script != nil:
		w.ScriptIsStdin = false
		read(run.Script.Text)
	case run.ScriptFile != nil:
		w.ScriptFile(c, run.ScriptFile.Text, read, read)
	case run.Stdin:
		w.scriptOnStdin(read)
	default:
		w.Unknown(run.Unknown)
	}
}

// makesUpWords reports whether a program gives the command that it runs unknown words of its own, as xargs does.
func makesUpWords(c *Command, run *effects.Run) bool {
	own := len(c.Words) - len(run.Words)
	passesOn := own >= 0 && slices.Equal(c.Words[own:], run.Words)
	return !passesOn && slices.ContainsFunc(run.Words, MayHaveOrigins)
}

// takeWordsFromStdin notes that the unknown words of the present command may come from standard input. A list of
// paths that another command prints counts as a search's.
func (w *Walk) takeWordsFromStdin() {
	w.Search = nil
	if w.Holes == 0 && w.Stdin.from != nil {
		w.Search = w.Stdin.from.Search
	}
	w.Holes |= w.Stdin.from.Origins().Changed()
	if w.Stdin.Redirected && !w.Stdin.Known {
		w.Holes |= fromSearch
	}
}

// dirOf returns the directory in which a command starts another. If that is really the same, it keeps its spelling.
func (w *Walk) dirOf(c *Command, run *effects.Run) string {
	switch {
	case run.Scope == effects.Remote && path.IsAbs(run.Dir):
		return run.Dir
	case run.Scope == effects.Remote:
		return effects.Hole
	case run.Dir == "":
		return c.Dir
	}
	if there := w.physical(c.Dir, run.Dir); there == effects.Hole || there != w.physical(c.Dir, ".") {
		return there
	}
	return c.Dir
}

// ScriptFile follows a shell's running a file. If the file is standard input, it calls now with the text, if that is
// known, and reports true. Otherwise it calls later, after the rest of the line, with each text that the file may hold.
func (w *Walk) ScriptFile(c *Command, file string, now, later func(script string)) bool {
	switch name, isDevice := w.device(c.Dir, file); {
	case isDevice && isStdin(name):
		w.scriptOnStdin(now)
		return true
	case isDevice && name != "/dev/null":
		w.Hidden(w.Holes, "a shell runs what another command prints")
	default:
		w.Touch(&effects.File{Dir: c.Dir, Path: file, Access: effects.Read, Purpose: effects.Load, By: &c.Command})
		w.assessScriptFile(c, file)
		for _, script := range w.scriptsInFile(c, file) {
			w.followShellScript(c, script, func() { later(script.text) })
		}
	}
	return false
}

func isStdin(device string) bool { return device == "/dev/stdin" || strings.HasSuffix(device, "/fd/0") }

// scriptOnStdin follows a shell's running its standard input.
func (w *Walk) scriptOnStdin(read func(script string)) {
	const why = "a shell runs its standard input, which is not known"
	defer w.restore(w.enter())
	stdin := w.Stdin
	w.Stdin, w.ScriptIsStdin, w.Holes = stdin.forScript(), true, stdin.from.Origins()
	switch {
	case stdin.Known:
		read(stdin.Text)
	case stdin.holdsHiddenCode():
		w.Hidden(w.Holes, why)
	case !stdin.file && !w.Remote:
		w.Unknown(why)
	}
}
