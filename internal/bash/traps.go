package bash

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A trap is text that the shell may run at any point from where it is set.
type trap struct {
	text string
	// onExit is set if it runs only when the shell ends.
	onExit bool
	// inSubshell is set if the line goes on after that.
	inSubshell bool
	// looks counts the answers that had depended on the disk when it was set.
	looks int
	// state covers the points up to where the next trap is set.
	state state
	next  *trap
}

// mayTrap notes a point at which the shell's traps may run.
func (w *walker) mayTrap(s state) {
	if t := w.process.trap; t != nil {
		t.state = t.state.or(s)
	}
}

// setTrap follows the trap builtin. The text is followed at the end, in a state that covers all that came between.
func (w *walker) setTrap(args []Word, s state) outcome {
	if !setsTrap(args) {
		return either(s)
	}
	w.is(w.process.other) // by the end it would be too late to ask
	t := &trap{text: args[0].Text, state: s, inSubshell: w.inSubshell, looks: w.DiskLooks()}
	t.onExit = w.call == nil || !w.mayBe(zsh) // there the end of a function is an exit too
	for _, signal := range args[1:] {
		t.onExit = t.onExit && (signal.Text == "EXIT" || signal.Text == "0")
		if wordlist.ContainsAny(strings.ToUpper(signal.Text), "ERR", "DEBUG", "RETURN", "CHLD", Hole) {
			w.process.watched = true
		}
	}
	if w.process.trap != nil {
		w.process.trap.next = t
	}
	w.process.trap = t
	w.later(func() { w.runTrap(t) })
	return either(s)
}

// setsTrap reports whether the arguments of trap may give it text to run, and not list, reset or ignore a signal.
func setsTrap(args []Word) bool {
	if len(args) == 0 || args[0].Text == "" || isKnownOption(args[0].Text) {
		return false
	}
	return len(args) > 1 || args[0].Split
}

func (w *walker) runTrap(t *trap) {
	at, changes := t.state, w.changes
	for next := t.next; next != nil; next = next.next {
		w.Spend(priceOfStmt + len(at.vars))
		if !w.MayRepeat() {
			break
		}
		at = at.or(next.state)
	}
	lookedSince, files := w.DiskLooks() != t.looks, len(w.Files())
	after := w.nested(t.text, at).after()
	shellGoesOn := !t.onExit && !after.dead
	if w.changes != changes && (w.process.watched || shellGoesOn) {
		w.Unknown("a trap changes the shell between commands")
	}
	lineGoesOn := shellGoesOn || t.inSubshell
	if lineGoesOn && lookedSince && slices.ContainsFunc(w.Files()[files:], mayMakeFile) {
		w.Unknown("a trap makes a file that a later command may find")
	}
}

func mayMakeFile(f effects.File) bool { return f.Access == effects.Edit && !f.Entry }
