package bash

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

// A command is an [effects.Command] with what only the walker needs of it.
type command struct {
	effects.Command
	call     *syntax.CallExpr // that it is written as, if any
	stdin    input
	function bool // it may be a function of the line's
	// results, if set, holds its files, which its words do not show: xargs has given it what a search finds.
	results []effects.NamedFile
}

func newCommand(words []Word, dir string) *command {
	return &command{Command: effects.Command{Words: words, Dir: dir}}
}

func newQuietCommand(name, dir string) *command {
	c := newCommand([]Word{{Text: name}}, dir)
	c.Quiet = true
	return c
}

// addRisk adds a risk that only the line or the disk shows. The command then needs a rule of its own.
func (c *command) addRisk(risks risk.Set, words risk.Words) {
	c.Risks.AddWorded(risks, words)
	c.Quiet = false
}

// A lookup says what a command's name may stand for.
type lookup uint8

const (
	anyCommand  lookup = iota
	noFunction         // after command or builtin
	onlyProgram        // in another program's arguments
)

// command follows a command whose words are expanded.
func (w *walker) command(c *command, s state, find lookup) outcome {
	c.Env, c.Getenv = s.env, w.environment(s)
	c.Switches = w.git.switchesBefore(s)
	if c.call == nil { // its words have not been paid for by parsing
		w.spend(priceOfStmt * len(c.Words))
	}
	if !w.spend(priceOfNode * len(c.Words)) {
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
func (w *walker) callFunction(c *command, defined *value, s state) outcome {
	c.function = true
	call := *c
	call.Quiet = true
	w.add(&call)
	var out outcome
	for i := range maxFunctions {
		if defined.bodies&(1<<i) != 0 {
			out = out.or(w.invoke(w.functions[i], c.Words[1:], s))
		}
	}
	return out
}

func (w *walker) builtinOrProgram(c *command, s state, find lookup) outcome {
	if !w.knowsProgram(c.Words[0]) {
		w.unknownProgram(c, s, find)
		return either(s.afterUnseenCode())
	}
	c.Use = w.describe(c.Words)
	c.Risks = c.Use.Risks
	if c.results != nil {
		c.Use.TakeResults(c.results)
	}
	if find != onlyProgram && w.lacksBuiltin(c.Words[0].Text) {
		find = onlyProgram
	}
	if find != onlyProgram {
		if out, isBuiltin := w.builtin(c, s); isBuiltin {
			return out
		}
	}
	return w.followGit(c, s, w.program(c, s, find))
}

// knowsProgram reports whether a command's first word says which program runs.
func (w *walker) knowsProgram(first Word) bool {
	name := first.Text
	if first.Split || !known(path.Base(name)) {
		return false
	}
	// To zsh, =rm is the path of rm, and {rm starts a group.
	specialToZsh := strings.HasPrefix(name, "=") || strings.HasPrefix(name, "{") && w.is(zsh)
	return len(name) == 1 || !specialToZsh
}

// unknownProgram follows a command whose program is not known, and what it is likely to come to.
func (w *walker) unknownProgram(c *command, s state, find lookup) {
	c.Unknown = "the program is not known"
	w.add(c)
	first, args := c.Words[0], c.Words[1:]
	switch name, sought := path.Base(first.Text), c.soughtProgram(); {
	case sought != nil:
		c.Risks = sought.Risks
	case !known(name) && !w.inRepeatedForm:
		noteHiddenCode(c, w.holes)
	case first.Split: // $(go env GOROOT)/bin/go is go, unless the directory has a space in it
		c.Risks = catalog.Describe(name, args).Risks
	}
	if first == anyWords && len(args) > 0 && isWorthFollowing(args) { // $SUDO may come to nothing
		w.apart(func() {
			if w.nest() {
				w.command(newCommand(args, c.Dir), s, find)
			}
		})
	}
}

// soughtProgram describes the command that a line such as "$(which python) x.py" runs: a known name in an unknown
// directory. It is nil for any other, and for a program that would run another.
func (c *command) soughtProgram() *effects.Use {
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

// isWorthFollowing reports whether words make a command that the table has something to say of.
func isWorthFollowing(words []Word) bool {
	if !known(words[0].Text) {
		return false
	}
	use := catalog.Describe(path.Base(words[0].Text), words[1:])
	return use.Known && (len(use.Files)+len(use.Runs) > 0 || use.Risks.Set != 0)
}

// program follows a command that the walker leaves to the table.
func (w *walker) program(c *command, s state, find lookup) outcome {
	name := c.Words[0].Text
	c.Quiet = effects.IsSystemProgram(name) && (c.Use.Wrapper || onlyGivesStatus(path.Base(name)))
	w.add(c)
	w.followKill(c)
	w.weighRemovals(c)
	w.operands(c)
	w.weighCode(c)
	w.queries(c)
	w.lookInside(c, s)
	counted := w.counted
	out := w.runs(c, s, find)
	if c.Quiet && c.Tainted() && w.counted == counted { // no command that a rule sees would carry its variables
		c.Quiet = false
		w.counted++
	}
	return out
}

// onlyGivesStatus reports whether a name is that of a builtin that also exists as a program, and does nothing.
func onlyGivesStatus(name string) bool {
	return slices.Contains([]string{"true", "false", "test", "["}, name)
}

// runs follows the commands that a program starts.
func (w *walker) runs(c *command, s state, find lookup) outcome {
	out := either(s)
	innerFind, inShell := lookupAfter(c.Words[0].Text, find)
	for i := range c.Use.Runs {
		run := &c.Use.Runs[i]
		if inShell && len(run.Words) > 0 {
			out = w.inner(c, s, func() outcome { return w.command(newCommand(run.Words, c.Dir), s, innerFind) })
		} else {
			w.within(reachOf(run.Scope), func() { w.run(c, run, s) })
		}
	}
	return out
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
func (w *walker) inner(parent *command, s state, follow func() outcome) outcome {
	defer w.restore(w.enter())
	w.parent = parent
	if !w.nest() {
		return either(s)
	}
	return follow()
}
