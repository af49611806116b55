package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

func isInput(op syntax.RedirOperator) bool { return op.String()[0] == '<' }

// redirected follows a command under its redirects.
func (w *walker) redirected(list []*syntax.Redirect, s state, run func(state) outcome) (out outcome) {
	if len(list) == 0 {
		return run(s)
	}
	mayFail := false
	open := func() {
		expanded := w.inEachDir(s, func(s state) outcome {
			for _, r := range list {
				mayFail = w.redirect(r, &s) || mayFail
			}
			return either(s)
		})
		s = expanded.ok.or(s) // a program's redirects are expanded in its own process
	}
	w.Redirected(s.dir(), open, func() { out = run(s) })
	if mayFail {
		out.failed = out.failed.or(s)
	}
	return out
}

// redirect follows one redirect, and reports whether it may fail.
func (w *walker) redirect(r *syntax.Redirect, s *state) (mayFail bool) {
	w.Spend(priceOfStmt)
	fd := w.descriptorOf(r, s)
	var opened follow.Input
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		opened = follow.TextInput(w.heredoc(r, s), w.originsOfWords(s, r.Hdoc))
	case syntax.WordHdoc:
		opened = follow.TextInput(w.string(r.Word, s).text+"\n", w.originsOfWords(s, r.Word))
	default:
		opened, mayFail = w.redirectToPath(r, fd, s)
	}
	if strings.Trim(fd, "0") == "" {
		w.setStdin(opened)
	}
	return mayFail
}

// descriptorOf returns the descriptor that a redirect is for: a number, or {name} for one that the shell picks.
func (w *walker) descriptorOf(r *syntax.Redirect, s *state) string {
	switch {
	case r.N == nil && isInput(r.Op):
		return "0"
	case r.N == nil:
		return "1"
	case r.N.Value[0] == '{':
		if name, ok := w.checkName(strings.Trim(r.N.Value, "{}")); ok {
			w.assign(s, name, unknownValue, Hole)
		}
	case len(r.N.Value) > 1 && (w.is(dash) || w.is(zsh)):
		w.Unknown("the shell may treat a descriptor's number as an argument")
	}
	return r.N.Value
}

func (w *walker) setStdin(opened follow.Input) {
	if w.Stdin.Redirected && !w.Stdin.Shared && w.is(zsh) { // it reads one after the other
		opened = w.Stdin.Then(opened)
	}
	opened.Redirected = true
	w.Stdin = opened
}

// redirectToPath follows a redirect to a file or a descriptor. It returns what reading that gives.
func (w *walker) redirectToPath(r *syntax.Redirect, fd string, s *state) (opened follow.Input, mayFail bool) {
	targets := w.targetsOf(r, s)
	for i := range targets {
		targets[i].Text = w.HostPath(s.dir(), targets[i].Text)
	}
	text := effects.Join(targets)
	w.outputClosed = w.outputClosed || strings.HasSuffix(text, "-") || r.Op == syntax.DplOut && !effects.Known(text)

	ofCommand := w.Holes
	w.Holes = w.originsOfWords(s, r.Word)
	for _, target := range targets {
		w.open(r.Op, fd, target, s.dir(), &opened)
	}
	w.Holes = ofCommand
	w.redirectOutput(r.Op, fd, text, s.dir())

	if r.Op == syntax.DplOut && (text == "1" || text == "2") {
		return opened, w.outputClosed
	}
	return opened, text != "/dev/null" || r.Op == syntax.DplIn || r.Op == syntax.DplOut
}

func (w *walker) targetsOf(r *syntax.Redirect, s *state) []Word {
	targets := w.arguments([]*syntax.Word{r.Word}, s)
	literal := r.Word.Lit()
	mayExpand := literal == "" || strings.ContainsAny(literal, "*?[")
	if mayExpand && w.is(dash) { // it neither splits nor globs
		return []Word{{Text: w.string(r.Word, s).text}}
	}
	return targets
}

// redirectOutput follows where a redirect sends standard output and standard error.
func (w *walker) redirectOutput(op syntax.RedirOperator, fd, target, dir string) {
	var to *follow.Stream
	switch copies := op == syntax.DplOut && allDigits(target); {
	case isInput(op):
		return
	case copies && target == "1", target == "/dev/stdout", target == "/dev/fd/1":
		to = w.Stdout
	case copies && target == "2", target == "/dev/stderr", target == "/dev/fd/2":
		to = w.Stderr
	case copies, target == "/dev/tty": // it may be shown
	case target == "/dev/null":
		to = follow.NewStream(effects.Dropped)
	default:
		to = w.FileStream(dir, target)
	}
	if fd == "1" {
		w.Stdout = to
	}
	if fd == "2" || op == syntax.RdrAll || op == syntax.AppAll {
		w.Stderr = to
	}
}

// open follows a redirect to one target, and adds to in what reading that gives.
func (w *walker) open(op syntax.RedirOperator, fd string, target Word, dir string, in *follow.Input) {
	if (fd == "1" || fd == "2") && mayBeReadOnly(op, target.Text) {
		w.CrossDescriptors()
	}
	if op == syntax.DplIn || op == syntax.DplOut && allDigits(strings.TrimSuffix(target.Text, "-")) {
		return
	}
	if op != syntax.RdrIn {
		target.Text = w.writtenPath(target.Text)
	}
	w.Open(plainOperator(op), dir, target, in)
}

// mayBeReadOnly reports whether a redirect may give its descriptor a file that was opened for reading.
func mayBeReadOnly(op syntax.RedirOperator, target string) bool {
	if op == syntax.DplIn || op == syntax.DplOut {
		return target != "1" && target != "2"
	}
	return op == syntax.RdrIn
}

// writtenPath returns the path that a redirect writes. To zsh, >! is one operator.
func (w *walker) writtenPath(target string) string {
	rest, afterBang := strings.CutPrefix(target, "!")
	switch {
	case !afterBang || !w.is(zsh):
		return target
	case rest == "": // it takes the next word
		return Hole
	}
	return rest
}

// plainOperator returns the operator that says only how a redirect opens its file.
func plainOperator(op syntax.RedirOperator) string {
	switch op {
	case syntax.RdrIn, syntax.RdrInOut:
		return op.String()
	case syntax.AppOut, syntax.AppAll:
		return ">>"
	default:
		return ">"
	}
}
