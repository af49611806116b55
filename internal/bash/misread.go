package bash

import (
	"slices"
	"strings"

	"permhook/internal/wordlist"

	"mvdan.cc/sh/v3/syntax"
)

// In two places a shell may run text that the parser takes for quoted, or for a here-document. Both are sought in the
// whole tree, since the shell also reads the code that it does not run.

// checkEscapesInArrays looks for $(r=(\;)). Bash 5.2 ignores that backslash, and after the syntax error goes on at the
// next line, which may lie within quotes.
func (w *walker) checkEscapesInArrays(file *syntax.File) {
	if !strings.Contains(w.source, `\`) || !wordlist.ContainsAny(w.source, "=(", "\\\n(") {
		return
	}
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst:
			if holds(node, w.isArrayWithEscape) {
				w.Unknown("Bash may misread a backslash in an array that is in a substitution")
			}
			return false
		}
		return true
	})
}

func (w *walker) isArrayWithEscape(node syntax.Node) bool {
	_, isArray := node.(*syntax.ArrayExpr)
	return isArray && w.writtenHas(node, `\`)
}

// checkHeredocStarts looks for a line break that starts a here-document for only one of the parser and the shell.
// In a subshell or an array, the shell starts it and the parser waits. In a subscript it is the other way round.
func (w *walker) checkHeredocStarts(file *syntax.File) {
	if !strings.Contains(w.source, "<<") {
		return
	}
	waits := w.longWaits(file)
	startsElsewhere := func(node syntax.Node) bool {
		isSuspect := hasSubscript(node) || mayBeBracketed(node) && w.liesInAny(waits, node)
		return isSuspect && w.writtenHas(node, "\n")
	}
	if holds(file, startsElsewhere) {
		w.Unknown("it is not clear where a here-document starts")
	}
}

// A wait is the source between a here-document's operator and its text.
type wait struct{ from, to syntax.Pos }

// longWaits returns the waits that have a line break besides the one that ends them.
func (w *walker) longWaits(file *syntax.File) (waits []wait) {
	syntax.Walk(file, func(node syntax.Node) bool {
		r, ok := node.(*syntax.Redirect)
		if !ok || !r.ClosePos.IsValid() {
			return true
		}
		start := r.ClosePos
		if r.Hdoc != nil {
			start = r.Hdoc.Pos()
		}
		text := w.between(r.OpPos, start)
		if w.Spend(len(text)/priceOfNode) && strings.Count(text, "\n") > 1 {
			waits = append(waits, wait{r.OpPos, start})
		}
		return true
	})
	return waits
}

func (w *walker) liesInAny(waits []wait, node syntax.Node) bool {
	return w.Spend(len(waits)) && slices.ContainsFunc(waits, func(around wait) bool {
		return node.Pos().After(around.from) && around.to.After(node.End())
	})
}

// mayBeBracketed rules out the nodes whose own line breaks are quoted or escaped, or start a here-document for all.
func mayBeBracketed(node syntax.Node) bool {
	switch node.(type) {
	case *syntax.Stmt, *syntax.BinaryCmd, *syntax.CallExpr, *syntax.Redirect,
		*syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		return false
	}
	return true
}

// hasSubscript also covers the offset in ${x:1}.
func hasSubscript(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.ParamExp:
		return node.Index != nil || node.Slice != nil
	case *syntax.Assign:
		return node.Index != nil
	case *syntax.ArrayElem:
		return node.Index != nil
	}
	return false
}

// writtenHas reports whether a node's source has some text, and pays for the search.
func (w *walker) writtenHas(node syntax.Node, text string) bool {
	written := w.written(node)
	return w.Spend(len(written)/priceOfNode) && strings.Contains(written, text)
}

// holds reports whether a node, or one below it, passes a test.
func holds(root syntax.Node, test func(syntax.Node) bool) (found bool) {
	syntax.Walk(root, func(node syntax.Node) bool {
		found = found || node != nil && test(node)
		return !found
	})
	return found
}
