// Package effects says what a command line does: the commands that it runs, the files and URLs that they touch, their
// risks, and what is unknown. It knows no shell's syntax and no rule. Package bash makes these values, and package
// engine judges them.
package effects

import (
	"path"
	"slices"
	"strings"
	"unicode/utf8"

	"permhook/internal/risk"
)

// IsASCII reports whether a text means the same in every locale and every Unicode form.
func IsASCII(text string) bool {
	for i := range len(text) {
		if text[i] >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// IsSystemProgram reports whether a command's name is looked up on PATH, or is a path in /bin or /usr/bin. It then
// leads to the program that the catalog knows, and not to one of the project's.
func IsSystemProgram(name string) bool {
	dir, _ := path.Split(path.Clean(name))
	inBin := (dir == "/bin/" || dir == "/usr/bin/") && !strings.Contains(name, "..")
	return inBin || !strings.Contains(name, "/")
}

// A Line is all that a command line can do.
type Line struct {
	// Commands are in the order met. One that is met again, as in a loop, is listed again.
	Commands []*Command
	Files    []File
	// Opened holds the files whose text was looked into, such as a script that the line runs.
	Opened []Opened
	// Unparsed says why some of the line could not be read, if so.
	Unparsed string
	// Unread names a limit that kept some of what the line runs from being followed. The call is then not allowed.
	Unread string
	// UnknownEdits holds the commands whose inline code removes or overwrites a path that it computes. Files does not
	// list such a path, so no rule sees it.
	UnknownEdits []*Command
	// StrayEdit is set if a file is changed by no command, or by a quiet one.
	StrayEdit bool
	Env       EnvUse
}

// An Opened is a file whose text some effects were taken from. An approval lapses if that text changes. A file is
// listed once for each command that opens it.
type Opened struct {
	Path, Text string
	// By is the command that runs or reads it. If it is nil, that may be any command of the line.
	By *Command
}

// A Reach says where an effect was found, and so which rules see it.
type Reach uint8

// The reaches. All but the first only tighten an outcome.
const (
	InLine    Reach = iota // in the line itself: every rule sees it
	Inside                 // in what a runner, a package script or inline code starts: asks, denies and risks see it
	Elsewhere              // on another machine or in a container: as Inside, but its paths are not ours
	InScript               // in a shell script on disk: the user's own denies see it, and some risks if it is sure
)

// A Command is one simple command.
type Command struct {
	// Words is the program and its arguments. It is empty for a bare assignment, and one Hole if Unknown is set.
	Words []Word
	// Written holds the words as they stand in the line, and Unquoted the same without quotes and escapes. Both are
	// nil for a command that another one makes of its arguments.
	Written, Unquoted []string
	// Env holds the variables in front of the command, and those that count as if they were.
	Env []Assignment
	// Getenv returns a variable as the command would see it, with a Hole for what is unknown. If it is nil, nothing
	// is known of any variable.
	Getenv func(name string) string
	// Dir is where it runs, or a Hole.
	Dir string
	Use Use
	// Risks holds those of Use, and those that only the line and the disk show.
	Risks risk.Found
	Reach Reach
	// Source is where it stands in a recipe or a script on disk. It is zero for any other command.
	Source Position
	// Switches holds what earlier commands of the line may have done to the branches of repositories, in order.
	Switches []Switch

	// Sure marks a command in a script on disk that runs with the arguments given, unless something fails before it.
	Sure bool
	// Quiet marks a command that does nothing worth a rule of its own.
	Quiet bool
	// Unknown says why nothing is known of the command.
	Unknown string
	// Unread says why some of what it runs was not read, such as a file that is too large. The call is then not allowed.
	Unread string
	// Edits is set if it changes a file, by its operands or a redirect.
	Edits bool
	// Redirects holds its redirects to and from files, and those of the commands around it.
	Redirects []Redirect
	// Outlet is nil if what it prints may be shown, or goes to a file.
	Outlet *Outlet
	// MayBeFunction is set if its name may be that of a function of the line's.
	MayBeFunction bool
	// BecomesVariables is set if what it prints is loaded as variables, as in export $(cat .env).
	BecomesVariables bool
	// LoopShows is set if what it prints goes only to a PowerShell loop that sets variables or lists names. It returns
	// all that the loop may show of one line.
	LoopShows func(line string) []string
	// Private is set if it is written in a file that may not be read, so that its arguments must not be shown.
	Private bool
	// Parent is the command that runs this one, and Pipeline the innermost that it is in. Either may be nil.
	Parent   *Command
	Pipeline *Pipeline
}

// A Position is a line of a file.
type Position struct {
	// File is an absolute path, and Line counts from 1.
	File string
	Line int
}

// Position returns the Source of the command, or else of the nearest command that runs it and has one.
func (c *Command) Position() Position {
	for c.Source.File == "" && c.Parent != nil {
		c = c.Parent
	}
	return c.Source
}

// MayNotRun reports whether the command is in a script on disk, and is not sure to run.
func (c *Command) MayNotRun() bool { return c.Reach == InScript && !c.Sure }

// IsPipedInto reports whether the command stands in a pipeline, after the first stage.
func (c *Command) IsPipedInto() bool {
	return c.Pipeline != nil && len(c.Pipeline.Stages) > 0 && !slices.Contains(c.Pipeline.Stages[0], c)
}

// Tainted reports whether a variable may change what the command does.
func (c *Command) Tainted() bool {
	return slices.ContainsFunc(c.Env, func(a Assignment) bool { return !a.Harmless })
}

// An Assignment gives a variable a value.
type Assignment struct {
	Name, Value string
	// Written is the value as it stands in the line.
	Written  string
	Harmless bool
}

// IndexOfAssignment returns the place of the assignment to a name, or -1.
func IndexOfAssignment(env []Assignment, name string) int {
	return slices.IndexFunc(env, func(a Assignment) bool { return a.Name == name })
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
