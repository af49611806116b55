package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// A function is one definition in the line.
type function struct {
	body *syntax.Stmt
	// scope and state are those of the definition.
	scope scope
	state state
	// running counts the calls that are being followed, and covered is set once any call has been.
	running int
	covered bool
}

// A call is a function call that is being followed.
type call struct {
	locals   []string
	returned state
}

// A trap is text that the shell may run at any point from where it is set.
type trap struct {
	text  string
	scope scope
	state state
}

func (w *walker) define(cmd *syntax.FuncDecl, s *state) {
	if cmd.Name == nil {
		w.unparsed("the line holds a function with no name")
		return
	}
	i := slices.IndexFunc(w.functions[max(len(w.functions)-maxVariables, 0):], func(f *function) bool { return f.body == cmd.Body })
	if i < 0 {
		w.functions = append(w.functions, &function{body: cmd.Body, scope: w.scope, state: *s})
		i = len(w.functions) - 1
	} else {
		i += max(len(w.functions)-maxVariables, 0)
	}
	name := cmd.Name.Value + "()"
	defined := value{bodies: w.functions[i : i+1 : i+1]}
	if old := s.get(name); old.fixed {
		defined = defined.or(old)
	}
	if s.put(name, defined); !s.has(name) {
		w.unknown("the line defines too many functions and variables")
	}
}

// invoke follows a call of a function.
func (w *walker) invoke(f *function, args []Word, s state) outcome {
	const maxCallDepth = maxDepth / 4 // the body's own nesting must still fit
	switch {
	case f.running > 1:
		return either(s.blurred())
	case w.spent() || w.depth > maxCallDepth:
		w.unknown("functions call each other too often to follow")
		return either(s.blurred())
	case f.running == 1: // one more round, with nothing known, covers every deeper one
		s, args = s.blurred(), []Word{{Text: Hole, Split: true}}
	}
	defer w.restore(w.scope)
	f.running, f.covered = f.running+1, true
	w.source, w.posix, w.loop, w.call = f.scope.source, f.scope.posix, nil, new(call)
	inside := s
	inside.put("@", listValue(args))
	out := w.stmt(f.body, inside).or(either(w.call.returned))
	f.running--
	for _, after := range [...]*state{&out.ok, &out.failed} {
		after.put("@", s.get("@"))
		for _, name := range w.call.locals {
			after.put(name, after.get(name).or(s.get(name)))
		}
	}
	return out
}

// leave follows return.
func (w *walker) leave(s state) outcome {
	if w.call == nil {
		return either(s)
	}
	w.call.returned = w.call.returned.or(s)
	return either(s.unreached())
}

func (w *walker) setTrap(args []Word, s state) {
	if len(args) > 0 && args[0].Text == "--" {
		args = args[1:]
	}
	if len(args) == 0 || len(args) == 1 && !args[0].Split || args[0].Text == "" || args[0].Text[0] == '-' && known(args[0].Text) {
		return
	}
	if len(w.traps) >= maxVariables {
		w.nested(args[0].Text, s.blurred(), false)
	} else if !slices.ContainsFunc(w.traps, func(t *trap) bool { return t.text == args[0].Text }) {
		w.traps = append(w.traps, &trap{text: args[0].Text, scope: w.scope, state: s})
	}
	for _, signal := range args[1:] {
		if signal.Text != "EXIT" && signal.Text != "0" && w.changesShell(args[0].Text, s) {
			w.unknown("a trap changes the shell between commands")
			return
		}
	}
}

func (w *walker) changesShell(text string, s state) (changes bool) {
	w.apart(func() {
		after := w.nested(text, s, false).after()
		changes = !after.dead && !after.equal(s)
	})
	return changes
}

// deferred follows the traps, and the functions that the line does not call. Either may bring more of both.
func (w *walker) deferred() {
	for traps, functions := 0, 0; traps < len(w.traps) || functions < len(w.functions); {
		if traps < len(w.traps) {
			t := w.traps[traps]
			traps, w.scope = traps+1, t.scope
			w.apart(func() { w.nested(t.text, t.state, false) })
			continue
		}
		f := w.functions[functions]
		if functions++; !f.covered {
			w.scope = f.scope
			w.apart(func() { w.stmt(f.body, f.state.withoutValues()) })
		}
	}
}
