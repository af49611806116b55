package cover

import (
	"slices"
	"unicode/utf8"
)

// An automaton accepts the texts that a pattern matches. Its states are the places between its steps, and the
// place after the last step accepts.
type automaton []step

// A step takes one character of a set, or any number of them.
type step struct {
	// spans holds the characters in the set, or those out of it if negated is set.
	spans   []span
	negated bool
	repeats bool
	// skip, if it is not 0, makes that many steps from this one on optional as a whole.
	skip int
}

// A span is a range of characters, with both its ends.
type span struct{ first, last rune }

func literalStep(c rune) step { return step{spans: []span{{c, c}}} }

func anyOne() step      { return step{negated: true} }
func anyRun() step      { return step{negated: true, repeats: true} }
func notSlash() step    { return step{spans: []span{{'/', '/'}}, negated: true} }
func notSlashRun() step { return step{spans: []span{{'/', '/'}}, negated: true, repeats: true} }

// optional makes steps optional as a whole. The first takes nothing, so that a repeat cannot return to the choice.
func optional(steps ...step) automaton {
	return append(automaton{{repeats: true, skip: len(steps) + 1}}, steps...)
}

func (s step) takes(c rune) bool {
	for _, in := range s.spans {
		if in.first <= c && c <= in.last {
			return !s.negated
		}
	}
	return s.negated
}

// A stateSet has a byte for each state of an automaton: 1 if it may be in that state.
type stateSet []byte

func (set stateSet) isEmpty() bool { return !slices.Contains(set, 1) }
func (set stateSet) accepts() bool { return set[len(set)-1] == 1 }

// settle adds the states that are reached with no character.
func (a automaton) settle(set stateSet) stateSet {
	for i, s := range a {
		if set[i] == 0 {
			continue
		}
		set[i+s.skip] = 1
		if s.repeats {
			set[i+1] = 1
		}
	}
	return set
}

func (a automaton) start() stateSet {
	set := make(stateSet, len(a)+1)
	set[0] = 1
	return a.settle(set)
}

func (a automaton) next(set stateSet, c rune) stateSet {
	next := make(stateSet, len(set))
	for i, s := range a {
		switch {
		case set[i] == 0 || !s.takes(c):
		case s.repeats:
			next[i] = 1
		default:
			next[i+1] = 1
		}
	}
	return a.settle(next)
}

func (a automaton) accepts(text string) bool {
	set := a.start()
	for _, c := range text {
		set = a.next(set, c)
		if set.isEmpty() {
			return false
		}
	}
	return set.accepts()
}

// maxProofWork bounds one proof, in states looked at. Patterns that people write need a small part of it.
const maxProofWork = 1 << 24

// includes reports whether a accepts every text that inner does. It follows both on every kind of character, and
// looks for a text that only inner accepts. It gives false if that takes too long.
func (a automaton) includes(inner automaton) bool {
	type pair struct{ outer, inner stateSet }
	alphabet := kindsOfCharacter(slices.Concat(a, inner))
	todo := []pair{{a.start(), inner.start()}}
	seen := make(map[string]bool)
	for work := 0; len(todo) > 0; work += len(alphabet) * (len(a) + len(inner)) {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		onlyInnerAccepts := at.inner.accepts() && !at.outer.accepts()
		if onlyInnerAccepts || at.outer.isEmpty() || work > maxProofWork {
			return false
		}
		for _, c := range alphabet {
			next := pair{inner: inner.next(at.inner, c)}
			if next.inner.isEmpty() {
				continue
			}
			next.outer = a.next(at.outer, c)
			if key := string(next.outer) + string(next.inner); !seen[key] {
				seen[key] = true
				todo = append(todo, next)
			}
		}
	}
	return true
}

// kindsOfCharacter returns one character of each range that the steps tell apart.
func kindsOfCharacter(steps []step) []rune {
	kinds := []rune{1, utf8.MaxRune}
	for _, s := range steps {
		for _, in := range s.spans {
			kinds = append(kinds, in.first, in.last+1)
		}
	}
	slices.Sort(kinds)
	return slices.Compact(kinds)
}
