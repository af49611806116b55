package engine

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"permhook/internal/effects"
	"permhook/internal/system"
	"permhook/pathnorm"
)

func (t teller) fromHome(name string) string {
	if rel, inside := pathnorm.Within(t.home, name); inside && t.home != "/" {
		return path.Join("~", rel)
	}
	return name
}

// shown returns a path from the home directory, or else as the system's people write it.
func (t teller) shown(name string) string { return system.Shown(t.fromHome(name)) }

// withNativePaths returns a command with its program, and the paths of a cmdlet, as the system's people write them.
// The arguments of a program are kept as it gets them.
func withNativePaths(c *effects.Command) *effects.Command {
	if !system.IsWindows {
		return c
	}
	native := *c
	native.Words = slices.Clone(c.Words)
	for i, word := range c.Words {
		if (i == 0 || c.Use.Cmdlet) && !slices.Contains(c.Unquoted, word.Text) { // a text such as /a/b may be no path
			native.Words[i].Text = system.Shown(word.Text)
		}
	}
	return &native
}

// The lengths of quotations, in characters.
const (
	fullQuote  = 80
	briefQuote = 50
)

// quoteEnd quotes a path, of which the end says most.
func (t teller) quoteEnd(name string) string {
	runes := []rune(t.shown(t.masker.Mask(name)))
	if len(runes) > fullQuote {
		return t.quoteAtMost("…"+string(runes[len(runes)-fullQuote+1:]), fullQuote)
	}
	return t.quoteAtMost(t.shown(name), fullQuote)
}

// quote gives someone's text between backquotes, on one line, masked, and cut short if it is long.
func (t teller) quote(text string) string {
	if t.brief {
		return t.quoteAtMost(text, briefQuote)
	}
	return t.quoteAtMost(text, fullQuote)
}

func (t teller) quoteAtMost(text string, most int) string {
	const searched = 4096 // bytes, so many that what is quoted comes from well within them
	text = t.masker.Mask(text[:min(len(text), searched)])
	text = withEllipses(strings.ToValidUTF8(t.fromHome(text), "?"))
	if first, _, more := strings.Cut(text, "\n"); more {
		text = first + "…"
	}
	if utf8.RuneCountInString(text) > most {
		text = string([]rune(text)[:most]) + "…"
	}
	if strings.ContainsFunc(text, func(r rune) bool { return r == '`' || !unicode.IsPrint(r) }) {
		return strconv.Quote(text)
	}
	return "`" + text + "`"
}
