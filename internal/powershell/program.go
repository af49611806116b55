package powershell

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// programPath returns the name of a program or a script as a slash path.
func (w *walker) programPath(name string) string {
	if w.OnWindowsHost() {
		return w.programPathOnWindows(name)
	}
	name = strings.ReplaceAll(name, `\`, "/")
	if len(name) > 2 && name[1] == ':' {
		return w.WindowsPath(w.state.dir(), name)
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
	if name == "~" || strings.HasPrefix(name, "~/") || w.Windows && strings.HasPrefix(name, `~\`) {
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
