package programs

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
)

// Parse sorts the arguments into subcommands, options and operands.
func (c *Command) Parse(args []effects.Word) {
	takesOptions := true
	valueMayFollow := false // the last word was an option that the table lacks
	for i := c.readToolchain(args); i < len(args); {
		word := args[i]
		switch {
		case takesOptions && word.Text == "--":
			takesOptions, valueMayFollow = false, false
			c.Dashes = len(c.Positional)
			i++
		case takesOptions && IsOption(word):
			before := len(c.Options)
			i = c.ReadOption(args, i)
			valueMayFollow = len(c.Options) > before && c.mayTakeNextWord(args[i:])
		default:
			operand := effects.Operand{Word: word, MayBeValue: valueMayFollow, MayBeOption: takesOptions && word.MayBeOption()}
			if c.readOperand(operand, i) && c.HasTrait(trait.InOrder) {
				takesOptions = false
			}
			valueMayFollow = false
			i++
		}
	}
	c.settleSwitches()
}

// mayTakeNextWord reports whether the first of the remaining arguments may be the last option's value. After a listed
// switch that matters only where a subcommand is due, as in npm --json false publish.
func (c *Command) mayTakeNextWord(rest []effects.Word) bool {
	last := c.Options[len(c.Options)-1]
	subcommandIsDue := c.Entry().Subs != nil && len(c.Positional) == 0
	return !last.Valued && (!last.Known || subcommandIsDue && len(rest) > 0 && isBooleanWord(rest[0]))
}

// readToolchain reads a first argument such as +nightly, and returns the place of the next.
func (c *Command) readToolchain(args []effects.Word) int {
	if !c.HasTrait(trait.TakesToolchain) || len(args) == 0 {
		return 0
	}
	word := args[0]
	if !strings.HasPrefix(word.Text, "+") || !word.Known() {
		return 0
	}
	c.Record(Given{OptionSpec: OptionSpec{Names: word.Text}, To: 1}, !strings.Contains(word.Text, "/"))
	return 1
}

// readOperand records the argument at a place, and reports whether it is a plain operand and no subcommand.
func (c *Command) readOperand(operand effects.Operand, at int) bool {
	c.Hidden = c.Hidden || operand.MayBeOption
	plain := !c.readSubcommand(&operand, at)
	c.Operands = append(c.Operands, operand)
	if !plain {
		return false
	}
	c.Positional, c.operandAt = append(c.Positional, operand.Word), append(c.operandAt, at)
	if operand.MayBeValue || operand.MayBeOption {
		c.doubtfulAt = append(c.doubtfulAt, at)
	}
	return true
}

// readSubcommand takes an operand as a subcommand, if one is due.
func (c *Command) readSubcommand(operand *effects.Operand, at int) bool {
	parent := c.Entry()
	if parent.Subs == nil || len(c.Positional) > 0 {
		return false
	}
	sub := Find(parent.Subs, operand.Text)
	switch {
	case sub != nil:
		operand.Text = sub.Name()
		if len(c.Operands) == 0 && !operand.MayBeValue {
			c.Subcommand = sub.Names
		}
	case parent.Operands != "":
		c.ambiguous = c.ambiguous || !operand.Known() // it may be a subcommand
		return false
	case operand.MayBeValue:
		c.ambiguous = true
		return true // the subcommand may yet come
	default:
		sub = &unlisted
	}
	if c.Doubtful() {
		c.ambiguous = true // the operand may be an option's value, or follow the real subcommand
	}
	if operand.MayBeValue && c.doubtfulSubcommand == 0 {
		c.doubtfulSubcommand = at
	}
	if len(c.Path) == 1 {
		c.SubAt, c.Globals = at, len(c.Given)
	}
	c.Operation = len(c.Operands) + 1
	c.enter(sub)
	return true
}

// ParseAsText is Parse for a program that none of its options can make write or run anything, as echo.
func (c *Command) ParseAsText() {
	c.Parse(c.Args)
	c.Unlisted, c.ambiguous = false, false
}
