package bash

import (
	"slices"

	"permhook/internal/effects"
)

// A glob is matched against what exists and what the line has made so far. Whether the line did make or remove a
// file is not known, so a match may be absent. Such a word is known, and marked Split.

func mayBeAbsent(word Word) bool { return word.Split && effects.Known(word.Text) }

// inEachForm follows a command with and without each word that may be absent. If there are many, it follows the
// command with all of them, for the files, and with holes in their place.
func (w *walker) inEachForm(words []Word, run func([]Word) outcome) outcome {
	const maxAbsent = 3
	absent := 0
	for _, word := range words {
		if mayBeAbsent(word) {
			absent++
		}
	}
	if absent == 0 {
		return run(words)
	}
	out := run(formWithout(words, 0))
	isAnyNumber := func(word Word) bool { return word.Split && !effects.Known(word.Text) }
	if absent > maxAbsent || slices.ContainsFunc(words, isAnyNumber) || w.Spent() {
		defer w.restore(w.enter())
		w.InRepeatedForm = true
		return out.or(run(formWithHoles(words)))
	}
	for dropped := uint(1); dropped < 1<<absent; dropped++ {
		out = out.or(run(formWithout(words, dropped)))
	}
	return out
}

// formWithout returns words less some of those that may be absent. dropped has a bit for each of those, in order.
func formWithout(words []Word, dropped uint) []Word {
	var kept []Word
	for _, word := range words {
		if !mayBeAbsent(word) {
			kept = append(kept, word)
			continue
		}
		if dropped&1 == 0 {
			kept = append(kept, Word{Text: word.Text})
		}
		dropped >>= 1
	}
	return kept
}

// formWithHoles returns words with unknown ones in place of each run of those that may be absent.
func formWithHoles(words []Word) []Word {
	var kept []Word
	for _, word := range words {
		if mayBeAbsent(word) {
			word = anyWords
		}
		repeats := word == anyWords && len(kept) > 0 && kept[len(kept)-1] == anyWords
		if !repeats {
			kept = append(kept, word)
		}
	}
	return kept
}
