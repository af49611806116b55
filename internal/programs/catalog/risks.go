package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// losesNothing holds the risks that do not make a command [Use.Destructive].
const losesNothing = risk.GitPush | risk.GitPushMain

// gatherRisks takes the risks that the table gives to the command's entries and options. Hooks may then change them.
func (c *command) gatherRisks() {
	for _, p := range c.path {
		c.Risks.Add(p.risks)
		c.Facts |= p.facts
	}
	for i := range c.given {
		c.Risks.Add(c.given[i].risks)
	}
	if c.tags.has(tagSecret) {
		c.Prints = effects.Secret
	}
}

// settleRisks clears the risks of a command that only shows its help or rehearses. No preset vouches for any other
// command that has one, or that prints a secret.
func (c *command) settleRisks() {
	help := c.asksForHelp()
	if help || c.rehearses() {
		c.Risks.Remove(c.Risks.Set)
	}
	if help {
		c.Prints, c.Code = effects.AnyOutput, nil
	}
	if c.Risks.Set != 0 {
		c.Destructive = c.Destructive || c.Risks.Has(risk.All&^losesNothing)
		c.veto()
	}
	if c.Prints == effects.Secret || c.Prints == effects.Environment {
		c.veto()
	}
}

// rehearses reports whether an option such as --dry-run is given, and no later one takes it back.
func (c *command) rehearses() bool {
	rehearses := c.tags.has(tagRehearses)
	for _, g := range c.given {
		if g.tags.has(tagRehearses) {
			rehearses = true
		} else if c.negatesRehearsal(g) {
			rehearses = false
		}
	}
	return rehearses
}

// ignoreRehearsal covers a program that takes an option such as --dry-run, and does not heed it.
func (c *command) ignoreRehearsal() {
	for i := range c.given {
		c.given[i].tags &^= tagRehearses
	}
	c.tags &^= tagRehearses
}

// negatesRehearsal reports whether an option is like --no-dry-run or --dry-run=false.
func (c *command) negatesRehearsal(g given) bool {
	if !c.tags.has(tagRehearses) {
		return false
	}
	name, _, _ := strings.Cut(g.names, ",")
	if negated, ok := strings.CutPrefix(name, "--no-"); ok {
		name = "--" + negated
	}
	spec, _ := c.findOption(name)
	return spec.tags.has(tagRehearses)
}

// asksForHelp reports whether the program surely takes one of its arguments as a request for help. After an option
// that the table lacks, --help may be that option's value.
func (c *command) asksForHelp() bool {
	if c.is(noHelp) {
		return false
	}
	for i, g := range c.given {
		if g.valued || !g.is("--help -help") {
			continue
		}
		if i == 0 || !c.given[i-1].mayTake(g.from) {
			return true
		}
	}
	return false
}
