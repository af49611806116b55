package bash

import (
	"slices"
	"strings"

	"permhook/internal/follow"
	"permhook/internal/wordlist"

	"mvdan.cc/sh/v3/syntax"
)

// This file holds what Bash 3.2 reads in another way. Syntax that it merely refuses, such as |& and ;&, runs nothing.

// checkOldBashSyntax makes an unknown command of the first thing in a script that Bash 3.2 may read in another way.
func (w *walker) checkOldBashSyntax(file *syntax.File) {
	var why string
	syntax.Walk(file, func(node syntax.Node) bool {
		if why == "" && node != nil {
			why = w.oldBashDifference(node)
		}
		subst, ok := node.(*syntax.CmdSubst)
		return why == "" && (!ok || !subst.Backquotes) // what is between backquotes is parsed again, as a script
	})
	if why != "" {
		w.Unknown("Bash 3.2, which macOS has, " + why)
	}
}

// oldBashDifference says what Bash 3.2 makes of a node, if that is something else.
func (w *walker) oldBashDifference(node syntax.Node) string {
	const endsElsewhere = "ends $( ) at the first unmatched parenthesis, even in a here-document or a case pattern"
	switch node := node.(type) {
	case *syntax.CmdSubst:
		if !node.Backquotes && !w.endsAlikeInOldBash(node, node.Left, node.Right) {
			return endsElsewhere
		}
	case *syntax.ProcSubst:
		if !w.endsAlikeInOldBash(node, node.OpPos, node.Rparen) {
			return endsElsewhere
		}
	case *syntax.Redirect:
		if node.N != nil && !allDigits(node.N.Value) {
			return "takes " + node.N.Value + " for an argument"
		}
	case *syntax.SglQuoted:
		if node.Dollar && wordlist.ContainsAny(node.Value, `\u`, `\U`) {
			return `does not decode \u`
		}
	case *syntax.CoprocClause:
		return "takes coproc for a program"
	}
	return ""
}

// endsAlikeInOldBash reports whether Bash 3.2 ends a substitution where the parser does, or else nowhere, which is a
// syntax error. It counts parentheses outside quotes, and does not always know a comment for one.
func (w *walker) endsAlikeInOldBash(subst syntax.Node, left, right syntax.Pos) bool {
	text, inside := w.sourceFrom(left)[len("$("):], w.between(left, right)[len("$("):]
	if w.Spent() || strings.Contains(inside, "$'") && strings.Contains(inside, `\'`) {
		return false
	}
	for _, comments := range [...]bool{false, true} {
		scanner := parenScanner{text: text, comments: comments}
		closed := scanner.skipTo(')')
		w.Spend(scanner.at / priceOfNode)
		if scanner.tooDeep || closed && scanner.at != len(inside)+1 {
			return false
		}
	}
	return !strings.Contains(inside, "<<") || w.heredocsAreBalanced(subst)
}

// heredocsAreBalanced reports whether each here-document in a node has balanced parentheses, quoted or not. Nor may one
// continue a line, since Bash 3.2 joins the lines first, which may make or unmake the delimiter.
func (w *walker) heredocsAreBalanced(node syntax.Node) bool {
	all := true
	syntax.Walk(node, func(node syntax.Node) bool {
		if redirect, ok := node.(*syntax.Redirect); ok && redirect.Hdoc != nil {
			body := w.between(redirect.Hdoc.Pos(), redirect.ClosePos)
			all = all && balanced(body) && !strings.Contains(body, "\\\n")
		}
		return all && w.Spend(1)
	})
	return all
}

func balanced(text string) bool {
	depth := 0
	for i := 0; i < len(text) && depth >= 0; i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
	}
	return depth == 0
}

// A parenScanner looks for the end of a substitution as Bash 3.2 does, knowing nothing of commands.
type parenScanner struct {
	text string
	// comments is set if a # after a space hides the rest of its line.
	comments bool

	at, depth int
	tooDeep   bool
}

// skipTo moves past the character that closes the present parentheses or quotes, and reports whether there is one.
func (p *parenScanner) skipTo(closer byte) bool {
	if p.depth == follow.MaxDepth {
		p.tooDeep = true
		return false
	}
	p.depth++
	defer func() { p.depth-- }()
	for p.at < len(p.text) {
		c := p.text[p.at]
		p.at++
		if c == closer {
			return true
		}
		if c == '\\' && closer != '\'' && closer != '\n' {
			p.at++
		} else if inner := p.opens(c, closer); inner != 0 && !p.skipTo(inner) {
			return false
		}
	}
	return false
}

// opens returns the closer of what the character just read opens, or 0 if it opens nothing there.
func (p *parenScanner) opens(c, closer byte) byte {
	before := byte(' ')
	if p.at > 1 {
		before = p.text[p.at-2]
	}
	switch {
	case closer != ')' && closer != '"' && closer != '}':
		return 0
	case c == '`', (c == '\'' || c == '"') && closer != '"':
		return c
	case c == '(' && (closer == ')' || before == '$'):
		return ')'
	case c == '{' && before == '$' && closer != ')':
		return '}'
	case c == '#' && closer == ')' && p.comments && strings.IndexByte(" \t\n", before) >= 0:
		return '\n'
	}
	return 0
}

// checkOldBashSequence looks for a step or padding in {from..to}, which Bash 3.2 lacks.
func (w *walker) checkOldBashSequence(terms []*syntax.Word) {
	if w.process.oldBash && (len(terms) > 2 || slices.ContainsFunc(terms, isPadded)) {
		w.Unknown("Bash 3.2, which macOS has, does not support steps or padding in braces")
	}
}
