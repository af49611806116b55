package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/wordlist"
)

// simple follows a simple command in one directory.
func (w *walker) simple(stmt *syntax.Stmt, s state) outcome {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.DeclClause:
		return w.declClause(cmd, stmt.Redirs, s)
	case *syntax.CallExpr:
		return w.callExpr(cmd, stmt.Redirs, s)
	}
	return w.redirected(stmt.Redirs, s, succeeds)
}

// callExpr expands a command's words, and follows each command that they may make.
func (w *walker) callExpr(call *syntax.CallExpr, redirects []*syntax.Redirect, s state) outcome {
	commandsBefore := len(w.Commands())
	var words []Word
	w.globbingLast(&s, func() { words = w.arguments(call.Args, &s) })
	substituted := w.Commands()[commandsBefore:]

	defer w.restore(w.enter())
	if len(substituted) > 0 && w.Stdin.Known { // a substitution may have read some of it
		w.Stdin.Share()
	}
	w.InTempDir = s.inTempDir
	if slices.ContainsFunc(words, follow.MayHaveOrigins) {
		w.Holes, w.Search = w.originsOfWords(&s, call.Args...), w.searchAmong(call.Args)
	} else if len(words) > 0 {
		w.Holes, w.Search = 0, nil
	}
	return w.inEachForm(words, func(words []Word) outcome {
		c := follow.NewCommand(words, s.dir())
		c.Node, c.Source = call, w.PositionIn(w.source, int(call.Pos().Line()))
		if len(words) == 0 {
			return w.assignments(c, call, redirects, s)
		}
		w.spell(c, call)
		out := w.redirected(redirects, s, func(s state) outcome { return w.withAssignments(call.Assigns, c, s) })
		evaluates := len(call.Args) == 2 && wordlist.Among(words[0].Text, "eval source .")
		if evaluates || c.Use.Is(effects.TakesAssignments) && len(call.Args) > 2 { // env $(cat .env) command
			markLoaded(substituted, call.Args[1])
		}
		return out
	})
}

// markLoaded marks those of some commands that are written within a node whose words become variables.
func markLoaded(commands []*follow.Command, setting syntax.Node) {
	for _, c := range commands {
		if call, ok := c.Node.(*syntax.CallExpr); ok && call.Pos().After(setting.Pos()) && setting.End().After(call.End()) {
			c.BecomesVariables = true
		}
	}
}

// assignments follows a command that has no words.
func (w *walker) assignments(c *follow.Command, call *syntax.CallExpr, redirects []*syntax.Redirect, s state) outcome {
	before := s
	for _, a := range call.Assigns {
		v, written := w.assigned(a, &s), w.writtenValue(a)
		w.assign(&s, a.Name.Value, v, written)
		c.Env = follow.WithAssignment(c.Env, w.Assignment(a.Name.Value, v.text, written))
	}
	c.Quiet = true
	if len(c.Env) > 0 {
		w.Add(c)
	}
	result := succeeds
	if strings.ContainsAny(w.written(call), "(`") { // it fails if a substitution does
		result = either
	}
	if len(redirects) > 0 && (w.is(dash) || w.is(zsh)) { // these redirect first
		s = s.or(before)
	}
	return w.redirected(redirects, s, result)
}

// spell gives a command its words as they stand in the line. One with a hole of its script stands nowhere in it.
func (w *walker) spell(c *follow.Command, call *syntax.CallExpr) {
	words := call.Args
	if w.Parent != nil && strings.Contains(w.written(call), "${_}") {
		return
	}
	both := make([]string, 2*len(words))
	c.Written, c.Unquoted = both[:len(words)], both[len(words):]
	for i, word := range words {
		c.Written[i], c.Unquoted[i] = w.written(word), w.unquoted(word.Parts, "")
	}
}

// withAssignments follows a command under the assignments in front of it.
func (w *walker) withAssignments(list []*syntax.Assign, c *follow.Command, s state) outcome {
	inside := s
	for _, a := range list {
		v := w.assigned(a, &inside)
		v.exported = true
		w.assign(&inside, a.Name.Value, v, w.writtenValue(a))
		if w.mayNotExportFor(c) && !s.get(a.Name.Value).exported {
			inside.unexport(a.Name.Value)
		}
	}
	out := w.command(c, inside, anyCommand)
	for _, a := range list {
		if name := a.Name.Value; mayKeepVariable(c, name) {
			out.ok.mayRevert(name, s)
			out.failed.mayRevert(name, s)
		} else {
			out.ok.revert(name, s)
			out.failed.revert(name, s)
		}
	}
	return out
}

// mayNotExportFor reports whether what a command starts may not get the variables in front of it. dash and zsh do not
// export them for eval and source.
func (w *walker) mayNotExportFor(c *follow.Command) bool {
	return (w.mayBe(dash) || w.mayBe(zsh)) && setsVariables(c)
}

// unexport makes a variable unknown to the shells that are started. It still counts among the environment's changes.
func (s *state) unexport(name string) {
	if s.has(name) {
		v := *s.get(name)
		v.exported = false
		s.put(name, v)
	}
}

// mayKeepVariable reports whether a variable that is assigned in front of a command may not get its old value back:
// the command may set it again, or be a special builtin.
func mayKeepVariable(c *follow.Command, name string) bool {
	if c.MayBeFunction {
		return true
	}
	if name == "IFS" && c.Words[0].Text == "read" { // the usual IFS= read line
		return strings.Contains(effects.Join(c.Words), "IFS")
	}
	return setsVariables(c)
}

// mayRevert notes that an assignment may be undone.
func (s *state) mayRevert(name string, to state) {
	s.widen(name, to.get(name))
	if i := effects.IndexOfAssignment(to.env, name); i >= 0 && !slices.Contains(s.env, to.env[i]) {
		now := effects.IndexOfAssignment(s.env, name)
		harmless := to.env[i].Harmless && (now < 0 || s.env[now].Harmless)
		s.export(effects.Assignment{Name: name, Value: Hole, Written: Hole, Harmless: harmless})
	}
}

// revert undoes an assignment.
func (s *state) revert(name string, to state) {
	if to.has(name) {
		s.put(name, *to.get(name))
	} else {
		s.remove(name)
	}
	if i := effects.IndexOfAssignment(to.env, name); i >= 0 {
		s.export(to.env[i])
	} else if i := effects.IndexOfAssignment(s.env, name); i >= 0 {
		s.edit().env = without(s.env, i)
	}
}
