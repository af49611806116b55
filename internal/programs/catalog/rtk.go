package catalog

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// rtk runs the program that it is given and shortens the output. A few words of its own come in place of a program.
func rtk(c *command) {
	allowThroughRtk(c)
	if len(c.Positional) == 0 {
		return
	}
	switch first, rest := c.Positional[0].Text, c.Positional[1:]; {
	case wordlist.Among(first, "proxy err test summary run"):
		if len(rest) > 0 && rest[0].Text == "-c" {
			rest = rest[1:]
		}
		startLine(c, rest, effects.Launched)
	case wordlist.Among(first, "read smart json log"):
		c.Start(programs.Prepend("cat", rest), effects.Launched)
	case first == "grep":
		c.Start(programs.Prepend("rg", rest), effects.Launched)
		c.Start(c.Positional, effects.Launched)
	default:
		c.Start(c.Positional, effects.Launched)
	}
}

// allowThroughRtk leaves it to the inner command whether dev covers rtk, if rtk surely hands that on as it is. Other
// names may be rtk's own, as init and env are.
func allowThroughRtk(c *command) {
	const handedOn = "git gh cargo go npm npx pnpm bun ls wc pytest ruff mypy pip docker kubectl golangci-lint make"
	words := c.Positional
	switch {
	case len(words) > 0 && wordlist.Among(words[0].Text, handedOn):
		c.Launched = words
	case len(words) > 1 && wordlist.Among(words[0].Text, "proxy err test summary") && arePlainWords(words):
		c.Launched = words[1:]
	default:
		c.WithdrawPresets()
	}
}

// arePlainWords reports whether words stay the same if they are joined and given to a shell.
func arePlainWords(words []effects.Word) bool {
	isSpecial := func(r rune) bool { return !ascii.IsAlphanumeric(r) && !strings.ContainsRune("-_./:=,@+", r) }
	for _, word := range words {
		if word.Text == "" || strings.ContainsFunc(word.Text, isSpecial) {
			return false
		}
	}
	return true
}
