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
		w.followUnparsed(source)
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
