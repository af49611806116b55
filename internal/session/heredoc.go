package session

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/programs/catalog"
	"permhook/internal/state"
)

const (
	// maxAbridged is the longest line that is parsed again for the journal's sake.
	maxAbridged = 128 << 10
	// maxQuoting is how deep heredocs are sought in text that is itself quoted.
	maxQuoting = 3
)

func mayHoldHeredoc(text string) bool {
	_, after, _ := strings.Cut(text, "<<")
	return strings.Contains(after, "\n")
}

// withoutHeredocs puts "…" for the bodies of a line's heredocs, which are often whole files. It keeps the commands
// that they hold. A line that is too long or does not parse ends where a body could start, and is not whole.
func withoutHeredocs(line string, depth int) (text string, whole bool) {
	if !mayHoldHeredoc(line) {
		return line, true
	}
	if len(line) > maxAbridged || depth > maxQuoting {
		return beforeHeredocs(line), false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return beforeHeredocs(line), false
	}
	a := abridger{line: line, depth: depth, whole: true, handled: map[*syntax.Word]bool{}}
	syntax.Walk(file, a.visit)
	return applyEdits(line, a.edits), a.whole
}

func applyEdits(line string, edits []textEdit) string {
	slices.SortStableFunc(edits, func(x, y textEdit) int { return x.start - y.start })
	var out strings.Builder
	done := 0
	for _, edit := range edits {
		if edit.start >= done { // else it is within an earlier one
			out.WriteString(line[done:edit.start] + edit.text)
			done = edit.end
		}
	}
	return out.String() + line[done:]
}

func beforeHeredocs(line string) string {
	start := strings.Index(line, "<<")
	return line[:start+strings.IndexByte(line[start:], '\n')] + "\n…"
}

// An abridger finds what to leave out of a line.
type abridger struct {
	line  string
	depth int
	whole bool
	edits []textEdit
	// handled holds the words that have an edit, and so are not walked into.
	handled map[*syntax.Word]bool
}

type textEdit struct {
	start, end int
	text       string
}

func (a *abridger) visit(node syntax.Node) bool {
	switch node := node.(type) {
	case *syntax.Stmt:
		for _, r := range node.Redirs {
			if r.Hdoc != nil {
				a.heredoc(r, readsScript(node.Cmd))
			}
		}
	case *syntax.Word:
		return !a.handled[node]
	case *syntax.CallExpr:
		if slices.ContainsFunc(node.Args, isShellName) {
			for _, arg := range node.Args {
				a.quotedScript(arg)
			}
		}
	}
	return true
}

func (a *abridger) heredoc(r *syntax.Redirect, isScript bool) {
	from, to := a.span(r.Word)
	closing := strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(a.line[from:to])
	// The span takes in the closing line, if there is one.
	start, end := a.span(r.Hdoc)
	lastLine := start + strings.LastIndexByte(a.line[start:end], '\n') + 1
	if strings.TrimLeft(a.line[lastLine:end], "\t") == closing {
		end = lastLine
	}
	a.handled[r.Hdoc] = true
	if isScript {
		a.script(start, end)
		return
	}
	text := "…\n"
	for _, part := range r.Hdoc.Parts {
		if _, literal := part.(*syntax.Lit); !literal {
			from, to := a.span(part)
			text += a.abridged(from, to) + "\n"
		}
	}
	a.edits = append(a.edits, textEdit{start, end, text})
}

func (a *abridger) quotedScript(word *syntax.Word) {
	start, end := a.span(word)
	if end-start <= len(`""`) {
		return
	}
	if quote := a.line[start]; quote == a.line[end-1] && (quote == '"' || quote == '\'') {
		a.handled[word] = true
		a.script(start+1, end-1)
	}
}

func (a *abridger) script(start, end int) {
	a.edits = append(a.edits, textEdit{start, end, a.abridged(start, end)})
}

func (a *abridger) abridged(start, end int) string {
	text, whole := withoutHeredocs(a.line[start:end], a.depth+1)
	a.whole = a.whole && whole
	return text
}

func (a *abridger) span(node syntax.Node) (start, end int) {
	end = min(int(node.End().Offset()), len(a.line))
	return min(int(node.Pos().Offset()), end), end
}

// readsScript reports whether a command runs its input as shell text, as "bash" and "env bash" do.
func readsScript(cmd syntax.Command) bool {
	call, ok := cmd.(*syntax.CallExpr)
	if !ok {
		return false
	}
	var words []effects.Word
	for _, arg := range call.Args {
		words = append(words, effects.Word{Text: cmp.Or(arg.Lit(), effects.Hole)})
	}
	return runsInput(words, 0)
}

func runsInput(words []effects.Word, depth int) bool {
	const maxWrappers = 8
	if len(words) == 0 || depth > maxWrappers {
		return false
	}
	return slices.ContainsFunc(catalog.Describe(path.Base(words[0].Text), words[1:]).Runs, func(run effects.Run) bool {
		return run.Stdin || runsInput(run.Words, depth+1)
	})
}

func isShellName(word *syntax.Word) bool { return runsInput([]effects.Word{{Text: word.Lit()}}, 0) }

// needsHeredocs reports whether a call cannot be judged again without the heredocs that its entry leaves out.
func needsHeredocs(e *engine.Engine, entry *state.Entry, d *engine.Decision) bool {
	mayRunThem := false
	for i := range d.Checks {
		c := d.Checks[i].Command
		if c == nil {
			continue
		}
		if slices.ContainsFunc(c.Use.Code, func(code effects.Code) bool { return code.Stdin }) {
			return true
		}
		mayRunThem = mayRunThem || c.Use.Interpreter || c.Parent != nil
	}
	if !mayRunThem && !d.Effect.Restricts() {
		return false
	}
	without := e.Judge(CallOf(entry))
	return !slices.EqualFunc(d.Checks, without.Checks, func(a, b engine.Check) bool {
		return a.Action == b.Action && a.Effect == b.Effect && firstLine(&a) == firstLine(&b)
	})
}
