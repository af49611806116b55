package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// name returns the program of a command that is known to be the real one of that name, or "".
func (c *command) name() string {
	if len(c.Words) == 0 || c.Tainted() || !c.Use.Known || c.function {
		return ""
	}
	return c.Words[0].Text
}

// endsIn reports whether all that a statement prints comes from its last command, c.
func endsIn(stmt *syntax.Stmt, c *command) bool {
	if pipe, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && isPipe(pipe) {
		stmt = pipe.Y
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && c.call == call && !slices.ContainsFunc(stmt.Redirs, mayChangeOutput)
}

// mayChangeOutput reports whether a redirect may take text out of standard output, or put other text in.
func mayChangeOutput(r *syntax.Redirect) bool {
	switch {
	case r.Op == syntax.DplOut, r.Op == syntax.DplIn:
		return true
	case r.N == nil:
		return !isInput(r.Op)
	}
	return r.N.Value != "2" || r.Word.Lit() != "/dev/null"
}

// printed returns what a statement prints, if it is one command and that is known. The text may have holes.
func printed(stmt *syntax.Stmt, commands []*command) (string, bool) {
	c := onlyCommand(stmt, commands)
	if c == nil || c.name() == "" {
		return "", false
	}
	if catalog.CopiesInput(c.name(), c.Words[1:]) {
		return c.stdin.text, c.stdin.known && len(stmt.Redirs) > 0
	}
	return catalog.Printed(c.name(), c.Words[1:], c.Dir)
}

// onlyCommand returns the command that a simple statement comes to, if it has one form and is sure to start and to
// print where the statement does. commands holds those that the statement added, its substitutions' first.
func onlyCommand(stmt *syntax.Stmt, commands []*command) *command {
	if _, simple := stmt.Cmd.(*syntax.CallExpr); !simple || len(commands) == 0 {
		return nil
	}
	earlier, c := commands[:len(commands)-1], commands[len(commands)-1]
	hasOtherForms := slices.ContainsFunc(earlier, func(other *command) bool { return other.call == c.call })
	mayNotStart := slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
		return r.Op == syntax.RdrIn || r.Op == syntax.RdrInOut
	})
	if hasOtherForms || mayNotStart || !endsIn(stmt, c) {
		return nil
	}
	return c
}

// unknownOutput returns what can be said of a statement's output when its text is not known.
func (w *walker) unknownOutput(stmt *syntax.Stmt, last *command) value {
	// The grep of some hosts searches a directory, and prints the name of each file beside its count.
	mayBeDir := func(f effects.NamedFile) bool {
		w.diskVersion()
		return !w.staysFile(last.Dir, f.Path.Text)
	}
	switch {
	case last.name() == "" || !endsIn(stmt, last):
	case catalog.PrintsNumbers(last.name(), last.Words[1:]):
		return value{text: Hole, numeric: true, array: true}
	case last.Use.Prints == effects.Number && !slices.ContainsFunc(last.Use.Files, mayBeDir):
		return someNumber
	}
	return value{text: Hole}
}
