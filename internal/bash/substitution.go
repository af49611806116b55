package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/programs/catalog"
)

// subshell follows the commands of a substitution. With piped, they read what is written to it, as in >(commands).
func (w *walker) subshell(list []*syntax.Stmt, s state, piped bool) {
	w.apart(func() {
		w.inSubst, w.heredocsBefore = true, w.heredocs
		w.Stdin.Share()
		if !w.Nest() {
			return
		}
		if piped {
			w.Stdin = follow.PipedInput()
			w.stmts(list, s)
		} else {
			w.capture(list, func() { w.stmts(list, s) })
		}
	})
}

// capture follows the commands of a substitution, and keeps what is known of where their output came from.
func (w *walker) capture(list []*syntax.Stmt, run func()) {
	output := follow.NewStream(effects.Captured)
	w.Stdout = output
	run()
	if len(list) == 0 {
		return
	}
	if w.substituted == nil {
		w.substituted = map[*syntax.Stmt]*follow.Stream{}
	}
	w.substituted[list[0]] = output
}

// substitution follows $(commands), and returns what is known of their output.
func (w *walker) substitution(subst *syntax.CmdSubst, s *state, inQuotes bool) value {
	first, aborts := len(w.Commands()), w.aborts
	switch {
	case subst.TempFile || subst.ReplyVar:
		w.Unparsed("the line holds a substitution that runs in the shell itself")
		w.subshell(subst.Stmts, *s, false)
		return unknownValue
	case subst.Backquotes:
		script := w.backquoted(subst, inQuotes)
		w.apart(func() { w.capture(subst.Stmts, func() { w.nested(script, *s) }) })
	default:
		w.subshell(subst.Stmts, *s, false)
	}
	commands := w.Commands()[first:]
	if text, ok := w.likelyOutput(subst.Stmts, commands); ok {
		return value{text: text}
	}
	if len(subst.Stmts) != 1 || len(commands) == 0 || w.aborts != aborts {
		return unknownValue
	}
	last := commands[len(commands)-1]
	text, ok := printed(subst.Stmts[0], commands)
	if !ok {
		return w.unknownOutput(subst.Stmts[0], last)
	}
	// $(cat <<E … E) is only a way to write a long word.
	if catalog.CopiesInput(last.TrustedName(), last.Words[1:]) {
		w.MakeQuiet(last)
	}
	return value{text: strings.TrimRight(text, "\n")}
}
