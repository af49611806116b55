package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/follow"
)

// A walker reads one line as a shell would. What its commands do is the business of the [follow.Walk].
type walker struct {
	*follow.Walk
	*scope

	// aborts counts the points so far at which an expansion may fail, and changes those that change the shell.
	aborts, changes int
	heredocs        int // met so far
	// outputClosed is set if standard output or error may be closed.
	outputClosed bool

	functions []*function
	defined   map[*syntax.Stmt]int // their places, by body
	// entered holds the directories that cd has gone to, up to the limit.
	entered []string
	// substituted holds what each substitution printed, by its first statement.
	substituted map[*syntax.Stmt]*follow.Stream
}

// A scope is what a statement takes from those around it, besides a [follow.Scope].
type scope struct {
	process *process
	source  string // the text that positions refer to
	loop    *loop
	call    *call
	// aborted gathers the states in which an error may make the shell skip to its next line.
	aborted *state

	// exit is that of the present shell or subshell.
	exit *exit
	// afterFailure is set on the right of ||, and inOptionLoop in a loop over getopts.
	afterFailure, inOptionLoop bool

	// inSubshell is set in a subshell, and in all that another program runs.
	inSubshell bool
	inSubst    bool
	// heredocsBefore counts those that came before the substitution.
	heredocsBefore int
}

// scopes holds both scopes of one construct.
type scopes struct {
	own    *scope
	shared *follow.Scope
}

// enter starts scopes that may be changed, and returns the ones to restore at their end.
func (w *walker) enter() scopes {
	outer := scopes{w.scope, w.Scope}
	inner := struct { // one allocation for both
		own    scope
		shared follow.Scope
	}{*w.scope, *w.Scope}
	w.scope, w.Scope = &inner.own, &inner.shared
	return outer
}

func (w *walker) restore(outer scopes) { w.scope, w.Scope = outer.own, outer.shared }

// apart follows what runs in a subshell, from which no jump, error or change reaches the shell around it.
func (w *walker) apart(run func()) {
	outer, changes := w.enter(), w.changes
	w.detach()
	run()
	w.restore(outer)
	w.changes = changes
}

// detach makes a scope that of a subshell.
func (sc *scope) detach() {
	sc.loop, sc.call, sc.aborted, sc.inSubshell = nil, nil, nil, true
	sc.exit = new(exit)
}

// apartFrom is [walker.apart] for a subshell of another scope than the present one. The [follow.Scope] stays as it is,
// so it is for the functions that package follow calls in a scope of their own.
func (w *walker) apartFrom(start scope, run func()) {
	outer, changes := w.scope, w.changes
	start.detach()
	w.scope = &start
	run()
	w.scope, w.changes = outer, changes
}

// detached returns a function that follows something in a subshell of the present scope, whenever it is called.
func (w *walker) detached(run func()) func() {
	here := *w.scope
	return func() { w.apartFrom(here, run) }
}

// later follows something after the rest of the line. It is not sure to run.
func (w *walker) later(run func()) {
	w.Postpone(w.detached(func() {
		w.Doubtful = w.InScript()
		run()
	}))
}

// alongside follows what runs while the line goes on, and so may find the disk as later commands leave it.
func (w *walker) alongside(run func()) { w.Alongside(w.detached(run)) }
