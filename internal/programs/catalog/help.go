package catalog

import (
	"slices"

	"permhook/internal/effects"
)

// allowToolHelp puts a development tool under dev if it is asked for nothing but its help or its version. It is not
// read-only, since such a tool may load the project's settings or plug-ins first.
func (c *command) allowToolHelp() {
	isTool := c.path[0].traits&(devHelp|nodeTool|pythonTool) != 0
	if !isTool || c.preset != 0 || !c.hasOneOptionOnly() {
		return
	}
	if c.asksForHelp() || len(c.args) == 1 && c.args[0].Text == "--version" {
		c.preset, c.Destructive = effects.Dev, false
		c.Files, c.Runs, c.Code = nil, nil, nil
	}
}

// hasOneOptionOnly reports whether the arguments are one option and subcommands that the table lists.
func (c *command) hasOneOptionOnly() bool {
	if c.hidden || slices.Contains(c.path, &unlistedProgram) {
		return false
	}
	return len(c.given) == 1 && len(c.args) == len(c.path)
}
