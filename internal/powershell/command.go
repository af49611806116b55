package powershell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
	"permhook/internal/programs/catalog"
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
		return splatted(w.eval(node.Var))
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
			args = append(args, argument{parameter: element.text[1:]})
		case element.kind != kindNull:
			args = append(args, argument{value: element})
		}
	}
	return args
}

// command finds what a call's name stands for, follows that, and returns what it writes. An alias comes before a
// function, a function before a cmdlet, and a cmdlet before a program.
func (w *walker) command(c *call) value {
	defer w.restore(w.enter())
	if !w.Nest() || !w.Spend(follow.PriceOfStmt*(1+len(c.args))) {
		return anything()
	}
	if !effects.Known(c.name) {
		return w.program(c)
	}
	w.Holes = 0
	target, mayBeAlias, isAlias := w.state.lookUp("alias:"+strings.ToLower(c.name), w.level)
	if !mayBeAlias {
		return w.withBuiltinAlias(c)
	}
	// Set-Alias cannot change most of PowerShell's own aliases.
	sure := isAlias && w.builtinAlias(c.name) == "" && target.isScalar()
	return w.eitherOf(sure, func() value {
		if target.text == "" || strings.EqualFold(target.text, c.name) {
			return w.functionOrCmdlet(c)
		}
		w.Holes = target.origins()
		return w.command(c.renamed(target.text))
	}, func() value { return w.withBuiltinAlias(c) })
}

func (c *call) renamed(name string) *call {
	other := *c
	other.name = name
	return &other
}

// eitherOf follows one way in which a command may go, and another unless the first is sure.
func (w *walker) eitherOf(sure bool, first, second func() value) value {
	before := w.state
	out := first()
	if sure {
		return out
	}
	after := w.state
	w.state = before
	out = out.or(second())
	w.state = w.merged(after, w.state)
	return out
}

func (w *walker) withBuiltinAlias(c *call) value {
	if target := w.builtinAlias(c.name); target != "" {
		c = c.renamed(target)
	}
	return w.functionOrCmdlet(c)
}

func (w *walker) functionOrCmdlet(c *call) value {
	body, mayBeFunction, isFunction := w.state.lookUp("function:"+strings.ToLower(c.name), w.level)
	if !mayBeFunction || body.kind == kindNull {
		return w.cmdletOrProgram(c)
	}
	return w.eitherOf(isFunction && !body.many, func() value { return w.callFunction(c, body) },
		func() value { return w.cmdletOrProgram(c) })
}

func (w *walker) cmdletOrProgram(c *call) value {
	if target, ok := locationFunction(c.name); ok {
		moved := c.renamed("Set-Location")
		moved.args = []argument{{value: textValue(target)}}
		return w.callCmdlet(moved)
	}
	if name := w.cmdletNamed(c.name); name != "" {
		return w.callCmdlet(c.renamed(name))
	}
	// If no program has the name, PowerShell tries it after "Get-".
	other := "Get-" + c.name
	if w.state.find("function:"+strings.ToLower(other), w.level) != nil {
		return w.eitherOf(false, func() value { return w.functionOrCmdlet(c.renamed(other)) },
			func() value { return w.program(c) })
	}
	found, sure := catalog.Table.FindCmdlet(c.name, w.OnWindows)
	if found == nil {
		return w.program(c)
	}
	return w.eitherOf(sure, func() value { return w.callCmdlet(c.renamed(found.Name())) },
		func() value { return w.program(c) })
}

// locationFunction returns where one of PowerShell's own functions such as cd.. goes.
func locationFunction(name string) (target string, ok bool) {
	switch strings.ToLower(name) {
	case "cd..", `cd\`, "cd~":
		return name[len("cd"):], true
	}
	return name, len(name) == len("C:") && name[1] == ':'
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

// programPath returns the name of a program or a script as a slash path.
func (w *walker) programPath(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if len(name) > 2 && name[1] == ':' {
		return w.WindowsPath(name)
	}
	name = w.withHome(name)
	dir := w.state.dir()
	lacksExtension := strings.Contains(name, "/") && path.Ext(name) == "" && effects.KnownPath(dir, name)
	if lacksExtension && !w.Stays(dir, name) && w.MayExist(dir, name+".ps1") {
		return name + ".ps1"
	}
	return name
}

func (w *walker) withHome(name string) string {
	if name == "~" || strings.HasPrefix(name, "~/") {
		return w.home() + name[1:]
	}
	return name
}

// program follows a call of a program or a script file, and returns what it writes. Holes must hold the origins of
// the name.
func (w *walker) program(c *call) value {
	defer w.restore(w.enter())
	name := effects.Word{Text: w.programPath(c.name)}
	isScript := strings.EqualFold(path.Ext(name.Text), ".ps1")
	if name.Known() {
		w.Holes = 0
	}
	w.Holes, w.Search = w.Holes|c.origins(), nil
	for _, args := range w.programArguments(c, isScript) {
		command := w.newCommand(c, append([]effects.Word{name}, args...))
		if !effects.Known(path.Base(name.Text)) || name.Text == "" {
			command.Env = w.state.env
			w.UnknownProgram(command, nil)
			w.afterUnseenCode()
			return anything()
		}
		w.Describe(command)
		w.followCommand(command)
		if len(command.Use.Runs) > 0 { // as in: pwsh { ... }
			markBlocksUsed(c.args)
		}
	}
	if isScript { // it runs in this process
		w.afterUnseenCode()
		return anything()
	}
	if strings.Contains(name.Text, "-") && !catalog.Describe(name.Text, nil).Known { // it may be a cmdlet
		return anything()
	}
	return some(kindText)
}
