package powershell

import (
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
)

const unknownSyntax = "the line holds syntax that permhook does not follow"

// statements follows a list of statements. After an error in one, the next one runs.
func (w *walker) statements(list []syntax.Stmt) {
	outer := w.errorsBefore
	for _, stmt := range list {
		w.errorsBefore = w.errors
		w.statement(stmt)
	}
	w.errorsBefore = outer
}

// statement follows a statement, which may be nil, and adds what it writes to the present output.
func (w *walker) statement(stmt syntax.Stmt) {
	if stmt == nil || !w.Spend(follow.PriceOfStmt) {
		return
	}
	if w.InScript() && (w.state.dead || w.mayHaveLeft) {
		w.Doubtful = true
	}
	w.last = outcome{}
	switch stmt := stmt.(type) {
	case *syntax.Pipeline:
		w.write(w.withEnvLoop(stmt, func() value { return w.pipeline(stmt) }))
	case *syntax.Assign:
		w.assignment(stmt)
	case *syntax.Chain:
		w.chain(stmt)
	case *syntax.Background:
		w.inBackground(func() { w.statement(stmt.X) })
		w.write(one(kindAny))
	case *syntax.Function:
		w.define(stmt)
	case *syntax.Flow:
		w.flow(stmt)
	default:
		w.compound(stmt)
	}
	w.gather(w.interrupted)
}

func (w *walker) compound(stmt syntax.Stmt) {
	defer w.restore(w.enter())
	if !w.Nest() {
		return
	}
	switch stmt := stmt.(type) {
	case *syntax.If:
		w.ifStatement(stmt)
	case *syntax.ForEach:
		w.withEnvLoop(stmt, func() value {
			w.forEach(stmt) // it writes to the output itself
			return value{}
		})
	case *syntax.For:
		w.valueOf(stmt.Init)
		w.loop(stmt.Cond, stmt.Body, stmt.Post)
	case *syntax.While:
		w.while(stmt)
	case *syntax.Switch:
		w.switchStatement(stmt)
	case *syntax.Try:
		w.try(stmt)
	default:
		w.Unknown(unknownSyntax)
	}
	w.last = outcome{}
}

// doubtful follows what is not sure to run, and so is not sure to write its output.
func (w *walker) doubtful(run func()) {
	shared, wasDoubtful := w.Scope, w.Doubtful
	shared.Doubtful = w.InScript()
	w.output.doubts++
	run()
	w.output.doubts--
	shared.Doubtful = wasDoubtful
}

// perhaps follows what may be skipped.
func (w *walker) perhaps(run func()) {
	before := w.state
	w.doubtful(run)
	w.state = w.merged(before, w.state)
}

func (w *walker) chain(stmt *syntax.Chain) {
	w.statement(stmt.X)
	left := w.outcome()
	if stmt.Op == "||" {
		w.state = left.failed
		w.doubtful(func() { w.statement(stmt.Y) })
		right := w.outcome()
		w.settle(w.merged(left.ok, right.ok), right.failed)
		return
	}
	w.state = left.ok
	w.output.doubts++
	w.statement(stmt.Y)
	w.output.doubts--
	right := w.outcome()
	w.settle(right.ok, w.merged(left.failed, right.failed))
}

func (w *walker) ifStatement(stmt *syntax.If) {
	var after gathered
	var written []value
	errors, missingInElse := w.errors, ""
	for _, clause := range stmt.Clauses {
		w.valueOf(clause.Cond)
		var missing string
		missing, missingInElse = w.missingAfter(clause.Cond)
		if w.errors != errors { // an error in a condition skips the whole statement
			w.gather(&after)
		}
		tested := w.state
		w.Doubtful = w.InScript()
		written = append(written, w.branchWithout(missing, clause.Body))
		w.gather(&after)
		w.state = tested
	}
	if stmt.Else != nil {
		written = append(written, w.branchWithout(missingInElse, stmt.Else))
	}
	w.state = w.merged(after.state, w.state)
	w.writeOneOf(written, stmt.Else != nil)
}

// branch follows a block, and returns what it writes.
func (w *walker) branch(body *syntax.Block) value {
	outer := w.output
	return unwrapped(w.collect(func() {
		w.statements(body.Stmts)
		outer.mayHaveEnded = outer.mayHaveEnded || w.output.mayHaveEnded
	}))
}

// writeOneOf writes the output of one of some branches, or perhaps of none unless they are complete.
func (w *walker) writeOneOf(branches []value, complete bool) {
	either := branches[0]
	for _, written := range branches[1:] {
		either = either.or(written)
	}
	if complete && either.possibleTexts() != nil {
		w.write(either)
		return
	}
	for _, written := range branches {
		w.write(written.subset())
	}
}

func (w *walker) try(stmt *syntax.Try) {
	seen := w.interruptible(func() {
		w.output.doubts++
		w.statements(stmt.Body.Stmts)
		w.output.doubts--
	})
	after := gathered{w.state}
	for _, catch := range stmt.Catches {
		w.state = seen
		seen = w.interruptible(func() {
			w.doubtful(func() { w.withCurrent(one(kindAny), func() { w.statements(catch.Body.Stmts) }) })
		})
		w.gather(&after)
	}
	if stmt.Finally == nil {
		w.state = after.state
		return
	}
	// It also runs after a jump, whose state must then cover what it changes.
	w.state = w.merged(after.state, seen)
	w.statements(stmt.Finally.Stmts)
	for _, jump := range []*gathered{w.jumped, w.returned} {
		if jump != nil && jump.state != nil {
			w.gather(jump)
		}
	}
}

// interruptible follows something, and returns what holds at any point within it.
func (w *walker) interruptible(run func()) *state {
	outer, seen := w.interrupted, &gathered{w.state}
	w.interrupted = seen
	run()
	w.gather(seen)
	w.interrupted = outer
	if outer != nil {
		outer.state = w.merged(outer.state, seen.state)
	}
	return seen.state.without(w.level + 1)
}

// flow follows return, exit, throw, break and continue.
func (w *walker) flow(stmt *syntax.Flow) {
	switch stmt.Keyword {
	case "return":
		w.statement(stmt.Value)
		w.gather(w.returned)
		w.mayHaveLeft = true
	case "break", "continue":
		w.gather(w.jumped)
	case "throw": // $ErrorActionPreference can make the script go on
		w.show(w.valueOf(stmt.Value))
		w.output.mayHaveEnded = true
		return
	default:
		code, _ := w.valueOf(stmt.Value).integer()
		w.mayHaveLeft = w.mayHaveLeft || code == 0
	}
	w.gather(w.interrupted)
	w.errors++
	w.output.mayHaveEnded = true
	w.state = w.state.unreached()
}
