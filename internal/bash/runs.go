package bash

import (
	"slices"
	"strings"

	"permhook/internal/effects"
)

// run follows a command that a program starts. It changes the present scope.
func (w *walker) run(c *command, run *effects.Run, s state) {
	w.parent = c
	if !w.nest() {
		return
	}
	w.resetEnv = w.resetEnv || run.Reset || s.has(unseenCodeMark)
	w.inTempDir = w.inTempDir && run.Dir == "" && !w.remote
	if makesUpWords(c, run) {
		w.takeWordsFromStdin()
	}
	child := w.childState(c, run, s)
	follow := func(text string) outcome {
		w.newShell(text, child, dialectOf(c, run.POSIX))
		return either(s)
	}
	switch {
	case len(run.Words) > 0:
		inner := newCommand(run.Words, child.dir())
		inner.results = w.resultsReadUnder(c)
		w.command(inner, child, onlyProgram)
	case run.Script != nil:
		w.fromStdin = false
		follow(run.Script.Text)
	case run.ScriptFile != nil:
		w.scriptFile(c, run.ScriptFile.Text, s, follow)
	case run.Stdin:
		w.scriptOnStdin(s, follow)
	default:
		w.unknown(run.Unknown)
	}
}

// makesUpWords reports whether a program gives the command that it runs unknown words of its own, as xargs does.
func makesUpWords(c *command, run *effects.Run) bool {
	own := len(c.Words) - len(run.Words)
	passesOn := own >= 0 && slices.Equal(c.Words[own:], run.Words)
	return !passesOn && slices.ContainsFunc(run.Words, mayHaveOrigins)
}

// takeWordsFromStdin notes that the unknown words of the present command may come from standard input. A list of
// paths that another command prints counts as a search's.
func (w *walker) takeWordsFromStdin() {
	w.search = nil
	if w.holes == 0 && w.stdin.from != nil {
		w.search = w.stdin.from.search
	}
	w.holes |= w.stdin.from.origins().changed()
	if w.stdin.redirected && !w.stdin.known {
		w.holes |= fromSearch
	}
}

// childState returns the state in which what a program starts begins.
func (w *walker) childState(c *command, run *effects.Run, s state) state {
	child := s.child(run.Reset)
	if run.Scope == effects.Remote {
		child = remoteState(run.Dir, s.dead)
	} else if w.movesTo(c.Dir, run.Dir) {
		child = child.in(w.physical(c.Dir, run.Dir))
	}
	w.setEnvironment(c, run, &child)
	if len(run.Params) > 0 && !run.Params[0].Split {
		child.put("@", listValue(run.Params[1:]))
		if run.Script != nil || run.ScriptFile != nil {
			child.put("0", value{text: run.Params[0].Text})
		}
	}
	if run.Script != nil || run.Stdin {
		w.startingOptions(c, &child)
	}
	return child
}

// movesTo reports whether going from dir to target may change the real directory. If not, $PWD stays as it is.
func (w *walker) movesTo(dir, target string) bool {
	if target == "" {
		return false
	}
	there := w.physical(dir, target)
	return there == Hole || there != w.physical(dir, ".")
}

// setEnvironment follows what a program such as env does to the variables of the command that it starts.
func (w *walker) setEnvironment(c *command, run *effects.Run, child *state) {
	for i := range c.Use.Options {
		if option := &c.Use.Options[i]; slices.Contains(option.Names, "--unset") {
			child.put(option.Value, unknownValue)
		}
	}
	for _, entry := range run.Env {
		name, text, _ := strings.Cut(entry, "=")
		if !known(name) || strings.HasPrefix(name, "BASH_FUNC_") {
			w.unknown("a variable in the environment can define a function")
		}
		w.assign(child, name, value{text: text, exported: true}, text)
	}
}

// scriptFile follows a shell's running a file. What the file does to the shell is not followed.
func (w *walker) scriptFile(c *command, file string, s state, follow func(text string) outcome) outcome {
	switch name, isDevice := w.device(c.Dir, file); {
	case isDevice && isStdin(name):
		return w.scriptOnStdin(s, follow)
	case isDevice && name != "/dev/null":
		w.hidden("a shell runs what another command prints")
	default:
		w.touch(&effects.File{Dir: c.Dir, Path: file, Access: effects.Read, Purpose: effects.Load, By: &c.Command})
		w.weighScriptFile(c, file)
		w.lookInShellFile(c, file, follow)
	}
	return either(s.afterUnseenCode())
}

func isStdin(device string) bool { return device == "/dev/stdin" || strings.HasSuffix(device, "/fd/0") }

// scriptOnStdin follows a shell's running its standard input.
func (w *walker) scriptOnStdin(s state, follow func(text string) outcome) outcome {
	const why = "a shell runs its standard input, which is not known"
	defer w.restore(w.enter())
	stdin := w.stdin
	w.stdin, w.fromStdin, w.holes = input{}, true, stdin.from.origins()
	switch {
	case stdin.known:
		return follow(stdin.text)
	case stdin.holdsHiddenCode():
		w.hidden(why)
	case !stdin.file && !w.remote:
		w.unknown(why)
	}
	return either(s)
}
