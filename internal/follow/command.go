package follow

import (
	"path"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

// A Command is an [effects.Command] with what only a walk needs of it.
type Command struct {
	effects.Command
	// Node is the shell's own syntax node for it. It is nil for a command that another one makes of its arguments.
	Node any
	// InPowerShell is set if it is written in PowerShell, so that advice is too.
	InPowerShell bool
	// Stdin is its standard input. [Walk.Add] sets it, and the fields below it.
	Stdin Input

	stdout *Stream
	remote bool
	// parent is the command that runs it, and children are those that it runs.
	parent   *Command
	children []*Command
	// inProduction is set if it is aimed at production, or runs there.
	inProduction bool
	// writesRemotely is that of its [Scope].
	writesRemotely bool
	// place is its index among the line's commands.
	place int
	// printed is what it prints, once that has been worked out.
	printed *content
	// secretLines holds those of the settings that it prints which have a credential.
	secretLines string
	// copied holds what is in the files that it copies, by name, once that has been worked out.
	copied map[string]content
	// results, if set, holds its files, which its words do not show: xargs has given it what a search finds.
	results []effects.NamedFile
}

// NewCommand returns a command that is not yet described or listed.
func NewCommand(words []effects.Word, dir string) *Command {
	return &Command{Command: effects.Command{Words: words, Dir: dir}}
}

// TrustedName returns the command's first word if that is known to run the real program of the name, or else "".
func (c *Command) TrustedName() string {
	if len(c.Words) == 0 || c.Tainted() || !c.Use.Known || c.MayBeFunction {
		return ""
	}
	return c.Words[0].Text
}

// baseName returns the name of a command's program without its directory, or "" if it has none.
func (c *Command) baseName() string {
	if len(c.Words) == 0 {
		return ""
	}
	return path.Base(c.Words[0].Text)
}

// addRisk adds a risk that only the line or the disk shows. The command then needs a rule of its own.
func (c *Command) addRisk(risks risk.Set, words risk.Words) {
	c.Risks.AddWorded(risks, words)
	c.Quiet = false
}

// Describe gives a command what the catalog and the user's wrappers setting say of its words.
func (w *Walk) Describe(c *Command) {
	c.Use = w.describeProgram(c)
	if w.OnWindowsHost() || w.OnWindows || c.Use.Is(effects.TakesWindowsPaths) {
		w.PlaceWindowsPaths(c)
	}
	catalog.AllowCheckScript(&c.Use, c.Words)
	w.applyWrappers(c)
	w.noteDefaultEnvFile(c)
	c.Risks = c.Use.Risks
	if c.results != nil {
		c.Use.TakeResults(c.results)
	}
}

// Program lists a described command that a shell runs, and follows all that it does. It returns its change of branch.
//
// The command stays quiet if the shell has marked it so, and it is not one of the project's own programs.
// inShell is nil, unless the command is the shell's own word for running another in the shell itself. It is then
// called with that other command.
func (w *Walk) Program(c *Command, sh Shell, inShell func(*Command)) LastSwitch {
	c.Quiet = effects.IsSystemProgram(c.Words[0].Text) && (c.Quiet || c.Use.Wrapper)
	w.checkShownSettings(c)
	w.Add(c)
	w.checkSettings(c)
	w.checkEmptiedFolders(c)
	w.followKill(c)
	w.followModes(c)
	w.assessRemovals(c)
	w.operands(c)
	w.assessCode(c)
	w.queries(c)
	w.lookInside(c, sh)
	counted := w.counted
	for i := range c.Use.Runs {
		if run := &c.Use.Runs[i]; inShell != nil && len(run.Words) > 0 {
			inShell(NewCommand(run.Words, c.Dir))
		} else {
			w.within(reachOf(run.Scope), func() { w.run(Child{By: c, Run: run}, sh) })
		}
	}
	// Its variables need a rule, unless a command that a rule sees carries them. A cmdlet does not.
	if c.Quiet && c.Tainted() && (w.counted == counted || slices.ContainsFunc(c.Use.Runs, isForeign)) {
		c.Quiet = false
		w.counted++
	}
	return w.followGit(c, sh)
}

func isForeign(run effects.Run) bool { return !run.Dialect.IsUnix() }

// UnknownProgram lists a command whose first word does not say which program runs. likely describes the program that
// it most likely is, and may be nil.
func (w *Walk) UnknownProgram(c *Command, likely *effects.Use) {
	c.Unknown = "the program is not known"
	w.Add(c)
	switch name := c.baseName(); {
	case likely != nil:
		c.Risks = likely.Risks
	case !effects.Known(name) && !w.InRepeatedForm:
		noteHiddenCode(c, w.Holes)
	case c.Words[0].Split: // $(go env GOROOT)/bin/go is go, unless the directory has a space in it
		c.Risks = catalog.Describe(name, c.Words[1:]).Risks
	}
}

// Add lists a command, with all that it takes from the present scope. It follows only what the command prints, which
// is enough for a shell's builtin.
func (w *Walk) Add(c *Command) *Command {
	c.Redirects, c.Stdin, c.stdout = w.redirects, w.Stdin, w.Stdout
	c.Reach, c.remote, c.place = w.reach, w.Remote, len(w.commands)
	c.Sure = w.InScript() && !w.Doubtful
	c.writesRemotely = w.writesRemotely
	if w.Parent != nil {
		c.Parent, c.parent = &w.Parent.Command, w.Parent
		w.Parent.children = append(w.Parent.children, c)
	}
	c.Edits = c.Edits || slices.ContainsFunc(w.redirects, writes)
	if w.redirectedDisk != "" {
		c.addRisk(risk.SystemDisk, overwritesDisk(w.redirectedDisk))
	}
	w.notePrinting(c)
	if !c.Quiet {
		w.counted++
	}
	w.commands = append(w.commands, c)
	w.line.Commands = append(w.line.Commands, &c.Command)
	return c
}

// MakeQuiet notes that a listed command needs no rule of its own after all.
func (w *Walk) MakeQuiet(c *Command) {
	if !c.Quiet {
		c.Quiet = true
		w.counted--
	}
}

// Unknown notes that some command may run here, and why it cannot be known.
func (w *Walk) Unknown(why string) {
	if w.Spent() { // one is enough
		if w.gaveUp {
			return
		}
		w.gaveUp = true
	}
	w.addUnknown(why)
}

func (w *Walk) addUnknown(why string) *Command {
	c := NewCommand([]effects.Word{{Text: effects.Hole, Split: true}}, effects.Hole)
	c.Unknown = why
	return w.Add(c)
}

// Unparsed notes text or syntax that cannot be followed.
func (w *Walk) Unparsed(why string) {
	if w.line.Unparsed == "" && w.reach == effects.InLine {
		w.line.Unparsed = why
	}
	w.Unknown(why)
}

// NeverAllow notes syntax that is not followed. Unlike [Walk.Unparsed], it asks only if one of the user's rules may
// match.
func (w *Walk) NeverAllow(why string) {
	if w.reach == effects.InLine {
		w.LeaveUnread(why)
	}
	w.Unknown(why)
}
