package lint

import (
	"slices"
	"sort"
	"unicode/utf8"
)

// An automaton accepts the texts that a pattern matches. Its states are the places between its steps, and the
// place after the last step accepts.
type automaton []step

// A step takes one character of a set, or any number of them.
type step struct {
	// spans holds the first and the last character of each range in the set, or out of it if negated is set.
	spans   []rune
	negated bool
	repeats bool
	// skip, if it is not 0, makes that many steps from this one on optional as a whole.
	skip int
}

func literal(c rune) step { return step{spans: []rune{c, c}} }

func anyOne() step      { return step{negated: true} }
func anyRun() step      { return step{negated: true, repeats: true} }
func notSlash() step    { return step{spans: []rune{'/', '/'}, negated: true} }
func notSlashRun() step { return step{spans: []rune{'/', '/'}, negated: true, repeats: true} }

// optional makes steps optional as a whole. The first takes nothing, so that a repeat cannot return to the choice.
func optional(steps ...step) automaton {
	return append(automaton{{repeats: true, skip: len(steps) + 1}}, steps...)
}

func (s step) takes(c rune) bool {
	for i := 0; i < len(s.spans); i += 2 {
		if s.spans[i] <= c && c <= s.spans[i+1] {
			return !s.negated
		}
	}
	return s.negated
}

// A stateSet has a byte for each state of an automaton: 1 if it may be in that state.
type stateSet []byte

// settle adds the states that are reached with no character.
func (a automaton) settle(set stateSet) stateSet {
	for i, s := range a {
		if set[i] == 1 {
			set[i+s.skip] = 1
			if s.repeats {
				set[i+1] = 1
			}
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

// maxWork bounds one proof, in states looked at. Patterns that people write need a small part of it.
const maxWork = 1 << 24

// includes reports whether outer accepts every text that inner does. It follows both on every kind of character, and
// looks for a text that only inner accepts. It gives false if that takes too long.
func includes(outer, inner automaton) bool {
	type pair struct{ outer, inner stateSet }
	alphabet := kindsOfCharacter(slices.Concat(outer, inner))
	todo := []pair{{outer.start(), inner.start()}}
	seen := make(map[string]bool)
	for work := 0; len(todo) > 0; {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if at.inner[len(inner)] > at.outer[len(outer)] || !slices.Contains(at.outer, 1) {
			return false
		}
		for _, c := range alphabet {
			if work += len(inner) + len(outer); work > maxWork {
				return false
			}
			next := pair{inner: inner.next(at.inner, c)}
			if !slices.Contains(next.inner, 1) {
				continue
			}
			next.outer = outer.next(at.outer, c)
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
		for i := 0; i < len(s.spans); i += 2 {
			kinds = append(kinds, s.spans[i], s.spans[i+1]+1)
		}
	}
	sort.Slice(kinds, func(i, j int) bool { return kinds[i] < kinds[j] })
	return slices.Compact(kinds)
}
