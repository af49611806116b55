package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// runAssigning records a command that may start with NAME=VALUE words.
func (c *command) runAssigning(words []effects.Word) {
	var assignments []string
	for len(words) > 0 && !words[0].Split {
		name, _, found := strings.Cut(words[0].Text, "=")
		if !found || strings.Contains(name, effects.Hole) {
			break
		}
		assignments, words = append(assignments, words[0].Text), words[1:]
	}
	c.runOperands(words, c.spilled)
	if len(words) > 0 {
		c.Runs[len(c.Runs)-1].Env = assignments
	}
}

func env(c *command) {
	words := c.operands
	if len(words) > 0 && words[0].Text == "-" {
		c.tags |= tagReset
		words = words[1:]
	}
	c.Unsets = texts(c.values("--unset"))
	for _, name := range c.values("--unset") {
		if wordlist.Among(name.Text, "HOME PATH") || !name.Known() {
			c.tags |= tagReset
		}
	}
	i := c.index("--split-string")
	if i < 0 {
		c.runAssigning(words)
		if len(c.Runs) == 0 && !c.has("--ignore-environment") {
			c.Prints = effects.Environment
		}
		return
	}
	// The string's words take the option's place, and may hold options themselves.
	split, ok := splitString(c.given[i].value.Text)
	if !ok {
		c.runUnknown("a string that env splits")
		return
	}
	c.run(effects.Run{Words: concat(prepend("env", split), c.args[c.given[i].to:]...)})
}

// splitString splits the value of env -S, unless it holds escapes, variables or comments.
func splitString(text string) (words []effects.Word, ok bool) {
	if strings.ContainsAny(text, `\$#`+effects.Hole) {
		return nil, false
	}
	var word strings.Builder
	quote, started := rune(0), false
	for _, r := range text + " " {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote, started = r, true
		case quote != 0 || !strings.ContainsRune(" \t\n\r\v\f", r):
			word.WriteRune(r)
			started = true
		case started:
			words, started = append(words, effects.Word{Text: word.String()}), false
			word.Reset()
		}
	}
	return words, quote == 0
}

// commandBuiltin covers command -v, which only says what a name stands for.
func commandBuiltin(c *command) {
	if c.has("-v") {
		c.Runs, c.hidden = nil, false
		c.preset = effects.ReadOnly
	}
}

func xargs(c *command) {
	if len(c.operands) == 0 {
		c.runOperands(nil, c.spilled)
		c.run(effects.Run{Words: []effects.Word{{Text: "echo"}, anyWords}})
		return
	}
	c.TakesPaths = xargsSeparator(c)
	r := &c.Runs[len(c.Runs)-1]
	appends := true
	for _, g := range c.given {
		switch {
		case !g.is("-I -i -J"):
			appends = appends || g.is("-L -l -n") // GNU then drops an earlier -I
		case !g.value.Known():
			r.Words = []effects.Word{anyWords}
		case g.is("-J"):
			r.Words, appends = replaced(r.Words, g.value.Text, anyWords), appends || c.has("-I") // it cancels -I
		case !g.valued:
			r.Words, appends = replaced(r.Words, "{}", anyWord), false
		default:
			r.Words, appends = replaced(r.Words, g.value.Text, anyWord), false
		}
	}
	if appends {
		r.Words = concat(r.Words, anyWords)
	} else if c.has("-i") && slices.Equal(r.Words, c.operands) {
		// With no place for the input, the command was meant to get it at its end. Only GNU's xargs has -i at all.
		c.start(concat(r.Words, anyWords), effects.Launched)
	}
}

func sudo(c *command) {
	switch {
	case c.has("--edit"):
		for _, file := range c.operands {
			c.apply(file, tagRead|tagEdit)
		}
	case c.has("--list"):
	case c.has("-s --login") && len(c.operands) == 0:
		c.run(effects.Run{Stdin: true})
	default:
		c.runAssigning(c.operands)
		if c.has("-s --login") && strings.Contains(joined(c.operands).Text, "$") {
			c.runUnknown("words that the shell of sudo expands")
		}
	}
	if c.has("--login --chroot") {
		c.runInUnknownDir()
	}
}

func su(c *command) {
	switch {
	case c.has("--user"):
		c.runOperands(c.operands, c.spilled)
	case !c.has("--command"):
		c.run(effects.Run{Stdin: true})
	}
	if c.has("--login") || len(c.operands) > 0 && c.operands[0].Text == "-" {
		c.runInUnknownDir()
	}
}

// runInUnknownDir says that the commands run in an unknown directory.
func (c *command) runInUnknownDir() {
	for i := range c.Runs {
		c.Runs[i].Dir = effects.Hole
	}
}

func watch(c *command) {
	if len(c.operands) > 0 && !c.has("--exec") {
		c.Runs[len(c.Runs)-1] = effects.Run{Script: joined(c.operands), POSIX: true}
	}
}

func flock(c *command) {
	switch {
	case len(c.operands) == 1 && ascii.IsNumber(c.operands[0].Text):
		c.Files = nil // a file descriptor
	case len(c.operands) > 2 && wordlist.Among(c.operands[1].Text, "-c --command"):
		c.Runs[len(c.Runs)-1] = effects.Run{Script: &c.operands[2], POSIX: true}
	}
}

// typescript covers script(1), which starts a shell if it is given no command.
func typescript(c *command) {
	if len(c.operands) == 0 {
		c.apply(effects.Word{Text: "typescript"}, tagEdit)
	}
	if c.has("-p") && len(c.operands) > 0 && c.bsd != nil {
		c.apply(c.operands[0], tagRead) // it is played back
	}
	if len(c.Runs) == 0 {
		c.run(effects.Run{Stdin: true})
	}
}

// parallel hands its command to a shell, with further words and replacements of many kinds. Only the plainest of
// those are followed.
func parallel(c *command) {
	c.runUnknown("the commands that parallel builds")
	end := slices.IndexFunc(c.operands, isInputSeparator)
	if end < 0 {
		end = len(c.operands)
	}
	for _, input := range parallelInputs(c.operands[end:]) {
		c.runInParallel(c.operands[:end], input)
	}
}

func isInputSeparator(word effects.Word) bool { return strings.HasPrefix(word.Text, ":::") }

// parallelInputs returns the words after ":::", or one unknown word if they are many or come from elsewhere.
func parallelInputs(words []effects.Word) []effects.Word {
	const mostInputs = 8
	if len(words) < 2 || len(words) > 1+mostInputs || words[0].Text != ":::" {
		return []effects.Word{anyWord}
	}
	return slices.DeleteFunc(slices.Clone(words), isInputSeparator)
}

// runInParallel records the command for one input, which takes the place of {} or else comes last. With no command,
// the input is one.
func (c *command) runInParallel(words []effects.Word, input effects.Word) {
	if len(words) == 0 {
		c.runScript(input)
		return
	}
	if !strings.Contains(joined(words).Text, "{}") {
		words = concat(words, effects.Word{Text: "{}"})
	}
	script := effects.Word{Text: strings.ReplaceAll(joined(words).Text, "{}", `"$1"`)}
	c.run(effects.Run{Script: &script, Params: []effects.Word{{Text: c.name}, input}, POSIX: true})
	if !strings.Contains(words[0].Text, " ") { // with --quote, each word stays one
		quoted := make([]effects.Word, len(words))
		for i, word := range words {
			quoted[i] = word
			quoted[i].Text = strings.ReplaceAll(word.Text, "{}", input.Text)
		}
		c.run(effects.Run{Words: quoted})
	}
}
