package powershell

import (
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
)

// A call is a command with its arguments evaluated.
type call struct {
	// name is the command's name after aliases. For a cmdlet it is the main name: "Remove-Item".
	name string
	args []argument
	// input is what the pipeline gives it, or nil if it is the first stage.
	input *value
	// node is what it was read from, and written holds its name and its arguments as they stand there.
	node    syntax.Node
	written []string
	// dotted is set after the dot operator, which runs a script in the caller's scope.
	dotted bool
}

// An argument is a value, a parameter (-Force), or a parameter with a value after its colon (-Recurse:$false).
type argument struct {
	// parameter is the name as written, without its dash and colon. It is empty for a plain value, even for '-x'.
	parameter string
	// attached is set if a parameter has a value. An entry of a splatted table always has.
	attached bool
	value    value
	// anyArguments marks the splatting of an unknown value, which may give any parameters and values.
	anyArguments bool
	// node is the argument as written. It is nil if the argument comes from splatting, or from the walker.
	node syntax.Expr
}

// named returns the argument -parameter:v.
func named(parameter string, v value) argument {
	return argument{parameter: parameter, attached: true, value: v}
}

// spelling returns a parameter as a program gets it: with its own kind of dash, and with its colon if it has a value.
func (arg argument) spelling() string {
	switch node, isWritten := arg.node.(*syntax.Parameter); {
	case isWritten:
		return node.Text
	case arg.attached:
		return "-" + arg.parameter + ":"
	case arg.value.isParameter:
		return arg.value.text
	}
	return "-" + arg.parameter
}

// origins returns where the unknown parts of the call's arguments may have come from.
func (c *call) origins() (from follow.Origins) {
	for _, arg := range c.args {
		from |= arg.value.origins()
	}
	return from
}

// newCommand returns the command that a call comes to, in the present directory. It is not yet described or listed.
func (w *walker) newCommand(c *call, words []effects.Word) *follow.Command {
	command := follow.NewCommand(words, w.state.dir())
	command.Node, command.Source = c.node, w.position(c.node)
	command.InPowerShell = true
	command.Written, command.Unquoted = c.written, unquoted(c)
	command.Getenv = w.GetenvIn(w.environment())
	command.Switches = w.Switches(w.state.lastSwitch)
	return command
}

// unquoted returns the words of a call as they are written, without quotes and escapes.
func unquoted(c *call) []string {
	node, ok := c.node.(*syntax.Command)
	if !ok || len(c.written) != 1+len(node.Args) {
		return c.written
	}
	words := append([]string(nil), c.written...)
	for i, arg := range append([]syntax.Expr{node.Name}, node.Args...) {
		if literal, ok := arg.(*syntax.String); ok {
			words[i] = literal.Value
		}
	}
	return words
}

// followCommand lists a described command, and follows all that it does. The variables that the line has put in the
// environment count for it, unless it is a cmdlet that neither starts a program nor uses the network.
func (w *walker) followCommand(c *follow.Command) {
	env := w.environment()
	if !c.Use.Cmdlet || len(c.Use.Runs)+len(c.Use.URLs) > 0 {
		c.Env = env.Assignments
	}
	if switched := w.Program(c, w.ShellIn(env), nil); switched != 0 {
		w.mayFail(func() { w.edit().lastSwitch = switched })
	}
}
