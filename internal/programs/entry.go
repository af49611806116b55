// Package programs turns a command's arguments into what they do, given the program's [Entry]: which words are
// options, which files are touched, which commands are run and which presets cover it. It names no program and does
// not look at the disk. The entries are in package catalog.
//
// Start at [Table.Describe]. An entry's hook works on a [Command].
package programs

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// An Entry describes a program, or one of its subcommands. It is static data, which is read only when the program
// is run.
type Entry struct {
	// Names holds its space-separated names. The first is the main one.
	Names string
	// Options lists its options, separated by white space. Each is its spellings, then what it takes, then its tags:
	//
	//	-r,-R,--recursive:recursive   takes nothing
	//	-o,--output=:edit             takes a value, attached or as the next word
	//	--color=?                     takes a value only if it is attached
	//	--rawfile==:read              takes two words; the tags describe the second
	//	-NUM                          stands for any number, as in head -5
	//
	// If two have a spelling in common, the first counts. Package tag lists the tags.
	Options string
	// Operands gives the tags of each operand in turn, as in "text read...". The one with dots takes any number.
	// An operand beyond these may be read, and no preset covers it.
	Operands string
	// Preset covers the program, as long as every option is listed and no tag or hook withdraws it.
	Preset effects.Presets
	Traits trait.Set
	// Risks holds those that every use has. An option adds one by its name, as in --hard:git.discard.
	Risks risk.Set
	// Usages gives risks to some of its forms.
	Usages []Usage
	// Facts holds those that every use has.
	Facts effects.Facts
	// Prints says what kind of output it has, where that matters.
	Prints effects.Output
	// Subs holds its subcommands. Its own options are then the global ones.
	Subs []Entry

	// Hook covers grammar that tags and usages cannot express. It runs after those have had their effect. The hooks
	// of a subcommand's parents run after its own.
	Hook func(*Command)
	// HookRisks declares each risk that the hook can add, so that a command with unknown words can be judged.
	HookRisks risk.Set

	// More holds the facts that few programs have. Only a program's own entry has it, and it may be nil.
	More *More
}

// More is the rarely used part of an [Entry]. A pattern is written as in [Usage], and commas separate several.
type More struct {
	// Forms lists the forms that only the hook puts under a preset, for `permhook rules`.
	Forms []Form
	// Output works out what the program prints from its arguments and its directory.
	Output func(args []effects.Word, dir string) (string, Certainty)
	// SetsUpShell holds the starts of the arguments with which it prints code for eval. "*" stands for any.
	SetsUpShell string
	// VariablesBy holds the space-separated texts, one of which its script must contain to read a variable.
	VariablesBy string
	// Login is where it keeps its credentials. It may be nil.
	Login *Login
	// Needs holds the places that some of its commands may change outside the project.
	Needs []Need
	// Listings holds the forms in which it prints its own settings.
	Listings []Listing
	// Selectors say how it picks its account, workspace or project. An approval is bound to their choice.
	Selectors []*Selector
	// Targets and TargetVariables hold the space-separated options and variables that name the remote thing which it
	// works on, besides usual ones such as --host.
	Targets, TargetVariables string
	// ChangesTarget holds the space-separated operations that change that thing, although their names do not say so.
	ChangesTarget string
	// TestStage is the variable that points it to a throwaway database if its value is "test".
	TestStage string
	// Cluster is set for a program that works on the cluster of a Kubernetes context.
	Cluster *ClusterOptions
	// ContextVariable names the Kubernetes context if no option does.
	ContextVariable string
	// SelectsContext holds the patterns of the commands that make their last operand the current Kubernetes context,
	// and ChangesContext of those that make some other context current.
	SelectsContext, ChangesContext string
}

// ClusterOptions holds the space-separated options by which a program picks its Kubernetes cluster. They count even
// where the entry does not list them.
type ClusterOptions struct {
	// Context names the context, and Config the kubeconfig file.
	Context, Config string
	// Server picks a cluster whatever the context says.
	Server string
	// Deletes makes a command that would select a context delete it instead.
	Deletes string
}

// A Form is a wildcard for the arguments with which a preset covers a program.
type Form struct {
	Preset    effects.Presets
	Arguments string
}

// A Listing gives the patterns of the commands that print some files of settings. See [effects.ShownSettings].
type Listing struct{ Patterns, Files string }

// A Certainty says how sure it is that a command prints some text.
type Certainty uint8

// The certainties.
const (
	NotKnown Certainty = iota
	Likely             // it does not hold in every shell, so no allow may rest on it
	Sure
)

// A Login holds the space-separated places in which a program keeps its credentials. A place starts with "/", "~/",
// "./" or a variable, and stands for all below it.
type Login struct {
	// Reads are only read. Writes are also kept up to date by the program.
	Reads, Writes string
}

// Name returns the entry's main name.
func (e *Entry) Name() string {
	name, _, _ := strings.Cut(e.Names, " ")
	return name
}

// IsUnlisted reports whether the entry stands in for a program or a subcommand that the table lacks.
func (e *Entry) IsUnlisted() bool { return e == &unlisted }

// Extra returns More, or else its zero value.
func (e *Entry) Extra() More {
	if e.More == nil {
		return More{}
	}
	return *e.More
}

var unlisted Entry
