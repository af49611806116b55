package programs

import (
	"reflect"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
)

// mostReadings bounds the work for a command with many options that the table lacks.
const mostReadings = 16

// addOtherReadings covers the options that the table lacks. In "uv run --frob a b" the command may start at a, or at b
// if a is the value of --frob. In "npm --frob x publish" the subcommand may be either word. What each reading launches
// or risks is added to the first.
func (c *Command) addOtherReadings() {
	pending := c.otherArguments()
	for done := 0; len(pending) > 0; done++ {
		if done == mostReadings {
			c.Runs = append(c.Runs, effects.Run{
				Unknown: "a command behind many options that are not known", Scope: effects.Launched,
			})
			c.WithdrawPresets()
			c.Wrapper = false
			return
		}
		reading := c.table.Read(c.Name, pending[0])
		pending = append(pending[1:], reading.otherArguments()...)
		c.Runs = append(c.Runs, slices.DeleteFunc(slices.Clone(reading.Runs), isDirect)...)
		c.Risks.Merge(reading.Risks)
		c.addScripts(reading.Scripts)
	}
}

// addScripts adds the calls of package scripts that the command does not have yet.
func (c *Command) addScripts(calls []effects.ScriptCall) {
	for _, call := range calls {
		if !slices.ContainsFunc(c.Scripts, func(had effects.ScriptCall) bool { return reflect.DeepEqual(had, call) }) {
			c.Scripts = append(c.Scripts, call)
		}
	}
}

// otherArguments returns the arguments as they would be if a doubtful word belonged to the options.
func (c *Command) otherArguments() [][]effects.Word {
	if c.HasTrait(trait.OwnGrammar) {
		return nil
	}
	var others [][]effects.Word
	if c.doubtfulSubcommand > 0 {
		others = append(others, c.takenAsOption(c.doubtfulSubcommand))
	}
	launches := slices.ContainsFunc(c.Runs, isIndirect) || len(c.Scripts) > 0 || c.HasTrait(trait.RunsScripts)
	if len(c.doubtfulAt) > 0 && launches {
		others = append(others, c.takenAsOption(c.doubtfulAt[0]))
	}
	return others
}

// takenAsOption returns the arguments without one word. If that may be an option's value, it is attached to the option.
func (c *Command) takenAsOption(at int) []effects.Word {
	args := slices.Delete(slices.Clone(c.Args), at, at+1)
	if slices.ContainsFunc(c.Given, func(g Given) bool { return g.MayTake(at) }) {
		args[at-1].Text += "=" + c.Args[at].Text
	}
	return args
}

func isDirect(r effects.Run) bool { return r.Scope == effects.Direct }

func isIndirect(r effects.Run) bool { return r.Scope != effects.Direct }
