package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
)

// The holes of a script are parsed as a variable that no line would name.
const (
	holeName     = "unknown text"
	holeVariable = "${" + holeName + "}"
)

// script follows a text that runs in the present scope, and returns its output.
func (w *walker) script(text string, args []argument) value {
	defer w.restore(w.enter())
	if !w.Nest() {
		return anything()
	}
	parsed, source, err := w.parse(text)
	switch {
	case w.Err != nil:
		return anything()
	case err != nil:
		w.Unknown("permhook cannot read it as PowerShell: " + err.Error())
		w.followPieces(source)
		return anything()
	}
	return w.run(&block{node: parsed, source: source}, &call{args: args, dotted: true})
}

// parse returns the tree of a text, and the source that its spans refer to.
func (w *walker) parse(text string) (*syntax.Script, string, error) {
	if !effects.Known(text) {
		w.Unknown("text that is not known is run as commands")
		text = strings.ReplaceAll(text, hole, holeVariable)
	}
	if !w.Spend(follow.PriceOfStmt + follow.PriceOfParse*len(text)) {
		return nil, text, w.Err
	}
	parsed, err := syntax.Parse(text)
	return parsed, text, err
}

// evaluate follows Invoke-Expression, and returns its output.
func (w *walker) evaluate(code value) value {
	outer := w.scriptHoles
	defer func() { w.scriptHoles = outer }()
	w.scriptHoles = code.origins()
	if !code.isKnown() {
		w.afterUnseenCode()
	}
	return w.script(code.str(), nil)
}

// afterUnseenCode notes that code has run which is not followed, and which may have changed the environment.
func (w *walker) afterUnseenCode() { w.edit().unseenCode = true }

// followPieces follows what a text that does not parse plainly shows. It is cut at the ends of statements, and a piece
// that does not parse is cut further. The line is never allowed, so this can only tighten the outcome.
func (w *walker) followPieces(text string) {
	for statement := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";\r\n", r) }) {
		if w.followPiece(statement) {
			continue
		}
		statement = strings.ReplaceAll(statement, holeVariable, "$unknown")
		for piece := range strings.FieldsFuncSeq(statement, func(r rune) bool { return strings.ContainsRune("|&(){}", r) }) {
			if !w.followPiece(piece) {
				w.followWords(piece)
			}
		}
	}
}

// followPiece follows a piece of a text if it parses, and reports whether there is no more to do for it.
func (w *walker) followPiece(text string) bool {
	parsed, source, err := w.parse(text)
	if err == nil {
		w.perhaps(func() { w.run(&block{node: parsed, source: source}, &call{dotted: true}) })
	}
	return err == nil || w.Err != nil
}

// followWords follows a piece of a text as one command, whose words are separated by spaces.
func (w *walker) followWords(text string) {
	if _, assigned, ok := strings.Cut(text, "="); ok && strings.HasPrefix(strings.TrimSpace(text), "$") {
		text = assigned
	}
	words := strings.Fields(strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'`“”‘’<", r) {
			return -1
		}
		return r
	}, text))
	if len(words) == 0 || strings.ContainsAny(words[0], "$[@#") {
		return
	}
	c := &call{name: words[0], written: words}
	for _, word := range words[1:] {
		if strings.Contains(word, "$") {
			word = hole
		}
		c.args = append(c.args, argumentOf(effects.Word{Text: word}, 0))
	}
	w.perhaps(func() { w.inEachDir(func() value { return w.command(c) }) })
}
