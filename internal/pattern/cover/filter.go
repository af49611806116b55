package cover

import (
	"strings"
	"unicode"
)

// A filtered is an automaton with what spares nearly every pair of patterns a proof: one that includes another must
// accept the other's samples, so its literal pieces must be in them.
type filtered struct {
	steps automaton
	// pieces holds the runs of literal text that are in all that it accepts, in lower case.
	pieces []string
	// short and long are two texts that it accepts, and lowerLong is long in lower case.
	short, long, lowerLong string
	// inPieces and inLong are the [byteSet] of the pieces and of lowerLong.
	inPieces, inLong uint64
}

func newFiltered(steps automaton) *filtered {
	f := &filtered{steps: steps, pieces: steps.literalPieces(), short: steps.shortSample(), long: steps.longSample()}
	f.lowerLong = strings.ToLower(f.long)
	f.inPieces, f.inLong = byteSet(strings.Join(f.pieces, "")), byteSet(f.lowerLong)
	return f
}

// byteSet has a bit for each byte of a text. Several bytes share one.
func byteSet(text string) (set uint64) {
	for i := range len(text) {
		set |= 1 << (text[i] % 61)
	}
	return set
}

func (f *filtered) includes(inner *filtered) bool {
	return f.holdsPiecesIn(inner) && f.acceptsSamplesOf(inner) && f.steps.includes(inner.steps)
}

func (f *filtered) holdsPiecesIn(inner *filtered) bool {
	if f.inPieces&^inner.inLong != 0 {
		return false
	}
	for _, piece := range f.pieces {
		if !strings.Contains(inner.lowerLong, piece) {
			return false
		}
	}
	return true
}

func (f *filtered) acceptsSamplesOf(inner *filtered) bool {
	return f.steps.accepts(inner.long) && f.steps.accepts(inner.short)
}

func (a automaton) literalPieces() []string {
	const gap = "\x00"
	var text strings.Builder
	for i := 0; i < len(a); i += max(a[i].skip, 1) {
		if c, ok := a[i].lowerLiteral(); ok {
			text.WriteRune(c)
		} else {
			text.WriteString(gap)
		}
	}
	return strings.FieldsFunc(text.String(), func(c rune) bool { return c == rune(gap[0]) })
}

// lowerLiteral returns the one character that a step takes, if case is ignored: "e" for "E" and for "[eE]".
func (s step) lowerLiteral() (rune, bool) {
	if s.negated || s.repeats || len(s.spans) == 0 {
		return 0, false
	}
	c := unicode.ToLower(s.spans[0].first)
	for _, in := range s.spans {
		if in.first != in.last || unicode.ToLower(in.first) != c {
			return 0, false
		}
	}
	return c, true
}

// shortSample leaves out all that may be left out.
func (a automaton) shortSample() string {
	var text strings.Builder
	for i := 0; i < len(a); i += max(a[i].skip, 1) {
		if !a[i].repeats {
			text.WriteString(a[i].sample())
		}
	}
	return text.String()
}

// longSample takes every step, and crosses a slash wherever it can.
func (a automaton) longSample() string {
	var text strings.Builder
	for _, s := range a {
		text.WriteString(s.sample())
		if s.repeats && s.takes('/') {
			text.WriteString("/" + s.sample())
		}
	}
	return text.String()
}

// sample returns a character that the step takes, if there is one. It prefers one that no pattern is likely to name.
func (s step) sample() string {
	switch {
	case s.takes('\x01'):
		return "\x01"
	case len(s.spans) == 0:
		return ""
	case s.negated:
		return string(unicode.MaxRune)
	}
	return string(s.spans[len(s.spans)-1].first) // of [eE], the one that a plain pattern is unlikely to have
}
