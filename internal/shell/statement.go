package shell

import (
	"fmt"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

func (w *walker) stmts(list []*syntax.Stmt, s state) outcome {
	out := succeeds(s)
	for _, stmt := range list {
		out = w.stmt(stmt, out.after())
	}
	return out
}

func (w *walker) stmt(stmt *syntax.Stmt, s state) outcome {
	if w.steps++; w.err != nil || stmt == nil {
		return either(s)
	}
	var out outcome
	switch _, chain := stmt.Cmd.(*syntax.BinaryCmd); {
	case stmt.Background:
		w.apart(func() { w.foreground(stmt, s) })
		return succeeds(s)
	case chain && len(stmt.Redirs) == 0:
		out = w.binary(stmt.Cmd.(*syntax.BinaryCmd), s)
	default:
		out = w.foreground(stmt, s)
	}
	if stmt.Negated {
		out.ok, out.failed = out.failed, out.ok
	}
	return out
}

// apart follows what runs in a subshell, from which no jump or error reaches the shell around it.
func (w *walker) apart(follow func()) {
	defer w.restore(w.scope)
	w.loop, w.call, w.aborted = nil, nil, nil
	follow()
}

// foreground follows a command with its redirects.
func (w *walker) foreground(stmt *syntax.Stmt, s state) outcome {
	switch stmt.Cmd.(type) {
	case nil, *syntax.CallExpr, *syntax.DeclClause:
		return w.inEachDir(s, func(s state) outcome { return w.simple(stmt, s) })
	}
	return w.redirected(stmt.Redirs, s, func(s state) outcome { return w.compound(stmt.Cmd, s) })
}

// inEachDir follows something once for each directory that the shell may be in.
func (w *walker) inEachDir(s state, follow func(state) outcome) outcome {
	if len(s.dirs) > 1 && w.spent() {
		s.dirs = []string{Hole}
	}
	var out outcome
	dirs := s.dirs
	for i := range dirs {
		s.dirs = dirs[i : i+1 : i+1]
		out = out.or(follow(s))
	}
	for _, t := range w.traps {
		t.state = t.state.or(out.after())
	}
	return out
}

func (w *walker) compound(cmd syntax.Command, s state) outcome {
	if chain, ok := cmd.(*syntax.BinaryCmd); ok {
		return w.binary(chain, s)
	}
	defer w.restore(w.scope)
	if !w.nest() {
		return either(s)
	}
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
	case *syntax.ArithmCmd:
		w.arithmetic(cmd.X, &s)
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			w.arithmetic(expr, &s)
		}
	case *syntax.TimeClause:
		w.add(&Command{Words: []Word{{Text: "time"}}, Dir: s.dir(), Quiet: true})
		return w.stmt(withoutDashes(cmd.Stmt), s)
	case *syntax.CoprocClause:
		w.coproc(cmd, &s)
	default:
		w.unparsed(fmt.Sprintf("the line holds syntax that permhook does not know (%T)", cmd))
	}
	return either(s)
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
	w.apart(func() {
		w.stdin = input{}
		w.stmt(cmd.Stmt, *s)
	})
}

func (w *walker) binary(cmd *syntax.BinaryCmd, s state) outcome {
	if isPipe(cmd) {
		return w.pipeline(cmd, s)
	}
	first := w.stmt(cmd.X, s)
	if cmd.Op == syntax.AndStmt {
		second := w.stmt(cmd.Y, first.ok)
		return outcome{second.ok, second.failed.or(first.failed)}
	}
	second := w.stmt(cmd.Y, first.failed)
	return outcome{second.ok.or(first.ok), second.failed}
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

func appendStages(list []*syntax.Stmt, cmd *syntax.BinaryCmd) []*syntax.Stmt {
	for _, side := range [...]*syntax.Stmt{cmd.X, cmd.Y} {
		if inner, ok := side.Cmd.(*syntax.BinaryCmd); ok && isPipe(inner) && len(side.Redirs) == 0 {
			list = appendStages(list, inner)
		} else {
			list = append(list, side)
		}
	}
	return list
}

// pipeline follows each stage apart. The last may also change the shell, as it does in zsh.
func (w *walker) pipeline(cmd *syntax.BinaryCmd, s state) outcome {
	pipeline, stdin := new(Pipeline), w.stdin
	var last outcome
	for _, stage := range appendStages(nil, cmd) {
		first := len(w.line.Commands)
		w.apart(func() {
			w.stdin = stdin
			last = w.stmt(stage, s)
		})
		commands := slices.Clone(w.line.Commands[first:])
		for _, c := range commands {
			if c.Pipeline == nil {
				c.Pipeline = pipeline
			}
		}
		pipeline.Stages = append(pipeline.Stages, commands)
		stdin = input{redirected: true}
		stdin.text, stdin.known = w.printed(stage, commands)
	}
	return either(s.or(last.after()))
}

func (w *walker) ifClause(cmd *syntax.IfClause, s state) outcome {
	var out outcome
	for ; cmd != nil; cmd = cmd.Else {
		if len(cmd.Cond) == 0 {
			return out.or(w.stmts(cmd.Then, s))
		}
		cond := w.stmts(cmd.Cond, s)
		out, s = out.or(w.stmts(cmd.Then, cond.ok)), cond.failed
	}
	return out.or(succeeds(s))
}

func (w *walker) caseClause(cmd *syntax.CaseClause, s state) outcome {
	w.string(cmd.Word, &s)
	out := succeeds(s)
	for _, item := range cmd.Items {
		for _, pattern := range item.Patterns {
			w.perhaps(&s, func() { w.pattern(pattern, &s) })
		}
		body := w.stmts(item.Stmts, s)
		if out = out.or(body).or(succeeds(s)); item.Op != syntax.Break {
			s = s.or(body.after())
		}
	}
	return out
}

// perhaps follows an expansion that may be skipped.
func (w *walker) perhaps(s *state, follow func()) {
	before := *s
	follow()
	*s = s.or(before)
}
