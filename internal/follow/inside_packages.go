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
		for _, written := range w.contentOfFile(c, dir, "package.json").allTexts() {
			w.lookInPackage(c, npm.Parse(dir, written), call, sh)
		}
		for _, p := range w.insides.packages.Find(dir, call) {
			w.noteOpened(c, p.Path(), p.Text)
			w.lookInPackage(c, p, call, sh)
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

func (w *Walk) lookInPackage(c *Command, p *npm.Package, call *effects.ScriptCall, sh Shell) {
	if !w.Spend(len(call.Names) * len(p.Text) / PriceOfNode) {
		return
	}
	for _, script := range p.Scripts(call) {
		w.followLater(c, effects.Inside, p.Path()+" "+script.Name, func() {
			text := effects.Word{Text: strings.TrimRight(script.Text, " \r\n")}
			run := effects.Run{Script: &text, Params: []effects.Word{{Text: "sh"}}, Dir: p.Dir, POSIX: true}
			commands, files := len(w.commands), len(w.line.Files)
			w.run(Child{By: c, Run: &run, Provided: npm.Variables(call, c.Dir), appended: script.Args}, sh)
			excuseRoutine(c, w.commands[commands:], w.line.Files[files:])
		})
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
