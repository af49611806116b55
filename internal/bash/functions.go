package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/follow"
	"permhook/internal/risk"
)

// A function is one definition in the line.
type function struct {
	body   *syntax.Stmt
	source string // the text that it is in
	// running counts the calls that are being followed, and covered is set once any call has been.
	running int
	covered bool
}

// A call is a function call that is being followed.
type call struct {
	locals   []string
	returned state
	exit
}

// define follows a definition.
func (w *walker) define(cmd *syntax.FuncDecl, s *state) {
	if cmd.Name == nil || cmd.Body == nil {
		w.Unparsed("the line holds a function with no name or no body")
		return
	}
	if _, piped := cmd.Body.Cmd.(*syntax.BinaryCmd); piped || cmd.Body.Background {
		w.Unknown("it is not clear where a function ends")
	}
	if w.callsByItself(cmd.Name.Value) {
		w.Unknown("the shell calls " + cmd.Name.Value + " by itself")
	}
	place, listed := w.defined[cmd.Body]
	if !listed {
		place = w.listFunction(cmd.Body, *s)
	}
	w.changes++
	name, defined := cmd.Name.Value+"()", value{bodies: 1 << place}
	if old := s.get(name); old.fixed {
		defined = defined.or(old)
	}
	s.put(name, defined)
	if !s.has(name) || place >= maxFunctions {
		w.Unknown("the line defines too many functions and variables")
	}
}

// callsByItself reports whether the shell may run a function of some name with no call in the line.
func (w *walker) callsByItself(name string) bool {
	switch name {
	case "chpwd", "periodic", "precmd", "preexec", "zshaddhistory", "zshexit", "zsh_directory_name":
		return w.mayBe(zsh)
	}
	return strings.HasPrefix(name, "command_not_found_handle") || strings.HasPrefix(name, "TRAP") && w.mayBe(zsh)
}

// listFunction adds a function to the line's, and returns its place. If the line does not call it, its body is
// followed at the end.
func (w *walker) listFunction(body *syntax.Stmt, s state) int {
	f, place := &function{body: body, source: w.source}, len(w.functions)
	if w.defined == nil {
		w.defined = map[*syntax.Stmt]int{}
	}
	w.functions, w.defined[body] = append(w.functions, f), place
	cover := func() {
		if !f.covered {
			w.call = new(call)
			w.stmt(f.body, s.withoutValues())
		}
	}
	w.later(func() { w.later(cover) }) // after the traps, which may call it
	return place
}

// invoke follows a call of a function.
func (w *walker) invoke(f *function, args []Word, s state) outcome {
	const maxCallDepth = follow.MaxDepth / 4 // the body's own nesting must still fit
	switch {
	case f.running > 1:
		return either(s.blurred())
	case w.Spent() || w.Depth > maxCallDepth:
		w.Unknown("functions call each other too often to follow")
		return either(s)
	case f.running == 1: // one more round, with nothing known, covers every deeper one
		s, args = s.blurred(), []Word{anyWords}
	}
	outer, own := w.enter(), new(call)
	f.running, f.covered = f.running+1, true
	w.source, w.loop, w.call, w.aborted = f.source, nil, own, new(state)
	inside := s
	inside.put("@", listValue(args))
	out := w.stmt(f.body, inside).or(either(own.returned))
	aborted := *w.aborted
	f.running--
	w.restore(outer)
	if aborted.facts != nil {
		aborted = own.unwind(aborted, s)
		w.mayAbort(&aborted)
	}
	return outcome{own.unwind(out.ok, s), own.unwind(out.failed, s)}
}

// unwind gives the caller back its parameters, and the variables that may have been local.
func (c *call) unwind(s, caller state) state {
	if len(c.locals) > 2*maxVariables { // not all are listed
		s = s.or(caller)
	}
	s.put("@", *caller.get("@"))
	for _, name := range c.locals {
		s.mayRevert(name, caller)
	}
	return s
}

// leaveCall follows return.
func (w *walker) leaveCall(s state) {
	if w.call != nil {
		w.call.returned = w.call.returned.or(s)
	}
}

// checkForkBomb looks at a statement that runs in a process of its own, for a call of a function from within itself.
func (w *walker) checkForkBomb(stmt *syntax.Stmt, s state) {
	if len(w.functions) == 0 {
		return
	}
	if name := w.recursiveCall(stmt, s, follow.MaxDepth); name != "" {
		bomb := follow.NewCommand([]Word{{Text: name}}, s.dir())
		bomb.Risks.AddWorded(risk.SystemKill, risk.Words{Does: "starts copies of itself without end"})
		w.Add(bomb)
	}
}

// recursiveCall returns the name of a running function that a statement calls outside any loop or if, or "".
func (w *walker) recursiveCall(stmt *syntax.Stmt, s state, depth int) string {
	var inner []*syntax.Stmt
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		if len(cmd.Args) == 0 {
			return ""
		}
		if name := w.unquoted(cmd.Args[0].Parts, ""); w.isRunning(s.get(name + "()")) {
			return name
		}
	case *syntax.BinaryCmd:
		inner = []*syntax.Stmt{cmd.X, cmd.Y}
	case *syntax.Block:
		inner = cmd.Stmts
	case *syntax.Subshell:
		inner = cmd.Stmts
	}
	for i := 0; i < len(inner) && depth > 0 && w.Spend(1); i++ {
		if name := w.recursiveCall(inner[i], s, depth-1); name != "" {
			return name
		}
	}
	return ""
}

// isRunning reports whether a call of some definition of a function is being followed.
func (w *walker) isRunning(f *value) bool {
	for i, definition := range w.functions[:min(len(w.functions), maxFunctions)] {
		if f.bodies>>i&1 != 0 && definition.running > 0 {
			return true
		}
	}
	return false
}
