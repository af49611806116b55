package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/follow"
)

func (w *walker) stmts(list []*syntax.Stmt, s state) outcome {
	out := succeeds(s)
	for i, stmt := range list {
		out = w.stmt(stmt, out.after())
		afterHeredoc := w.inSubst && w.heredocs > w.heredocsBefore
		if afterHeredoc && stmt.Semicolon.IsValid() && i < len(list)-1 {
			w.Unknown("Bash 5.2 can drop a semicolon that follows a here-document in a substitution")
		}
	}
	return out
}

func (w *walker) stmt(stmt *syntax.Stmt, s state) outcome {
	switch {
	case stmt == nil || !w.Spend(priceOfStmt):
		return either(s)
	case w.InScript() && !w.Doubtful && (s.dead || w.mayHaveLeft()):
		return w.doubtIf(true, func() outcome { return w.stmt(stmt, s) })
	case stmt.Background:
		return w.background(stmt, s)
	case isChain(stmt):
		return w.chain(appendSteps(nil, 0, stmt), s)
	}
	w.mayTrap(s)
	if w.process.evals > 0 && w.is(zsh) { // many errors end an eval there, as a glob with no match does
		w.mayAbort(&s)
	}
	filesBefore := len(w.Files())
	out := w.foreground(stmt, s)
	w.markAbsent(filesBefore, s)
	w.mayTrap(out.ok)
	w.mayTrap(out.failed)
	if stmt.Negated {
		out.ok, out.failed = out.failed, out.ok
	}
	return out
}

// background follows a statement that ends in &. Of a chain, zsh runs all but the last command in the shell itself, so
// "cd web && make &" changes its directory.
func (w *walker) background(stmt *syntax.Stmt, s state) outcome {
	waited := *stmt
	waited.Background = false
	if isChain(stmt) && w.is(zsh) {
		steps := appendSteps(nil, 0, &waited)
		last := *steps[len(steps)-1].stmt
		last.Background = true
		steps[len(steps)-1].stmt = &last
		return either(w.chain(steps, s).after())
	}
	w.checkForkBomb(stmt, s)
	w.alongside(func() { w.stmt(&waited, s) })
	return succeeds(s)
}

// foreground follows a command with its redirects.
func (w *walker) foreground(stmt *syntax.Stmt, s state) outcome {
	switch stmt.Cmd.(type) {
	case nil:
		return w.inEachDir(s, func(s state) outcome { return w.nullCommand(stmt.Redirs, s) })
	case *syntax.CallExpr, *syntax.DeclClause:
		return w.inEachDir(s, func(s state) outcome { return w.simple(stmt, s) })
	}
	return w.redirected(stmt.Redirs, s, func(s state) outcome { return w.compound(stmt.Cmd, s) })
}

// inEachDir follows something once for each directory that the shell may be in.
func (w *walker) inEachDir(s state, run func(state) outcome) outcome {
	if len(s.dirs) == 1 {
		return run(s)
	}
	var out outcome
	for _, dir := range s.dirs {
		if w.Spent() {
			return out.or(run(s.in(Hole)))
		}
		out = out.or(run(s.in(dir)))
	}
	return out
}

func (w *walker) compound(cmd syntax.Command, s state) outcome {
	if pipe, ok := cmd.(*syntax.BinaryCmd); ok {
		w.checkForkBomb(&syntax.Stmt{Cmd: pipe}, s)
		return w.pipeline(pipe, s)
	}
	defer w.restore(w.enter())
	if !w.Nest() {
		return either(s)
	}
	w.Stdin.Share()
	switch cmd := cmd.(type) {
	case *syntax.Block:
		return w.stmts(cmd.Stmts, s)
	case *syntax.Subshell:
		w.apart(func() { w.stmts(cmd.Stmts, s) })
	case *syntax.IfClause:
		return w.ifClause(cmd, s)
	case *syntax.CaseClause:
		return w.caseClause(cmd, s)
	case *syntax.WhileClause:
		return w.whileClause(cmd, s)
	case *syntax.ForClause:
		return w.forClause(cmd, s)
	case *syntax.FuncDecl:
		w.define(cmd, &s)
	case *syntax.TestClause:
		w.test(cmd.X, &s)
		return afterTestClause(cmd.X, s).decided(w.clauseTruth(cmd.X, s))
	case *syntax.ArithmCmd:
		w.arithmetic(cmd.X, &s)
		return either(s).decided(w.arithmeticTruth(cmd.X, s))
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			w.arithmetic(expr, &s)
		}
	case *syntax.TimeClause:
		return w.timeClause(cmd, s)
	case *syntax.CoprocClause:
		w.coproc(cmd, &s)
	default:
		w.Unparsed("the line holds a command that permhook does not know")
	}
	return either(s)
}

func (w *walker) timeClause(cmd *syntax.TimeClause, s state) outcome {
	w.Add(newQuietCommand("time", s.dir()))
	changes := w.changes
	out := w.stmt(withoutDashes(cmd.Stmt), s)
	if w.changes != changes && w.mayBe(zsh) { // it may time an assignment in a subshell
		return out.or(either(s))
	}
	return out
}

// withoutDashes drops the "--" of "time -- command", which the parser takes for the program.
func withoutDashes(stmt *syntax.Stmt) *syntax.Stmt {
	if stmt == nil {
		return nil
	}
	copied := *stmt
	switch cmd := stmt.Cmd.(type) {
	case *syntax.BinaryCmd:
		copied.Cmd = &syntax.BinaryCmd{Op: cmd.Op, X: withoutDashes(cmd.X), Y: cmd.Y}
	case *syntax.CallExpr:
		if len(cmd.Args) > 1 && cmd.Args[0].Lit() == "--" {
			copied.Cmd = &syntax.CallExpr{Args: cmd.Args[1:]}
		}
	}
	return &copied
}

func (w *walker) coproc(cmd *syntax.CoprocClause, s *state) {
	if cmd.Name != nil {
		if name, ok := w.checkName(w.string(cmd.Name, s).text); ok {
			w.assign(s, name, value{text: Hole, array: true}, Hole)
		}
	}
	start := *s
	w.alongside(func() {
		w.Stdin = follow.Input{}
		w.stmt(cmd.Stmt, start)
	})
}

func (w *walker) ifClause(cmd *syntax.IfClause, s state) outcome {
	var out outcome
	taken := s.unreached() // an earlier branch
	for ; cmd != nil; cmd = cmd.Else {
		if len(cmd.Cond) == 0 {
			return out.or(w.branch(cmd.Then, s, taken))
		}
		cond := w.branch(cmd.Cond, s, taken)
		skipped := cond.failed
		skipped.dead = skipped.dead && taken.dead
		out, s = out.or(w.branch(cmd.Then, cond.ok, skipped)), cond.failed
		taken.dead = taken.dead && cond.ok.dead
	}
	return out.or(succeeds(s))
}

func (w *walker) caseClause(cmd *syntax.CaseClause, s state) outcome {
	text := w.string(cmd.Word, &s).text
	var out outcome
	taken, fallsIn := no, no // an earlier item has ended the case, or goes on into this one
	for _, item := range cmd.Items {
		for _, pattern := range item.Patterns {
			w.perhaps(&s, func() { w.single(pattern, &s, asPattern) })
		}
		runs := max(fallsIn, min(-taken, w.itemTruth(text, item, s)))
		sides := either(s).decided(runs)
		body := w.branch(item.Stmts, sides.ok, sides.failed)
		out, fallsIn = out.or(body), no
		if item.Op == syntax.Break {
			taken = max(taken, runs)
			continue
		}
		s = s.or(body.after())
		if item.Op == syntax.Fallthrough {
			fallsIn = runs
		}
	}
	return out.or(succeeds(either(s).decided(taken).failed))
}

// perhaps follows an expansion that may be skipped.
func (w *walker) perhaps(s *state, run func()) {
	before := *s
	run()
	*s = s.or(before)
}
