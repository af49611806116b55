package powershell

import (
	"slices"
	"strings"
	"unicode/utf8"

	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// commandStage evaluates a command's name and arguments, follows it, and returns what it writes.
func (w *walker) commandStage(node *syntax.Command, input *value) value {
	target := w.eval(node.Name)
	c := &call{name: target.str(), input: input, node: node, dotted: node.Op == "."}
	c.written = append(c.written, w.written(node.Name))
	for _, arg := range node.Args {
		c.written = append(c.written, w.written(arg))
		c.args = append(c.args, w.arguments(arg)...)
	}
	before, mayNotStart, blockRuns := w.state, w.errors != w.errorsBefore, w.blockRuns
	out := w.redirected(node.Redirects, func() value {
		if target.kind == kindBlock {
			return w.invoke(target, c)
		}
		return w.inEachDir(func() value { return w.inEachForm(target, c) })
	})
	mayBeRefused := slices.ContainsFunc(c.args, mayNotBind)
	if mayBeRefused || !out.isKnown() {
		w.errors++
	}
	if mayNotStart || mayBeRefused && w.blockRuns != blockRuns {
		after := w.outcome()
		w.settle(after.ok, w.merged(after.failed, before))
	}
	return out
}

// inEachForm follows a call once for each string that its name or an argument may be.
func (w *walker) inEachForm(name value, c *call) value {
	if choices := name.possibleTexts(); len(choices) > 1 {
		return w.withEach(choices, func(text string) value { return w.inEachForm(textValue(text), c.renamed(text)) })
	}
	i := slices.IndexFunc(c.args, func(arg argument) bool { return len(arg.value.possibleTexts()) > 1 })
	if i < 0 || w.HalfSpent() {
		defer w.restore(w.enter())
		w.Holes = name.origins()
		return w.command(c)
	}
	return w.withEach(c.args[i].value.choices, func(text string) value {
		form := *c
		form.args = slices.Clone(c.args)
		form.args[i].value = textValue(text)
		return w.inEachForm(name, &form)
	})
}

// withEach follows the ways in which a command may go, one for each of some strings. None is sure to be taken.
func (w *walker) withEach(choices []string, run func(string) value) (out value) {
	defer w.restore(w.enter())
	w.Doubtful = w.InScript()
	before, after := w.state, new(gathered)
	for i, choice := range choices {
		w.state = before
		if written := unwrapped(run(choice)); i == 0 {
			out = written
		} else {
			out = out.or(written)
		}
		w.gather(after)
	}
	w.state = after.state
	return out
}

// mayNotBind reports whether an argument may end a command whose result is known in an error. The usual parameters of
// Join-Path and Split-Path do not.
func mayNotBind(arg argument) bool {
	const plain = "path childpath parent leaf"
	return !arg.value.isKnown() || arg.parameter != "" && !wordlist.Among(strings.ToLower(arg.parameter), plain)
}

// arguments evaluates one argument as it is written. Splatting may make several of it.
func (w *walker) arguments(node syntax.Expr) []argument {
	switch node := node.(type) {
	case *syntax.Parameter:
		arg := argument{parameter: node.Name, attached: node.Value != nil, node: node}
		if arg.attached {
			arg.value = w.eval(node.Value)
		}
		return []argument{arg}
	case *syntax.Splat:
		v := w.eval(node.Var)
		if v.kind == kindText { // a string gives its characters
			v = anything().madeFrom(v)
		}
		return splatted(v)
	case *syntax.StopParsing:
		return []argument{{anyArguments: true, value: anything(), node: node}}
	}
	return []argument{{value: w.eval(node), node: node}}
}

func splatted(v value) (args []argument) {
	if v.isTable() {
		for i, key := range v.keys {
			args = append(args, named(key, v.items[i]))
		}
		return args
	}
	for _, element := range v.elements() {
		switch {
		case element.many || element.kind >= kindTable:
			args = append(args, argument{anyArguments: true, value: element})
		case element.isParameter:
			_, dash := utf8.DecodeRuneInString(element.text)
			args = append(args, argument{parameter: element.text[dash:], value: element})
		case element.kind != kindNull:
			args = append(args, argument{value: element})
		}
	}
	return args
}

// callCmdlet follows a call of a cmdlet, and returns what it writes.
func (w *walker) callCmdlet(c *call) value {
	defer w.restore(w.enter())
	w.Holes, w.Search = c.origins(), nil
	first := len(w.Commands())
	out := w.cmdlet(c)
	if listed := w.Commands()[first:]; len(listed) == 1 && listed[0].Use.Prints == effects.Environment {
		out.class = environmentEntry
	}
	if out.kind == kindNull && !out.many {
		return listValue()
	}
	if out.isTraced() {
		w.echo(out, c.written...)
	}
	return out
}
