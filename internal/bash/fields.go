package bash

import (
	"strings"

	"permhook/internal/effects"

	"mvdan.cc/sh/v3/pattern"
)

// A mode says where a word stands, and so what is done to it.
type mode uint8

const (
	asArgument mode = iota // split into fields, and globbed
	asString               // one string
	asValue                // one string, with ~ expanded after each colon too
	asPattern              // one string, which may be an extended pattern
)

// An expansion builds the fields of one word.
type expansion struct {
	*walker
	state *state
	mode  mode

	words []Word
	// numeric is set while all that has been added is digits, known or not.
	numeric bool
	// braced is set if braces have made the word, which then does not count as an assignment.
	braced bool

	// The field being built, as text and as a glob.
	field, glob []byte
	// open is set once there is a field, even an empty one, globbed once it may be a glob, and many once it may come to
	// any number of words.
	open, globbed, many bool
}

// quoted adds text that is neither split nor globbed.
func (e *expansion) quoted(text string) {
	e.Spend(len(text))
	e.numeric = e.numeric && allDigits(text)
	e.field, e.open = append(e.field, text...), true
	if e.mode == asArgument || e.mode == asPattern {
		for i := range len(text) {
			if strings.IndexByte(`*?[]\!^-`, text[i]) >= 0 {
				e.glob = append(e.glob, '\\')
			}
			e.glob = append(e.glob, text[i])
		}
	}
}

// bare adds text in which glob characters count.
func (e *expansion) bare(text string) {
	e.Spend(len(text))
	e.numeric = e.numeric && allDigits(text)
	e.field, e.glob = append(e.field, text...), append(e.glob, text...)
	e.open, e.globbed = e.open || text != "", e.globbed || strings.ContainsAny(text, "*?[")
}

// result adds the result of an expansion.
func (e *expansion) result(v value, inQuotes bool) {
	if !e.CanAfford(len(v.text)) {
		v.text = Hole
	}
	ifs := e.state.get("IFS").text
	ownIFS := e.state.has("IFS") && ifs != " \t\n"
	switch {
	case v.numeric && (inQuotes || !ownIFS):
		e.number()
		e.many = e.many || v.array && !inQuotes
	case !inQuotes && e.mode == asPattern:
		e.bare(v.text)
	case inQuotes || e.mode != asArgument:
		e.quoted(v.text)
	case !ownIFS:
		e.split(v.text)
	case effects.Known(ifs) && effects.Known(v.text) && !strings.ContainsAny(v.text, ifs):
		e.bare(v.text)
	default:
		e.anything()
	}
}

// number adds a number that is not known.
func (e *expansion) number() {
	numeric := e.numeric
	e.quoted(Hole)
	e.numeric = numeric
}

// anything adds unknown text that may come to any number of fields.
func (e *expansion) anything() {
	e.quoted(Hole)
	e.many = true
}

func (e *expansion) split(text string) {
	for {
		end := strings.IndexAny(text, " \t\n")
		if end < 0 {
			end = len(text)
		}
		e.bare(text[:end])
		e.many = e.many || !effects.Known(text[:end])
		if end == len(text) {
			return
		}
		e.splitField()
		text = strings.TrimLeft(text[end:], " \t\n")
		if !e.SpendWord() {
			e.anything()
			return
		}
	}
}

// outline returns what is known of the words that an unknown one may match as a glob.
func (e *expansion) outline(text string) string {
	if e.state.options&(nullGlob|oddGlobs) != 0 {
		return Hole
	}
	if !strings.ContainsAny(text, "*?[]") {
		return text
	}
	return text[:strings.IndexAny(text, "*?["+Hole)] + Hole + text[strings.LastIndexAny(text, "*?]"+Hole)+1:]
}

// splitField ends a field in the middle of a word.
func (e *expansion) splitField() {
	if e.braced && e.mayBe(zsh) {
		e.Unknown("zsh expands braces only after it has split a word")
	}
	e.endField()
}

func (e *expansion) endField() {
	word := Word{Text: string(e.field), Split: e.many}
	globbed := e.globbed && e.mode == asArgument && pattern.HasMeta(string(e.glob), 0)
	if e.globbed && e.mayBe(zsh) { // there a glob that is faulty or has no match is an error
		e.aborts++
	}
	switch {
	case !e.open:
	case e.braced && e.many && e.is(zsh): // it expands braces last, and only in the first or last of several fields
		e.words = append(e.words, Word{Text: Hole, Split: true})
	case globbed && effects.Known(word.Text):
		e.words = append(e.words, e.matches(string(e.glob), word.Text, *e.state)...)
	case !effects.Known(word.Text) && (globbed || word.Split):
		e.words = append(e.words, Word{Text: e.outline(word.Text), Split: true})
	default:
		e.words = append(e.words, word)
	}
	e.field, e.glob, e.open, e.globbed, e.many = e.field[:0], e.glob[:0], false, false, false
}
