package powershell

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// A block is a script block or the body of a function.
type block struct {
	node   *syntax.Script
	source string
	// isFilter is set if it runs once for each input.
	isFilter bool
	// defined is the state in which it was first met, at a level of scopes.
	defined *state
	level   int
	// used is set once it has been followed, and running counts the calls of it that have not ended.
	used    bool
	running int
}

// text returns what is between the block's braces.
func (b *block) text() string {
	text := strings.ReplaceAll(b.node.In(b.source), holeVariable, hole)
	if inner, ok := strings.CutPrefix(text, "{"); ok {
		return strings.TrimSuffix(inner, "}")
	}
	return text
}

// blockValue returns the value of a script block in some source.
func (w *walker) blockValue(node *syntax.Script, source string) value {
	b := w.blockOf[node]
	if b == nil {
		b = &block{node: node, source: source, defined: w.state, level: w.level}
		if w.blockOf == nil {
			w.blockOf = map[*syntax.Script]*block{}
		}
		w.blockOf[node], w.blocks = b, append(w.blocks, b)
	}
	return value{kind: kindBlock, text: hole, blocks: []*block{b}}
}

// followUnusedBlocks follows the blocks that nothing is seen to run, since something that is not followed may.
func (w *walker) followUnusedBlocks() {
	end := w.state
	w.Doubtful = w.InScript()
	for i := 0; i < len(w.blocks); i++ { // each may hold more
		if b := w.blocks[i]; !b.used {
			w.state, w.level = w.merged(b.defined, end), b.level
			w.run(b, &call{args: []argument{{anyArguments: true, value: anything()}}})
		}
	}
}

// markBlocksUsed notes that the script blocks among some arguments have been followed in another process.
func markBlocksUsed(args []argument) {
	for _, arg := range args {
		if len(arg.value.blocks) == 1 && !arg.value.many {
			arg.value.blocks[0].used = true
		}
	}
}

func (w *walker) define(stmt *syntax.Function) {
	body := w.blockValue(stmt.Body, w.source)
	body.blocks[0].isFilter = stmt.Filter
	w.setFunction(stmt.Name, body)
}

// setFunction defines a function, or removes it if the body is $null. The body may be given as text.
func (w *walker) setFunction(name string, body value) {
	name, level := w.scoped(name)
	if body.kind == kindText {
		body = w.compile(body)
	}
	if !effects.Known(name) || runsByItself(name) {
		w.Unknown("the line defines a function that PowerShell may call by itself")
	}
	w.store("function:"+name, level, body)
}

// runsByItself reports whether PowerShell may run a command of some name with no call in the line.
func runsByItself(name string) bool {
	return name == "prompt" || wordlist.HasPrefix(name, "set-location out-default out-string out-host psconsole")
}

// setAlias defines an alias, or removes it if the target is empty. Both may have holes.
func (w *walker) setAlias(name, target string) {
	name, level := w.scoped(name)
	if !effects.Known(name) || runsByItself(name) {
		w.Unknown("the line defines an alias that may change what any name means")
	}
	w.store("alias:"+name, level, textValue(target))
}

// compile returns the script block that is made of a text.
func (w *walker) compile(code value) value {
	if !code.isKnown() {
		return anything().madeFrom(code)
	}
	parsed, source, err := w.parse(code.str())
	if err != nil {
		w.perhaps(func() { w.evaluate(code) })
		return anything()
	}
	return w.blockValue(parsed, source)
}

func (w *walker) callFunction(c *call, body value) value {
	words := []effects.Word{{Text: c.name}}
	for _, arg := range c.args {
		if arg.parameter != "" {
			words = append(words, effects.Word{Text: "-" + arg.parameter})
		}
		words = append(words, arg.value.words()...)
	}
	command := w.newCommand(c, words)
	command.Quiet, command.MayBeFunction = true, true
	w.Add(command)
	return w.invoke(body, c)
}

// invoke follows one run of a script block, and returns what it writes.
func (w *walker) invoke(target value, c *call) value {
	if target.kind != kindBlock {
		w.Hidden(target.origins(), "a script block that is not known is run")
		w.afterUnseenCode()
		return anything()
	}
	var out value
	var after gathered
	before := w.state
	for i, b := range target.blocks {
		w.state = before
		if written := w.run(b, c); i == 0 {
			out = written
		} else {
			out = out.or(written)
		}
		w.gather(&after)
	}
	w.state = after.state
	return out
}

// run follows one block. Unless the call is dotted, the block has a scope of its own.
func (w *walker) run(b *block, c *call) value {
	const maxCallDepth = follow.MaxDepth * 3 / 4 // the body's own nesting must still fit
	switch {
	case b.running > 1: // the call before this one has followed it with unknown arguments
		return anything()
	case b.used && w.Spent() || w.Depth > maxCallDepth:
		return w.notUnderstood("script blocks run each other too often to follow")
	}
	defer w.restore(w.enter())
	w.Nest()
	b.used, b.running = true, b.running+1
	w.blockRuns++
	left := w.mayHaveLeft
	w.source, w.returned = b.source, new(gathered)
	if !c.dotted {
		w.level++
	}
	if b.running > 1 {
		c = w.blurredCall(c)
	}
	out := w.collect(func() { w.body(b, c) })
	if w.state = w.merged(w.state, w.returned.state); !c.dotted {
		w.state = w.state.without(w.level)
	}
	if w.returned.state != nil {
		w.mayHaveLeft = left
	}
	b.running, w.last = b.running-1, outcome{}
	return out
}

// blurredCall forgets what a recursion may change, and returns a call that covers any depth of it.
func (w *walker) blurredCall(c *call) *call {
	w.forgetVariables()
	unknown := anything().withOrigins(c.origins().Changed())
	return &call{args: []argument{{anyArguments: true, value: unknown}}, input: &unknown, dotted: c.dotted}
}

func (w *walker) body(b *block, c *call) {
	dirs := w.state.dirs
	if !c.dotted || len(c.args)+len(b.node.Params) > 0 {
		w.bindParameters(b.node.Params, c.args)
	}
	if c.input != nil {
		w.Stdin = follow.Input{}
		w.store("input", w.level, c.input.subset())
	} else if !c.dotted {
		w.store("input", w.level, anything())
	}
	switch {
	case b.isFilter && c.input != nil:
		w.forElements(*c.input, func(element value) {
			w.withCurrent(element, func() { w.statementsUntilReturn(b.node.Stmts) })
		})
	case b.running > 1:
		w.repeat(func() { w.statementsUntilReturn(b.node.Stmts) })
	default:
		w.statements(b.node.Stmts)
	}
	if b.running > 1 && !slices.Equal(dirs, w.state.dirs) {
		w.edit().dirs = withDirs(w.state.dirs, hole)
	}
}

func (w *walker) statementsUntilReturn(list []syntax.Stmt) {
	w.statements(list)
	w.state = w.merged(w.state, w.returned.state)
}

// each runs some blocks in the present scope for each element of an input, as ForEach-Object does. It returns what
// they write.
func (w *walker) each(input value, blocks ...value) value {
	defer w.restore(w.enter())
	w.Stdin = follow.Input{}
	return w.collect(func() {
		w.forElements(input, func(element value) {
			w.withCurrent(element, func() {
				for _, b := range blocks {
					w.write(w.invoke(b, &call{dotted: true}))
				}
			})
		})
	})
}

// test is [walker.each] for blocks whose output is only looked at, as by Where-Object.
func (w *walker) test(input value, blocks ...value) {
	w.perhaps(func() { w.capture(func() { w.each(input, blocks...) }) })
}
