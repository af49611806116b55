package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// run records a command that runs where the program works.
func (c *command) run(r effects.Run) {
	if r.Dir == "" {
		r.Dir = c.dir
	}
	r.Reset = r.Reset || c.is(resets) || c.tags.has(tagReset)
	c.Runs = append(c.Runs, r)
}

func (c *command) runScript(script effects.Word) {
	c.run(effects.Run{Script: &script, POSIX: true})
}

func (c *command) runUnknown(what string) {
	c.Runs = append(c.Runs, effects.Run{Unknown: what})
}

// runOperands records the command that a wrapper is given. If shifted is set, it may start elsewhere.
func (c *command) runOperands(words []effects.Word, shifted bool) {
	if shifted || c.unlisted || slices.ContainsFunc(c.Operands[:len(c.Operands)-len(words)], isHiddenOption) {
		c.runUnknown("a command behind options of " + c.name + " that are not known")
	}
	if len(words) == 0 {
		return
	}
	r := effects.Run{Words: words}
	for _, g := range c.given {
		if g.tags.has(tagEnv) {
			r.Env = append(r.Env, g.value.Text)
		}
	}
	c.run(r)
}

func isHiddenOption(o effects.Operand) bool { return o.MayBeOption && o.Text[0] == '-' }

// start records a command that a runner launches, or that runs elsewhere.
func (c *command) start(words []effects.Word, scope effects.Scope) {
	words = withoutDashes(words)
	if len(words) > 0 {
		c.run(effects.Run{Words: words, Scope: scope})
	}
}

// startOperands is start for the operands from first on. Options among them may be the outer program's or the inner
// one's, so the command is recorded both with and without them.
func (c *command) startOperands(first int, scope effects.Scope) {
	if first >= len(c.operands) {
		return
	}
	words := c.operands[first:]
	c.start(words, scope)
	if len(c.operandAt) != len(c.operands) {
		return // a hook has rearranged them
	}
	written := slices.Clone(c.args[c.operandAt[first]:])
	if dashes := slices.Index(written, effects.Word{Text: "--"}); dashes >= 0 && c.dashes > first {
		written = slices.Delete(written, dashes, dashes+1)
	}
	if len(written) > len(words) {
		c.start(written, scope)
	}
}

// runCodeFile records a file of code, or standard input under one of its names.
func (c *command) runCodeFile(language effects.Language, file effects.Word) {
	if wordlist.Among(file.Text, "- /dev/stdin /dev/fd/0") {
		c.Code = append(c.Code, effects.Code{Language: language, Stdin: true})
		return
	}
	file = file.Within(c.dir)
	c.Code = append(c.Code, effects.Code{Language: language, File: &file})
}
