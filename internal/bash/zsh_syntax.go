package bash

import (
	"slices"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// Every script is parsed as Bash. This file lists the syntax that is known to mean the same to zsh.

// checkZshSyntax makes an unknown command of the first thing in a script that zsh may read in another way.
func (w *walker) checkZshSyntax(file *syntax.File) {
	reader := zshReader{scope: w.scope}
	syntax.Walk(file, reader.visit)
	if reader.odd != nil {
		w.Unknown("zsh may read " + excerpt(w.written(reader.odd)) + " differently from Bash")
	}
}

// excerpt returns the start of some source text, for a reason.
func excerpt(text string) string {
	const maxExcerpt = 40
	text, _, _ = strings.Cut(text, "\n")
	return "`" + strings.ToValidUTF8(text[:min(len(text), maxExcerpt)], "") + "`"
}

// A zshReader looks through a syntax tree.
type zshReader struct {
	*scope
	// quoted is set within double quotes and here-documents.
	quoted bool
	// odd is the first node that is not known to mean the same.
	odd syntax.Node
}

func (r *zshReader) visit(node syntax.Node) bool {
	if node == nil || r.odd != nil {
		return false
	}
	if !r.same(node) {
		r.odd = node
		return false
	}
	switch node := node.(type) {
	case *syntax.DblQuoted:
		within(r, true, node.Parts)
	case *syntax.CmdSubst:
		if len(node.Stmts) == 1 && onlyReadsFile(node.Stmts[0]) { // $(<file) is the same
			within(r, false, node.Stmts[0].Redirs)
		} else if !node.Backquotes { // what is between backquotes is parsed again, as a script
			within(r, false, node.Stmts)
		}
	case *syntax.Redirect:
		syntax.Walk(node.Word, r.visit)
		if node.Hdoc != nil && !quotesDelimiter(r.written(node.Word)) {
			within(r, true, []*syntax.Word{node.Hdoc})
		}
	default:
		return true
	}
	return false
}

// within visits nodes that are all quoted, or all not.
func within[N syntax.Node](r *zshReader, quoted bool, nodes []N) {
	outer := r.quoted
	r.quoted = quoted
	for _, node := range nodes {
		syntax.Walk(node, r.visit)
	}
	r.quoted = outer
}

func quotesDelimiter(written string) bool { return strings.ContainsAny(written, `'"\`) }

// same reports whether a node, apart from the nodes in it, is known to mean the same to zsh.
func (r *zshReader) same(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.File, *syntax.Block, *syntax.Subshell, *syntax.IfClause, *syntax.WhileClause, *syntax.BinaryCmd,
		*syntax.CaseClause, *syntax.CaseItem, *syntax.CStyleLoop, *syntax.DeclClause, *syntax.Assign,
		*syntax.ArrayExpr, *syntax.SglQuoted, *syntax.CmdSubst, *syntax.ProcSubst, *syntax.TestClause,
		*syntax.BinaryTest, *syntax.ParenTest, *syntax.LetClause, *syntax.ArithmCmd, *syntax.ArithmExp,
		*syntax.BinaryArithm, *syntax.UnaryArithm, *syntax.ParenArithm:
		return true
	case *syntax.Stmt:
		return r.sameStatement(node)
	case *syntax.CallExpr:
		return len(node.Args) == 0 || isZshCommandName(node.Args[0])
	case *syntax.FuncDecl:
		return node.Name != nil && !strings.ContainsAny(node.Name.Value, `*?[]{}~=$\`) && !startsRedirected(node.Body)
	case *syntax.WordIter:
		return node.Name != nil && syntax.ValidName(node.Name.Value)
	case *syntax.ForClause:
		return !node.Select && !node.Braces
	case *syntax.TimeClause:
		return !node.PosixFormat && (node.Stmt == nil || !strings.HasPrefix(r.sourceFrom(node.Stmt.Pos()), "-"))
	case *syntax.UnaryTest: // the operand of -t is arithmetic
		return node.Op != syntax.TsFdTerm || isDigits(node.X)
	case *syntax.ArrayElem:
		return node.Index == nil || isDigits(node.Index)
	case *syntax.Redirect:
		return r.sameRedirect(node)
	case *syntax.Word:
		return r.quoted || sameBraces(node.Parts)
	case *syntax.Lit:
		return !r.holdsZshExpansion(node)
	case *syntax.DblQuoted:
		return !node.Dollar
	case *syntax.ParamExp:
		return r.sameParameter(node)
	}
	return false
}

// sameStatement rules out <file, which zsh gives to a pager, &!, which is one operator to it, and {name} >file, which
// names a descriptor in spite of the space.
func (r *zshReader) sameStatement(stmt *syntax.Stmt) bool {
	if onlyReadsFile(stmt) || stmt.Background && strings.HasPrefix(r.sourceFrom(stmt.Semicolon), "&!") {
		return false
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return !ok || len(stmt.Redirs) == 0 || !slices.ContainsFunc(call.Args, isBracedName)
}

func isBracedName(word *syntax.Word) bool {
	text := word.Lit()
	return strings.HasPrefix(text, "{") && text != "{}" && syntax.ValidName("_"+strings.Trim(text, "{}"))
}

// startsRedirected reports whether a function's body has redirects, which zsh opens before a call's assignments. The
// parser takes the rest of a chain for part of the body.
func startsRedirected(body *syntax.Stmt) bool {
	for body != nil && len(body.Redirs) == 0 {
		chain, ok := body.Cmd.(*syntax.BinaryCmd)
		if !ok {
			return false
		}
		body = chain.X
	}
	return true
}

func onlyReadsFile(stmt *syntax.Stmt) bool {
	return stmt.Cmd == nil && len(stmt.Redirs) == 1 && stmt.Redirs[0].Op == syntax.RdrIn
}

// isDigits reports whether a node is a word that is written as a whole number.
func isDigits(node syntax.Node) bool {
	word, ok := node.(*syntax.Word)
	return ok && word.Lit() != "" && allDigits(word.Lit())
}

// isZshCommandName reports whether zsh too takes a command's first word for its name. It also assigns to $1 by 1=x,
// and knows its reserved words after a redirect.
func isZshCommandName(word *syntax.Word) bool {
	switch word.Lit() {
	case "!", "[[", "case", "coproc", "do", "done", "elif", "else", "end", "esac", "fi", "for", "foreach", "function",
		"if", "nocorrect", "repeat", "select", "then", "time", "until", "while":
		return false
	}
	lit, ok := word.Parts[0].(*syntax.Lit)
	return !ok || !strings.ContainsAny(lit.Value, "={") && (lit.Value == "[" || !strings.Contains(lit.Value, "["))
}

// sameRedirect rules out >!file, >&p, >&2-, 2&>file and the pattern for numbers, <1-9>.
func (r *zshReader) sameRedirect(redirect *syntax.Redirect) bool {
	const digits = "0123456789"
	target := r.sourceFrom(redirect.Word.Pos())
	if redirect.N != nil && !allDigits(redirect.N.Value) { // {name}>file makes a numeric variable
		return false
	}
	switch redirect.Op {
	case syntax.RdrAll, syntax.AppAll:
		before := r.between(syntax.Pos{}, redirect.OpPos)
		return !strings.HasPrefix(target, "!") && strings.TrimRight(before, digits) == before
	case syntax.DplIn, syntax.DplOut:
		return redirect.Word.Lit() == "-" || isDigits(redirect.Word)
	case syntax.RdrIn:
		afterDash, hasDash := strings.CutPrefix(strings.TrimLeft(target, digits), "-")
		return !hasDash || !strings.HasPrefix(strings.TrimLeft(afterDash, digits), ">")
	default:
		return !strings.HasPrefix(target, "!")
	}
}

// holdsZshExpansion reports whether text has a $ that is literal only to Bash, as in $=x, $~x, $^x and $+x.
func (r *zshReader) holdsZshExpansion(lit *syntax.Lit) bool {
	text := lit.Value
	if text == "$" { // the parser may give it apart from what follows
		text += r.after(lit)
	}
	for i := 0; i+1 < len(text); i++ {
		if text[i] == '\\' {
			i++
		} else if text[i] == '$' && (strings.IndexByte("=~^+", text[i+1]) >= 0 || text[i+1] >= utf8.RuneSelf) {
			return true
		}
	}
	return false
}

// after returns the two characters that follow a node, with a space for each that the source lacks.
func (r *zshReader) after(node syntax.Node) string {
	var next []byte
	for rest := r.sourceFrom(node.End()); len(next) < 2 && rest != ""; {
		if joined, ok := strings.CutPrefix(rest, "\\\n"); ok {
			rest = joined
		} else {
			next, rest = append(next, rest[0]), rest[1:]
		}
	}
	return (string(next) + "  ")[:2]
}
