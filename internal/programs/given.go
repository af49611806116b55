package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A Given is an option of the command, with what the table says of it.
type Given struct {
	OptionSpec
	Value  effects.Word
	Valued bool
	// From and To bound its words in the arguments, and After counts the operands before it.
	From, To, After int
	Clustered       bool
	// Unlisted is set if the table lacks it.
	Unlisted bool
	// mayBeOff is set if its value or a later option may switch it off.
	mayBeOff bool
}

// MayTake reports whether the argument at a place may be the value of an option that the table lacks.
func (g *Given) MayTake(at int) bool { return g.Unlisted && !g.Valued && g.To == at }

// Has reports whether any of some options was given. names holds any spelling of each, space-separated.
func (c *Command) Has(names string) bool {
	return c.Index(names) >= 0
}

// Index returns the place in Given of the first of some options, or -1.
func (c *Command) Index(names string) int {
	for i := range c.Given {
		if c.Given[i].Is(names) {
			return i
		}
	}
	return -1
}

// Values returns the values given to some options, in order.
func (c *Command) Values(names string) []effects.Word {
	var values []effects.Word
	for _, g := range c.Given {
		if g.Valued && g.Is(names) {
			values = append(values, g.Value)
		}
	}
	return values
}

// LastValue returns the last value given to an option, or else a default.
func (c *Command) LastValue(names, otherwise string) effects.Word {
	if values := c.Values(names); len(values) > 0 {
		return values[len(values)-1]
	}
	return effects.Word{Text: otherwise}
}

// Is reports whether the option has one of some space-separated spellings.
func (o *OptionSpec) Is(names string) bool {
	for name := range strings.SplitSeq(o.Names, ",") {
		if wordlist.Among(name, names) {
			return true
		}
	}
	return false
}

// HasOnly reports whether the command has no options but some, which are named as for [Command.Has].
func (c *Command) HasOnly(names string) bool {
	return !slices.ContainsFunc(c.Given, func(g Given) bool { return !g.Is(names) })
}

// AfterDashes reports whether the operand at a place follows "--".
func (c *Command) AfterDashes(operand int) bool { return c.Dashes >= 0 && operand >= c.Dashes }

// ForgetOptionsAfter keeps the options of an inner command, such as --help, from speaking for the runner.
func (c *Command) ForgetOptionsAfter(i int) { c.Given = c.Given[:i+1] }
