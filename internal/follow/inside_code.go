package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/inline"
	"permhook/internal/programs/catalog"
	"permhook/internal/winpath"
)

// lookInCode follows Python, JavaScript, Ruby, Perl or PHP whose text is in the line.
func (w *Walk) lookInCode(c *Command, code effects.Code, sh Shell) {
	if !inline.Reads(code.Language) {
		return
	}
	var given content
	w.within(effects.Inside, func() { given = w.contentOfCode(c, code) })
	for _, text := range given.allTexts() {
		w.followCode(c, code.Language, text, sh)
	}
}

// followCode follows the well-known calls in some code.
func (w *Walk) followCode(c *Command, language effects.Language, text string, sh Shell) {
	code := inline.Code{Language: language, Text: text, Home: c.Getenv("HOME")}
	if w.OnWindowsHost() {
		code.Home = winpath.Native(w.Home)
	}
	code.IsLoaded = func(name string) bool { return w.loaded[name] != 0 }
	code.PrintsResult = c.Use.Is(effects.PrintsResult)
	var found []inline.Effect
	w.within(effects.Inside, func() {
		if w.MayRepeat() && w.Spend(PriceOfParse*len(text)) {
			found = code.Effects()
		}
		w.Parent = c
		w.addPrinting(c, found)
	})
	if len(found) == 0 {
		return
	}
	w.followLater(c, effects.Inside, text, func() {
		for i := range found {
			w.followEffect(c, &found[i], sh)
		}
	})
}

// addPrinting adds the calls that print a secret. They cannot wait, since the rest of a pipeline may show or hide it.
func (w *Walk) addPrinting(c *Command, found []inline.Effect) {
	for i := range found {
		if found[i].Prints != effects.AnyOutput {
			w.Add(newCall(found[i].Call, c.Dir, effects.Use{Prints: found[i].Prints}))
		}
	}
}

func (w *Walk) followEffect(c *Command, e *inline.Effect, sh Shell) {
	defer w.restore(w.enter())
	switch {
	case e.PastLimit:
		w.LeaveUnread("the code is past the limit of 1,000 calls or 64 levels of nesting")
	case e.Run != nil:
		if e.Captured {
			w.Stdout = new(Stream)
		}
		w.run(Child{By: c, Run: e.Run}, sh)
	case e.Risks.Set != 0:
		w.Add(newCall(e.Call, c.Dir, effects.Use{Known: true, Risks: e.Risks}))
	case e.Like != nil:
		w.followFileCall(e, c.Dir)
	case e.UnknownEdit && !w.Remote && !w.isInOpenedFile(&c.Command):
		w.line.UnknownEdits = append(w.line.UnknownEdits, &c.Command)
	}
}

// isInOpenedFile reports whether a command comes from a file, such as a package script, and not from the line.
func (w *Walk) isInOpenedFile(c *effects.Command) bool {
	for above := c.Parent; above != nil && c.Reach != effects.InLine; above = above.Parent {
		if slices.ContainsFunc(w.line.Opened, func(o effects.Opened) bool { return o.By == above }) {
			return true
		}
	}
	return false
}

// followFileCall adds a call that touches files. No rule for the command that it is like sees it.
func (w *Walk) followFileCall(e *inline.Effect, dir string) {
	w.OnWindows = w.OnWindows || w.Windows // an interpreter is a Windows program even in Git Bash
	if e.Dir != "" {
		dir = w.physical(dir, w.HostPath(dir, e.Dir))
	}
	args := e.Like[1:]
	if e.Glob != "" {
		matches := w.matchesOf(dir, w.HostPath(dir, e.Glob))
		if len(matches) == 0 {
			return
		}
		args = slices.Concat(args, matches)
	}
	like := catalog.Describe(e.Like[0].Text, args)
	call := w.Add(newCall(e.Call, dir, effects.Use{Known: true, Files: like.Files, Risks: like.Risks}))
	if w.Windows && e.Glob == "" {
		w.PlaceWindowsPaths(call)
	}
	w.assessRemovals(call)
	w.operands(call)
}

// matchesOf returns the paths that a glob in inline code matches. Only its last element is a pattern.
func (w *Walk) matchesOf(dir, glob string) []effects.Word {
	parent, pattern := path.Split(glob)
	entries, _ := w.List(dir, parent+".") // what is not known is ignored, as all else in inline code is
	var matches []effects.Word
	for _, name := range entries {
		if matched, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name); matched {
			matches = append(matches, effects.Word{Text: parent + name})
		}
	}
	w.NoteMatches(glob, effects.Texts(matches))
	return matches
}

// newCall returns the command that stands for a call in inline code.
func newCall(shown, dir string, use effects.Use) *Command {
	c := NewCommand([]effects.Word{{Text: shown}}, dir)
	c.Written, c.Unquoted = []string{shown}, []string{shown}
	c.Use, c.Risks = use, use.Risks
	return c
}
