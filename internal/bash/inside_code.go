package bash

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/inline"
	"permhook/internal/programs/catalog"
)

// lookInCode follows Python, JavaScript, Ruby or Perl whose text is in the line.
func (w *walker) lookInCode(c *command, code effects.Code, s state) {
	if !inline.Reads(code.Language) {
		return
	}
	for _, text := range w.textsOfCode(c, code) {
		w.followCode(c, code.Language, text, s)
	}
}

func (w *walker) textsOfCode(c *command, code effects.Code) []string {
	switch {
	case code.Text != nil:
		return []string{code.Text.Text}
	case code.File != nil:
		return w.writtenTo(c.Dir, code.File.Text).texts
	}
	if reader := w.firstReader(c); reader.stdin.known {
		return []string{reader.stdin.text}
	}
	if from, ok := c.inputFile(); ok {
		return w.writtenTo(from.Dir, from.Path).texts
	}
	if text, ok := w.pipedText(c); ok {
		return []string{text}
	}
	return nil
}

// followCode follows the well-known calls in some code.
func (w *walker) followCode(c *command, language effects.Language, text string, s state) {
	isPrint := func(o effects.Option) bool { return slices.Contains(o.Names, "--print") }
	code := inline.Code{
		Language: language, Text: text, Home: s.get("HOME").text,
		PrintsResult: slices.ContainsFunc(c.Use.Options, isPrint),
	}
	var found []inline.Effect
	w.within(effects.Inside, func() {
		if w.mayRepeat() && w.spend(priceOfParse*len(text)) {
			found = code.Effects()
		}
		w.parent = c
		w.addPrinting(c, found)
	})
	if len(found) == 0 {
		return
	}
	w.followLater(c, effects.Inside, text, func() {
		for i := range found {
			w.apart(func() { w.followEffect(c, &found[i], s) })
		}
	})
}

// addPrinting adds the calls that print a secret. They cannot wait, since the rest of a pipeline may show or hide it.
func (w *walker) addPrinting(c *command, found []inline.Effect) {
	for i := range found {
		if found[i].Prints != effects.AnyOutput {
			w.add(newCall(found[i].Call, c.Dir, effects.Use{Prints: found[i].Prints}))
		}
	}
}

func (w *walker) followEffect(c *command, e *inline.Effect, s state) {
	switch {
	case e.Run != nil:
		if e.Captured {
			w.stdout = new(stream)
		}
		w.run(c, e.Run, s)
	case e.Like != nil:
		w.followFileCall(e, c.Dir)
	}
}

// followFileCall adds a call that touches files. No rule for the command that it is like sees it.
func (w *walker) followFileCall(e *inline.Effect, dir string) {
	if e.Dir != "" {
		dir = w.physical(dir, e.Dir)
	}
	like := catalog.Describe(e.Like[0].Text, e.Like[1:])
	call := w.add(newCall(e.Call, dir, effects.Use{Known: true, Files: like.Files, Risks: like.Risks}))
	w.weighRemovals(call)
	w.operands(call)
}

// newCall returns the command that stands for a call in inline code.
func newCall(shown, dir string, use effects.Use) *command {
	c := newCommand([]Word{{Text: shown}}, dir)
	c.Written, c.Unquoted = []string{shown}, []string{shown}
	c.Use, c.Risks = use, use.Risks
	return c
}
