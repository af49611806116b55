// Package shell turns a command line into the commands that it can run and the files that they touch.
//
// [Walk] follows the line as Bash would, but down every branch, and keeps what can be known of variables and the
// working directory. It runs nothing and sees no rule. What cannot be known is a [Hole] in a word or a path, or a
// [Command] with Unknown set. What is known of each program is in package programs.
package shell

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/shell/programs"
	"permhook/pathnorm"
)

// Hole stands for text that cannot be known.
const Hole = programs.Hole

// A Word is one argument after expansion.
type Word = programs.Word

// anyWords stands for any number of unknown arguments.
var anyWords = Word{Text: Hole, Split: true}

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

// Walk follows a line. Its error names the limit that the line is past.
func Walk(text string, o Options) (*Line, error) {
	if len(text) > maxLine {
		return nil, ErrTooLong
	}
	w := &walker{Options: o, scope: new(scope), allowance: baseWork + workPerByte*len(text)}
	start := state{facts: &facts{dirs: []string{o.Dir}}}
	start.put("HOME", value{text: o.Home, exported: true})
	other := bash
	if strings.HasSuffix(o.Getenv("SHELL"), "zsh") {
		other = zsh
	}
	w.newShell(text, start, other)
	w.deferred()
	w.reopenDescriptors()
	w.followNewLinks()
	if w.err != nil {
		return nil, w.err
	}
	return &w.line, nil
}
