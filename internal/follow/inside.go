package follow

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/npm"
)

// What a command runs from a package script, a script file or inline code may only tighten an outcome. So its text is
// read at once, and followed after the rest of the line, which then cannot come out otherwise for it.

// maxNesting is how deep scripts may run scripts. What deeper ones do is unknown.
const maxNesting = 8

// insides holds what looking inside has read so far.
type insides struct {
	packages npm.Finder
	// scripts holds the text of each script file that has been tried, by its real path.
	scripts map[string]string
}

// A nesting is a script that is being followed.
type nesting struct {
	// name tells it from other scripts.
	name  string
	outer *nesting
}

// holds reports whether a script is this one or one around it, so that following it would go in a circle.
func (n *nesting) holds(name string) bool { return n != nil && (n.name == name || n.outer.holds(name)) }

func (n *nesting) depth() int {
	if n == nil {
		return 0
	}
	return 1 + n.outer.depth()
}

// lookInside follows the package scripts, shell scripts and inline code that a command runs.
func (w *Walk) lookInside(c *Command, sh Shell) {
	for _, code := range c.Use.Code {
		w.lookInCode(c, code, sh)
	}
	for i := range c.Use.Runs {
		if run := &c.Use.Runs[i]; run.Stdin && !c.Stdin.Known {
			w.lookInShellInput(c, run, sh)
		}
	}
	if w.Remote {
		return
	}
	w.lookInRecipes(c, sh)
	program := c.Words[0].Text
	for _, call := range w.scriptCalls(c) {
		w.lookInPackages(c, &call, sh)
	}
	if strings.Contains(program, "/") && !effects.IsSystemProgram(program) {
		w.lookInProgramFile(c, sh)
	}
}

// followLater follows a script that a command runs, once the line is done.
func (w *Walk) followLater(c *Command, reach effects.Reach, name string, follow func()) {
	if w.nesting.holds(name) || !w.Spend(PriceOfStmt) {
		return
	}
	w.Postpone(func() {
		w.within(reach, func() {
			w.Parent, w.nesting = c, &nesting{name, w.nesting}
			w.Stdin, w.redirects, w.redirectedDisk = w.Stdin.forScript(), nil, ""
			w.Holes, w.Search, w.ScriptIsStdin, w.InRepeatedForm = 0, nil, false, false
			if w.nesting.depth() > maxNesting {
				const why = "scripts run scripts deeper than the limit of 8 levels"
				w.Unknown(why)
				w.LeaveUnread(why)
			} else if w.MayRepeat() {
				follow()
			}
		})
	})
}

// noteOpened lists a file whose text is looked into for a command. A long list no longer tells commands apart.
func (w *Walk) noteOpened(c *Command, name, text string) {
	const maxToldApart = 64
	by := &c.Command
	if len(w.line.Opened) >= maxToldApart {
		by = nil
	}
	if !slices.ContainsFunc(w.line.Opened, func(o effects.Opened) bool { return o.By == by && o.Path == name }) {
		w.line.Opened = append(w.line.Opened, effects.Opened{Path: name, Text: text, By: by})
	}
}
