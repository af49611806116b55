package programs

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

// Run records a command that runs where the program works.
func (c *Command) Run(r effects.Run) {
	if r.Dir == "" {
		r.Dir = c.Dir
	}
	r.Reset = r.Reset || c.HasTrait(trait.Resets) || c.Tags.Has(tag.Reset)
	c.Runs = append(c.Runs, r)
}

// RunScript records shell text that the program gives to sh.
func (c *Command) RunScript(script effects.Word) {
	c.Run(effects.Run{Script: &script, Dialect: effects.Dash})
}

// RunUnknown records that the program runs something that the line does not show. what describes it to the user.
func (c *Command) RunUnknown(what string) {
	c.Runs = append(c.Runs, effects.Run{Unknown: what})
}

// RunOperands records the command that a wrapper is given. If shifted is set, it may start elsewhere.
func (c *Command) RunOperands(words []effects.Word, shifted bool) {
	if shifted || c.Unlisted || slices.ContainsFunc(c.Operands[:len(c.Operands)-len(words)], isHiddenOption) {
		c.RunUnknown("a command behind options of " + c.Name + " that are not known")
	}
	if len(words) == 0 {
		return
	}
	r := effects.Run{Words: words}
	for _, g := range c.Given {
		if g.Tags.Has(tag.Env) {
			r.Env = append(r.Env, g.Value.Text)
		}
	}
	c.Run(r)
}

func isHiddenOption(o effects.Operand) bool { return o.MayBeOption && o.Text[0] == '-' }

// Start records a command that a runner launches, or that runs elsewhere.
func (c *Command) Start(words []effects.Word, scope effects.Scope) {
	words = WithoutDashes(words)
	if len(words) > 0 {
		c.Run(effects.Run{Words: words, Scope: scope})
	}
}

// StartOperands is Start for the operands from first on. Options among them may be the outer program's or the inner
// one's, so the command is recorded both with and without them.
func (c *Command) StartOperands(first int, scope effects.Scope) {
	if first >= len(c.Positional) {
		return
	}
	words := c.Positional[first:]
	c.Start(words, scope)
	if len(c.operandAt) != len(c.Positional) {
		return // a hook has rearranged them
	}
	written := slices.Clone(c.Args[c.operandAt[first]:])
	if dashes := slices.Index(written, effects.Word{Text: "--"}); dashes >= 0 && c.Dashes > first {
		written = slices.Delete(written, dashes, dashes+1)
	}
	if len(written) > len(words) {
		c.Start(written, scope)
	}
}

// RunCodeFile records a file of code, or standard input under one of its names.
func (c *Command) RunCodeFile(language effects.Language, file effects.Word) {
	if wordlist.Among(file.Text, "- /dev/stdin /dev/fd/0") {
		c.Code = append(c.Code, effects.Code{Language: language, Stdin: true})
		return
	}
	file = file.Within(c.Dir)
	c.Code = append(c.Code, effects.Code{Language: language, File: &file})
}
