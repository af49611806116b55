package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// tmux takes a further command after each semicolon.
func tmux(c *command) {
	if end := slices.Index(c.Args, effects.Word{Text: ";"}); end >= 0 {
		c.Start(programs.Prepend("tmux", c.Args[end+1:]), effects.Launched)
	}
}

func tmuxOperands(c *command) []effects.Word {
	if end := slices.Index(c.Positional, effects.Word{Text: ";"}); end >= 0 {
		return c.Positional[:end]
	}
	return c.Positional
}

func tmuxStart(c *command) { startLine(c, tmuxOperands(c), effects.Launched) }

// tmuxKeys takes the keys that are sent to a pane as typed into a shell.
func tmuxKeys(c *command) {
	var typed strings.Builder
	for _, key := range tmuxOperands(c) {
		switch {
		case wordlist.Among(key.Text, "Enter ENTER enter KPEnter C-m C-j ^M"):
			typed.WriteString("\n")
		case key.Text == "Space":
			typed.WriteString(" ")
		case !wordlist.HasPrefix(key.Text, "C- M-") && !wordlist.Among(key.Text, "Escape Tab Up Down Left Right BSpace"):
			typed.WriteString(key.Text)
		}
	}
	c.Apply(effects.Word{Text: strings.TrimSpace(typed.String())}, tag.Shell|tag.Launched)
}

// screen starts its operands, or with -X gives them to a session as a command of its own.
func screen(c *command) {
	switch {
	case !c.Has("-X"):
		if !c.Has("-r -R -x -ls -list -wipe") {
			c.Start(c.Positional, effects.Launched)
		}
	case len(c.Positional) < 2:
	case c.Positional[0].Text == "stuff":
		typed := strings.NewReplacer(`\n`, "\n", `\r`, "\n", `\015`, "\n", "^M", "\n", "\r", "\n")
		c.Apply(effects.Word{Text: typed.Replace(c.Positional[1].Text)}, tag.Shell|tag.Launched)
	case wordlist.Among(c.Positional[0].Text, "exec screen"):
		c.Start(c.Positional[1:], effects.Launched)
	}
}

// windowsTerminal covers wt. It takes a further command after each semicolon, even within a word.
func windowsTerminal(c *command) {
	var words []effects.Word
	for _, word := range c.Args {
		parts := strings.Split(word.Text, ";")
		for i, part := range parts {
			if i > 0 {
				openPane(c, words)
				words = nil
			}
			if part != "" || len(parts) == 1 {
				words = append(words, effects.Word{Text: part, Split: word.Split})
			}
		}
	}
	openPane(c, words)
}

// openPane covers one of the commands of wt, which ends with the command line to run.
func openPane(c *command, words []effects.Word) {
	const valued = `-w --window -p --profile --title --tabColor --colorScheme -s --size --pos -t --target`
	run := effects.Run{Scope: effects.Launched, Windows: true}
	for ; len(words) > 0; words = words[1:] {
		switch text := words[0].Text; {
		case wordlist.Among(text, "-d --startingDirectory") && len(words) > 1:
			words = words[1:]
			run.Dir = words[0].Text
		case wordlist.Among(text, valued) && len(words) > 1:
			words = words[1:]
		case wordlist.Among(text, "focus-tab ft move-focus mf move-pane mp swap-pane focus-pane fp"):
			return
		case !strings.HasPrefix(text, "-") && !wordlist.Among(text, "new-tab nt split-pane sp"):
			run.Words = words
			if len(words) == 1 {
				run.Words = programs.SplitCommandLine(text)
			}
			c.Run(run)
			return
		}
	}
}
