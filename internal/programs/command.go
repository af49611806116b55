package programs

import (
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// A Command is an [effects.Use] in the making. A hook reads the parsed arguments from its fields, and records what
// they do with these methods:
//
//   - options: Has, Values, LastValue, HasOnly, Doubtful and Fits
//   - files: Apply, ApplyOperand and Add
//   - inner commands: Run, RunScript, RunUnknown and Start
//   - risks: ApplyUsage, and the methods of Risks
//   - presets: Offer and WithdrawPresets. Whatever a hook does, [Command.settlePresets] has the last word.
//
// A hook with [trait.OwnGrammar] fills the fields itself, with Parse, ReadOption and Record.
type Command struct {
	effects.Use

	// Name is the program's name, in lower case if only that has an entry.
	Name string
	Args []effects.Word
	// Path holds the program's entry, then that of each subcommand.
	Path []*Entry
	// BSD is set while the program's BSD form is read.
	BSD bool

	// Given holds the options, and Tags the tags of them all.
	Given []Given
	Tags  tag.Set
	// Positional holds the operands after the last subcommand. Those from Dashes on follow "--". Without one, Dashes
	// is -1.
	Positional []effects.Word
	Dashes     int
	// SubAt is the place of the first subcommand in Args. The first Globals options of Given precede it.
	SubAt, Globals int
	// Unlisted is set by an option that the entry lacks, and Hidden by an unknown word that could be an option.
	Unlisted, Hidden bool
	// Spilled is set if an option's value may split into further words.
	Spilled bool

	// Items holds a cmdlet's paths on the drives that hold no files, such as Env:HOME. Given lacks them.
	Items []effects.Word

	// Launched is the command that a project runner starts. The runner keeps its preset only if dev or read-only
	// covers that command, and its program has LaunchedTraits.
	Launched       []effects.Word
	LaunchedTraits trait.Set

	table  *Table
	traits trait.Set
	// bsdOptions come before the entry's own.
	bsdOptions string
	// operandAt holds the place of each operand in Args, and doubtfulAt of those that may be an option or its value.
	operandAt, doubtfulAt []int
	// doubtfulSubcommand is the place of the first subcommand that may be an option's value, or 0.
	doubtfulSubcommand int
	// ambiguous is set if some version of the program may parse the arguments in another way.
	ambiguous bool
	// fitsUsage is set if a usage fits, even one with no risk.
	fitsUsage bool

	offered   effects.Presets
	withdrawn bool
}

// Entry returns that of the last subcommand, or else of the program.
func (c *Command) Entry() *Entry { return c.Path[len(c.Path)-1] }

// HasTrait reports whether the command's entry has, or inherits, any of some traits.
func (c *Command) HasTrait(some trait.Set) bool { return c.traits&some != 0 }

// Doubtful reports whether the command may have an option whose meaning is not known.
func (c *Command) Doubtful() bool { return c.Unlisted || c.Hidden }

func (c *Command) enter(entry *Entry) {
	c.Path = append(c.Path, entry)
	c.traits = c.traits&trait.Inherited | entry.Traits
}
