package engine

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/system"
	"permhook/rules"
)

// A host may show only the start of a reason. So it says first what would happen, then what would go through, and
// then which rule objects:
//
//	permhook: `git restore .` discards uncommitted changes. `git stash` would keep them. Risk git.discard, preset
//	dangerous (~/.config/permhook/config.jsonc:13).

// Reason explains an ask or a deny to the model or the person. It tells one cause in full, and others in brief.
func (d *Decision) Reason() string {
	const (
		mostTold = 3
		long     = 200 // characters, after which only a second command is told of
	)
	if !d.Effect.Restricts() {
		return ""
	}
	checks, masker := d.worthTelling(), d.Masker()
	text, stakes := "permhook:", 0 // the words on what is at stake do not crowd out other causes
	for i, c := range checks {
		t := teller{Check: c, home: d.home, root: d.root, loss: &d.Loss, masker: masker}
		t.brief, t.again = i > 0, i > 0 && c.hasActorOf(checks[i-1])
		isMinor := t.again || i > 1
		switch {
		case i == mostTold, isMinor && len(text)-stakes > long && c.By != ByError:
			return withEllipses(text + " And " + strconv.Itoa(len(checks)-i) + " more.")
		case c.By == ByError:
			text += " " + t.tellError()
		case t.brief:
			text += " " + t.tellBriefly()
		default:
			text += " " + sentences(t.cause(), t.wayBack(), t.instead(), t.source())
			stakes += t.lengthOfStakes()
		}
	}
	return withEllipses(text)
}

// worthTelling returns the deciding checks, certain and grave ones first, less those that would say the same again.
func (d *Decision) worthTelling() []*Check {
	deciding := d.Deciding()
	slices.SortStableFunc(deciding, func(a, b *Check) int {
		return cmp.Or(cmp.Compare(a.vagueness(), b.vagueness()), cmp.Compare(b.risk, a.risk))
	})
	var told []*Check
	for _, c := range deciding {
		if !slices.ContainsFunc(told, c.repeats) {
			told = append(told, c)
		}
	}
	return told
}

func (c *Check) vagueness() int {
	switch {
	case c.Uncertain:
		return 2
	case c.Rule != nil && c.Action != rules.Shell && c.Rule.Kind() == rules.Base:
		return 1
	case c.By == ByGuard && c.file == ".": // a file below it says more
		return 1
	}
	return 0
}

// repeats reports whether a check adds nothing to one that is told already.
func (c *Check) repeats(told *Check) bool {
	switch {
	case c.Command != told.Command || c.By == ByError:
		return false
	case c.file != "" && c.file == told.file:
		return true
	case told.risk != 0 && (c.Uncertain || c.isBesideThePoint()):
		return true
	}
	sameCause := c.By == told.By && (c.Rule == told.Rule || c.fileIs != "" && c.vagueness() > 0)
	return c.Command != nil && (sameCause || told.fileIs != "" && c.vagueness() == 1 && c.Action == told.Action)
}

// isBesideThePoint reports whether a check of a file is not worth telling beside its command's risk. Whoever reads
// that a tree is deleted need not also read that a host's settings are in it.
func (c *Check) isBesideThePoint() bool { return c.By == ByGuard && !c.isNamed() }

// isNamed reports whether the check's command names its file, and does not merely come upon it.
func (c *Check) isNamed() bool {
	if c.Command == nil || c.file == "." || system.IsRoot(c.file) {
		return false
	}
	words := c.Command.Unquoted
	if words == nil {
		words = c.Command.LineCommand().Unquoted
	}
	return slices.ContainsFunc(words, func(word string) bool { return strings.HasSuffix(word, path.Base(c.file)) })
}

func (c *Check) hasActorOf(other *Check) bool { return c.Command != nil && c.Command == other.Command }
