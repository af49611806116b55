package shell

import (
	"slices"
	"strings"
)

// A state is what is known of the shell at one point, over all the ways of getting there. Its slices are shared
// between states, and so are never changed in place.
type state struct {
	// dirs holds each possible working directory, as $PWD would spell it. A state with none is no state at all.
	dirs []string
	// vars holds variables, functions (as "name()") and the positional parameters (as "@"). The rest are unknown.
	vars []variable
	// env holds the assignments that count for every later command.
	env []Assignment
	// dead marks a point that is never reached. Its commands are listed all the same.
	dead bool
	// oddGlobs is set once an option may have changed what globs match, and exportAll after set -a.
	oddGlobs, exportAll bool
}

type variable struct {
	name string
	value
}

// A value is what is known of a variable or a function.
type value struct {
	text string
	// items holds the elements of an array, if they are known. text is then the first.
	items []string
	// numeric is set if text, though unknown, is a number.
	numeric  bool
	exported bool
	// fixed marks a variable that an assignment may fail to change, and array one that may be an array.
	fixed, array bool
	// bodies are the function's possible definitions. With maybe, it may have none.
	bodies []*function
	maybe  bool
}

var (
	unknownValue = value{text: Hole, maybe: true}
	someNumber   = value{text: Hole, numeric: true}
)

func known(text string) bool { return !strings.Contains(text, Hole) }

func (v value) isNumber() bool {
	return v.numeric || strings.Trim(strings.TrimPrefix(strings.TrimSpace(v.text), "-"), "0123456789") == ""
}

func listValue(words []Word) value {
	list := value{items: make([]string, len(words)), array: true}
	for i, word := range words {
		if word.Split {
			return value{text: Hole, array: true}
		}
		list.items[i] = word.Text
	}
	if len(words) > 0 {
		list.text = words[0].Text
	}
	return list
}

func (v value) equal(o value) bool {
	return v.text == o.text && v.numeric == o.numeric && v.exported == o.exported && v.fixed == o.fixed &&
		v.array == o.array && v.maybe == o.maybe && (v.items == nil) == (o.items == nil) &&
		slices.Equal(v.items, o.items) && slices.Equal(v.bodies, o.bodies)
}

// or returns what holds whichever of two values is the real one.
func (v value) or(o value) value {
	if v.text != o.text || v.numeric != o.numeric {
		v.text, v.numeric = Hole, v.isNumber() && o.isNumber()
	}
	if o.items == nil || !slices.Equal(v.items, o.items) {
		v.items = nil
	}
	v.exported, v.fixed, v.array = v.exported && o.exported, v.fixed || o.fixed, v.array || o.array
	v.bodies, v.maybe = union(v.bodies, o.bodies), v.maybe || o.maybe
	return v
}

func union[T comparable](a, b []T) []T {
	a = slices.Clip(a)
	for _, element := range b {
		if !slices.Contains(a, element) {
			a = append(a, element)
		}
	}
	return a
}

func (s *state) index(name string) int {
	return slices.IndexFunc(s.vars, func(v variable) bool { return v.name == name })
}

func (s *state) has(name string) bool { return s.index(name) >= 0 }

func (s *state) get(name string) value {
	if i := s.index(name); i >= 0 {
		return s.vars[i].value
	}
	return unknownValue
}

// put stores a value. A state that is full takes only the names whose absence would mean something.
func (s *state) put(name string, v value) {
	if i := s.index(name); i >= 0 {
		s.vars = slices.Clone(s.vars)
		s.vars[i].value = v
	} else if len(s.vars) < maxVariables || steersShell(name) || name == "PWD" {
		s.vars = append(slices.Clip(s.vars), variable{name, v})
	}
}

func (s *state) remove(name string) {
	if i := s.index(name); i >= 0 {
		s.vars = slices.Delete(slices.Clone(s.vars), i, i+1)
	}
}

// dir returns the working directory if there is only one, or else a Hole.
func (s *state) dir() string {
	if len(s.dirs) == 1 {
		return s.dirs[0]
	}
	return Hole
}

func (s state) unreached() state {
	s.dead = true
	return s
}

// withoutValues returns s with every variable unknown.
func (s state) withoutValues() state {
	s.vars = slices.Clone(s.vars)
	for i := range s.vars {
		if s.vars[i].name != "HOME" {
			s.vars[i].value = s.vars[i].or(unknownValue)
		}
	}
	return s
}

// blurred returns a state that covers whatever may follow from s.
func (s state) blurred() state {
	s = s.withoutValues()
	s.dirs = union(s.dirs, []string{Hole})
	return s
}

// or returns what holds whichever of two states is the real one.
func (s state) or(o state) state {
	switch {
	case len(o.dirs) == 0 || o.dead && !s.dead && len(s.dirs) > 0:
		return s
	case len(s.dirs) == 0 || s.dead && !o.dead:
		return o
	}
	if s.dirs = union(s.dirs, o.dirs); len(s.dirs) > maxDirs {
		s.dirs = union(s.dirs[:maxDirs-1], []string{Hole})
	}
	if !shared(s.vars, o.vars) {
		s.vars = mergeVariables(&s, &o)
	}
	if !shared(s.env, o.env) {
		for _, a := range o.env {
			if i := indexOfAssignment(s.env, a.Name); i >= 0 && s.env[i] != a {
				a.Value, a.Written, a.Harmless = Hole, Hole, a.Harmless && s.env[i].Harmless
			}
			s.env = withAssignment(s.env, a)
		}
	}
	s.oddGlobs, s.exportAll = s.oddGlobs || o.oddGlobs, s.exportAll || o.exportAll
	return s
}

func shared[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func mergeVariables(a, b *state) []variable {
	merged := slices.Clone(a.vars)
	for i := range merged {
		merged[i].value = merged[i].or(b.get(merged[i].name))
	}
	for _, v := range b.vars {
		if !a.has(v.name) {
			merged = append(merged, variable{v.name, v.or(unknownValue)})
		}
	}
	return merged
}

func (s state) equal(o state) bool {
	return s.dead == o.dead && s.oddGlobs == o.oddGlobs && s.exportAll == o.exportAll &&
		slices.Equal(s.dirs, o.dirs) && slices.Equal(s.env, o.env) &&
		slices.EqualFunc(s.vars, o.vars, func(a, b variable) bool { return a.name == b.name && a.equal(b.value) })
}

// An outcome is the state after a command, if it succeeds and if it fails.
type outcome struct{ ok, failed state }

func either(s state) outcome   { return outcome{s, s} }
func succeeds(s state) outcome { return outcome{s, s.unreached()} }

func (o outcome) after() state { return o.ok.or(o.failed) }

func (o outcome) or(other outcome) outcome {
	return outcome{o.ok.or(other.ok), o.failed.or(other.failed)}
}
