// Package inline finds what a short program in Python, JavaScript, Ruby, Perl or PHP plainly does: the well-known
// calls whose arguments are literal.
//
// It is no interpreter. It reads the code once from top to bottom, takes every branch, and ignores each call that it
// does not know. Of a call with computed arguments, it only says whether that destroys a file. So it catches
// accidents, and nothing that is meant to be hidden.
package inline

import (
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// Past the first two limits the rest is not read, and past the third a string is unknown.
const (
	maxEffects = 1000
	maxDepth   = 64   // of brackets, assignments and code within strings
	maxText    = 4096 // bytes in a string that is made of others
)

// Code is a program to read.
type Code struct {
	Language effects.Language
	// Text may have holes.
	Text string
	// Home is the home directory of the user who runs it.
	Home string
	// PrintsResult is set if its last value is printed, as by node -p.
	PrintsResult bool
	// IsLoaded reports whether a variable may have a value from an env file. It may be nil.
	IsLoaded func(name string) bool
}

// An Effect is what one call does. One of Like, UnknownEdit, Run, Risks, Prints and PastLimit is set.
type Effect struct {
	// Call is the call as a person is shown it, such as shutil.rmtree("src").
	Call string
	// Dir is where it happens, from the directory that the program starts in. It is empty for that one.
	Dir string
	// Like is a command that touches the same files in the same way, such as rm -r -- src.
	Like []effects.Word
	// Glob, if set, matches further operands of Like. Only its last element is a pattern.
	Glob string
	// UnknownEdit is set if it removes or overwrites a path that is computed.
	UnknownEdit bool
	// Run is the command that it starts. With Captured, what that prints goes to the program.
	Run      *effects.Run
	Captured bool
	// Risks holds those of the SQL or the request that it sends.
	Risks risk.Found
	// Prints is Secret or Environment if it prints one of those, and Relayed if it prints its standard input.
	Prints effects.Output
	// PastLimit marks a last effect that stands for the calls which a limit has left unread.
	PastLimit bool
}

// Reads reports whether a language is one of the five.
func Reads(language effects.Language) bool {
	switch language {
	case effects.Python, effects.JavaScript, effects.Ruby, effects.Perl, effects.PHP:
		return true
	default:
		return false
	}
}

// Effects returns what the code's calls do, in the order written. Code with a syntax error is read as far as can be.
func (c Code) Effects() []Effect {
	if !Reads(c.Language) {
		return nil
	}
	r := reader{Code: c, tokens: tokenize(c.Language, c.Text, 0), variables: map[string]value{}}
	last := r.statements()
	if c.PrintsResult {
		r.print("console.log", []value{last})
	}
	if r.tooDeep || len(r.effects) == maxEffects {
		return append(r.effects, Effect{PastLimit: true})
	}
	return r.effects
}
