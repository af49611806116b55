package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/programs/catalog"
)

// endsIn reports whether all that a statement prints comes from its last command, c.
func endsIn(stmt *syntax.Stmt, c *follow.Command) bool {
	if pipe, ok := stmt.Cmd.(*syntax.BinaryCmd); ok && isPipe(pipe) {
		stmt = pipe.Y
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && c.Node == call && !slices.ContainsFunc(stmt.Redirs, mayChangeOutput)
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
func printed(stmt *syntax.Stmt, commands []*follow.Command) (string, bool) {
	c := onlyCommand(stmt, commands)
	if c == nil || c.TrustedName() == "" {
		return "", false
	}
	if catalog.CopiesInput(c.TrustedName(), c.Words[1:]) {
		return c.Stdin.Text, c.Stdin.Known && len(stmt.Redirs) > 0
	}
	return catalog.Printed(c.TrustedName(), c.Words[1:], c.Dir)
}

// onlyCommand returns the command that a simple statement comes to, if it has one form and is sure to start and to
// print where the statement does. commands holds those that the statement added, its substitutions' first.
func onlyCommand(stmt *syntax.Stmt, commands []*follow.Command) *follow.Command {
	if _, simple := stmt.Cmd.(*syntax.CallExpr); !simple || len(commands) == 0 {
		return nil
	}
	earlier, c := commands[:len(commands)-1], commands[len(commands)-1]
	hasOtherForms := slices.ContainsFunc(earlier, func(other *follow.Command) bool { return other.Node == c.Node })
	mayNotStart := slices.ContainsFunc(stmt.Redirs, func(r *syntax.Redirect) bool {
		return r.Op == syntax.RdrIn || r.Op == syntax.RdrInOut
	})
	if hasOtherForms || mayNotStart || !endsIn(stmt, c) {
		return nil
	}
	return c
}

// unknownOutput returns what can be said of a statement's output when its text is not known.
func (w *walker) unknownOutput(stmt *syntax.Stmt, last *follow.Command) value {
	switch {
	case last.TrustedName() == "" || !endsIn(stmt, last):
	case catalog.PrintsNumbers(last.TrustedName(), last.Words[1:]):
		return value{text: Hole, numeric: true, array: true}
	case last.Use.Prints == effects.Number && w.NamesOnlyFiles(last): // in a directory, some greps print names too
		return someNumber
	}
	return value{text: Hole}
}

// searchIn returns the search that is the whole of a pipeline's stage, or nil. commands holds those that it added.
func searchIn(stage *syntax.Stmt, commands []*follow.Command) *follow.Command {
	c := onlyCommand(stage, commands)
	if c == nil || c.TrustedName() == "" || c.Use.PrintsPaths == 0 {
		return nil
	}
	return c
}
