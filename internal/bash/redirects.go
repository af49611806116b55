package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
)

// An input is what is known of standard input.
type input struct {
	text string
	// known is set if it is text, file if it is a file, and redirected if it is not that of the shell.
	known, file, redirected bool
	// shared is set if it comes from around the command.
	shared bool
	// from says where its text came from. It is nil for the shell's own, and for a file that the line has not saved.
	from *stream
	// search is the command before it in a pipeline, if that prints the paths that it finds and nothing else.
	search *command
}

// shareStdin notes that more commands than one may read standard input, or replace it.
func (w *walker) shareStdin() {
	w.stdin = input{redirected: w.stdin.redirected, shared: true, from: w.stdin.from}
}

func writes(r effects.Redirect) bool { return r.Op != "<" }

func isInput(op syntax.RedirOperator) bool { return op.String()[0] == '<' }

// redirected follows a command under its redirects.
func (w *walker) redirected(list []*syntax.Redirect, s state, follow func(state) outcome) outcome {
	if len(list) == 0 {
		return follow(s)
	}
	defer w.restore(w.enter())
	inherited, mayFail := len(w.redirects), false
	expanded := w.inEachDir(s, func(s state) outcome {
		for _, r := range list {
			mayFail = w.redirect(r, &s) || mayFail
		}
		return either(s)
	})
	s = expanded.ok.or(s) // a program's redirects are expanded in its own process
	edits := slices.ContainsFunc(w.redirects[inherited:], writes)
	counted := w.counted
	out := follow(s)
	if w.counted == counted {
		w.line.StrayEdit = w.line.StrayEdit || edits
		if w.redirectedDisk != "" { // a command must carry the risk
			w.add(newQuietCommand(":", s.dir()))
		}
	}
	if mayFail {
		out.failed = out.failed.or(s)
	}
	return out
}

// redirect follows one redirect, and reports whether it may fail.
func (w *walker) redirect(r *syntax.Redirect, s *state) (mayFail bool) {
	w.spend(priceOfStmt + len(w.redirects))
	fd := w.descriptorOf(r, s)
	var opened input
	switch r.Op {
	case syntax.Hdoc, syntax.DashHdoc:
		opened = w.textInput(w.heredoc(r, s), r.Hdoc, s)
	case syntax.WordHdoc:
		opened = w.textInput(w.string(r.Word, s).text+"\n", r.Word, s)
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
		w.unknown("the shell may take a descriptor's number for an argument")
	}
	return r.N.Value
}

func (w *walker) setStdin(opened input) {
	if w.stdin.redirected && !w.stdin.shared && w.is(zsh) { // it reads one after the other
		both := new(stream)
		both.take(w.stdin.from)
		both.take(opened.from)
		opened = input{from: both}
	}
	opened.redirected = true
	w.stdin = opened
}

// textInput returns the input of a here-document or a here-string, which is written as a word.
func (w *walker) textInput(text string, word *syntax.Word, s *state) input {
	if known(text) {
		return input{text: text, known: true}
	}
	return input{text: text, known: true, from: &stream{from: w.originsOfWords(s, word)}}
}

// redirectToPath follows a redirect to a file or a descriptor. It returns what reading that gives.
func (w *walker) redirectToPath(r *syntax.Redirect, fd string, s *state) (opened input, mayFail bool) {
	targets := w.targetsOf(r, s)
	text := effects.Join(targets)
	d := &w.descriptors
	d.closed = d.closed || strings.HasSuffix(text, "-") || r.Op == syntax.DplOut && !known(text)

	ofCommand := w.holes
	w.holes = w.originsOfWords(s, r.Word)
	for _, target := range targets {
		opened.file = w.open(r.Op, fd, target, s.dir())
	}
	opened.from = w.savedAt(s.dir(), text)
	if text == substitutedFile {
		opened.from = &stream{from: w.holes}
	}
	w.holes = ofCommand
	w.redirectOutput(r.Op, fd, text, s.dir())

	if r.Op == syntax.DplOut && (text == "1" || text == "2") {
		return opened, d.closed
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
	var to *stream
	switch copies := op == syntax.DplOut && allDigits(target); {
	case isInput(op):
		return
	case copies && target == "1", target == "/dev/stdout", target == "/dev/fd/1":
		to = w.stdout
	case copies && target == "2", target == "/dev/stderr", target == "/dev/fd/2":
		to = w.stderr
	case copies, target == "/dev/tty": // it may be shown
	case target == "/dev/null":
		to = new(stream)
	default:
		to = w.fileStream(dir, target)
	}
	if fd == "1" {
		w.stdout = to
	}
	if fd == "2" || op == syntax.RdrAll || op == syntax.AppAll {
		w.stderr = to
	}
}

// open follows a redirect to one target, and reports whether that is a known file.
func (w *walker) open(op syntax.RedirOperator, fd string, target Word, dir string) bool {
	unsplit := ""
	if target.Split && !known(target.Text) {
		target.Text, unsplit = Hole, target.Text
	}
	if (fd == "1" || fd == "2") && mayBeReadOnly(op, target.Text) {
		w.descriptors.crossed = true
	}
	if op == syntax.DplIn || op == syntax.DplOut && allDigits(strings.TrimSuffix(target.Text, "-")) {
		return false
	}
	f := effects.File{Dir: dir, Path: target.Text, Unsplit: unsplit, Access: effects.Read}
	if op == syntax.RdrInOut {
		w.touch(&f)
	}
	if op != syntax.RdrIn {
		f.Access, f.Path = effects.Edit, w.writtenPath(target.Text)
	}
	if name := w.writtenDisk(&f); name != "" {
		w.redirectedDisk = name
	}
	if !w.touch(&f) {
		return w.remote && op == syntax.RdrIn
	}
	w.descriptors.opened = append(w.descriptors.opened, f)
	w.listRedirect(effects.Redirect{Op: shownOperator(op), Dir: dir, Path: target.Text})
	return f.Known() && !strings.HasPrefix(f.Path, "/dev/")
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

// shownOperator returns the operator under which rules see a redirect.
func shownOperator(op syntax.RedirOperator) string {
	switch op {
	case syntax.RdrIn:
		return "<"
	case syntax.AppOut, syntax.AppAll:
		return ">>"
	default:
		return ">"
	}
}

func (w *walker) listRedirect(r effects.Redirect) {
	if len(w.redirects) < maxRedirects {
		w.redirects = append(slices.Clip(w.redirects), r)
	} else {
		w.line.StrayEdit = true
	}
}
