// Package follow says what an expanded command does to the disk, to git and to streams, and what it runs in turn:
// wrapped commands, scripts, package scripts, SQL and inline code. It knows no shell's syntax, and it owns the budget.
//
// A shell's walker starts a [Walk] with [Line]. It expands each command and hands it to [Walk.Program], within
// [Walk.Redirected] and [Walk.Stage] for its redirects and its pipeline. When a command starts another, this package
// calls back through [Shell].
package follow

import (
	"cmp"
	"slices"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// Options describes where a line would run.
type Options struct {
	// Dir is its working directory and Home the user's. Both are absolute.
	Dir, Home string
	// Root is the project's directory. If it is empty, the repository that holds Dir is the project.
	Root string
	// Branch, if set, stands for the branch that is checked out at Root.
	Branch string
	// Getenv reads its environment, as far as that is known.
	Getenv func(name string) string
	Disk   *disk.View
	// Wrappers adds to the harmless wrappers.
	Wrappers []string
	// SafeEnv adds to the wildcards for harmless variables' names.
	SafeEnv []string
	// Windows is set if the host runs on Windows. See also [Walk.OnWindowsHost] and [Scope.OnWindows].
	Windows bool
	// FrontEnds reads the scripts that one shell hands to a shell of another language.
	FrontEnds FrontEnds
	// Production holds wildcards for further names of production targets.
	Production []string
	// Allowance, if set, is in place of the usual allowance of work.
	Allowance int
	// IsPrivate reports whether the text of a file must not be shown. It may be nil.
	IsPrivate func(name string) bool
	// EnvFileAt returns the real path of the env file that a path names, or "". It may be nil.
	EnvFileAt func(dir, name string) string
}

// A Walk is the progress through one line.
type Walk struct {
	Options
	*Scope
	// Err is the limit that has ended the walk, if any.
	Err error

	line     effects.Line
	commands []*Command // in step with line.Commands

	spending
	// spentInside is the spending on what is not in the line itself.
	spentInside spending
	// allowance is the work that may be done in full.
	allowance int
	// postponed holds what is followed after the rest of the line.
	postponed []func()

	edits       lineEdits
	descriptors descriptors
	git         gitLine
	insides     insides
	// globbed holds the paths that globs have given, each with the last glob that gave it.
	globbed map[string]string
	// saved holds the files that a download or a secret was written to, by [savedKey].
	saved map[string]*Stream
	// loaded holds the variables that may have a value from an env file.
	loaded map[string]Origins
}

// A Scope is what a command takes from the constructs around it. A shell changes a copy, and puts the original back at
// the end of the construct.
type Scope struct {
	// Depth counts the levels of nesting.
	Depth int
	// Parent is the command that runs the present one, if any.
	Parent *Command
	// Remote is set if the disk and the environment are another machine's.
	Remote bool
	// OnWindows is set in a Windows program, which may have been started from WSL.
	OnWindows bool
	// InTempDir is set if the working directory is one that mktemp made.
	InTempDir bool
	// InRepeatedForm is set if the command has been followed already, with the paths that are now holes.
	InRepeatedForm bool
	// ScriptIsStdin is set if the shell reads its script from standard input.
	ScriptIsStdin bool
	// Doubtful is set in the parts of a script on disk that may not run.
	Doubtful bool
	// Holes holds the origins of what is unknown in the present command's words.
	Holes Origins
	// Search is the command whose results are all that is unknown in those words, if there is one.
	Search *Command

	Stdin          Input
	Stdout, Stderr *Stream

	reach effects.Reach
	// nesting is the package script, script file or inline code that is being followed, if any.
	nesting   *nesting
	redirects []effects.Redirect
	// inRecipe is set in what a Makefile or a justfile runs.
	inRecipe bool
	// redirectedDisk is a block device that a redirect writes to.
	redirectedDisk string
	// writesRemotely is set if a redirect writes to a lasting file on another machine.
	writesRemotely bool
}

// Line returns what a line does. It calls read, in which a shell hands the line's commands to the walk. The error
// names the limit that the line is past.
func Line(text string, o Options, read func(*Walk)) (*effects.Line, error) {
	if len(text) > maxLine {
		return nil, ErrTooLong
	}
	w := &Walk{Options: o, Scope: &Scope{OnWindows: o.Windows}}
	w.allowance = cmp.Or(o.Allowance, baseWork+workPerByte*len(text))
	read(w)
	for i := 0; i < len(w.postponed) && w.Err == nil; i++ { // each may postpone more
		w.postponed[i]()
	}
	w.reopenDescriptors()
	w.followNewLinks()
	w.addLosses()
	w.assessTargets()
	if w.Err != nil {
		return nil, w.Err
	}
	return &w.line, nil
}

// Commands returns those that have been listed so far.
func (w *Walk) Commands() []*Command { return slices.Clip(w.commands) }

// Files returns those that have been touched so far.
func (w *Walk) Files() []effects.File { return slices.Clip(w.line.Files) }

// enter starts a scope that may be changed, and returns the one to restore at its end.
func (w *Walk) enter() *Scope {
	outer, inner := w.Scope, *w.Scope
	w.Scope = &inner
	return outer
}

func (w *Walk) restore(outer *Scope) { w.Scope = outer }

// Postpone follows something after the rest of the line, in the present scope.
func (w *Walk) Postpone(follow func()) {
	here := *w.Scope
	w.postponed = append(w.postponed, func() {
		reach := here.reach
		here.reach = effects.InLine // so that within picks the right allowance
		w.Scope = &here
		w.within(reach, follow)
	})
}

// Alongside follows what runs while the line goes on. It follows it again at the end if later commands change a disk
// that it has looked at.
func (w *Walk) Alongside(follow func()) {
	looks, version := w.edits.looks, w.DiskVersion()
	outer := w.enter()
	follow()
	w.restore(outer)
	if w.edits.looks == looks {
		return
	}
	w.Postpone(func() {
		if w.DiskVersion() != version && w.MayRepeat() {
			follow()
		}
	})
}

// InAnyOrder follows steps that may not run in the order written. If they both look at the disk and change it, it
// follows them a second time.
func (w *Walk) InAnyOrder(follow func()) {
	looks, version := w.edits.looks, w.DiskVersion()
	follow()
	if w.edits.looks != looks && w.DiskVersion() != version && w.MayRepeat() {
		follow()
	}
}
