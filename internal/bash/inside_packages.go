package bash

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/npm"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

// lookInPackages follows the scripts that a command runs from package.json files.
func (w *walker) lookInPackages(c *command, call *catalog.ScriptCall, s state) {
	dir, ok := w.resolve(c.Dir, cmp.Or(call.Dir, "."))
	if !ok || w.restatesParent(c) {
		return
	}
	s.put("npm_execpath", value{text: call.Manager, exported: true})
	s.put("npm_node_execpath", value{text: "node", exported: true})
	s.put("INIT_CWD", value{text: c.Dir, exported: true})
	w.insides.packages.Disk = w.Disk
	w.within(effects.Inside, func() {
		for _, written := range w.writtenTo(dir, "package.json").texts {
			w.lookInPackage(c, npm.Parse(dir, written), call, s)
		}
		for _, p := range w.insides.packages.Find(dir, call) {
			w.noteOpened(c, p.Path(), p.Text)
			w.lookInPackage(c, p, call, s)
		}
	})
}

// restatesParent reports whether a command is the table's other spelling of a call that has been followed, as
// "yarn build" is of "yarn workspace web build".
func (w *walker) restatesParent(c *command) bool {
	if c.call != nil || w.parent == nil {
		return false
	}
	call := catalog.ScriptsRunBy(path.Base(w.parent.Words[0].Text), w.parent.Words[1:])
	return call != nil && call.Restated
}

func (w *walker) lookInPackage(c *command, p *npm.Package, call *catalog.ScriptCall, s state) {
	if !w.spend(len(call.Scripts) * len(p.Text) / priceOfNode) {
		return
	}
	for _, script := range p.Scripts(call) {
		text := strings.TrimRight(script.Text, " \r\n") + asArguments(script.Args)
		w.followLater(c, effects.Inside, p.Path()+" "+script.Name, func() {
			commands, files := len(w.commands), len(w.line.Files)
			w.run(c, &effects.Run{Script: &Word{Text: text}, Params: []Word{{Text: "sh"}}, Dir: p.Dir, POSIX: true}, s)
			excuseRoutine(text, w.commands[commands:], w.line.Files[files:])
		})
	}
}

// asArguments returns shell text that adds some words to a command.
func asArguments(words []Word) string {
	var text strings.Builder
	for _, word := range words {
		quoted, err := syntax.Quote(word.Text, syntax.LangBash)
		switch {
		case word.Split:
			quoted = "${_}"
		case err != nil: // it has a hole
			quoted = `"${_}"`
		}
		text.WriteString(" " + quoted)
	}
	return text.String()
}

// excuseRoutine takes back what is a cause to stop in a line, and routine in a project's own script: a command that
// is not known, and loading the project's env file.
func excuseRoutine(script string, commands []*command, files []effects.File) {
	for _, c := range commands {
		c.Risks.Remove(risk.CodeHidden)
	}
	loaders := variableLoaders(script, commands)
	for i := range files {
		f := &files[i]
		isLoaded := f.Purpose == effects.Load || slices.Contains(loaders, f.By)
		if isLoaded && f.Access != effects.Edit && !path.IsAbs(f.Path) {
			f.Access = effects.List
		}
	}
}

// variableLoaders returns the commands of a script whose output becomes variables, as in export $(cat .env).
func variableLoaders(script string, commands []*command) (loaders []*effects.Command) {
	if !strings.Contains(script, "$(") {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return nil
	}
	for node := range syntax.Preorder(file) {
		setting := settingOf(node)
		if setting == nil {
			continue
		}
		for _, c := range commands {
			if c.call != nil && c.call.Pos().After(setting.Pos()) && setting.End().After(c.call.End()) {
				loaders = append(loaders, &c.Command)
			}
		}
	}
	return loaders
}

// settingOf returns the part of a node that sets variables: all of an export, or the word after env. It may be nil.
func settingOf(node syntax.Node) syntax.Node {
	switch node := node.(type) {
	case *syntax.DeclClause:
		return node
	case *syntax.CallExpr:
		if len(node.Args) > 2 && node.Args[0].Lit() == "env" {
			return node.Args[1]
		}
	}
	return nil
}
