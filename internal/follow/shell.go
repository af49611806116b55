package follow

import (
	"path"

	"permhook/internal/effects"
)

// A Shell is a shell, or a process that it has started, at one point of a line. It holds what this package does not:
// variables, functions and options. It stays valid to the end of the walk, and no method changes it.
type Shell interface {
	// Start returns the process that a command of this one starts.
	Start(Child) Shell
	// Exec has the process run a program. The shell gives it its variables, and hands it back to [Walk.Program].
	Exec(*Command)
	// Read has the process read a script, as a new shell of some dialect. Any appended words go at its end, quoted.
	Read(script string, appended []effects.Word, dialect Dialect)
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

// A Dialect is a shell's way of reading a script.
type Dialect uint8

// The dialects. Dash stands for any shell that may lack Bash's syntax.
const (
	Bash Dialect = iota
	Dash
	Zsh
)

// dialectOf returns the dialect in which a command may run a script.
func dialectOf(c *Command, run *effects.Run) Dialect {
	switch {
	case path.Base(c.Words[0].Text) == "zsh":
		return Zsh
	case run.POSIX:
		return Dash
	}
	return Bash
}
