package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

func newQuietCommand(name, dir string) *follow.Command {
	c := follow.NewCommand([]Word{{Text: name}}, dir)
	c.Quiet = true
	return c
}

// A lookup says what a command's name may stand for.
type lookup uint8

const (
	anyCommand  lookup = iota
	noFunction         // after command or builtin
	onlyProgram        // in another program's arguments
)

// command follows a command whose words are expanded.
func (w *walker) command(c *follow.Command, s state, find lookup) outcome {
	c.Env, c.Getenv = s.env, w.environment(s)
	c.Switches = w.Switches(s.lastSwitch)
	if c.Node == nil { // its words have not been paid for by parsing
		w.Spend(priceOfStmt * len(c.Words))
	}
	if !w.Spend(priceOfNode * len(c.Words)) {
		return either(s)
	}
	defined := s.get(c.Words[0].Text + "()")
	if find != anyCommand || defined.bodies == 0 {
		return w.builtinOrProgram(c, s, find)
	}
	out := w.callFunction(c, defined, s)
	if defined.maybe {
		out = out.or(w.builtinOrProgram(c, s, find))
	}
	return out
}

// callFunction follows each definition that a command's name may have.
func (w *walker) callFunction(c *follow.Command, defined *value, s state) outcome {
	c.MayBeFunction = true
	call := *c
	call.Quiet = true
	w.Add(&call)
	var out outcome
	for i := range maxFunctions {
		if defined.bodies&(1<<i) != 0 {
			out = out.or(w.invoke(w.functions[i], c.Words[1:], s))
		}
	}
	return out
}

func (w *walker) builtinOrProgram(c *follow.Command, s state, find lookup) outcome {
	if !w.knowsProgram(c.Words[0]) {
		w.unknownProgram(c, s, find)
		return either(s.afterUnseenCode())
	}
	w.Describe(c)
	if find != onlyProgram && w.lacksBuiltin(c.Words[0].Text) {
		find = onlyProgram
	}
	if find != onlyProgram {
		if out, isBuiltin := w.builtin(c, s); isBuiltin {
			return out
		}
	}
	out := w.program(c, s, find)
	if c.TrustedName() == "echo" && len(c.Redirects) == 0 {
		out.failed = afterFailedEcho(out.failed)
	}
	return out
}

// knowsProgram reports whether a command's first word says which program runs.
func (w *walker) knowsProgram(first Word) bool {
	name := first.Text
	if first.Split || !effects.Known(path.Base(name)) {
		return false
	}
	// To zsh, =rm is the path of rm, and {rm starts a group.
	specialToZsh := strings.HasPrefix(name, "=") || strings.HasPrefix(name, "{") && w.is(zsh)
	return len(name) == 1 || !specialToZsh
}

// unknownProgram follows a command whose program is not known, and what it is likely to come to.
func (w *walker) unknownProgram(c *follow.Command, s state, find lookup) {
	w.UnknownProgram(c, soughtProgram(c))
	args := c.Words[1:]
	if c.Words[0] == anyWords && len(args) > 0 && isWorthFollowing(args) { // $SUDO may come to nothing
		w.apart(func() {
			if w.Nest() {
				w.command(follow.NewCommand(args, c.Dir), s, find)
			}
		})
	}
}

// soughtProgram describes the command that a line such as "$(which python) x.py" runs: a known name in an unknown
// directory. It is nil for any other, and for a program that would run another.
func soughtProgram(c *follow.Command) *effects.Use {
	if c.Written == nil {
		return nil
	}
	inner, opens := strings.CutPrefix(strings.Trim(c.Written[0], `"`), "$(")
	inner, closes := strings.CutSuffix(inner, ")")
	name := catalog.SoughtProgram(strings.Fields(inner))
	if !opens || !closes || name == "" {
		return nil
	}
	use := catalog.Describe(name, c.Words[1:])
	isInline := func(code effects.Code) bool { return code.File == nil }
	if len(use.Runs) > 0 || slices.ContainsFunc(use.Code, isInline) {
		return nil
	}
	return &use
}

// isWorthFollowing reports whether words make a command that the catalog says something about.
func isWorthFollowing(words []Word) bool {
	if !effects.Known(words[0].Text) {
		return false
	}
	use := catalog.Describe(path.Base(words[0].Text), words[1:])
	return use.Known && (len(use.Files)+len(use.Runs) > 0 || use.Risks.Set != 0)
}

// program follows a command that is no function, and no builtin that changes the shell.
func (w *walker) program(c *follow.Command, s state, find lookup) outcome {
	out := either(s)
	var inShell func(*follow.Command)
	if innerFind, ok := lookupAfter(c.Words[0].Text, find); ok {
		inShell = func(inner *follow.Command) {
			out = w.inner(c, s, func() outcome { return w.command(inner, s, innerFind) })
		}
	}
	if w.Holes.Has(follow.FromParentID) && catalog.KillsUnknownProcesses(c.Words) {
		c.Risks.AddWorded(risk.SystemKill, catalog.KillsAgent())
	}
	if c.Words[0].Text == "exec" && len(c.Use.Runs) > 0 {
		w.noteJump("exit", []Word{{Text: "0"}}, s)
	}
	c.Quiet = onlyGivesStatus(path.Base(c.Words[0].Text))
	if switched := w.Program(c, &shell{w, w.process, s}, inShell); switched != 0 {
		out.ok.edit().lastSwitch = switched
	}
	return out
}

// onlyGivesStatus reports whether a name is that of a builtin that also exists as a program, and does nothing.
func onlyGivesStatus(name string) bool {
	return slices.Contains([]string{"true", "false", "test", "["}, name)
}

// lookupAfter reports whether a name is one of the shell's own words for running a command in the shell itself, and
// returns how that command is looked up.
func lookupAfter(name string, find lookup) (lookup, bool) {
	switch {
	case find == onlyProgram:
		return find, false
	case name == "command", name == "builtin":
		return noFunction, true
	}
	return find, name == "noglob" || name == "nocorrect"
}

// inner follows what a command runs in the shell itself.
func (w *walker) inner(parent *follow.Command, s state, run func() outcome) outcome {
	defer w.restore(w.enter())
	w.Parent = parent
	if !w.Nest() {
		return either(s)
	}
	return run()
}
