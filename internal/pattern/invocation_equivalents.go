package pattern

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// fitEquivalents compares the pattern of an ask or a deny with the Unix commands that do what the command does.
func (c *Invocation) fitEquivalents(p Pattern) rules.Fit {
	for _, words := range c.Use.Equivalents[len(c.equivalents):] {
		use := catalog.Describe(path.Base(words[0].Text), words[1:])
		command := &effects.Command{Words: words, Env: c.Env, Dir: c.Dir, Use: use}
		c.equivalents = append(c.equivalents, c.line.newInvocation(command))
	}
	best := rules.Miss
	for _, equivalent := range c.equivalents {
		best = max(best, equivalent.fitSpellings(p))
	}
	return best
}

// namesEquivalent reports whether a pattern is for one of the Unix commands that do what the command does. One such as
// kill, which is also the cmdlet's alias, does not count.
func (c *Invocation) namesEquivalent(p Pattern) bool {
	return slices.ContainsFunc(c.Use.Equivalents, func(words []effects.Word) bool {
		return strings.HasPrefix(p.Text+" ", words[0].Text+" ") && p.AsCmdlet() == p
	})
}
