package catalog

import (
	"strings"

	"permhook/internal/effects"
)

// parse sorts the arguments into subcommands, options and operands.
func (c *command) parse(args []effects.Word) {
	takesOptions := true
	valueMayFollow := false // the last word was an option that the table lacks
	for i := c.readToolchain(args); i < len(args); {
		word := args[i]
		switch {
		case takesOptions && word.Text == "--":
			takesOptions, valueMayFollow = false, false
			c.dashes = len(c.operands)
			i++
		case takesOptions && isOption(word):
			before := len(c.Options)
			i = c.readOption(args, i)
			valueMayFollow = len(c.Options) > before && mayTakeNextWord(c.Options[len(c.Options)-1])
		default:
			operand := effects.Operand{Word: word, MayBeValue: valueMayFollow, MayBeOption: takesOptions && word.MayBeOption()}
			if c.readOperand(operand, i) && c.is(inOrder) {
				takesOptions = false
			}
			valueMayFollow = false
			i++
		}
	}
}

func mayTakeNextWord(o effects.Option) bool { return !o.Known && !o.Valued }

// readToolchain reads a first argument such as +nightly, and returns the place of the next.
func (c *command) readToolchain(args []effects.Word) int {
	if !c.is(takesToolchain) || len(args) == 0 {
		return 0
	}
	word := args[0]
	if !strings.HasPrefix(word.Text, "+") || !word.Known() {
		return 0
	}
	c.record(given{optionSpec: optionSpec{names: word.Text}, to: 1}, !strings.Contains(word.Text, "/"))
	return 1
}

// readOperand records the argument at a place, and reports whether it is a plain operand and no subcommand.
func (c *command) readOperand(operand effects.Operand, at int) bool {
	c.hidden = c.hidden || operand.MayBeOption
	plain := !c.readSubcommand(&operand, at)
	c.Operands = append(c.Operands, operand)
	if !plain {
		return false
	}
	c.operands, c.operandAt = append(c.operands, operand.Word), append(c.operandAt, at)
	if operand.MayBeValue || operand.MayBeOption {
		c.doubtfulAt = append(c.doubtfulAt, at)
	}
	return true
}

// readSubcommand takes an operand as a subcommand, if one is due.
func (c *command) readSubcommand(operand *effects.Operand, at int) bool {
	parent := c.entry()
	if parent.subs == nil || len(c.operands) > 0 {
		return false
	}
	sub := find(parent.subs, operand.Text)
	switch {
	case sub != nil:
		operand.Text = sub.name()
		if len(c.Operands) == 0 && !operand.MayBeValue {
			c.Subcommand = sub.names
		}
	case parent.operands != "":
		c.vetoed = c.vetoed || !operand.Known() // it may be a subcommand
		return false
	case operand.MayBeValue:
		c.veto()
		return true // the subcommand may yet come
	default:
		sub = &unlistedProgram
	}
	if c.doubtful() {
		c.veto() // the operand may be an option's value, or follow the real subcommand
	}
	if operand.MayBeValue && c.doubtfulSubcommand == 0 {
		c.doubtfulSubcommand = at
	}
	if len(c.path) == 1 {
		c.subAt, c.globals = at, len(c.given)
	}
	c.Operation = len(c.Operands) + 1
	c.enter(sub)
	return true
}
