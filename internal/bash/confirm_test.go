package bash_test

import (
	"flag"
	"fmt"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"permhook/internal/bash"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/pathnorm"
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
	c.fresh = c.snapshot()
	for seed := *firstSeed; seed < *firstSeed+*lines; seed++ {
		text := generate(seed, shell)
		line, err := c.walk(text)
		if err != nil {
			t.Fatalf("seed %d: %v in:\n%s", seed, err, text)
		}
		c.unknownLines.count(hasUnknown(line))
		if hasUnknown(line) {
			continue
		}
		if missed := c.missed(text, line); len(missed) > 0 {
			t.Errorf("seed %d: %s in:\n%s", seed, strings.Join(missed, ", "), text)
		}
	}
	t.Logf("lines marked unknown: %v; programs predicted only with a hole: %v; changes likewise: %v",
		c.unknownLines, c.processes, c.changes)
	vague := c.unknownLines.share() > maxUnknown || c.processes.share() > 0.45 || c.changes.share() > 0.25
	if vague && *lines >= 300 {
		t.Error("the walker gives up too often")
	}
}

// A confirmation compares what lines do with what was predicted.
type confirmation struct {
	*scratch
	// fresh is the snapshot of the folder as each line finds it.
	fresh map[string]string

	unknownLines, processes, changes tally
}

// missed runs a line, and returns what it did that was not predicted.
func (c *confirmation) missed(text string, line *effects.Line) (missed []string) {
	edits := editsOf(line)
	for _, p := range c.run(text) {
		prediction := p.predictedBy(line)
		c.processes.count(prediction == withHole)
		if prediction == unforeseen {
			missed = append(missed, fmt.Sprintf("ran %q with V=%s", p.words, p.v))
		}
	}
	after := c.snapshot()
	for _, name := range changed(c.fresh, after) {
		prediction := covers(edits, name, after[name] == "directory")
		c.changes.count(prediction == withHole)
		if prediction == unforeseen {
			missed = append(missed, "changed "+strings.TrimPrefix(name, path.Dir(c.dir)))
		}
	}
	if !maps.Equal(c.fresh, after) {
		c.reset()
		c.fresh = c.snapshot()
	}
	return missed
}

func hasUnknown(line *effects.Line) bool {
	return slices.ContainsFunc(line.Commands, func(c *effects.Command) bool { return c.Unknown != "" })
}

// A prediction says how well something that happened was foreseen.
type prediction int

const (
	unforeseen prediction = iota
	withHole
	exactly
)

type tally struct{ some, all int }

func (t *tally) count(some bool) {
	t.all++
	if some {
		t.some++
	}
}

func (t tally) share() float64 { return float64(t.some) / float64(t.all) }
func (t tally) String() string { return fmt.Sprintf("%d of %d (%.1f%%)", t.some, t.all, 100*t.share()) }

func (p process) predictedBy(line *effects.Line) (best prediction) {
	givesV := func(a effects.Assignment) bool { return fits(a.Name+"="+a.Value, "V="+p.v) }
	for _, c := range line.Commands {
		hasV := p.v == "" || slices.ContainsFunc(c.Env, givesV)
		if !hasV || !standFor(c.Words, p.words) {
			continue
		}
		if effects.Known(effects.Join(c.Words)) {
			return exactly
		}
		best = withHole
	}
	return best
}

// standFor reports whether predicted words could come to the real ones. Only a word marked Split, or one that a
// search yields, may come to another number of words than one.
func standFor(words []bash.Word, args []string) bool {
	if len(words) == 0 {
		return len(args) == 0
	}
	word := words[0]
	for n := 0; n <= len(args); n++ {
		ok := (n == 1 || word.Split) && fits(word.Text, strings.Join(args[:n], " "))
		if word.Found != nil {
			ok = !slices.ContainsFunc(args[:n], func(arg string) bool {
				return !strings.HasPrefix(arg, word.Found.Roots[0]) && !strings.HasPrefix(arg, "./")
			})
		}
		if ok && standFor(words[1:], args[n:]) {
			return true
		}
	}
	return false
}

var substituted = regexp.MustCompile(`/(dev|proc/self)/fd/\d\d`)

// fits reports whether text is what a pattern with holes says.
func fits(pattern, text string) bool {
	pieces := strings.Split(pattern, bash.Hole)
	text, ok := strings.CutPrefix(substituted.ReplaceAllString(text, "/dev/fd/63"), pieces[0])
	if len(pieces) == 1 {
		return ok && text == ""
	}
	for _, piece := range pieces[1 : len(pieces)-1] {
		if ok {
			_, text, ok = strings.Cut(text, piece)
		}
	}
	return ok && strings.HasSuffix(text, pieces[len(pieces)-1])
}

// editsOf returns the line's edits as the engine takes them: with the path as it is written and the real one, or a
// Hole and what is known of the end of the name.
func editsOf(line *effects.Line) (edits []effects.File) {
	var resolver pathnorm.Resolver
	for _, f := range line.Files {
		if f.Access != effects.Edit {
			continue
		}
		if f.Known() && !f.Below {
			edits = append(edits, effects.File{Path: path.Clean(disk.Absolute(f.Dir, f.Path))})
		}
		f.Path = realPath(&resolver, &f)
		edits = append(edits, f)
	}
	return edits
}

func realPath(resolver *pathnorm.Resolver, f *effects.File) string {
	if !f.Known() {
		if f.Tree != nil || f.Below {
			return bash.Hole
		}
		return bash.Hole + f.Path[strings.LastIndexAny(f.Path, "/"+bash.Hole)+1:]
	}
	dir, base := f.Path, ""
	if parent, last := path.Split(f.Path); f.Entry && !f.Below && strings.Trim(last, ".") != "" {
		dir, base = parent, last
	}
	dir, _ = resolver.Resolve(f.Dir, dir)
	return path.Join(dir, base)
}

// covers reports how well the edits foresee a change. A new directory may also be on the way to one.
func covers(edits []effects.File, name string, newDir bool) (best prediction) {
	for i := range edits {
		best = max(best, foresees(&edits[i], name, newDir))
	}
	return best
}

func foresees(f *effects.File, name string, newDir bool) prediction {
	rel, below := strings.CutPrefix(name, f.Path+"/")
	inTree := below && f.Tree != nil && f.Tree.Reaches(rel)
	switch {
	case inTree, f.Path == name && !f.Below, newDir && strings.HasPrefix(f.Path, name+"/"):
		return exactly
	case below && f.Below, strings.HasPrefix(f.Path, bash.Hole) && (newDir || fits(f.Path, name)):
		return withHole
	}
	return unforeseen
}

func changed(before, after map[string]string) (names []string) {
	for name := range before {
		if after[name] == "" {
			names = append(names, name)
		}
	}
	for name := range after {
		if before[name] != after[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
