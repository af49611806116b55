package effects

import "strings"

// An Output says what a command prints, where that matters to what is done with it.
type Output uint8

// The outputs.
const (
	AnyOutput   Output = iota
	TempPath           // a new path in a temporary directory
	Download           // what it fetches from the network
	ShellSetUp         // a tool's usual code for eval, as from direnv export bash
	Secret             // a credential, or text that may hold one, which is a risk only if it is shown
	Environment        // a line NAME=VALUE for each variable, which is a risk only if it is shown
	Relayed            // its input or its files, whole or in part, and perhaps in another encoding
	Number             // one whole number
)

// A Separator is what stands between the paths that one program prints and another takes.
type Separator uint8

// The separators. It is 0 for a program that prints or takes no plain list.
const (
	// Newline also stands for the blanks, quotes and backslashes that xargs heeds: see [SplitsCleanly].
	Newline Separator = iota + 1
	NUL
)

// SplitsCleanly reports whether xargs would take a line that holds a path for that very path.
func SplitsCleanly(name string) bool { return !strings.ContainsAny(name, " \t\n\v\f\r'\"\\") }
