package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
)

// A walker reads the script of one PowerShell process. What its commands do is the business of the [follow.Walk].
type walker struct {
	*follow.Walk
	frame
	// start is what the process has inherited, and scriptHoles holds the origins of the holes in the present script.
	start       follow.Environment
	scriptHoles follow.Origins

	state *state
	// last says how the last change that may fail has left the state.
	last outcome
	// output gathers what the present statements write to the pipeline.
	output *output
	// blocks holds the script blocks met so far, in order, and blockOf finds them.
	blocks  []*block
	blockOf map[*syntax.Script]*block

	counts
	// mayHaveLeft is set once exit or return may have skipped the rest of a script on disk.
	mayHaveLeft bool
	// lastKey is the key of the registry that the line has last gone to or got, if any.
	lastKey string
}

// counts holds how often some things have happened, so that a construct can tell if they happened within it.
type counts struct {
	// errors counts the operations that may end their statement with an error.
	errors int
	// sharedReads counts the reads of variables that hold a list or a table, and listChanges the changes in place.
	sharedReads, listChanges int
	blockRuns                int
}

// A frame is what a statement takes from the constructs around it, besides a [follow.Scope].
type frame struct {
	source string // the text that spans refer to
	// level counts the scopes of variables around it.
	level int
	// errorsBefore is the count of errors at the start of the present statement.
	errorsBefore int
	// These gather the states at break or continue, at return, and at any point at which the run may be cut short.
	jumped, returned, interrupted *gathered
	// volatile holds the variables that later stages of a pipeline may assign whenever the present one writes to it.
	volatile []string
	// feeds says where the output goes.
	feeds destination
	// caller is the state that $using: refers to in a job.
	caller *state
}

// scopes holds both scopes of one construct.
type scopes struct {
	own    frame
	shared *follow.Scope
}

// enter starts scopes that may be changed, and returns the ones to restore at their end.
func (w *walker) enter() scopes {
	outer, shared := scopes{w.frame, w.Scope}, *w.Scope
	w.Scope = &shared
	return outer
}

func (w *walker) restore(outer scopes) { w.frame, w.Scope = outer.own, outer.shared }

// written returns a node's source text.
func (w *walker) written(node syntax.Node) string {
	return strings.ReplaceAll(node.Source().In(w.source), holeVariable, "$_")
}

// position returns the place of a node in a script on disk. The node may be nil.
func (w *walker) position(node syntax.Node) effects.Position {
	if !w.InScript() || node == nil {
		return effects.Position{}
	}
	before := w.source[:min(node.Source().Start, len(w.source))]
	w.Spend(len(before) / 1024)
	return w.PositionIn(w.source, 1+strings.Count(before, "\n"))
}

// notUnderstood lists an unknown command for a node whose effects are not known, and returns its value.
func (w *walker) notUnderstood(why string, operands ...value) value {
	w.Unknown(why)
	w.errors++
	return anything().madeFrom(operands...)
}
