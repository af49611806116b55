package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// script follows shell text that the shell in state s reads. With posix, that shell may lack Bash's syntax.
func (w *walker) script(text string, s state, posix bool) outcome {
	if w.text += len(text); w.text > maxText {
		w.unknown("too much text is run as commands")
		return either(s.blurred())
	}
	if !known(text) {
		w.unknown("text that is not known is run as commands")
		text = strings.ReplaceAll(text, Hole, "${_}")
	}
	w.checkText(text)
	out := w.parsed(text, s, syntax.LangBash)
	if posix && readsOtherwiseInPOSIX(text) {
		out = out.or(w.parsed(strings.ReplaceAll(text, "&>", "& >"), s, syntax.LangPOSIX))
	}
	return out
}

// nested follows shell text that a command or a substitution runs.
func (w *walker) nested(text string, s state, posix bool) outcome {
	defer w.restore(w.scope)
	if !w.nest() {
		return either(s)
	}
	return w.script(text, s, posix)
}

func readsOtherwiseInPOSIX(text string) bool {
	return containsAny(text, "&>", "$'", "[[", "((", "$[", "+=", "function") ||
		strings.Contains(text, "{") && containsAny(text, ",", "..")
}

func containsAny(text string, pieces ...string) bool {
	for _, piece := range pieces {
		if strings.Contains(text, piece) {
			return true
		}
	}
	return false
}

func (w *walker) parsed(text string, s state, lang syntax.LangVariant) outcome {
	defer w.restore(w.scope)
	w.source, w.posix, w.inSubst, w.aborted = text, lang == syntax.LangPOSIX, false, new(state)
	file, err := syntax.NewParser(syntax.Variant(lang)).Parse(strings.NewReader(text), "")
	out := succeeds(s)
	if file != nil {
		for i, stmt := range file.Stmts {
			s = out.after()
			if i > 0 && stmt.Pos().Line() != file.Stmts[i-1].End().Line() {
				s = s.or(*w.aborted)
			}
			out = w.stmt(stmt, s)
		}
	}
	out.failed = out.failed.or(*w.aborted)
	switch {
	case err == nil:
	case strings.Contains(err.Error(), "nesting is deeper"):
		w.err = ErrTooDeep
	case lang == syntax.LangPOSIX:
		w.unknown("the script may not mean to sh what it means to Bash")
	default:
		w.unparsed("the line does not parse as Bash: " + err.Error())
	}
	return out
}

// mayAbort notes that an error here would make the shell skip the rest of its line.
func (w *walker) mayAbort(s *state) {
	if w.aborted != nil {
		*w.aborted = w.aborted.or(*s)
	}
}

// written returns a node's source text.
func (w *walker) written(node syntax.Node) string {
	return w.between(node.Pos(), node.End())
}

func (w *walker) between(from, to syntax.Pos) string {
	end := min(int(to.Offset()), len(w.source))
	return w.source[min(int(from.Offset()), end):end]
}
