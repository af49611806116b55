package bash

import (
	"path"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// This file works out the text that the line itself puts in a file or a pipe, with echo, printf, cat and tee.

// writtenTexts is what the line has written to one file so far.
type writtenTexts struct {
	// texts holds one text for each time that the file is written anew, with what is added to it after that.
	texts []string
	// replaced is set if what the file held before the line is gone.
	replaced bool
}

func (written *writtenTexts) add(text string, appends bool) {
	const maxTexts = 8
	switch last := len(written.texts) - 1; {
	case last >= 0 && (appends || last == maxTexts):
		if len(written.texts[last]) < maxLine {
			written.texts[last] += text
		}
	case !slices.Contains(written.texts, text):
		written.texts = append(written.texts, text)
		written.replaced = written.replaced || !appends
	}
}

// writtenTo returns what the commands so far write to a file.
func (w *walker) writtenTo(dir, name string) (written writtenTexts) {
	if w.remote || len(w.line.Files) == 0 {
		return written
	}
	w.within(effects.Inside, func() {
		if w.mayRepeat() && w.spend(len(w.commands)) {
			written = w.writtenToKey(savedKey(dir, name))
		}
	})
	return written
}

func (w *walker) writtenToKey(key string) (written writtenTexts) {
	var previous *command
	for _, c := range w.commands {
		if !c.Edits || c.Reach > effects.Inside {
			continue
		}
		writes, appends := c.writesTo(key)
		if !writes {
			continue
		}
		if text, ok := w.textPrintedBy(c); ok {
			inOneGroup := previous != nil && len(c.Redirects) > 0 && isSameSlice(c.Redirects, previous.Redirects)
			written.add(text, appends || inOneGroup)
			previous = c
		}
	}
	return written
}

// writesTo reports whether what a command prints goes to the file of a [savedKey], and whether to its end.
func (c *command) writesTo(key string) (writes, appends bool) {
	for _, r := range c.Redirects {
		if r.Op != "<" && savedKey(r.Dir, r.Path) == key {
			return true, r.Op == ">>"
		}
	}
	isTarget := func(f effects.NamedFile) bool { return savedKey(c.Dir, f.Path.Text) == key }
	isAppend := func(o effects.Option) bool { return slices.Contains(o.Names, "-a") }
	writes = c.baseName() == "tee" && slices.ContainsFunc(c.Use.Files, isTarget)
	return writes, slices.ContainsFunc(c.Use.Options, isAppend)
}

// baseName returns the name of a command's program without its directory, or "" if it has none.
func (c *command) baseName() string {
	if len(c.Words) == 0 {
		return ""
	}
	return path.Base(c.Words[0].Text)
}

// textPrintedBy returns what a command prints, if the line shows that.
func (w *walker) textPrintedBy(c *command) (string, bool) {
	name := c.baseName()
	switch {
	case name == "":
		return "", false
	case name != "tee" && !catalog.CopiesInput(name, c.Words[1:]):
		return catalog.Echoed(name, c.Words[1:])
	case c.stdin.known:
		return c.stdin.text, true
	}
	return w.pipedText(c)
}

// pipedText returns what echo or printf pipes to a command, or to the one that runs it.
func (w *walker) pipedText(c *command) (string, bool) {
	if !c.stdin.redirected || c.stdin.file || c.stdin.shared || w.spent() {
		return "", false
	}
	outermost := &c.Command
	for outermost.Written == nil && outermost.Parent != nil {
		outermost = outermost.Parent
	}
	w.spend(len(w.commands))
	at := slices.Index(w.line.Commands, outermost)
	if at < 1 {
		return "", false
	}
	printer := w.commands[at-1]
	if printer.Pipeline == nil || len(printer.Words) == 0 {
		return "", false
	}
	return catalog.Echoed(printer.baseName(), printer.Words[1:])
}

// inputFile returns the redirect that gives a command its standard input, if that is a file.
func (c *command) inputFile() (effects.Redirect, bool) {
	for _, r := range slices.Backward(c.Redirects) {
		if r.Op == "<" {
			return r, c.stdin.file
		}
	}
	return effects.Redirect{}, false
}
