package bash

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/follow"

	"mvdan.cc/sh/v3/syntax"
)

// expandWord expands one word into fields: braces first, globs last.
func (w *walker) expandWord(word *syntax.Word, s *state) *expansion {
	w.StartWord()
	e := &expansion{walker: w, state: s, numeric: true}
	braced := syntax.Word{Parts: word.Parts}
	if !syntax.SplitBraces(&braced) || w.is(dash) {
		e.word(word.Parts)
	} else if !e.braces(nil, braced.Parts, 0) {
		w.string(word, s) // for the substitutions in it
		e.anything()
	}
	e.endField()
	return e
}

// braces expands each word that starts with done and goes on as todo says. It reports whether that was all.
func (e *expansion) braces(done, todo []syntax.WordPart, depth int) bool {
	e.Spend(len(done) + len(todo))
	if depth > follow.MaxDepth || e.Spent() {
		e.PastLimit("its braces are too complex to expand")
		return false
	}
	for i, part := range todo {
		group, ok := part.(*syntax.BraceExp)
		if !ok {
			continue
		}
		done = append(done, todo[:i]...)
		next := func(parts ...syntax.WordPart) bool {
			return e.braces(done, append(slices.Clip(parts), todo[i+1:]...), depth+1)
		}
		if !group.Sequence {
			return !slices.ContainsFunc(group.Elems, func(elem *syntax.Word) bool { return !next(elem.Parts...) })
		}
		e.checkOldBashSequence(group.Elems)
		items, ok := parseSequence(group.Elems)
		return ok && items.each(func(text string) bool { return next(&syntax.Lit{Value: text}) })
	}
	return e.bracedWord(append(done, todo...))
}

// bracedWord expands one of the words that braces have made, and reports whether it could.
func (e *expansion) bracedWord(parts []syntax.WordPart) bool {
	if !e.SpendWord() || !e.checkBraces(parts) {
		return false
	}
	e.braced = true
	before := len(e.words)
	e.word(joinLiterals(parts))
	e.endField()
	if len(e.words) == before && e.is(zsh) { // it may keep an empty word, as of {,a}
		e.words = append(e.words, Word{Split: true})
	}
	return true
}

// A sequence is {from..to..step}.
type sequence struct {
	from, to, step int64
	// width is what zeros pad a number to.
	width   int
	letters bool
}

// parseSequence reports false if a number is too large, or has a sign and perhaps padding.
func parseSequence(terms []*syntax.Word) (sequence, bool) {
	var q sequence
	var numbers [3]int64
	for i, term := range terms {
		text := term.Lit()
		n, err := strconv.ParseInt(text, 10, 32)
		if err != nil && len(text) != 1 {
			return q, false
		}
		if err != nil {
			n, q.letters = int64(text[0]), true
		}
		numbers[i] = n
	}
	first, last := terms[0].Lit(), terms[1].Lit()
	if isPadded(terms[0]) || isPadded(terms[1]) {
		q.width = max(len(first), len(last))
	}
	q.from, q.to, q.step = numbers[0], numbers[1], max(numbers[2], -numbers[2], 1)
	if q.from > q.to {
		q.step = -q.step
	}
	return q, !strings.ContainsAny(first+last, "+-") || !strings.Contains(first+last, "0")
}

func isPadded(term *syntax.Word) bool { return len(term.Lit()) > 1 && term.Lit()[0] == '0' }

// each yields the items, and reports whether that was all.
func (q sequence) each(yield func(string) bool) bool {
	for n := q.from; min(q.from, q.to) <= n && n <= max(q.from, q.to); n += q.step {
		text := strconv.FormatInt(n, 10)
		if q.letters {
			text = string(rune(n))
		}
		if !yield(strings.Repeat("0", max(q.width-len(text), 0)) + text) {
			return false
		}
	}
	return true
}

// joinLiterals makes one part of each run of literal ones.
func joinLiterals(parts []syntax.WordPart) (joined []syntax.WordPart) {
	var text []byte
	endRun := func() {
		if len(text) > 0 {
			joined, text = append(joined, &syntax.Lit{Value: string(text)}), text[:0]
		}
	}
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			text = append(text, lit.Value...)
		} else {
			endRun()
			joined = append(joined, part)
		}
	}
	endRun()
	return joined
}
