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
		if plan.Unread != "" {
			w.noteUnreadScripts(c, plan.Unread)
		}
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
		withdrawPresets(c)
	}
	w.followLater(c, effects.Inside, script.Dir+" "+script.Name+" "+script.Text, func() {
		text := effects.Word{Text: strings.TrimRight(script.Text, " \r\n")}
		run := effects.Run{Script: &text, Params: []effects.Word{{Text: "sh"}}, Dir: script.Dir, POSIX: true}
		commands, files := len(w.commands), len(w.line.Files)
		w.run(Child{By: c, Run: &run, Provided: npm.Variables(call, c.Dir), appended: script.Args}, sh)
		excuseRoutine(c, w.commands[commands:], w.line.Files[files:])
	})
}

// noteUnreadScripts records that a command may run scripts that were not read. No preset allows or stops it for that,
// and the user's own rules meet an unknown command.
func (w *Walk) noteUnreadScripts(c *Command, why string) {
	withdrawPresets(c)
	w.followLater(c, effects.Inside, why, func() {
		commands := len(w.commands)
		w.Unknown(why)
		excuseRoutine(c, w.commands[commands:], nil)
	})
}

// withdrawPresets keeps the presets from allowing a command, and those that run it.
func withdrawPresets(c *Command) {
	for outer := &c.Command; outer != nil; outer = outer.Parent {
		outer.Use.WithdrawPresets()
	}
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
