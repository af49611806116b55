package follow

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// This file finds the risks of running code that the line does not show: code.download and code.hidden.

// Hidden notes that code runs here which the line does not show, as in source <(command), and where it is from.
func (w *Walk) Hidden(from Origins, why string) {
	if w.Spent() {
		w.Unknown(why)
		return
	}
	noteHiddenCode(w.addUnknown(why), from)
}

// noteHiddenCode gives a command the risk of running unknown text of some origins. A tool's usual set-up has none.
func noteHiddenCode(c *Command, from Origins) {
	switch {
	case from.Has(fromDownload):
		c.addRisk(risk.CodeDownload, risk.Words{
			Does:    "runs a download that nobody has read",
			Instead: "Save it, read it, and run it in a later call",
		})
	case from != fromSetUp:
		c.Risks.Add(risk.CodeHidden)
		c.Quiet = false
	}
}

// holdsHiddenCode reports whether running standard input would run what nobody has seen: what another command
// prints, or a file that the line downloads.
func (in *Input) holdsHiddenCode() bool {
	if in.file {
		return in.from.Origins().Has(fromDownload)
	}
	return in.from != nil && !in.Known
}

// assessCode adds the risks of a program that is itself a download, and of the code that an interpreter is given.
func (w *Walk) assessCode(c *Command) {
	if program := c.Words[0].Text; strings.Contains(program, "/") {
		w.assessScriptFile(c, program)
	} else if w.isDownloadOnPath(c, program) {
		noteHiddenCode(c, fromDownload)
	}
	for _, code := range c.Use.Code {
		switch {
		case code.Language == effects.Patch:
			w.patched(c, code)
		case code.Language.IsQuery(): // restoring a dump through a pipe is not running a program
		case code.Text != nil:
			assessCodeText(c, code.Text.Text, w.Holes)
		case code.File != nil:
			w.assessCodeFile(c, code.File.Text)
		default:
			w.assessCodeOnStdin(c)
		}
	}
}

// assessCodeText adds a risk for code of which nothing is known. Code that only has a value filled in has none.
func assessCodeText(c *Command, text string, from Origins) {
	if isWhollyUnknown(text) {
		noteHiddenCode(c, from)
	}
}

func isWhollyUnknown(text string) bool {
	return !effects.Known(text) && strings.Trim(text, effects.Hole+" \t\n") == ""
}

func (w *Walk) assessCodeOnStdin(c *Command) {
	if w.Stdin.Known {
		assessCodeText(c, w.Stdin.Text, w.Stdin.from.Origins())
	} else if w.Stdin.holdsHiddenCode() {
		noteHiddenCode(c, w.Stdin.from.Origins())
	}
}

func (w *Walk) assessCodeFile(c *Command, file string) {
	switch name, isDevice := w.device(c.Dir, file); {
	case isDevice && isStdin(name):
		w.assessCodeOnStdin(c)
	case isDevice && name != "/dev/null":
		noteHiddenCode(c, w.Holes)
	default:
		w.assessScriptFile(c, file)
	}
}

// assessScriptFile adds a risk for running a file that the line has downloaded, or one whose name is not known.
func (w *Walk) assessScriptFile(c *Command, file string) {
	if w.isDownload(c.Dir, file) || w.isUnpackedDownload(c.Dir, file) {
		noteHiddenCode(c, fromDownload)
	} else if isWhollyUnknown(path.Base(file)) && w.Holes != 0 && !w.InRepeatedForm {
		noteHiddenCode(c, w.Holes)
	}
}

func (w *Walk) isDownload(dir, name string) bool {
	return w.savedAt(dir, name).Origins().Has(fromDownload)
}

// isDownloadOnPath reports whether the line has downloaded a program to a directory on PATH.
func (w *Walk) isDownloadOnPath(c *Command, program string) bool {
	if len(w.saved) == 0 || w.Spent() {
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
func (w *Walk) isUnpackedDownload(dir, name string) bool {
	if len(w.saved) == 0 || len(name) > MaxPath || w.Spent() || w.exists(dir, name) {
		return false
	}
	for above := range cuts(savedKey(dir, name)) {
		if w.isDownload("/", above+anyNameBelow) {
			return true
		}
	}
	return false
}
