package bash_test

import (
	"flag"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/effects/effectstest"
)

var (
	lines     = flag.Uint64("lines", 300, "how many generated lines TestConfirm gives to each shell")
	firstSeed = flag.Uint64("seed", 0, "the seed of the first of them")
)

// TestConfirm runs generated lines in real shells. Every program that ran and every file that changed must have been
// predicted, unless the line is marked unknown.
func TestConfirm(t *testing.T) {
	t.Run("bash", func(t *testing.T) { confirm(t, "bash", 0.15) })
	t.Run("zsh", func(t *testing.T) { confirm(t, "zsh", 0.45) })
}

func confirm(t *testing.T, shell string, maxUnknown float64) {
	c := confirmation{scratch: newScratch(t)}
	c.install(shell)
	c.fresh = effectstest.Take(c, c.root)
	for seed := *firstSeed; seed < *firstSeed+*lines; seed++ {
		text := generate(seed, shell)
		line, err := c.walk(text)
		if err != nil {
			t.Fatalf("seed %d: %v in:\n%s", seed, err, text)
		}
		c.unknownLines.Count(hasUnknown(line))
		if hasUnknown(line) {
			continue
		}
		if missed := c.missed(text, line); len(missed) > 0 {
			t.Errorf("seed %d: %s in:\n%s", seed, strings.Join(missed, ", "), text)
		}
	}
	t.Logf("lines marked unknown: %v; programs predicted only with a hole: %v; changes likewise: %v",
		c.unknownLines, c.processes, c.changes)
	vague := c.unknownLines.Share() > maxUnknown || c.processes.Share() > 0.45 || c.changes.Share() > 0.25
	if vague && *lines >= 300 {
		t.Error("the walker gives up too often")
	}
}

// A confirmation compares what lines do with what was predicted.
type confirmation struct {
	*scratch
	// fresh is the snapshot of the folder as each line finds it.
	fresh effectstest.Snapshot

	unknownLines, processes, changes effectstest.Tally
}

// missed runs a line, and returns what it did that was not predicted.
func (c *confirmation) missed(text string, line *effects.Line) (missed []string) {
	edits := effectstest.Files(line, effects.Edit)
	for _, p := range c.run(text) {
		prediction := p.PredictedBy(line)
		c.processes.Count(prediction == effectstest.WithHole)
		if prediction == effectstest.Unforeseen {
			missed = append(missed, fmt.Sprintf("ran %q with V=%s", p.Words, p.V))
		}
	}
	after := effectstest.Take(c, c.root)
	for _, name := range effectstest.Changed(c.fresh, after) {
		prediction := effectstest.Covers(edits, name, after.IsDir(name))
		c.changes.Count(prediction == effectstest.WithHole)
		if prediction == effectstest.Unforeseen {
			missed = append(missed, "changed "+strings.TrimPrefix(name, path.Dir(c.dir)))
		}
	}
	if !maps.Equal(c.fresh, after) {
		c.reset()
		c.fresh = effectstest.Take(c, c.root)
	}
	return missed
}

func hasUnknown(line *effects.Line) bool {
	return slices.ContainsFunc(line.Commands, func(c *effects.Command) bool { return c.Unknown != "" })
}
