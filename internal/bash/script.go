package bash

import (
	"errors"
	"fmt"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"

	"mvdan.cc/sh/v3/syntax"
)

// script follows text that the shell in state s reads.
func (w *walker) script(text string, s state) outcome {
	if !w.Spend(priceOfStmt + priceOfParse*len(text)) {
		return either(s)
	}
	defer w.restore(w.enter())
	if !effects.Known(text) {
		w.Unknown("text that is not known is run as commands")
		text = strings.ReplaceAll(text, Hole, "${_}")
	}
	w.checkText(text)
	lang := syntax.LangBash
	if w.mayBe(dash) && mayParseOtherwise(text) && w.is(dash) {
		lang = syntax.LangPOSIX
	}
	w.source, w.inSubst, w.aborted = text, false, new(state)
	file, err := w.parse(lang)
	if !w.Remote || !isOneCommand(file) { // ssh HOST bash <<E gives bash all of its input
		w.Stdin.Share()
	}
	out := succeeds(s)
	if file != nil {
		out = w.lines(file.Stmts, s)
	}
	switch {
	case err == nil:
		w.checkSyntax(file)
	case strings.Contains(err.Error(), "nesting is deeper"):
		w.Err = fmt.Errorf("%w, or joins nearly 10,000 commands in one chain", follow.ErrTooDeep)
	case lang == syntax.LangPOSIX:
		w.Unknown("sh and Bash may read the script differently")
	default:
		w.Unparsed("the line does not parse as Bash: " + err.Error())
	}
	return out
}

// isOneCommand reports whether a script, which may be nil, is a single simple command.
func isOneCommand(file *syntax.File) bool {
	if file == nil || len(file.Stmts) != 1 {
		return false
	}
	_, isSimple := file.Stmts[0].Cmd.(*syntax.CallExpr)
	return isSimple
}

// checkSyntax looks for what the shell may read in another way than the parser has.
func (w *walker) checkSyntax(file *syntax.File) {
	w.checkEscapesInArrays(file)
	w.checkHeredocStarts(file)
	if w.mayBe(zsh) {
		w.checkZshSyntax(file)
	}
	if w.process.oldBash {
		w.checkOldBashSyntax(file)
	}
}

// parse parses the source. To dash, &> is two operators, which the parser takes only with a space between them.
func (w *walker) parse(lang syntax.LangVariant) (*syntax.File, error) {
	for {
		file, err := syntax.NewParser(syntax.Variant(lang)).Parse(strings.NewReader(w.source), "")
		var foreign syntax.LangError
		if !errors.As(err, &foreign) || lang != syntax.LangPOSIX || w.Spent() {
			return file, err
		}
		at := min(int(foreign.Pos.Offset()), len(w.source))
		if !strings.HasPrefix(w.source[at:], "&>") {
			return file, err
		}
		w.Spend(priceOfParse * len(w.source))
		w.source = w.source[:at+1] + " " + w.source[at+1:]
	}
}

// lines follows a script's statements. After an error, the shell goes on at its next line.
func (w *walker) lines(list []*syntax.Stmt, s state) outcome {
	out := succeeds(s)
	for i, stmt := range list {
		s = out.after()
		if i > 0 && w.aborted.facts != nil {
			s = w.resume(list[i-1], stmt, s)
		}
		out = w.stmt(stmt, s)
	}
	out.failed = out.failed.or(*w.aborted)
	return out
}

// resume returns the state before a statement, which covers the errors so far if the statement may start a line.
func (w *walker) resume(previous, stmt *syntax.Stmt, s state) state {
	gap := w.between(previous.End(), stmt.Pos())
	if !strings.Contains(gap, "\n") && stmt.Pos().Line() == previous.Pos().Line() {
		return s
	}
	s = s.or(*w.aborted)
	if surely := strings.Contains(gap, "\n") && !strings.Contains(gap, `\`); surely && w.process.dialect != zsh {
		*w.aborted = state{} // zsh would give up the whole script
	}
	return s
}

// nested follows text that a trap or a substitution runs.
func (w *walker) nested(text string, s state) outcome {
	defer w.restore(w.enter())
	if !w.Nest() {
		return either(s)
	}
	return w.script(text, s)
}

// mayAbort notes that an error here would make the shell skip the rest of its line.
func (w *walker) mayAbort(s *state) {
	w.aborts++
	if w.aborted != nil {
		*w.aborted = w.aborted.or(*s)
	}
}

// written returns a node's source text.
func (sc *scope) written(node syntax.Node) string { return sc.between(node.Pos(), node.End()) }

func (sc *scope) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(sc.source))
	return sc.source[min(int(from.Offset()), end):end]
}

// sourceFrom returns the source from a position on.
func (sc *scope) sourceFrom(pos syntax.Pos) string {
	return sc.source[min(int(pos.Offset()), len(sc.source)):]
}
