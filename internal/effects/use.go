package effects

import (
	"slices"

	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// A Use is what one command does, as far as the table knows.
type Use struct {
	// Program is the name without a directory.
	Program string
	// Known is set if the table has the program.
	Known bool
	// Cmdlet marks a PowerShell cmdlet. Program is then its main name. Operands holds the values of the parameters that
	// have a position, named or not, and Options the other parameters.
	Cmdlet bool
	// Equivalents holds the Unix commands that do what a cmdlet or a Windows program does, such as rm -r -f docs.
	// Only asks and denies match them.
	Equivalents [][]Word
	// Wrapper marks a harmless wrapper in a harmless form, such as timeout 5 CMD or sh -c SCRIPT.
	Wrapper bool
	// Presets holds the allowing presets that cover this very form. It speaks of the command's own words: redirects,
	// variables and the commands in Runs are judged separately.
	Presets Presets
	// PresetsIfAbsent takes the place of Presets if nothing exists at any file that has IfExists.
	PresetsIfAbsent Presets
	// Settings holds the project's files that it loads. Read-only covers it only if they are harmless.
	Settings []SettingsFile

	// Plain is the arguments less the harmless global options (git -C DIR), and Bare is the arguments less
	// all global options (git -c K=V). Each is nil if it would drop nothing.
	Plain, Bare []Word
	// Options holds every option, global ones too, with clusters split. Operands holds the other arguments in
	// order, subcommands included, under their main names (npm i gives install). For a program that runs
	// another, the inner command's words are all operands.
	Options  []Option
	Operands []Operand
	// Credentials holds the options whose value is a password or a token.
	Credentials []Option

	// Files holds the paths touched. It is empty for a program that the table lacks.
	Files []NamedFile
	Runs  []Run
	// RemoteReads holds the files that its Runs read on another machine or in a container. Package follow finds them.
	RemoteReads []File
	// Scripts holds the package scripts that it runs, in each way that its arguments can be read.
	Scripts []ScriptCall
	// Recipes is set if it runs recipes from a Makefile or a justfile.
	Recipes *RecipeCall
	// URLs holds what it fetches or sends to.
	URLs []Word
	// Code holds what it runs in a language other than the shell's.
	Code []Code
	// Risks holds what its words show. Help and dry runs have none.
	Risks  risk.Found
	Prints Output
	Facts  Facts
	// Unsets holds the variables that it takes out of the environment of what it runs, as env -u does.
	Unsets []string
	// Kube is what the command says of the Kubernetes context.
	Kube KubeContext
	// Dir is where the program works if an option says so, as in git -C DIR. It starts from the command's directory.
	Dir string
	// Git is set if the command works on a git repository.
	Git *Git
	// Finds is set if the command does no more than print the paths that a search finds.
	Finds *Found
	// PrintsPaths is set if it prints those just as they are, and TakesPaths if it makes arguments of such a list.
	PrintsPaths, TakesPaths Separator
	// Selects holds a search's patterns, if each line that it prints matches one of them.
	Selects []string
	// LineSearch is that search, as it can be tried on a text. It may be nil.
	LineSearch *Search
	// PlainSearch is set if it searches the directories among Files, or else its own, and skips some files.
	PlainSearch *PlainSearch
	// Shows is set if it prints its own settings.
	Shows *ShownSettings
	// Needs holds the places that it changes, as far as they matter only to a confined command.
	Needs []Need
	// Waits marks a command that spends time waiting, so that repeating it is polling and no loop.
	Waits bool

	// Operation is how many of the first Operands name the operation: 1 for git push, 2 for npm run build.
	Operation int
	// Subcommand holds the space-separated names of the first operand, if the table has it for a subcommand.
	Subcommand string
	// Interpreter marks a shell, an interpreter or a runner that will run whatever its further arguments say.
	Interpreter bool
	// Destructive marks an operation that discards data, so that approving one use says nothing of the next.
	Destructive bool
	// ArgumentsMatter marks an operation whose arguments say more than its name, as those of curl and chmod do.
	ArgumentsMatter bool
}

// An Option is one option of a command.
type Option struct {
	// Names holds the option's spellings with their dashes, in full: -r, -R and --recursive for rm --rec.
	// For an option that the table lacks it holds the one that was written.
	Names []string
	// Value is the option's argument, if Valued is set.
	Value  string
	Valued bool
	// Known is set if the table has the option.
	Known bool
}

// An Operand is an argument that is not an option.
type Operand struct {
	Word
	// MayBeValue marks an operand that follows an option that the table lacks, and so may be its value.
	MayBeValue bool
	// MayBeOption marks an unknown word in a place where options are read, if it could begin with a dash.
	MayBeOption bool
}

// HasOption reports whether one of some space-separated options is given.
func (u *Use) HasOption(names string) bool {
	return slices.ContainsFunc(u.Options, func(option Option) bool {
		return slices.ContainsFunc(option.Names, func(name string) bool { return wordlist.Among(name, names) })
	})
}

// IsWhollyKnown reports whether the table has the program, and each option that the command may have.
func (u *Use) IsWhollyKnown() bool {
	return u.Known && !slices.ContainsFunc(u.Options, func(o Option) bool { return !o.Known }) &&
		!slices.ContainsFunc(u.Operands, func(o Operand) bool { return o.MayBeOption })
}

// TakeResults gives a reader the files that a search finds. No path that a search prints is an option.
func (u *Use) TakeResults(files []NamedFile) {
	u.Files = files
	for i := range u.Operands {
		u.Operands[i].MayBeOption = false
	}
}

// SwitchedOn reports whether one of some options, which bars separate, is given with any value but false.
func (u *Use) SwitchedOn(names string) bool {
	on := false
	for _, option := range u.Options {
		if slices.ContainsFunc(option.Names, func(name string) bool { return wordlist.Matches(name, names) }) {
			on = !wordlist.Among(option.Value, "false 0")
		}
	}
	return on
}
