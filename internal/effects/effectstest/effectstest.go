// Package effectstest compares what a line was predicted to do with what a real shell did when it ran the line.
package effectstest

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"permhook/internal/effects"
)

// A Prediction says how well something that happened was foreseen.
type Prediction int

// The predictions, from worst to best.
const (
	Unforeseen Prediction = iota
	WithHole
	Exactly
)

// A Tally counts how many of some events have a property.
type Tally struct{ some, all int }

// Count adds an event, which has the property if some is true.
func (t *Tally) Count(some bool) {
	t.all++
	if some {
		t.some++
	}
}

// Share returns the fraction of the events that have the property.
func (t Tally) Share() float64 { return float64(t.some) / float64(t.all) }

// String returns the counts and the share.
func (t Tally) String() string { return fmt.Sprintf("%d of %d (%.1f%%)", t.some, t.all, 100*t.Share()) }

// A Process is a program that ran, with the value of V in its environment.
type Process struct {
	Words []string
	V     string
}

// Report is the shell command with which a stub program reports itself, for [Processes]. Its verb takes the name.
const Report = `printf '%%s\0' $# "$V" %s "$@"`

// Processes reads the reports of stub programs.
func Processes(tb testing.TB, reports string) (ran []Process) {
	for fields := strings.Split(reports, "\x00"); len(fields) > 1; {
		count, err := strconv.Atoi(fields[0])
		if err != nil {
			tb.Fatal(err)
		}
		ran, fields = append(ran, Process{fields[2 : 3+count], fields[1]}), fields[3+count:]
	}
	return ran
}

// PredictedBy reports how well the line's commands foresee the process.
func (p Process) PredictedBy(line *effects.Line) (best Prediction) {
	givesV := func(a effects.Assignment) bool { return fits(a.Name+"="+a.Value, "V="+p.V) }
	for _, c := range line.Commands {
		hasV := p.V == "" || slices.ContainsFunc(c.Env, givesV)
		if !hasV || !standFor(c.Words, p.Words) {
			continue
		}
		if effects.Known(effects.Join(c.Words)) {
			return Exactly
		}
		best = WithHole
	}
	return best
}

// standFor reports whether predicted words could come to the real ones. Only a word marked Split, or one that a
// search yields, may come to another number of words than one.
func standFor(words []effects.Word, args []string) bool {
	if len(words) == 0 {
		return len(args) == 0
	}
	word := words[0]
	for n := 0; n <= len(args); n++ {
		ok := (n == 1 || word.Split) && fits(word.Text, strings.Join(args[:n], " "))
		ok = ok || n == 0 && word.Split
		if word.Found != nil {
			ok = !slices.ContainsFunc(args[:n], func(arg string) bool {
				holds := func(root string) bool { return strings.HasPrefix(arg, strings.TrimSuffix(root, "/.")) }
				return !slices.ContainsFunc(word.Found.Roots, holds) && !strings.HasPrefix(arg, "./")
			})
		}
		if ok && standFor(words[1:], args[n:]) {
			return true
		}
	}
	return false
}

// fits reports whether text is what a pattern with holes says.
func fits(pattern, text string) bool {
	pieces := strings.Split(pattern, effects.Hole)
	text, ok := strings.CutPrefix(text, pieces[0])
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
