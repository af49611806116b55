package shell

import (
	"strings"

	"permhook/internal/shell/programs"
)

// run follows a command that a program starts.
func (w *walker) run(c *Command, run programs.Run, s state) outcome {
	child := s.child(run.Reset)
	if run.Dir != "" {
		child.dirs = []string{Hole}
		if dir := (File{Dir: c.Dir, Path: run.Dir}); dir.Known() {
			if resolved, err := w.Resolver.Resolve(c.Dir, run.Dir); err == nil {
				child.dirs[0] = resolved
			}
		}
	}
	for _, entry := range run.Env {
		name, text, _ := strings.Cut(entry, "=")
		if !known(name) || strings.HasPrefix(name, "BASH_FUNC_") {
			w.unknown("a variable in the environment can define a function")
		}
		w.assign(&child, name, value{text: text, exported: true}, text)
	}
	if len(run.Params) > 0 && !run.Params[0].Split {
		child.put("0", value{text: run.Params[0].Text})
		child.put("@", listValue(run.Params[1:]))
	}
	w.depth-- // inner has counted this level
	switch {
	case len(run.Words) > 0:
		w.depth++
		w.command(&Command{Words: run.Words, Dir: child.dir()}, child, onlyProgram)
	case run.Script != nil:
		w.fromStdin = false
		w.nested(run.Script.Text, child, run.POSIX)
	case run.ScriptFile != nil:
		w.scriptFile(c, *run.ScriptFile, child, run.POSIX)
	case run.Stdin:
		w.scriptOnStdin(child, run.POSIX)
	default:
		w.unknown(run.Unknown)
	}
	return either(s)
}

// scriptFile follows a shell's running a file. The file is read, and what it does is not seen.
func (w *walker) scriptFile(c *Command, file Word, s state, posix bool) outcome {
	switch name, device := w.device(c.Dir, file.Text); {
	case name == "/dev/stdin" || device && strings.HasSuffix(name, "/fd/0"):
		return w.scriptOnStdin(s, posix)
	case device && name != "/dev/null":
		w.unknown("a shell runs what another command prints")
	default:
		w.touch(&File{Dir: c.Dir, Path: file.Text, Access: programs.Read, By: c})
	}
	return either(s)
}

func (w *walker) scriptOnStdin(s state, posix bool) outcome {
	defer w.restore(w.scope)
	stdin := w.stdin
	switch w.stdin, w.fromStdin = (input{}), true; {
	case stdin.known:
		return w.nested(stdin.text, s, posix)
	case !stdin.file:
		w.unknown("a shell runs its standard input, which is not known")
	}
	return either(s)
}
