package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
)

// This file covers programs that set up a folder, and that have an option to empty it first.

// clearsTargets removes each operand as a tree, if the command has the option for that.
func clearsTargets(c *command) {
	if !c.Has("--clear --overwrite") {
		return
	}
	for _, dir := range c.Positional {
		c.ApplyOperand(dir, tag.Edit|tag.Tree|tag.Remove)
		c.Risks.Add(risk.FilesDelete)
	}
}

// createProject follows "npm create vite" to create-vite. Other initializers are not known.
func createProject(c *command) {
	if len(c.Positional) == 0 || npmProgram(c.Positional[0].Text) != "vite" {
		return
	}
	rest := c.Args[slices.Index(c.Args, c.Positional[0])+1:]
	rest = slices.DeleteFunc(slices.Clone(rest), func(word effects.Word) bool { return word.Text == "--" })
	c.Start(append([]effects.Word{{Text: "create-vite"}}, rest...), effects.Launched)
}
