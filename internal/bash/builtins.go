package bash

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// setsVariables reports whether a command may assign in the shell itself, or keep the assignments in front of it.
func setsVariables(c *follow.Command) bool {
	switch c.Words[0].Text {
	case "read", "mapfile", "readarray", "getopts", "printf", "let", "eval", "source", ".", "command", "builtin", "wait",
		"export", "readonly", "declare", "typeset", "local", "unset", "set", "shift", ":", "exec", "trap", "times", "cd":
		return true
	}
	return false
}

// needsNoRule reports whether a builtin does nothing but change or steer the shell, in ways that the walker follows.
func needsNoRule(name string) bool {
	switch name {
	case "cd", "chdir", "pushd", "popd", "test", "[", "true", "false", ":", "read", "set", "shift", "unset", "exit",
		"break", "continue", "return", "export", "local", "declare", "typeset", "readonly":
		return true
	}
	return false
}

// followsBuiltin reports whether a name is that of a builtin that can change or steer the shell.
func followsBuiltin(name string) bool {
	switch name {
	case "eval", "source", ".", "trap", "printf", "mapfile", "readarray", "getopts", "wait", "let", "shopt", "setopt",
		"unsetopt", "alias", "hash", "enable", "fc", "compgen", "complete", "bind", "jobs", "dirs":
		return true
	}
	return needsNoRule(name)
}

// builtin follows the builtins that change the shell or steer it. It reports false for any other command.
func (w *walker) builtin(c *follow.Command, s state) (outcome, bool) {
	name, args := c.Words[0].Text, c.Words[1:]
	takesInput := c.Use.Is(effects.TakesPartOfInput) || name == "read" || name == "mapfile" || name == "readarray"
	if takesInput && w.ScriptIsStdin && !w.Stdin.Redirected {
		w.Unknown("a command can consume part of the script that its shell is reading")
	}
	w.checkZshBuiltin(c, s)
	if !followsBuiltin(name) {
		return outcome{}, false
	}
	c.Quiet = needsNoRule(name)
	w.addBuiltin(c)
	switch name {
	case "cd", "chdir", "pushd", "popd":
		return w.changeDir(c, s), true
	case "true", ":":
		return succeeds(s), true
	case "exit", "break", "continue", "return":
		return either(w.jumpBuiltin(name, args, s)), true
	case "eval":
		return w.inner(c, s, func() outcome { return w.eval(effects.Join(withoutEndOfOptions(args)), s) }), true
	case "source", ".":
		return w.inner(c, s, func() outcome { return w.sourced(c, withoutEndOfOptions(args), s) }), true
	case "trap":
		w.inner(c, s, func() outcome { return w.setTrap(withoutEndOfOptions(args), s) })
	case "test", "[":
		w.checkTest(args)
		return afterTest(args, s).decided(w.testTruth(name, args)), true
	case "false":
		return either(s).decided(w.testTruth(name, nil)), true
	default:
		w.changeShell(name, args, &s)
	}
	return either(s), true
}

// jumpBuiltin follows exit, break, continue or return, and returns the state in which the next command would run.
func (w *walker) jumpBuiltin(name string, args []Word, s state) state {
	if len(args) > 1 {
		w.mayAbort(&s)
	}
	w.noteJump(name, args, s)
	// With another argument than a number, it may only print its help or an error.
	jumps := len(args) == 0 || len(args) == 1 && allDigits(args[0].Text)
	switch name {
	case "break", "continue":
		w.leaveLoop(s)
		jumps = jumps && w.loop != nil
	case "return":
		w.leaveCall(s)
		jumps = jumps && w.call != nil
	}
	s.dead = s.dead || jumps
	return s
}

func withoutEndOfOptions(args []Word) []Word {
	if len(args) > 0 && args[0].Text == "--" {
		return args[1:]
	}
	return args
}

// eval follows text that the shell itself runs in the middle of a script.
func (w *walker) eval(text string, s state) outcome {
	w.process.evals++
	defer func() { w.process.evals-- }()
	return w.script(text, s)
}

// sourced follows source and its dot. What a file on disk does to the shell is followed only within another script.
func (w *walker) sourced(c *follow.Command, args []Word, s state) outcome {
	if len(args) == 0 {
		return either(s)
	}
	read := func(text string) outcome {
		// It is run as a function is, but may also be missing from the shell, or set the parameters.
		defer w.restore(w.enter())
		w.call = new(call)
		if w.InScript() {
			return either(w.library(text, args, s))
		}
		inside := s
		if len(args) > 1 {
			inside.put("@", unknownValue)
		}
		return either(w.eval(text, inside).after().or(w.call.returned).or(inside))
	}
	out, here := either(s), *w.scope
	now := func(text string) { out = read(text) }
	later := func(text string) { w.apartFrom(here, func() { read(text) }) }
	if w.ReadLibrary(c, args[0].Text, now) {
		return either(out.after().afterUnseenCode())
	}
	if isStdin := w.ScriptFile(c, args[0].Text, now, later); isStdin {
		return out
	}
	return either(s.afterUnseenCode())
}

// changeShell follows the builtins that set variables and options.
func (w *walker) changeShell(name string, args []Word, s *state) {
	switch name {
	case "export", "local", "declare", "typeset", "readonly":
		w.declare(name, declarations(args), s)
	case "read":
		w.readInto(args, readSyntax, s)
	case "mapfile", "readarray":
		w.mapfile(args, s)
	case "getopts":
		if len(args) > 1 {
			w.readInto(args[1:2], readerSyntax{}, s)
		}
	case "printf":
		w.printf(args, s)
	case "unset":
		w.unset(args, s)
	case "shift":
		w.shift(args, s)
	case "set":
		w.set(args, s)
	case "shopt":
		w.shopt(args, s)
	case "alias":
		w.alias(effects.Join(args))
	case "dirs":
		if len(args) > 0 {
			s.edit().pushed = dirStack{unknown: true}
		}
	default:
		if !changesNothing(name, args) {
			w.Unknown(name + " can run commands or change what later words mean")
		}
	}
}

// changesNothing reports whether a builtin lacks the options with which it runs, renames or assigns something.
func changesNothing(name string, args []Word) bool {
	switch name {
	case "wait":
		return !hasFlag(args, "p")
	case "hash", "jobs":
		return !hasFlag(args, "px")
	case "compgen":
		return !hasFlag(args, "CFW")
	}
	return false
}

func (w *walker) alias(definitions string) {
	switch {
	case !effects.Known(definitions):
		w.Hidden(w.Holes, "an alias makes later words run text that is not known")
	case strings.Contains(definitions, "="):
		w.Unknown("an alias changes what later words mean")
	}
}

func mayBeFlag(arg Word) bool { return strings.HasPrefix(strings.TrimPrefix(arg.Text, "-"), Hole) }

// hasFlag reports whether some argument is a cluster with one of the letters.
func hasFlag(args []Word, letters string) bool {
	return slices.ContainsFunc(args, func(arg Word) bool {
		return strings.HasPrefix(arg.Text, "-") && strings.ContainsAny(arg.Text, letters+Hole)
	})
}
