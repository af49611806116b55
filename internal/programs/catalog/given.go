package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A given is an option of the command, with what the table says of it.
type given struct {
	optionSpec
	value  effects.Word
	valued bool
	// from and to bound its words in the arguments, and after counts the operands before it.
	from, to, after int
	clustered       bool
	// unlisted is set if the table lacks it.
	unlisted bool
}

// mayTake reports whether the argument at a place may be the value of an option that the table lacks.
func (g *given) mayTake(at int) bool { return g.unlisted && !g.valued && g.to == at }

// has reports whether any of some options was given. They are named by any spelling, apart by spaces.
func (c *command) has(names string) bool {
	return c.index(names) >= 0
}

// index returns the place in given of the first of some options, or -1.
func (c *command) index(names string) int {
	for i := range c.given {
		if c.given[i].is(names) {
			return i
		}
	}
	return -1
}

// values returns the values given to some options, in order.
func (c *command) values(names string) []effects.Word {
	var values []effects.Word
	for _, g := range c.given {
		if g.valued && g.is(names) {
			values = append(values, g.value)
		}
	}
	return values
}

// lastValue returns the last value given to an option, or else a default.
func (c *command) lastValue(names, otherwise string) effects.Word {
	if values := c.values(names); len(values) > 0 {
		return values[len(values)-1]
	}
	return effects.Word{Text: otherwise}
}

func (g *given) is(names string) bool {
	for name := range strings.SplitSeq(g.names, ",") {
		if wordlist.Among(name, names) {
			return true
		}
	}
	return false
}
