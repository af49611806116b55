package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/programs/catalog"
)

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
