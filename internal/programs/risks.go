package programs

import (
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
)

// losesNothing holds the risks that do not make a command [effects.Use.Destructive].
const losesNothing = risk.GitPush | risk.GitPushMain

// gatherRisks takes the risks that the table gives to the command's entries and options. Hooks may then change them.
func (c *Command) gatherRisks() {
	for _, p := range c.Path {
		c.Risks.Add(p.Risks)
	}
	for i := range c.Given {
		c.Risks.Add(c.Given[i].Risks)
	}
	if c.Tags.Has(tag.Secret) {
		c.Prints = effects.Secret
	}
}

// settleRisks clears the risks of a command that only shows its help or rehearses.
func (c *Command) settleRisks() {
	help := c.AsksForHelp()
	if help || c.Rehearses() {
		c.Risks.Remove(c.Risks.Set)
	}
	if help {
		c.Prints, c.Code = effects.AnyOutput, nil
	}
	c.Destructive = c.Destructive || c.Risks.Has(risk.All&^losesNothing)
}

// Rehearses reports whether an option such as --dry-run is given, and nothing takes it back.
func (c *Command) Rehearses() bool { return c.Tags.Has(tag.Rehearses) }

// IgnoreRehearsal covers a program that takes an option such as --dry-run, and does not heed it.
func (c *Command) IgnoreRehearsal() {
	for i := range c.Given {
		c.Given[i].Tags &^= tag.Rehearses
	}
	c.Tags &^= tag.Rehearses
}

// AsksForHelp reports whether the program surely takes one of its arguments as a request for help. After an option
// that the table lacks, --help may be that option's value.
func (c *Command) AsksForHelp() bool {
	if c.HasTrait(trait.Slashes) {
		return len(c.Given) == 1 && c.Has("-?") && len(c.Positional) == 0
	}
	if c.HasTrait(trait.NoHelp) {
		return false
	}
	for i, g := range c.Given {
		if g.Valued || g.mayBeOff || !g.Is("--help -help") {
			continue
		}
		if i == 0 || !c.Given[i-1].MayTake(g.From) {
			return true
		}
	}
	return false
}
