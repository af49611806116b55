package bash

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/shellquote"
)

// A shell is the [follow.Shell] for one point of a line.
type shell struct {
	w       *walker
	process *process
	state   state
}

// Start implements [follow.Shell].
func (sh *shell) Start(child follow.Child) follow.Shell {
	started := *sh
	sh.w.apartFrom(scope{process: sh.process}, func() { started.state = sh.w.childState(child, sh.state) })
	return &started
}

// Exec implements [follow.Shell].
func (sh *shell) Exec(c *follow.Command) {
	sh.w.apartFrom(scope{process: sh.process}, func() { sh.w.command(c, sh.state, onlyProgram) })
}

// Read implements [follow.Shell].
func (sh *shell) Read(script string, appended []Word, dialect effects.Dialect) {
	sh.w.apartFrom(scope{process: sh.process}, func() { sh.w.newShell(script+asArguments(appended), sh.state, dialect) })
}

// asArguments returns shell text that adds some words to a command.
func asArguments(words []Word) string {
	var text strings.Builder
	for _, word := range words {
		switch {
		case word.Split:
			text.WriteString(" ${_}")
		case !word.Known():
			text.WriteString(` "${_}"`)
		default:
			text.WriteString(" " + shellquote.Quote(word.Text))
		}
	}
	return text.String()
}

// childState returns the state in which a process begins that a command starts in state s.
func (w *walker) childState(child follow.Child, s state) state {
	run := child.Run
	start := s.child(child.Dir, run.Reset)
	if run.Scope == effects.Remote { // nothing is known there but what the command says
		start = state{&facts{dirs: start.dirs}, s.dead}
	}
	w.setEnvironment(child, &start)
	if len(run.Params) > 0 && !run.Params[0].Split {
		start.put("@", listValue(run.Params[1:]))
		if run.Script != nil || run.ScriptFile != nil {
			start.put("0", value{text: run.Params[0].Text})
		}
	}
	if (run.Script != nil || run.Stdin) && run.Scope != effects.Remote {
		w.startingOptions(child.By, &start)
	}
	return start
}

// setEnvironment follows what a program such as env does to the variables of the command that it starts.
func (w *walker) setEnvironment(child follow.Child, s *state) {
	for _, entry := range child.Provided {
		name, text, _ := strings.Cut(entry, "=")
		s.put(name, value{text: text, exported: true})
	}
	for _, name := range child.By.Use.Unsets {
		s.put(name, unknownValue)
	}
	for _, entry := range child.Run.Env {
		name, text, _ := strings.Cut(entry, "=")
		if !effects.Known(name) || strings.HasPrefix(name, "BASH_FUNC_") {
			w.Unknown("a variable in the environment can define a function")
		}
		w.assign(s, name, value{text: text, exported: true}, text)
	}
}
