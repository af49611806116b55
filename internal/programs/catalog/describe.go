package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
)

// Describe says what a program does with its arguments. The name is the program's bare name. For a program that
// the table lacks, the arguments are split by the usual conventions.
func Describe(name string, args []effects.Word) effects.Use { return describeOn(name, args, BSDSystem) }

// describeOn is Describe for a system that has the BSD forms, or for one that lacks them.
func describeOn(name string, args []effects.Word, onBSD bool) effects.Use {
	c := describeForms(name, args, onBSD)
	if lower := strings.ToLower(name); !c.Known && lower != name && lookup(lower) != nil {
		// Where the file system ignores case, RM is rm. Elsewhere it is another program, so nothing vouches for it.
		c = describeForms(lower, args, onBSD)
		c.preset, c.alsoPreset, c.PresetsIfAbsent, c.Wrapper = 0, 0, 0, false
	}
	if len(c.launched) > 0 && c.preset != 0 {
		c.vouchForLaunched(onBSD)
	}
	c.addOtherReadings()
	if c.Prints == effects.AnyOutput && printsShellSetUp(name, args) {
		c.Prints = effects.ShellSetUp
	}
	c.addOptionFacts()
	c.Kube = kubeContextOf(name, &c.Use)
	c.Program, c.Presets = name, c.preset|c.alsoPreset
	return c.Use
}

// A command is a Use in the making.
type command struct {
	effects.Use
	// preset is the one that covers the command, and alsoPreset a second one.
	preset, alsoPreset effects.Presets

	name string
	args []effects.Word
	// path holds the program's entry, then that of each subcommand.
	path   []*program
	traits trait
	// bsd is the program's row of bsdForms, if that is the form being read.
	bsd *program

	given []given
	// tags holds the tags of all the options given.
	tags tag
	// operands holds what follows the last subcommand. Those from dashes on follow "--"; it is -1 without one.
	operands []effects.Word
	dashes   int
	// operandAt holds the place of each operand in args, and doubtfulAt of those that may be an option or its value.
	operandAt, doubtfulAt []int
	// doubtfulSubcommand is the place of the first subcommand that may be an option's value, or 0.
	doubtfulSubcommand int
	// subAt is the place of the first subcommand in args, and the first globals of given precede it.
	subAt, globals int

	// unlisted is set by an option that the table lacks, and hidden by an unknown word that could be an option.
	unlisted, hidden bool
	// spilled is set if an option's value may split into further words.
	spilled bool
	// vetoed is set if no preset may vouch for the command.
	vetoed bool

	// dir is where the program works, if not in the command's directory.
	dir string
	// launched is the command that a project runner starts, and launchedTrait what that program must have.
	launched      []effects.Word
	launchedTrait trait
}

// unlistedProgram stands for a program or a subcommand that the table lacks.
var unlistedProgram program

func describe(name string, args []effects.Word, bsd *program) *command {
	c := &command{name: name, args: args, bsd: bsd, dashes: -1}
	entry := lookup(name)
	if c.Known = entry != nil; !c.Known {
		entry = &unlistedProgram
	}
	c.enter(entry)
	if bsd != nil {
		c.traits |= bsd.traits
	}
	if !c.is(ownGrammar) {
		c.parse(args)
	}
	if !c.Known {
		return c
	}
	c.preset = c.entry().preset
	c.Wrapper, c.Interpreter = c.is(wrapper), c.is(interpreter)
	c.Destructive = c.is(destructive) || c.tags.has(tagDestroys)
	if c.is(namesTask) && len(c.operands) > 0 {
		c.Operation++
	}
	if len(args) == 1 && len(c.given) == 1 && c.tags.has(tagAlone) && !c.doubtful() {
		c.preset, c.Wrapper = effects.ReadOnly, false
		if c.is(nodeTool | pythonTool) {
			c.alsoPreset = effects.Dev // for the project's own copy
		}
		return c
	}
	c.ArgumentsMatter, c.Prints = c.is(argumentsMatter), c.entry().prints
	c.Waits = c.is(waits)
	c.gatherRisks()
	c.choosePreset()
	c.applyOptions()
	c.applyOperands()
	for _, p := range slices.Backward(c.path) {
		if p.hook != nil {
			p.hook(c)
		}
	}
	c.dropGlobals()
	c.settleRisks()
	c.settle()
	c.allowToolHelp()
	c.Dir = c.dir
	return c
}

func (c *command) enter(p *program) {
	c.path = append(c.path, p)
	c.traits = c.traits&inherited | p.traits
}

func (c *command) entry() *program { return c.path[len(c.path)-1] }

func (c *command) is(t trait) bool { return c.traits&t != 0 }

// doubtful reports whether the command may have an option whose meaning is not known.
func (c *command) doubtful() bool { return c.unlisted || c.hidden }

// veto keeps every preset from vouching for the command.
func (c *command) veto() { c.vetoed = true }

func (c *command) choosePreset() {
	switch {
	case c.tags.has(tagLocal):
		c.preset = effects.GitLocal
	case c.is(inspects) && !c.tags.has(riskyTags):
		c.preset = effects.ReadOnly
	case c.doubtful():
	case c.tags.has(tagLooks), c.is(listsIfBare) && len(c.operands) == 0:
		c.preset = effects.ReadOnly
	}
}

// settle withdraws the preset and the standing of a harmless wrapper if anything speaks against them.
func (c *command) settle() {
	if c.tags.has(tagNo|tagDestroys|tagShell|tagProgram) || c.mayHaveRiskyOption() || c.runsUnknown() {
		c.veto()
	}
	edits := slices.ContainsFunc(c.Files, func(f effects.NamedFile) bool { return f.Access == effects.Edit })
	if edits && c.is(editsText) {
		c.preset = effects.FileEdits
	}
	if c.vetoed || edits && c.preset == effects.ReadOnly {
		c.preset, c.PresetsIfAbsent = 0, 0
	}
	if own := c.entry().preset; c.preset == effects.ReadOnly && own != effects.ReadOnly {
		c.alsoPreset = own
	}
	if c.vetoed || edits || len(c.Runs) == 0 {
		c.Wrapper = false
	}
}

// mayHaveRiskyOption reports whether an option that is unlisted or unknown could write or run something.
func (c *command) mayHaveRiskyOption() bool {
	if c.is(anyOption) {
		return c.hidden && c.hasRiskyOption()
	}
	return c.doubtful()
}

func (c *command) runsUnknown() bool {
	return slices.ContainsFunc(c.Runs, func(r effects.Run) bool { return r.Unknown != "" })
}

// hasRiskyOption reports whether some option of the program would write or run something.
func (c *command) hasRiskyOption() bool {
	for _, p := range c.optionOwners() {
		for item := range strings.FieldsSeq(p.options) {
			if parseOptionSpec(item).tags.has(riskyTags) {
				return true
			}
		}
	}
	return false
}

// dropGlobals sets Plain and Bare.
func (c *command) dropGlobals() {
	if c.globals == 0 {
		return
	}
	c.Bare = c.args[c.subAt:]
	keep := make([]bool, c.subAt)
	for i := range keep {
		keep[i] = true
	}
	for _, g := range c.given[:c.globals] {
		// A cluster stays whole, and a value that may split may hide more than itself.
		if g.tags.has(tagHarmless) && !g.clustered && !g.value.Split {
			clear(keep[g.from:g.to])
		}
	}
	if !slices.Contains(keep, false) {
		return
	}
	for i, word := range c.args {
		if i >= c.subAt || keep[i] {
			c.Plain = append(c.Plain, word)
		}
	}
}
