package follow

import "permhook/internal/effects"

// A Shell is a shell, or a process that it has started, at one point of a line. It holds what this package does not:
// variables, functions and options. It stays valid to the end of the walk, and no method changes it.
type Shell interface {
	// Start returns the process that a command of this one starts.
	Start(Child) Shell
	// Exec has the process run a program. The shell gives it its variables, and hands it back to [Walk.Program].
	Exec(*Command)
	// Read has the process read a script, as a new Unix shell. Any appended words go at its end, quoted.
	Read(script string, appended []effects.Word, dialect effects.Dialect)
	// Environment returns what the process has inherited, for a shell of another language.
	Environment() Environment
}

// A Child says how a command starts another process.
type Child struct {
	By  *Command
	Run *effects.Run
	// Dir is its working directory, or a Hole.
	Dir string
	// Provided holds NAME=VALUE for the variables that a runner always sets. Unlike those in Run, they need no rule.
	Provided []string

	// appended holds the arguments that a runner adds to the end of a script.
	appended []effects.Word
}

// FrontEnds holds the ways into each shell language, so that no front end imports another. Package shells
// fills it in.
type FrontEnds struct {
	// NewShell returns a process that can run programs and Unix shells.
	NewShell func(*Walk, Environment) Shell
	// PowerShell and Cmd follow a script in a new shell. The script may have holes, whose origins are in Holes.
	PowerShell, Cmd func(w *Walk, script string, env Environment)
}

// ShellIn returns the [Shell] that PowerShell or cmd gives to [Walk.Program].
func (w *Walk) ShellIn(env Environment) Shell { return w.FrontEnds.NewShell(w, env) }

// ReadForeign follows a script in a new shell that is not a Unix shell.
func (w *Walk) ReadForeign(script string, dialect effects.Dialect, env Environment) {
	if dialect == effects.Cmd {
		w.FrontEnds.Cmd(w, script, env)
	} else {
		w.FrontEnds.PowerShell(w, script, env)
	}
}
