package bash

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// This file finds the risks of running code that the line does not show: code.download and code.hidden.

// hidden notes that code runs here which the words of the present command do not show, as in source <(command).
func (w *walker) hidden(why string) { w.hiddenFrom(w.holes, why) }

// hiddenFrom notes that unknown text of some origins is run.
func (w *walker) hiddenFrom(from origins, why string) {
	if w.spent() {
		w.unknown(why)
		return
	}
	noteHiddenCode(w.addUnknown(why), from)
}

// noteHiddenCode gives a command the risk of running unknown text of some origins. A tool's usual set-up has none.
func noteHiddenCode(c *command, from origins) {
	switch {
	case from.has(fromDownload):
		c.addRisk(risk.CodeDownload, risk.Words{
			Does:    "runs a download unread",
			Instead: "Save it, read it, and run it in a later call",
		})
	case from != fromSetUp:
		c.Risks.Add(risk.CodeHidden)
		c.Quiet = false
	}
}

// holdsHiddenCode reports whether running standard input would run what nobody has seen: what another command
// prints, or a file that the line downloads.
func (in *input) holdsHiddenCode() bool {
	if in.file {
		return in.from.origins().has(fromDownload)
	}
	return in.from != nil && !in.known
}

// weighCode adds the risks of a program that is itself a download, and of the code that an interpreter is given.
func (w *walker) weighCode(c *command) {
	if program := c.Words[0].Text; strings.Contains(program, "/") {
		w.weighScriptFile(c, program)
	} else if w.isDownloadOnPath(c, program) {
		noteHiddenCode(c, fromDownload)
	}
	for _, code := range c.Use.Code {
		switch {
		case code.Language == effects.Patch:
			w.patched(c, code)
		case code.Language.IsQuery(): // restoring a dump through a pipe is not running a program
		case code.Text != nil:
			weighCodeText(c, code.Text.Text, w.holes)
		case code.File != nil:
			w.weighCodeFile(c, code.File.Text)
		default:
			w.weighCodeOnStdin(c)
		}
	}
}

// weighCodeText adds a risk for code of which nothing is known. Code that only has a value filled in has none.
func weighCodeText(c *command, text string, from origins) {
	if isWhollyUnknown(text) {
		noteHiddenCode(c, from)
	}
}

func isWhollyUnknown(text string) bool { return !known(text) && strings.Trim(text, Hole+" \t\n") == "" }

func (w *walker) weighCodeOnStdin(c *command) {
	if w.stdin.known {
		weighCodeText(c, w.stdin.text, w.stdin.from.origins())
	} else if w.stdin.holdsHiddenCode() {
		noteHiddenCode(c, w.stdin.from.origins())
	}
}

func (w *walker) weighCodeFile(c *command, file string) {
	switch name, isDevice := w.device(c.Dir, file); {
	case isDevice && isStdin(name):
		w.weighCodeOnStdin(c)
	case isDevice && name != "/dev/null":
		noteHiddenCode(c, w.holes)
	default:
		w.weighScriptFile(c, file)
	}
}

// weighScriptFile adds a risk for running a file that the line has downloaded, or one whose name is not known.
func (w *walker) weighScriptFile(c *command, file string) {
	if w.isDownload(c.Dir, file) || w.isUnpackedDownload(c.Dir, file) {
		noteHiddenCode(c, fromDownload)
	} else if isWhollyUnknown(path.Base(file)) && w.holes != 0 && !w.inRepeatedForm {
		noteHiddenCode(c, w.holes)
	}
}

func (w *walker) isDownload(dir, name string) bool {
	return w.savedAt(dir, name).origins().has(fromDownload)
}

// isDownloadOnPath reports whether the line has downloaded a program to a directory on PATH.
func (w *walker) isDownloadOnPath(c *command, program string) bool {
	if len(w.saved) == 0 || w.spent() {
		return false
	}
	for dir := range strings.SplitSeq(c.Getenv("PATH"), ":") {
		if w.isDownload(c.Dir, path.Join(dir, program)) {
			return true
		}
	}
	return false
}

// isUnpackedDownload reports whether a file may come from a download whose names are not known: it is below
// that, and does not exist yet.
func (w *walker) isUnpackedDownload(dir, name string) bool {
	if len(w.saved) == 0 || len(name) > maxPath || w.spent() || w.exists(dir, name) {
		return false
	}
	for above := range cuts(savedKey(dir, name)) {
		if w.isDownload("/", above+anyNameBelow) {
			return true
		}
	}
	return false
}
