package effects

import "slices"

// Facts is a set of things that are true of one command. The catalog gives them to programs and to options.
type Facts uint32

// The facts.
const (
	// Copies means that it prints the files that it reads, in order, or else its standard input: cat, tee.
	Copies Facts = 1 << iota
	// SavesInput means that it writes its standard input to each file that it edits: tee.
	SavesInput
	// OpensLast means that it opens those files only when it has all of its input.
	OpensLast
	// Appends means that it adds to the end of the files that it edits: tee -a.
	Appends
	// TakesPartOfInput means that it may leave some of its standard input to the next reader: head, dd.
	TakesPartOfInput
	// TakesAssignments means that its first operands may be NAME=VALUE for the command that it runs: env.
	TakesAssignments
	// PrintsResult means that it prints the last value of its code: node -p.
	PrintsResult
	// AddsVariables means that it gives what it starts variables from a file or a store: dotenv, op run.
	AddsVariables
	// Measures means that it prints no more of a file than a size, a digest or a verdict: wc, diff -q.
	Measures
	// ListsMatches means that it is a search which says no more than which files match: grep -l.
	ListsMatches
	// KeepsExisting means that it leaves a file that is at its destination as it is: cp -n.
	KeepsExisting
	// OneDatabase means that the SQL among its arguments reaches only the database file that is its first operand.
	OneDatabase
	// SparesIgnored means that it leaves alone the ignored files below the paths that it names: git rm.
	SparesIgnored
	// Shreds means that the files which it removes are meant to be beyond recovery.
	Shreds
	// Repacks means that the content of a file which it reads and removes is kept in another: gzip.
	Repacks
	// DeletesWorktree marks git worktree remove.
	DeletesWorktree
	// ListsEveryKey means that it prints the name of every key in a database.
	ListsEveryKey
	// DeletesUnnamedKeys means that it deletes keys of a database that the line does not show, as it does under xargs.
	DeletesUnnamedKeys
	// ChangesPermhook means that it changes permhook's own config, state or registration.
	ChangesPermhook
	// ChangesHostPolicy means that it changes a host's managed settings in Windows' registry.
	ChangesHostPolicy
	// ListsPackages means that it only lists a project's packages, though it may load the project's code to do so.
	ListsPackages
	// TakesWindowsPaths means that it is a Windows program, which expands wildcards itself.
	TakesWindowsPaths
	// OperationIsPrefix means that one more operand would make it another operation, or any code: git stash, npm run.
	OperationIsPrefix
)

// Is reports whether the command has any of some facts.
func (u *Use) Is(some Facts) bool { return u.Facts&some != 0 }

// OnlyMeasures reports whether the command surely [Measures].
func (u *Use) OnlyMeasures() bool { return u.Is(Measures) && u.IsWhollyKnown() }

// OnlyListsMatches reports whether the command surely [ListsMatches].
func (u *Use) OnlyListsMatches() bool { return u.Is(ListsMatches) && u.IsWhollyKnown() }

// KeepsExistingFiles reports whether the command surely [KeepsExisting].
func (u *Use) KeepsExistingFiles() bool { return u.Is(KeepsExisting) && u.IsWhollyKnown() }

// ChangesOnlyTrackedFiles reports whether the command [SparesIgnored].
func (u *Use) ChangesOnlyTrackedFiles() bool { return u.Is(SparesIgnored) }

// RemovesWorktree reports whether the command [DeletesWorktree].
func (u *Use) RemovesWorktree() bool { return u.Is(DeletesWorktree) }

// LoadsVariables reports whether the command [AddsVariables], or loads a file that an option names.
func (u *Use) LoadsVariables() bool {
	return u.Is(AddsVariables) || slices.ContainsFunc(u.Files, func(f NamedFile) bool { return f.Purpose == Load })
}
