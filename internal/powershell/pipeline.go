package powershell

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
)

// pipeline follows a pipeline, and returns the list of what it writes.
//
// Its stages run in one process, and take turns with each object. So if a later stage changes what an earlier one may
// use, the pipeline is followed once more.
func (w *walker) pipeline(p *syntax.Pipeline) value {
	if len(p.Stages) == 1 {
		return w.stage(p.Stages[0], nil)
	}
	start := w.state
	out, feedback := w.stages(p, nil)
	if !feedback.matters || !w.MayRepeat() {
		return out
	}
	w.state = w.merged(start, w.state)
	again, _ := w.stages(p, feedback.variables)
	return again
}

// A feedback is what the later stages of a pipeline change for the earlier ones.
type feedback struct {
	matters bool
	// variables holds, for each stage, the names that it assigns.
	variables [][]string
}

// stages follows the stages of a pipeline once. assigned is from the feedback of an earlier time, or is nil.
func (w *walker) stages(p *syntax.Pipeline, assigned [][]string) (out value, back feedback) {
	defer w.restore(w.enter())
	listed, stdin, volatile, blockRuns := new(effects.Pipeline), w.Stdin, w.volatile, w.blockRuns
	var input *value
	for i, stage := range p.Stages {
		last, before, followsBlock := i == len(p.Stages)-1, w.state, w.blockRuns != blockRuns
		if assigned != nil {
			w.volatile = slices.Concat(volatile, slices.Concat(assigned[i+1:]...))
		}
		var written value
		_, stdin = w.Stage(listed, stdin, last, func() { written = w.stageOfSeveral(stage, input, last) })
		if text, ok := pipedText(written); ok && !last {
			stdin = follow.TextInput(text, 0)
			stdin.Redirected = true
		}
		input = &written
		back.variables = append(back.variables, changedVariables(before, w.state))
		changes := len(back.variables[i]) > 0 || !before.equalButForVariables(w.state)
		back.matters = back.matters || followsBlock && changes
	}
	return *input, back
}

// stageOfSeveral is [walker.stage] in a longer pipeline. A later stage may see any state that this one goes through.
func (w *walker) stageOfSeveral(stage syntax.Stage, input *value, last bool) (written value) {
	if last {
		return w.stage(stage, input)
	}
	feeds := w.feeds
	w.feeds = toPipe
	w.state = w.interruptible(func() { written = w.stage(stage, input) })
	w.feeds = feeds
	return written.withOrigins(w.Stdout.Origins())
}

// pipedText returns what a program reads from a stage, if that is known.
func pipedText(written value) (string, bool) {
	isObject := func(v value) bool { return v.kind > kindBool }
	if !written.isKnown() || written.isEmpty() || slices.ContainsFunc(written.elements(), isObject) {
		return "", false
	}
	return written.joined("\n") + "\n", true
}

func changedVariables(before, after *state) (names []string) {
	for i, v := range after.vars {
		if v.name != "_" && (i >= len(before.vars) || !v.equal(before.vars[i])) {
			names = append(names, v.name)
		}
	}
	return names
}

// stage follows one stage, and returns what it writes. input is nil for the first.
func (w *walker) stage(stage syntax.Stage, input *value) value {
	switch stage := stage.(type) {
	case *syntax.Command:
		return w.commandStage(stage, input)
	case *syntax.ExprStage:
		return w.expressionStage(stage)
	}
	return w.notUnderstood(unknownSyntax)
}

func (w *walker) expressionStage(stage *syntax.ExprStage) value {
	if v, ok := stage.X.(*syntax.Variable); ok && v.Name == holeName {
		w.Hidden(w.scriptHoles, "text that is not known is run as commands")
		return anything()
	}
	v := w.eval(stage.X)
	if isSilent(stage.X) {
		v = listValue()
	}
	return w.redirected(stage.Redirects, func() value {
		w.echo(v, w.written(stage.X))
		return v
	})
}

// isSilent reports whether an expression writes nothing when it is a statement.
func isSilent(x syntax.Expr) bool {
	switch x := x.(type) {
	case *syntax.Unary:
		return x.Op == "++" || x.Op == "--"
	case *syntax.Cast:
		return typeName(x.Type.Name) == "void"
	}
	return false
}

// redirected follows a stage under its redirects, and returns what it still writes to the pipeline.
func (w *walker) redirected(list []*syntax.Redirect, run func() value) value {
	if len(list) == 0 {
		return run()
	}
	targets := make([]value, len(list))
	for i, r := range list {
		if r.Target != nil {
			targets[i] = w.eval(r.Target)
		}
	}
	return w.inEachDir(func() (out value) {
		defer w.restore(w.enter())
		before := w.state
		w.Redirected(before.dir(), func() {
			for i, r := range list {
				w.redirect(r, targets[i])
			}
		}, func() { out = run() })
		if slices.ContainsFunc(targets, func(v value) bool { return v.kind != kindNull }) { // it may not open
			after := w.outcome()
			w.settle(after.ok, w.merged(after.failed, before))
		}
		return afterRedirects(out, list)
	})
}

func takesOutput(r *syntax.Redirect) bool {
	return r.Target != nil && (r.Stream == '1' || r.Stream == '*')
}

func afterRedirects(out value, list []*syntax.Redirect) value {
	switch {
	case slices.ContainsFunc(list, takesOutput):
		return listValue()
	case slices.ContainsFunc(list, func(r *syntax.Redirect) bool { return r.Target == nil }):
		return listValue(append(slices.Clip(out.subset().elements()), some(kindData))...)
	}
	return out
}

func (w *walker) redirect(r *syntax.Redirect, target value) {
	if r.Target == nil {
		return
	}
	stream, op, dir := follow.NewStream(effects.Dropped), ">", w.state.dir()
	if r.Append {
		op = ">>"
	}
	w.Holes = target.origins()
	for _, file := range w.redirectPaths(target) {
		w.Open(op, dir, file, new(follow.Input))
		switch file.Text {
		case "/dev/null":
		case "/dev/stdout", "/dev/stderr", "/dev/tty", "/dev/fd/1", "/dev/fd/2", "/proc/self/fd/1", "/proc/self/fd/2":
			stream = nil
		default:
			stream = w.FileStream(dir, file.Text)
		}
	}
	if takesOutput(r) {
		w.Stdout, w.feeds = stream, toFile
		if target.kind == kindNull {
			w.feeds = toCaller
		}
	}
}

// redirectPaths returns the files that a redirect may open. A list is joined to one name. A program's output goes to
// the name as it is written, even if that has wildcards.
func (w *walker) redirectPaths(target value) []effects.Word {
	if target.kind == kindList {
		return union(w.filePaths(target), w.filePaths(target.asText()))
	}
	if rest := strings.TrimPrefix(target.text, `\\?\`); target.isKnownText() && hasWildcards(rest) {
		prefix := strings.TrimSuffix(target.text, rest)
		return union(w.filePaths(target), w.filePaths(textValue(prefix+escaped(rest))))
	}
	return w.filePaths(target)
}
