package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// runAssigning records a command that may start with NAME=VALUE words.
func runAssigning(c *command, words []effects.Word) {
	var assignments []string
	for len(words) > 0 && !words[0].Split {
		name, _, found := strings.Cut(words[0].Text, "=")
		if !found || strings.Contains(name, effects.Hole) {
			break
		}
		assignments, words = append(assignments, words[0].Text), words[1:]
	}
	c.RunOperands(words, c.Spilled)
	if len(words) > 0 {
		c.Runs[len(c.Runs)-1].Env = assignments
	}
}

func env(c *command) {
	words := c.Positional
	if len(words) > 0 && words[0].Text == "-" {
		c.Tags |= tag.Reset
		words = words[1:]
	}
	c.Unsets = effects.Texts(c.Values("--unset"))
	for _, name := range c.Values("--unset") {
		if wordlist.Among(name.Text, "HOME PATH") || !name.Known() {
			c.Tags |= tag.Reset
		}
	}
	i := c.Index("--split-string")
	if i < 0 {
		runAssigning(c, words)
		if len(words) > 1 && words[0].Split { // it may be just assignments, as in env $(cat .env) COMMAND
			runAssigning(c, words[1:])
		}
		if len(c.Runs) == 0 && !c.Has("--ignore-environment") {
			c.Prints = effects.Environment
		}
		return
	}
	// The string's words take the option's place, and may hold options themselves.
	split, ok := splitString(c.Given[i].Value.Text)
	if !ok {
		c.RunUnknown("a string that env splits")
		return
	}
	c.Run(effects.Run{Words: programs.Concat(programs.Prepend("env", split), c.Args[c.Given[i].To:]...)})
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
	if c.Has("-v") {
		c.Runs, c.Hidden = nil, false
		c.Offer(effects.ReadOnly)
	}
}

func xargs(c *command) {
	if len(c.Positional) == 0 {
		c.RunOperands(nil, c.Spilled)
		c.Run(effects.Run{Words: []effects.Word{{Text: "echo"}, effects.AnyWords}})
		return
	}
	c.TakesPaths = xargsSeparator(c)
	r := &c.Runs[len(c.Runs)-1]
	appends := true
	for _, g := range c.Given {
		switch {
		case !g.Is("-I -i -J"):
			appends = appends || g.Is("-L -l -n") // GNU then drops an earlier -I
		case !g.Value.Known():
			r.Words = []effects.Word{effects.AnyWords}
		case g.Is("-J"):
			r.Words = programs.Replaced(r.Words, g.Value.Text, effects.AnyWords)
			appends = appends || c.Has("-I") // it cancels -I
		case !g.Valued:
			r.Words, appends = programs.Replaced(r.Words, "{}", effects.AnyWord), false
		default:
			r.Words, appends = programs.Replaced(r.Words, g.Value.Text, effects.AnyWord), false
		}
	}
	if appends {
		r.Words = programs.Concat(r.Words, effects.AnyWords)
	} else if c.Has("-i") && slices.Equal(r.Words, c.Positional) {
		// With no place for the input, the command was meant to get it at its end. Only GNU's xargs has -i at all.
		c.Start(programs.Concat(r.Words, effects.AnyWords), effects.Launched)
	}
}

func sudo(c *command) {
	switch {
	case c.Has("--edit"):
		for _, file := range c.Positional {
			c.Apply(file, tag.Read|tag.Edit)
		}
	case c.Has("--list"):
	case c.Has("-s --login") && len(c.Positional) == 0:
		c.Run(effects.Run{Stdin: true})
	default:
		runAssigning(c, c.Positional)
		if c.Has("-s --login") && strings.Contains(programs.Joined(c.Positional).Text, "$") {
			c.RunUnknown("words that the shell of sudo expands")
		}
	}
	if c.Has("--login --chroot") {
		runInUnknownDir(c)
	}
}

func su(c *command) {
	switch {
	case c.Has("--user"):
		c.RunOperands(c.Positional, c.Spilled)
	case !c.Has("--command"):
		c.Run(effects.Run{Stdin: true})
	}
	if c.Has("--login") || len(c.Positional) > 0 && c.Positional[0].Text == "-" {
		runInUnknownDir(c)
	}
}

// runInUnknownDir says that the commands run in an unknown directory.
func runInUnknownDir(c *command) {
	for i := range c.Runs {
		c.Runs[i].Dir = effects.Hole
	}
}

func watch(c *command) {
	if len(c.Positional) > 0 && !c.Has("--exec") {
		c.Runs[len(c.Runs)-1] = effects.Run{Script: programs.Joined(c.Positional), Dialect: effects.Dash}
	}
}

func flock(c *command) {
	switch {
	case len(c.Positional) == 1 && ascii.IsNumber(c.Positional[0].Text):
		c.Files = nil // a file descriptor
	case len(c.Positional) > 2 && wordlist.Among(c.Positional[1].Text, "-c --command"):
		c.Runs[len(c.Runs)-1] = effects.Run{Script: &c.Positional[2], Dialect: effects.Dash}
	}
}

// typescript covers script(1), which starts a shell if it is given no command.
func typescript(c *command) {
	if len(c.Positional) == 0 {
		c.Apply(effects.Word{Text: "typescript"}, tag.Edit)
	}
	if c.Has("-p") && len(c.Positional) > 0 && c.BSD {
		c.Apply(c.Positional[0], tag.Read) // it is played back
	}
	if len(c.Runs) == 0 {
		c.Run(effects.Run{Stdin: true})
	}
}

// parallel hands its command to a shell, with further words and replacements of many kinds. Only the plainest of
// those are followed.
func parallel(c *command) {
	c.RunUnknown("the commands that parallel builds")
	end := slices.IndexFunc(c.Positional, isInputSeparator)
	if end < 0 {
		end = len(c.Positional)
	}
	for _, input := range parallelInputs(c.Positional[end:]) {
		runInParallel(c, c.Positional[:end], input)
	}
}

func isInputSeparator(word effects.Word) bool { return strings.HasPrefix(word.Text, ":::") }

// parallelInputs returns the words after ":::", or one unknown word if they are many or come from elsewhere.
func parallelInputs(words []effects.Word) []effects.Word {
	const mostInputs = 8
	if len(words) < 2 || len(words) > 1+mostInputs || words[0].Text != ":::" {
		return []effects.Word{effects.AnyWord}
	}
	return slices.DeleteFunc(slices.Clone(words), isInputSeparator)
}

// runInParallel records the command for one input, which takes the place of {} or else comes last. With no command,
// the input is one.
func runInParallel(c *command, words []effects.Word, input effects.Word) {
	if len(words) == 0 {
		c.RunScript(input)
		return
	}
	if !strings.Contains(programs.Joined(words).Text, "{}") {
		words = programs.Concat(words, effects.Word{Text: "{}"})
	}
	script := effects.Word{Text: strings.ReplaceAll(programs.Joined(words).Text, "{}", `"$1"`)}
	c.Run(effects.Run{Script: &script, Params: []effects.Word{{Text: c.Name}, input}, Dialect: effects.Dash})
	if !strings.Contains(words[0].Text, " ") { // with --quote, each word stays one
		quoted := make([]effects.Word, len(words))
		for i, word := range words {
			quoted[i] = word
			quoted[i].Text = strings.ReplaceAll(word.Text, "{}", input.Text)
		}
		c.Run(effects.Run{Words: quoted})
	}
}
