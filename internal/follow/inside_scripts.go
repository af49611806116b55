package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/query"
	"permhook/pathnorm"
)

// A scriptText is what a shell may be given to run.
type scriptText struct {
	// path is the real path of the file that it is in, and is empty for text on standard input.
	path, text string
	// reach is Inside for what is visible in the line, and InScript for what is on the disk.
	reach effects.Reach
}

// scriptsInFile returns what may be in a file when a command runs it.
func (w *Walk) scriptsInFile(c *Command, file string) []scriptText {
	if c.remote {
		return nil
	}
	var given content
	w.within(effects.Inside, func() { given = w.contentOfFile(c, c.Dir, file) })
	list := w.scriptsIn(given)
	for i := range list {
		if list[i].path == "" {
			list[i].path = savedKey(c.Dir, file)
		}
	}
	return list
}

// scriptsIn returns the texts of a content, and those of its files on the disk if they may stay.
func (w *Walk) scriptsIn(given content) (list []scriptText) {
	for _, text := range given.allTexts() {
		list = append(list, scriptText{text: text, reach: effects.Inside})
	}
	if len(given.stored) == 0 {
		return list
	}
	defer w.restore(w.enter())
	w.Remote = false // the file of ssh HOST sh <FILE is on this machine
	for _, file := range given.stored {
		name, ok := w.resolve(file.dir, file.name)
		if !ok || file.overwritten {
			continue
		}
		if text := w.readScriptFile(name); text != "" {
			list = append(list, scriptText{name, text, effects.InScript})
		}
	}
	return list
}

// readScriptFile returns the text of a file. It is empty for a compiled program, and for what cannot be read.
func (w *Walk) readScriptFile(name string) string {
	const maxOpened = 64
	text, tried := w.insides.scripts[name]
	if tried {
		return text
	}
	if len(w.insides.scripts) == maxOpened {
		w.LeaveUnread("it is past the limit of 64 script files")
		return ""
	}
	text = w.readWholeLines(name)
	text = strings.ReplaceAll(text, "\r\n", "\n")
	if w.insides.scripts == nil {
		w.insides.scripts = map[string]string{}
	}
	w.insides.scripts[name] = text
	return text
}

// readWholeLines returns the lines of a script that are within the limit on a file's size.
func (w *Walk) readWholeLines(name string) string {
	text, cut, err := w.Disk.ReadStart(name)
	text = query.Decode(text) // Windows PowerShell saves scripts as UTF-16
	switch {
	case disk.IsMissing(err), !effects.Known(text), pathnorm.IsDevice(name):
		return ""
	case err != nil:
		w.LeaveUnread("the script " + name + " cannot be read")
		return ""
	case cut:
		w.LeaveUnread("the script " + name + " is larger than the limit of 1 MiB")
		return text[:strings.LastIndexByte(text, '\n')+1]
	}
	return text
}

func (w *Walk) followShellScript(c *Command, script scriptText, follow func()) {
	if script.reach == effects.InScript {
		w.noteOpened(c, script.path, script.text)
	}
	w.followLater(c, script.reach, cmp.Or(script.path, script.text), func() {
		if w.InScript() { // what it prints gives the line's commands no risk
			w.Stdout, w.Stderr = new(Stream), new(Stream)
		}
		follow()
	})
}

// runAsShell follows a script in a new shell, which is started as run says.
func (w *Walk) runAsShell(c *Command, script scriptText, run effects.Run, sh Shell) {
	run.Script, run.Stdin = &effects.Word{Text: script.text}, false
	w.followShellScript(c, script, func() {
		w.within(reachOf(run.Scope), func() { w.run(Child{By: c, Run: &run}, sh) })
	})
}

// lookInShellInput follows a script that a shell likely gets on standard input, as in sh <FILE and ssh HOST sh <<E.
func (w *Walk) lookInShellInput(c *Command, run *effects.Run, sh Shell) {
	var given content
	w.within(effects.Inside, func() { given = w.contentOfStdin(c) })
	for _, script := range w.scriptsIn(given) {
		w.runAsShell(c, script, *run, sh)
	}
}

// lookInProgramFile follows a script that is run by its path, in the language that its extension or its first line
// names.
func (w *Walk) lookInProgramFile(c *Command, sh Shell) {
	for _, script := range w.scriptsInFile(c, c.Words[0].Text) {
		switch use := catalog.Describe(catalog.InterpreterOfFile(c.Words[0].Text, script.text), nil); {
		case len(use.Runs) == 1 && use.Runs[0].Stdin:
			run := effects.Run{Params: c.Words, Dialect: use.Runs[0].Dialect, Windows: use.Runs[0].Windows}
			w.runAsShell(c, script, run, sh)
		case len(use.Code) == 1 && script.reach == effects.Inside:
			w.followCode(c, use.Code[0].Language, script.text, sh)
		}
	}
}

// InScript reports whether what is being followed is in a shell script on disk, or is run by one.
func (w *Walk) InScript() bool { return w.reach == effects.InScript }

// LikelyPath returns the path that a command such as pwd or realpath likely prints, and reports whether it prints one.
func (w *Walk) LikelyPath(c *Command) (string, bool) {
	name, top := catalog.PrintedPath(effects.Texts(c.Words))
	if name == "" || c.MayBeFunction || w.Remote {
		return "", false
	}
	resolved, ok := w.resolve(c.Dir, name)
	if !ok || !top {
		return resolved, ok
	}
	for resolved != "/" && !w.Disk.Exists(resolved+"/.git") {
		resolved = path.Dir(resolved)
	}
	return resolved, resolved != "/"
}

// PositionIn returns the place of a line of some text. It is zero unless that is the text of a script on disk.
func (w *Walk) PositionIn(text string, line int) effects.Position {
	if !w.InScript() {
		return effects.Position{}
	}
	for _, opened := range slices.Backward(w.line.Opened) {
		if opened.Text == text {
			return effects.Position{File: opened.Path, Line: line}
		}
	}
	return effects.Position{}
}

// ReadLibrary calls read at once with the text of a file on disk that a script loads into its own shell, so that the
// script has its functions and variables. It reports false if the file is any other, which is for [Walk.ScriptFile].
func (w *Walk) ReadLibrary(c *Command, file string, read func(script string)) bool {
	if !w.InScript() || w.nesting.depth() >= maxNesting || w.HalfSpent() {
		return false
	}
	scripts := w.scriptsInFile(c, file)
	if len(scripts) != 1 || scripts[0].reach != effects.InScript || w.nesting.holds(scripts[0].path) {
		return false
	}
	w.noteOpened(c, scripts[0].path, scripts[0].text)
	defer w.restore(w.enter())
	w.nesting = &nesting{scripts[0].path, w.nesting}
	read(scripts[0].text)
	return true
}
