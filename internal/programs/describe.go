package programs

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// Describe says what a program does with its arguments. The name has no directory. For a program without an entry,
// the arguments are split by the usual conventions.
func (t *Table) Describe(name string, args []effects.Word) effects.Use {
	return t.DescribeOn(name, args, BSDSystem)
}

// DescribeOn is Describe for a system that has the BSD forms, or for one that lacks them.
func (t *Table) DescribeOn(name string, args []effects.Word, onBSD bool) effects.Use {
	c := t.readByName(name, args, onBSD)
	c.settleLaunched(onBSD)
	c.addOtherReadings()
	c.guessByName()
	c.guessSecretOutput()
	if c.Prints == effects.AnyOutput && c.setsUpShell() {
		c.Prints = effects.ShellSetUp
	}
	for _, listing := range c.Path[0].Extra().Listings {
		if c.fitsOneOf(listing.Patterns) {
			c.Shows = &effects.ShownSettings{Files: listing.Files}
		}
	}
	c.addNeeds()
	c.Kube = c.kubeContext()
	return c.Use
}

// Read parses a command in its usual form, and applies its entry. Most callers want [Table.Describe].
func (t *Table) Read(name string, args []effects.Word) *Command { return t.read(name, args, nil) }

// read is Read for a program's BSD form, if bsd is not nil.
func (t *Table) read(name string, args []effects.Word, bsd *Entry) *Command {
	c := &Command{Name: name, Args: args, Dashes: -1, table: t}
	entry := t.Lookup(name)
	c.Known = !entry.IsUnlisted() && entry.Traits&trait.FactsOnly == 0
	c.enter(entry)
	if bsd != nil {
		c.BSD, c.bsdOptions, c.traits = true, bsd.Options, c.traits|bsd.Traits
	}
	if c.HasTrait(trait.Slashes) {
		c.Args = withDashes(entry, args)
		c.Facts |= effects.TakesWindowsPaths
	}
	if !c.HasTrait(trait.OwnGrammar) {
		c.Parse(c.Args)
	}
	c.takeFacts()
	if !c.Known {
		return c
	}
	if !c.asksOnlyForVersion() {
		c.applyEntry()
	}
	c.settlePresets()
	return c
}

// takeFacts takes what holds for every use of the command's entries.
func (c *Command) takeFacts() {
	for _, entry := range c.Path {
		c.Facts |= entry.Facts
	}
	for i, g := range c.Given {
		if g.Valued && g.Tags.Has(tag.Credential) {
			c.Credentials = append(c.Credentials, c.Options[i])
		}
	}
	if c.Tags.Has(tag.Names) {
		c.Facts &^= effects.Measures // an error message may show a line of the list
	}
	c.Wrapper, c.Interpreter = c.HasTrait(trait.Wrapper), c.HasTrait(trait.Interpreter)
	c.Destructive = c.HasTrait(trait.Destructive) || c.Tags.Has(tag.Destroys)
	if c.HasTrait(trait.NamesTask) && len(c.Positional) > 0 {
		c.Operation++
	}
	if c.Interpreter || len(c.Positional) == 0 && (c.HasTrait(trait.NamesTask) || c.Entry().Subs != nil) {
		c.Facts |= effects.OperationIsPrefix
	}
}

// applyEntry gives effect to the tags, and then to the usages and the hook of each entry.
func (c *Command) applyEntry() {
	c.ArgumentsMatter, c.Prints = c.HasTrait(trait.ArgumentsMatter), c.Entry().Prints
	c.Waits = c.HasTrait(trait.Waits)
	c.gatherRisks()
	c.Offer(c.Entry().Preset)
	c.OfferByOptions()
	c.ApplyOptions()
	c.applyOperands()
	for _, entry := range slices.Backward(c.Path) {
		c.applyUsages(entry.Usages)
		if entry.Hook != nil {
			entry.Hook(c)
		}
	}
	c.dropGlobals()
	c.settleRisks()
}

// dropGlobals sets Plain and Bare.
func (c *Command) dropGlobals() {
	if c.Globals == 0 {
		return
	}
	c.Bare = c.Args[c.SubAt:]
	keep := make([]bool, c.SubAt)
	for i := range keep {
		keep[i] = true
	}
	for _, g := range c.Given[:c.Globals] {
		// A cluster stays whole, and a value that may split may hide more than itself.
		if g.Tags.Has(tag.Harmless) && !g.Clustered && !g.Value.Split {
			clear(keep[g.From:g.To])
		}
	}
	if !slices.Contains(keep, false) {
		return
	}
	for i, word := range c.Args {
		if i >= c.SubAt || keep[i] {
			c.Plain = append(c.Plain, word)
		}
	}
}
