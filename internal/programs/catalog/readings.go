package catalog

import (
	"slices"

	"permhook/internal/effects"
)

// mostReadings bounds the work for a command with many options that the table lacks.
const mostReadings = 16

// addOtherReadings covers the options that the table lacks. In "uv run --frob a b" the command may start at a, or at b
// if a is the value of --frob. In "npm --frob x publish" the subcommand may be either word. What each reading launches
// or risks is added to the first.
func (c *command) addOtherReadings() {
	pending := c.otherArguments()
	for done := 0; len(pending) > 0; done++ {
		if done == mostReadings {
			c.Runs = append(c.Runs, effects.Run{Unknown: "a command behind many options that are not known", Scope: effects.Launched})
			c.preset, c.alsoPreset, c.Wrapper = 0, 0, false
			return
		}
		reading := describe(c.name, pending[0], nil)
		pending = append(pending[1:], reading.otherArguments()...)
		c.Runs = append(c.Runs, slices.DeleteFunc(slices.Clone(reading.Runs), isDirect)...)
		c.Risks.Merge(reading.Risks)
	}
}

// otherArguments returns the arguments as they would be if a doubtful word belonged to the options.
func (c *command) otherArguments() [][]effects.Word {
	if c.is(ownGrammar) {
		return nil
	}
	var others [][]effects.Word
	if c.doubtfulSubcommand > 0 {
		others = append(others, c.takenAsOption(c.doubtfulSubcommand))
	}
	if len(c.doubtfulAt) > 0 && slices.ContainsFunc(c.Runs, isIndirect) {
		others = append(others, c.takenAsOption(c.doubtfulAt[0]))
	}
	return others
}

// takenAsOption returns the arguments without one word. If that may be an option's value, it is attached to the option.
func (c *command) takenAsOption(at int) []effects.Word {
	args := slices.Delete(slices.Clone(c.args), at, at+1)
	if slices.ContainsFunc(c.given, func(g given) bool { return g.mayTake(at) }) {
		args[at-1].Text += "=" + c.args[at].Text
	}
	return args
}

func isDirect(r effects.Run) bool { return r.Scope == effects.Direct }

func isIndirect(r effects.Run) bool { return r.Scope != effects.Direct }
