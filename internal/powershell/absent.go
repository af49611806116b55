package powershell

import (
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
)

// missingFile returns the absolute path at which a condition has found nothing if it holds, or if it does not.
// The condition may be nil. Both results are empty unless it is Test-Path of a plain path, or the negation of that.
func (w *walker) missingFile(cond syntax.Expr) (ifTrue, ifFalse string) {
	switch x := cond.(type) {
	case *syntax.Unary:
		if x.Op == "!" || x.Op == "-not" {
			ifFalse, ifTrue = w.missingFile(x.X)
		}
	case *syntax.Paren:
		return w.missingAfter(x.X)
	}
	return ifTrue, ifFalse
}

// missingAfter is [walker.missingFile] for a statement.
func (w *walker) missingAfter(cond syntax.Stmt) (ifTrue, ifFalse string) {
	c, ok := onlyStage(cond).(*syntax.Command)
	if !ok {
		return w.missingFile(expressionOf(cond))
	}
	args := c.Args
	if len(args) == 2 && isParameter(args[0], "path literalpath") {
		args = args[1:]
	}
	if cmdletOf(c) != "test-path" || len(args) != 1 || w.redefinesCommands() {
		return "", ""
	}
	name, ok := literalOf(args[0])
	if !ok || hasWildcards(name) {
		return "", ""
	}
	if paths := w.filePaths(textValue(name)); len(paths) == 1 && effects.KnownPath(w.state.dir(), paths[0].Text) {
		return "", disk.Absolute(w.state.dir(), paths[0].Text)
	}
	return "", ""
}

// branchWithout is [walker.branch] for a block that runs only if nothing is at a path, which may be empty.
func (w *walker) branchWithout(missing string, body *syntax.Block) value {
	first := len(w.Files())
	written := w.branch(body)
	if missing != "" {
		w.MarkMissing(first, missing)
	}
	return written
}
