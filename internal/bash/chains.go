package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// A step is one pipeline in a chain of && and ||, with the operator before it.
type step struct {
	op   syntax.BinCmdOperator
	stmt *syntax.Stmt
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// isChain reports whether a statement is a chain of && and ||. The parser takes the rest of a chain that follows a
// function's definition for part of its body.
func isChain(stmt *syntax.Stmt) bool {
	if f, ok := stmt.Cmd.(*syntax.FuncDecl); ok && f.Body != nil {
		stmt = f.Body
	}
	cmd, ok := stmt.Cmd.(*syntax.BinaryCmd)
	return ok && !isPipe(cmd)
}

// appendSteps adds the steps of a chain to a list. op is the operator before the chain.
func appendSteps(list []step, op syntax.BinCmdOperator, stmt *syntax.Stmt) []step {
	if !isChain(stmt) {
		return append(list, step{op, stmt})
	}
	if cmd, ok := stmt.Cmd.(*syntax.BinaryCmd); ok {
		return appendSteps(appendSteps(list, op, cmd.X), cmd.Op, cmd.Y)
	}
	// Only the first step of what the parser took for the body belongs to the function.
	f, first := *stmt.Cmd.(*syntax.FuncDecl), len(list)
	list = appendSteps(list, op, f.Body)
	f.Body = list[first].stmt
	list[first].stmt = &syntax.Stmt{Cmd: &f, Negated: stmt.Negated}
	return list
}

// chain follows each step of a chain from the states in which it is reached.
func (w *walker) chain(steps []step, s state) outcome {
	out := w.stmt(steps[0].stmt, s)
	asked := false // a step so far may have failed with nothing wrong
	for i, step := range steps[1:] {
		asked = asked || w.InScript() && !out.failed.dead && w.isQuestion(steps[i].stmt, s)
		if step.op == syntax.AndStmt {
			next := w.doubtIf(asked && !out.failed.dead, func() outcome { return w.stmt(step.stmt, out.ok) })
			out = outcome{next.ok, next.failed.or(out.failed)}
		} else {
			next := w.onFailure(step.stmt, out)
			out = outcome{next.ok.or(out.ok), next.failed}
		}
	}
	return out
}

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

// pipeline follows stages that run side by side, so that one may find the disk as a later one leaves it.
func (w *walker) pipeline(cmd *syntax.BinaryCmd, s state) outcome {
	stages := appendStages(nil, cmd)
	var after state
	w.InAnyOrder(func() { after = w.stages(stages, pipesErrors(cmd), s) })
	return either(after)
}

// stages follows each stage of a pipeline with what the one before it prints, and returns the state after the last.
func (w *walker) stages(stages []*syntax.Stmt, withErrors bool, s state) state {
	pipeline, stdin := new(effects.Pipeline), w.Stdin
	for i, stage := range stages {
		aborts, last := w.aborts, i == len(stages)-1
		var commands []*follow.Command
		commands, stdin = w.Stage(pipeline, stdin, last, func() { s = w.stage(stage, last, s) })
		if w.aborts == aborts {
			stdin.Text, stdin.Known = printed(stage, commands)
		}
		if !withErrors {
			stdin.Search = searchIn(stage, commands)
		}
	}
	return s
}

// stage follows one stage of a pipeline. The last runs in the shell itself in zsh, and in Bash with lastpipe.
func (w *walker) stage(stage *syntax.Stmt, last bool, s state) state {
	if last && (s.options&lastPipe != 0 || w.mayBe(zsh)) {
		return s.or(w.stmt(stage, s).after())
	}
	w.apartFrom(*w.scope, func() { w.stmt(stage, s) })
	return s
}

// pipesErrors reports whether some stage of a pipeline hands on its error messages too, by |&.
func pipesErrors(cmd *syntax.BinaryCmd) bool {
	for _, side := range [...]*syntax.Stmt{cmd.X, cmd.Y} {
		if inner, ok := side.Cmd.(*syntax.BinaryCmd); ok && pipesErrors(inner) {
			return true
		}
	}
	return cmd.Op == syntax.PipeAll
}
