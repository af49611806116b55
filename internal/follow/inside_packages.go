package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/npm"
	"permhook/internal/risk"
)

// lookInPackages follows the scripts that a command runs from package.json files.
func (w *Walk) lookInPackages(c *Command, call *effects.ScriptCall, sh Shell) {
	dir, ok := w.resolve(c.Dir, cmp.Or(call.Dir, "."))
	if !ok {
		return
	}
	w.insides.packages.Disk = w.Disk
	w.within(effects.Inside, func() {
		plan := w.insides.packages.Plan(dir, call, w.contentOfFile(c, dir, "package.json").allTexts())
		size := 0
		for _, file := range plan.Files {
			w.noteOpened(c, file.Path, file.Text)
			size += len(file.Text)
		}
		c.Unread = cmp.Or(c.Unread, plan.Unread)
		if !w.Spend(len(call.Names) * size / PriceOfNode) {
			return
		}
		for _, script := range plan.Scripts {
			w.lookInPackageScript(c, script, call, sh)
		}
	})
}

// scriptCalls returns a command's calls of package scripts. If the catalog made the command out of its parent's words,
// the parent may have made the call already, or may choose its workspaces, as "yarn workspace web build" does.
func (w *Walk) scriptCalls(c *Command) []effects.ScriptCall {
	calls := slices.DeleteFunc(slices.Clone(c.Use.Scripts), func(call effects.ScriptCall) bool { return call.Delegated })
	if c.Node != nil || w.Parent == nil {
		return calls
	}
	var workspaces []string
	for _, outer := range w.Parent.Use.Scripts {
		if outer.Restated {
			return nil
		}
		if outer.Delegated {
			workspaces = append(workspaces, outer.Workspaces...)
		}
	}
	for i := range calls {
		if len(calls[i].Workspaces) == 0 {
			calls[i].Workspaces = workspaces
		}
	}
	return calls
}

func (w *Walk) lookInPackageScript(c *Command, script npm.Script, call *effects.ScriptCall, sh Shell) {
	if w.nesting.depth() >= maxNesting {
		c.Unread = "scripts run scripts deeper than the limit of 8 levels"
	}
	w.followLater(c, effects.Inside, script.Dir+" "+script.Name+" "+script.Text, func() {
		text := effects.Word{Text: strings.TrimRight(script.Text, " \r\n")}
		run := effects.Run{Script: &text, Params: []effects.Word{{Text: "sh"}}, Dir: script.Dir, Dialect: effects.Dash}
		commands, files := len(w.commands), len(w.line.Files)
		w.run(Child{By: c, Run: &run, Provided: npm.Variables(call, c.Dir), appended: script.Args}, sh)
		excuseRoutine(c, w.commands[commands:], w.line.Files[files:])
		if w.IsPrivate != nil && w.IsPrivate(path.Join(script.Dir, "package.json")) {
			for _, found := range w.commands[commands:] {
				found.Private = true
			}
		}
	})
}

// excuseRoutine takes back what is a cause to stop in a line, and routine in a project's own script: a command that
// is not known, and loading the project's env file.
func excuseRoutine(runner *Command, commands []*Command, files []effects.File) {
	var loaders []*effects.Command
	for _, c := range commands {
		c.Risks.Remove(risk.CodeHidden)
		if c.BecomesVariables && c.Parent == &runner.Command {
			loaders = append(loaders, &c.Command)
		}
	}
	for i := range files {
		f := &files[i]
		isLoaded := f.Purpose == effects.Load || slices.Contains(loaders, f.By)
		if isLoaded && f.Access != effects.Edit && !path.IsAbs(f.Path) {
			f.Access = effects.List
		}
	}
}
