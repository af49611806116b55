package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// tmux takes a further command after each semicolon.
func tmux(c *command) {
	if end := slices.Index(c.args, effects.Word{Text: ";"}); end >= 0 {
		c.start(prepend("tmux", c.args[end+1:]), effects.Launched)
	}
}

func (c *command) tmuxOperands() []effects.Word {
	if end := slices.Index(c.operands, effects.Word{Text: ";"}); end >= 0 {
		return c.operands[:end]
	}
	return c.operands
}

func tmuxStart(c *command) { c.startLine(c.tmuxOperands(), effects.Launched) }

// tmuxKeys takes the keys that are sent to a pane as typed into a shell.
func tmuxKeys(c *command) {
	var typed strings.Builder
	for _, key := range c.tmuxOperands() {
		switch {
		case wordlist.Among(key.Text, "Enter ENTER enter KPEnter C-m C-j ^M"):
			typed.WriteString("\n")
		case key.Text == "Space":
			typed.WriteString(" ")
		case !wordlist.HasPrefix(key.Text, "C- M-") && !wordlist.Among(key.Text, "Escape Tab Up Down Left Right BSpace"):
			typed.WriteString(key.Text)
		}
	}
	c.apply(effects.Word{Text: strings.TrimSpace(typed.String())}, tagShell|tagLaunched)
}

// screen starts its operands, or with -X gives them to a session as a command of its own.
func screen(c *command) {
	switch {
	case !c.has("-X"):
		if !c.has("-r -R -x -ls -list -wipe") {
			c.start(c.operands, effects.Launched)
		}
	case len(c.operands) < 2:
	case c.operands[0].Text == "stuff":
		typed := strings.NewReplacer(`\n`, "\n", `\r`, "\n", `\015`, "\n", "^M", "\n", "\r", "\n")
		c.apply(effects.Word{Text: typed.Replace(c.operands[1].Text)}, tagShell|tagLaunched)
	case wordlist.Among(c.operands[0].Text, "exec screen"):
		c.start(c.operands[1:], effects.Launched)
	}
}
