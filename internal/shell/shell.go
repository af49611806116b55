// Package shell turns a command line into the commands that it can run and the files that they touch.
//
// [Walk] follows the line as Bash would, but down every branch, and keeps what can be known of variables and the
// working directory. It runs nothing and sees no rule. What cannot be known is a [Hole] in a word or a path, or a
// [Command] with Unknown set. What is known of each program is in package programs.
package shell

import (
	"errors"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/shell/programs"
	"permhook/pathnorm"
)

// Hole stands for text that cannot be known.
const Hole = programs.Hole

// A Word is one argument after expansion.
type Word = programs.Word

// Past the first two limits a line is refused. Past the others, the rest of it is followed less closely, and what
// that leaves open is unknown.
const (
	maxLine  = 1 << 20
	maxDepth = 64

	maxWords     = 10_000  // made by braces, globs and splitting
	maxEntries   = 10_000  // read from directories
	maxSteps     = 50_000  // statements followed in full
	maxText      = 8 << 20 // bytes taken from variables or parsed again
	maxDirs      = 8       // possible working directories
	maxVariables = 128
)

// The errors of [Walk].
var (
	ErrTooLong = errors.New("the command is longer than the limit of 1 MiB")
	ErrTooDeep = errors.New("the command is nested deeper than the limit of 64 levels")
)

// Options describes the shell that would run a line.
type Options struct {
	// Dir is its working directory and Home the user's. Both are absolute.
	Dir, Home string
	// Getenv reads its environment, as far as that is known.
	Getenv func(name string) string
	// Wrappers and SafeEnv add to the harmless wrappers and to the wildcards for harmless variables' names.
	Wrappers, SafeEnv []string
	Resolver          *pathnorm.Resolver
}

// A Line is all that a command line can do.
type Line struct {
	// Commands are in the order met. One that is met again, as in a loop, is listed again.
	Commands []*Command
	Files    []File
	// Unparsed says why some of the line could not be read, if so.
	Unparsed string
	// StrayEdit is set if a file is changed by no command, or by a quiet one.
	StrayEdit bool
}

// A Command is one simple command.
type Command struct {
	// Words is the program and its arguments. It is empty for a bare assignment, and one Hole if Unknown is set.
	Words []Word
	// Written holds the words as they stand in the line, and Unquoted the same without quotes and escapes. Both are
	// nil for a command that another one makes of its arguments.
	Written, Unquoted []string
	// Env holds the variables in front of the command, and those that count as if they were.
	Env []Assignment
	// Dir is where it runs, or a Hole.
	Dir string
	Use programs.Use

	// Quiet marks a command that does nothing worth a rule of its own.
	Quiet bool
	// Unknown says why nothing is known of the command.
	Unknown string
	// Edits is set if it changes a file, by its operands or a redirect.
	Edits bool
	// Redirects holds its redirects to and from files, and those of the commands around it.
	Redirects []Redirect
	// Parent is the command that runs this one, and Pipeline the innermost that it is in. Either may be nil.
	Parent   *Command
	Pipeline *Pipeline

	call     *syntax.CallExpr // that it is written as, if any
	stdin    input
	function bool // it may be a function of the line's
}

// An Assignment gives a variable a value.
type Assignment struct {
	Name, Value string
	// Written is the value as it stands in the line.
	Written  string
	Harmless bool
}

// A Redirect opens a file for a command.
type Redirect struct {
	// Op is ">", ">>" or "<".
	Op string
	// Path is the target after expansion, and Dir is where it starts from.
	Dir, Path string
}

// A Pipeline lists the commands in each of its stages, nested ones too.
type Pipeline struct{ Stages [][]*Command }

// Walk follows a line.
func Walk(text string, o Options) (*Line, error) {
	if len(text) > maxLine {
		return nil, ErrTooLong
	}
	w := walker{Options: o}
	start := state{dirs: []string{o.Dir}}
	start.put("HOME", value{text: o.Home, exported: true})
	w.script(text, start, false)
	w.deferred()
	if w.err != nil {
		return nil, w.err
	}
	w.reopenDescriptors()
	w.followNewLinks()
	return &w.line, nil
}

// A walker follows one line.
type walker struct {
	Options
	scope
	line Line
	err  error

	steps, walkedWords, entries, text int // spent so far
	loud                              int // commands so far that are not quiet

	functions []*function
	traps     []*trap
	disk      disk
	// opened lists the files that redirects have opened, and crossed is set if one of them may be behind
	// /dev/stdout or /dev/stderr although it was opened for reading.
	opened      []File
	descriptors []File // uses of /dev/fd/N and /dev/std*
	crossed     bool
}

// A scope is what a statement takes from those around it. Whatever changes it puts it back.
type scope struct {
	source    string // the text that positions refer to
	depth     int
	posix     bool // the shell has no brace expansion
	inSubst   bool
	fromStdin bool // the shell reads its script from standard input
	parent    *Command
	redirects []Redirect
	stdin     input
	loop      *loop
	call      *call
	// aborted gathers the states in which an error may make the shell skip to its next line.
	aborted *state
}

// nest goes one level deeper. It reports false once a limit has ended the walk.
func (w *walker) nest() bool {
	if w.depth++; w.depth > maxDepth {
		w.err = ErrTooDeep
	}
	return w.err == nil
}

func (w *walker) restore(outer scope) { w.scope = outer }

// spent reports whether the line has taken so long that each remaining statement is to be followed only once.
func (w *walker) spent() bool { return w.steps > maxSteps }

func (w *walker) add(c *Command) *Command {
	c.Parent, c.Redirects, c.stdin = w.parent, w.redirects, w.stdin
	for _, r := range w.redirects {
		c.Edits = c.Edits || r.Op != "<"
	}
	if !c.Quiet {
		w.loud++
	}
	w.line.Commands = append(w.line.Commands, c)
	return c
}

// unknown notes that some command may run here, and why it cannot be known.
func (w *walker) unknown(why string) {
	w.add(&Command{Words: []Word{{Text: Hole, Split: true}}, Dir: Hole, Unknown: why})
}

// unparsed notes text or syntax that cannot be followed.
func (w *walker) unparsed(why string) {
	if w.line.Unparsed == "" {
		w.line.Unparsed = why
	}
	w.unknown(why)
}
