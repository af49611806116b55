package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// This file finds the options that are given and yet may have no effect: --dry-run=false, --dry-run false, --hash=,
// and --dry-run before --no-dry-run. Such an option keeps its risks, and loses the tags that make a command safer.

const safeTags = tag.Dry | tag.ReadOnly | tag.Rehearses

// IsOn reports whether one of some options surely has its effect. A hook uses it in place of [Command.Has] for an
// option that makes the command safer.
func (c *Command) IsOn(names string) bool {
	return slices.ContainsFunc(c.Given, func(g Given) bool { return g.Is(names) && !g.mayBeOff && g.Value.Known() })
}

// isBooleanWord reports whether some option parsers take a word for the value of the switch before it, as npm's does.
func isBooleanWord(word effects.Word) bool { return wordlist.Among(word.Text, "true false null") }

// isOffByValue reports whether an option's own value may switch it off. rest holds the arguments after the option.
func isOffByValue(g *Given, rest []effects.Word) bool {
	switch {
	case !g.Valued:
		return len(rest) > 0 && isBooleanWord(rest[0]) && rest[0].Text != "true"
	case g.Takes == noValue:
		return g.Value.Text != "true"
	}
	return g.Value.Text == "" || g.Takes == attachedValue && g.Value.Text == "false"
}

// settleSwitches marks the options that a later one takes back, and drops the safe tags of all that may be off.
func (c *Command) settleSwitches() {
	takenBack := map[string]bool{}
	c.Tags &^= safeTags
	for i := len(c.Given) - 1; i >= 0; i-- {
		g := &c.Given[i]
		wasOff := g.mayBeOff
		g.mayBeOff = wasOff || len(takenBack) > 0 && isTakenBack(g, takenBack)
		for name := range strings.SplitSeq(g.Names, ",") {
			positive, negates := strings.CutPrefix(name, "--no-")
			if wasOff {
				takenBack[switchKey(name)] = true
			} else if negates && !g.Tags.Has(safeTags) { // git branch --no-merged lists, as --merged does
				takenBack[switchKey(positive)] = true
			}
		}
		if g.mayBeOff && g.Tags.Has(safeTags) {
			g.Tags &^= safeTags
			c.ambiguous = true
		}
		c.Tags |= g.Tags & safeTags
	}
}

// switchKey gives --dry-run and --dryRun the same key. A one-letter option keeps its dash and its case.
func switchKey(name string) string {
	if len(name) == len("-n") && name[0] == '-' {
		return name
	}
	return strings.ToLower(strings.ReplaceAll(name, "-", ""))
}

// isTakenBack reports whether one of an option's names, or an abbreviation of one, is among some keys.
func isTakenBack(g *Given, keys map[string]bool) bool {
	const shortest, longest = 2, 64
	for name := range strings.SplitSeq(g.Names, ",") {
		key := switchKey(name)
		for end := shortest; end <= min(len(key), longest); end++ {
			if keys[key[:end]] {
				return true
			}
		}
	}
	return false
}
