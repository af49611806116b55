package powershell

import (
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
)

// Objects go from one stage to the next as values. A secret or a download must also go through the streams of package
// follow, which knows if it reaches the agent. So an expression that writes one is listed as the command echo.

// An output gathers the objects that some statements write.
type output struct {
	items []value
	// doubts counts the constructs around the present statement that may skip or repeat it.
	doubts int
	// mayHaveEnded is set once a jump may have skipped the rest.
	mayHaveEnded bool
}

// A destination is where the present statement's output goes.
type destination uint8

const (
	toCaller destination = iota // the agent, a variable or $null
	toPipe
	toFile
)

// write adds the elements of a value to the present output.
func (w *walker) write(v value) {
	out := w.output
	if out.doubts > 0 || out.mayHaveEnded || v.many {
		v = v.subset()
	}
	for _, element := range v.elements() {
		w.Spend(follow.PriceOfNode)
		if n := len(out.items); n == 0 || !element.many || !element.equal(out.items[n-1]) {
			out.items = append(out.items, element)
		}
	}
	for _, name := range w.volatile {
		if found := w.state.find(name, w.level); found != nil {
			w.put(*found.or(&variable{value: anything(), declared: found.declared}))
		}
	}
}

// collect follows some statements, and returns the list of what they write.
func (w *walker) collect(run func()) value {
	outer, inner := w.output, new(output)
	w.output = inner
	run()
	w.output = outer
	return listValue(inner.items...)
}

// unwrapped returns an output as a value. One object is that object, and not a list of it.
func unwrapped(list value) value {
	if list.kind == kindList && len(list.items) == 1 {
		return list.items[0]
	}
	return list
}

// capture follows statements whose output becomes a value, and returns the list of what they write.
func (w *walker) capture(run func()) value {
	defer w.restore(w.enter())
	stream := follow.NewStream(effects.Captured)
	w.Stdout, w.feeds, w.volatile = stream, toCaller, nil
	if !w.Nest() {
		return anything()
	}
	w.Stdin.Share()
	written := w.collect(run)
	w.last = outcome{}
	return written.withOrigins(stream.Origins())
}

// valueOf returns the value of a statement that stands where an expression may. The statement may be nil.
func (w *walker) valueOf(stmt syntax.Stmt) value {
	switch stmt := stmt.(type) {
	case nil:
		return value{}
	case *syntax.Assign:
		return w.assignment(stmt)
	case *syntax.Pipeline:
		if only, ok := stmt.Stages[0].(*syntax.ExprStage); ok && len(stmt.Stages) == 1 && len(only.Redirects) == 0 {
			return w.eval(only.X)
		}
	}
	return captured(w.capture(func() { w.statement(stmt) }))
}

// captured returns an output as a variable gets it.
func captured(list value) value {
	if list.isEmpty() {
		return value{}
	}
	return unwrapped(list)
}

// echo lists the writing of a value to the present stream, if that matters. written is its expression.
func (w *walker) echo(v value, written ...string) {
	quiet := !v.isTraced() && w.feeds != toFile
	if !quiet || w.feeds == toPipe && v.str() != hole && !v.isEmpty() {
		w.addEcho(v, quiet, written)
	}
}

func (w *walker) addEcho(v value, quiet bool, written []string) {
	defer w.restore(w.enter())
	w.Holes, w.Search, w.Stdin = v.origins(), nil, follow.Input{}
	text := v.joined("\n")
	if v.isTraced() && effects.Known(text) {
		text = hole
	}
	c := w.newCommand(&call{written: written}, []effects.Word{{Text: "echo"}, {Text: text}})
	w.Describe(c)
	c.Quiet = quiet
	w.Add(c)
}

// show follows the printing of a value to the agent, wherever the pipeline leads.
func (w *walker) show(v value) {
	defer w.restore(w.enter())
	w.Stdout, w.feeds = nil, toCaller
	w.echo(v)
}
