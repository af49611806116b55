package bash

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/follow"
)

// A script on disk finds its arguments and its own directory in a few usual ways. They are followed only there, where
// a likely value can only tighten an outcome.

// scriptSource is where a state keeps $BASH_SOURCE. No variable has this name.
const scriptSource = "0 source"

// scriptVariable returns $# or $BASH_SOURCE, and reports whether that is known.
func (w *walker) scriptVariable(name string, s *state) (value, bool) {
	switch {
	case !w.InScript():
	case name == "#" && s.get("@").items != nil:
		return value{text: strconv.Itoa(len(s.get("@").items))}, true
	case name == "BASH_SOURCE" && s.has(scriptSource):
		return *s.get(scriptSource), true
	}
	return value{}, false
}

// startScript returns the state in which a new shell starts to read a script.
func (w *walker) startScript(text string, s state) state {
	if !w.InScript() {
		return s
	}
	s.put(scriptSource, listValue([]Word{{Text: s.get("0").text}}))
	firstLine, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(firstLine, "#!") && strings.Contains(firstLine, " -e") {
		s.edit().options |= exitsOnError
	}
	return s
}

// likelyOutput returns what a script's substitution prints if all goes well, as in $(cd "$(dirname "$0")" && pwd).
// commands holds those that it added.
func (w *walker) likelyOutput(list []*syntax.Stmt, commands []*follow.Command) (string, bool) {
	if !w.InScript() || len(list) == 0 || len(commands) == 0 {
		return "", false
	}
	var steps []step
	for _, stmt := range list {
		steps = appendSteps(steps, 0, stmt)
	}
	last := steps[len(steps)-1]
	for _, earlier := range steps[:len(steps)-1] {
		call, ok := earlier.stmt.Cmd.(*syntax.CallExpr)
		if !ok || len(call.Args) == 0 || call.Args[0].Lit() != "cd" || last.op == syntax.OrStmt {
			return "", false
		}
	}
	if c := onlyCommand(last.stmt, commands); c != nil {
		return w.LikelyPath(c)
	}
	return "", false
}

// library follows a script that source reads, given its arguments, and returns the state after it.
func (w *walker) library(text string, args []Word, s state) state {
	inside := s
	inside.put(scriptSource, listValue(args[:1]))
	if len(args) > 1 {
		inside.put("@", listValue(args[1:]))
	}
	after := w.eval(text, inside).after()
	if after.dead { // otherwise an early return is likely a guard against being loaded twice
		after = after.or(w.call.returned)
	}
	after.revert(scriptSource, s)
	if len(args) > 1 {
		after.revert("@", s)
	}
	return after
}

// setExitOnError follows a script's turning an option on or off, if that is -e.
func (w *walker) setExitOnError(option string, on bool, s *state) {
	switch {
	case !w.InScript() || option != "e" && option != "errexit":
	case on:
		s.edit().options |= exitsOnError
	default:
		s.edit().options &^= exitsOnError
	}
}
