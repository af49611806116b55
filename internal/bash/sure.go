package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/programs/catalog"
	"permhook/internal/wordlist"
)

// The presets judge a script on disk only by the commands that are sure to run. A command is sure if it runs whenever
// nothing fails. So one after "make || exit 1" is sure, and one after "[ -n "$CI" ] || exit 0" is not.
//
// In the line itself every branch counts, and nothing in this file applies.

// An exit says whether a shell, a function or a round of a loop may have been left early, with no error.
type exit struct{ mayBeTaken bool }

// doubtIf follows something, whose commands are not sure to run if a condition holds.
func (w *walker) doubtIf(doubtful bool, run func() outcome) outcome {
	if !doubtful || w.Doubtful || !w.InScript() {
		return run()
	}
	shared := w.Scope
	shared.Doubtful = true
	defer func() { shared.Doubtful = false }()
	return run()
}

// branch follows statements that run in one state, and not in another.
func (w *walker) branch(list []*syntax.Stmt, taken, skipped state) outcome {
	return w.doubtIf(!skipped.dead, func() outcome { return w.stmts(list, taken) })
}

// mayHaveLeft reports whether an earlier exit, return, break or continue may skip the present statement.
func (w *walker) mayHaveLeft() bool {
	return w.exit != nil && w.exit.mayBeTaken || w.call != nil && w.call.mayBeTaken || w.loop != nil && w.loop.mayBeTaken
}

// noteJump notes that exit, return, break or continue may skip what follows.
func (w *walker) noteJump(name string, args []Word, s state) {
	switch {
	case s.dead || !w.InScript():
	case name == "break" || name == "continue":
		if w.loop != nil {
			w.loop.mayBeTaken, w.loop.mayEnd = true, w.loop.mayEnd || name == "break"
		}
	case w.Doubtful && (w.inOptionLoop || w.reportsError(args)):
	case name == "return" && w.call != nil:
		w.call.mayBeTaken = true
	case w.exit != nil:
		w.exit.mayBeTaken = true
	}
}

// reportsError reports whether exit or return likely gives a status other than 0.
func (w *walker) reportsError(args []Word) bool {
	if len(args) == 0 {
		return w.afterFailure
	}
	return args[0].Text != "0"
}

// onFailure follows the right side of ||.
func (w *walker) onFailure(stmt *syntax.Stmt, left outcome) outcome {
	own, before := w.scope, w.afterFailure
	own.afterFailure = true
	defer func() { own.afterFailure = before }()
	return w.doubtIf(!left.ok.dead, func() outcome { return w.stmt(stmt, left.failed) })
}

// isQuestion reports whether a statement is run for its status, so that it may fail with nothing wrong.
func (w *walker) isQuestion(stmt *syntax.Stmt, s state) bool {
	isSilenced := func(r *syntax.Redirect) bool { return mayChangeOutput(r) && r.Word.Lit() == "/dev/null" }
	if stmt.Negated {
		return true
	}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.BinaryCmd:
		return w.isQuestion(cmd.Y, s)
	case *syntax.CallExpr:
		if len(cmd.Args) == 0 {
			return false
		}
		name := cmd.Args[0].Lit()
		if defined := s.get(name + "()"); defined.bodies != 0 {
			return w.answersQuestion(defined)
		}
		isLookup := name != "cd" && name != "pushd" && slices.ContainsFunc(stmt.Redirs, isSilenced)
		return name == "" || isLookup || catalog.IsRunForStatus(name, strings.Fields(w.written(cmd)))
	case *syntax.DeclClause:
		return false
	}
	return true
}

// answersQuestion reports whether a function may be called for its status: it tests something, or returns a status.
func (w *walker) answersQuestion(defined *value) (answers bool) {
	for i, f := range w.functions[:min(len(w.functions), maxFunctions)] {
		if defined.bodies>>i&1 == 0 {
			continue
		}
		syntax.Walk(f.body, func(node syntax.Node) bool {
			switch node := node.(type) {
			case *syntax.TestClause, *syntax.ArithmCmd:
				answers = true
			case *syntax.CallExpr:
				if len(node.Args) > 0 {
					name := node.Args[0].Lit()
					answers = answers || name == "return" || catalog.IsRunForStatus(name, nil)
				}
			}
			return !answers && w.Spend(1)
		})
	}
	return answers
}

// sureRounds follows the rounds of a while loop for as long as its condition is decided, as in a loop over the
// script's arguments. It reports whether the loop has then ended.
func (w *walker) sureRounds(cmd *syntax.WhileClause, s state) (after state, ended bool) {
	const maxRounds = 32
	for range maxRounds {
		cond := w.loopCondition(cmd, s)
		if cond.ok.dead == cond.failed.dead || w.HalfSpent() {
			break
		}
		if cond.ok.dead {
			w.round(func() state { return w.stmts(cmd.Do, cond.ok).after() }) // its commands are listed all the same
			return cond.failed, true
		}
		var mayEnd bool
		next := w.round(func() state {
			end := w.stmts(cmd.Do, cond.ok).after()
			mayEnd = w.loop.mayEnd
			return end
		})
		if mayEnd || next.equal(s) {
			return next, false
		}
		s = next
	}
	return s, false
}

// readsOptions reports whether a loop goes over the script's options with getopts, and none of them asks for help. An
// exit in it is then taken for an error.
func readsOptions(cmd *syntax.WhileClause, s state) bool {
	if len(cmd.Cond) != 1 {
		return false
	}
	call, ok := cmd.Cond[0].Cmd.(*syntax.CallExpr)
	asksForHelp := func(word string) bool { return wordlist.Among(word, "-h --help -? --version") }
	isGetopts := ok && len(call.Args) > 0 && call.Args[0].Lit() == "getopts"
	return isGetopts && !slices.ContainsFunc(s.get("@").items, asksForHelp)
}
