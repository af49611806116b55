package bash

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// A state is what is known of the shell at one point, over all the ways of getting there. The zero value is no
// state at all.
type state struct {
	*facts
	// dead marks a point that is never reached. Its commands are listed all the same.
	dead bool
}

// facts are shared between states, as are their slices and variables. They are changed only through [state.edit].
type facts struct {
	// dirs holds each possible working directory, as $PWD would spell it.
	dirs []string
	// vars holds variables, functions (as "name()") and the positional parameters (as "@"). The rest are unknown.
	vars []*variable
	// env holds the assignments that count for every later command.
	env     []effects.Assignment
	options options
	history
}

// A history holds what earlier commands have left in the shell, besides its variables.
type history struct {
	pushed dirStack
	// missingFile is the path that a test has last found missing, if any.
	missingFile string
	lastSwitch  follow.LastSwitch
	// inTempDir is set while the shell is in a directory that mktemp made.
	inTempDir bool
	// environmentUnknown is set if the variables may not be those of the hook: a program such as sudo has reset them,
	// or the shell has run code that is not followed, such as a sourced file.
	environmentUnknown bool
}

// or returns what holds whichever of two histories is the real one.
func (h history) or(o history) history {
	if !h.pushed.equal(o.pushed) {
		h.pushed = dirStack{unknown: true}
	}
	if h.missingFile == everyFile {
		h.missingFile = o.missingFile
	} else if h.missingFile != o.missingFile && o.missingFile != everyFile {
		h.missingFile = ""
	}
	if h.lastSwitch != o.lastSwitch {
		h.lastSwitch = follow.UnsureSwitch
	}
	h.inTempDir = h.inTempDir && o.inTempDir
	h.environmentUnknown = h.environmentUnknown || o.environmentUnknown
	return h
}

func (h history) equal(o history) bool {
	sameFlags := h.inTempDir == o.inTempDir && h.environmentUnknown == o.environmentUnknown
	return sameFlags && h.missingFile == o.missingFile && h.lastSwitch == o.lastSwitch && h.pushed.equal(o.pushed)
}

type variable struct {
	name string
	value
}

// edit gives s facts of its own, and returns them.
func (s *state) edit() *facts {
	own := *s.facts
	s.facts = &own
	return s.facts
}

func (f *facts) index(name string) int {
	for i, v := range f.vars {
		if v.name == name {
			return i
		}
	}
	return -1
}

func (f *facts) has(name string) bool { return f.index(name) >= 0 }

// get returns a variable's value, which must not be changed.
func (f *facts) get(name string) *value {
	if i := f.index(name); i >= 0 {
		return &f.vars[i].value
	}
	return &unknownValue
}

// mustBeKept reports whether a variable's absence from a state would mean something other than that it is unknown.
func mustBeKept(name string) bool {
	return steersShell(name) || name == "PWD"
}

// put stores a value. A state that is full takes only the names that must be kept.
func (s *state) put(name string, v value) {
	if i := s.index(name); i >= 0 {
		s.edit().vars = slices.Clone(s.vars)
		s.vars[i] = &variable{name, v}
	} else if len(s.vars) < maxVariables || mustBeKept(name) {
		s.edit().vars = append(slices.Clip(s.vars), &variable{name, v})
	}
}

// widen notes that a variable may also have another value.
func (s *state) widen(name string, other *value) { s.put(name, s.get(name).or(other)) }

func (s *state) remove(name string) {
	if i := s.index(name); i >= 0 {
		s.edit().vars = without(s.vars, i)
	}
}

// without returns a list less one element, and leaves the list as it is.
func without[T any](list []T, i int) []T { return append(list[:i:i], list[i+1:]...) }

// dir returns the working directory if there is only one, or else a Hole.
func (f *facts) dir() string {
	if len(f.dirs) == 1 {
		return f.dirs[0]
	}
	return Hole
}

// in returns s with other working directories.
func (s state) in(dirs ...string) state {
	s.edit().dirs = dirs
	return s
}

func (s state) unreached() state {
	s.dead = true
	return s
}

// withoutValues returns s with every variable but HOME unknown, and with nothing sure in its history.
func (s state) withoutValues() state {
	s.edit().vars = slices.Clone(s.vars)
	s.history = s.history.or(history{})
	for i, v := range s.vars {
		if v.name != "HOME" {
			s.vars[i] = &variable{v.name, v.or(&unknownValue)}
		}
	}
	return s
}

// blurred returns a state that covers whatever may follow from s.
func (s state) blurred() state { return s.withoutValues().in(withDirs(s.dirs, Hole)...) }

// withDirs adds directories to a list. Past a limit, a Hole stands for the rest.
func withDirs(dirs []string, more ...string) []string {
	for _, dir := range more {
		if len(dirs) >= maxDirs && !slices.Contains(dirs, dir) {
			dir = Hole
		}
		if !slices.Contains(dirs, dir) {
			dirs = append(slices.Clip(dirs), dir)
		}
	}
	return dirs
}

// or returns what holds whichever of two states is the real one.
func (s state) or(o state) state {
	switch {
	case o.facts == nil:
		return s
	case s.facts == nil:
		return o
	case o.dead && !s.dead:
		return s
	case s.dead && !o.dead, s.facts == o.facts:
		return o
	}
	both := &facts{
		dirs:    withDirs(s.dirs, o.dirs...),
		vars:    mergeVariables(s.facts, o.facts),
		env:     follow.MergeAssignments(s.env, o.env),
		options: s.options | o.options,
		history: s.history.or(o.history),
	}
	return state{both, s.dead}
}

// isSameSlice reports whether two slices share all their elements, which saves comparing them.
func isSameSlice[T any](a, b []T) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

// mergeVariables returns the variables of two states. One that is in only one of them may have any value.
func mergeVariables(a, b *facts) []*variable {
	if slices.Equal(a.vars, b.vars) {
		return a.vars
	}
	merged, onlyInB := slices.Clone(a.vars), len(b.vars)
	for i, v := range merged {
		other := b.getNear(i, v.name)
		if other != &unknownValue {
			onlyInB--
		}
		merged[i] = v.widened(other)
	}
	for i := len(b.vars) - 1; onlyInB > 0; i-- { // the newest are last
		v := b.vars[i]
		if a.has(v.name) {
			continue
		}
		onlyInB--
		if len(merged) < 2*maxVariables || v.bodies != 0 || mustBeKept(v.name) {
			merged = append(merged, v.widened(&unknownValue))
		}
	}
	return merged
}

// getNear is [facts.get] with a guess at the variable's index. States that have a common past mostly agree on it.
func (f *facts) getNear(guess int, name string) *value {
	if guess < len(f.vars) && f.vars[guess].name == name {
		return &f.vars[guess].value
	}
	return f.get(name)
}

// widened returns a variable that may also have another value. It is v itself if that adds nothing.
func (v *variable) widened(other *value) *variable {
	if other == &v.value {
		return v
	}
	if both := v.or(other); !both.equal(&v.value) {
		return &variable{v.name, both}
	}
	return v
}

func (s state) equal(o state) bool {
	sameVariable := func(a, b *variable) bool { return a.name == b.name && a.equal(&b.value) }
	if s.dead != o.dead || s.options != o.options || !s.history.equal(o.history) {
		return false
	}
	return slices.Equal(s.dirs, o.dirs) && slices.Equal(s.env, o.env) && slices.EqualFunc(s.vars, o.vars, sameVariable)
}

// An outcome is the state after a command, if it succeeds and if it fails.
type outcome struct{ ok, failed state }

func either(s state) outcome   { return outcome{s, s} }
func succeeds(s state) outcome { return outcome{s, s.unreached()} }

func (o outcome) after() state { return o.ok.or(o.failed) }

func (o outcome) or(other outcome) outcome {
	if o.ok == o.failed && other.ok == other.failed {
		return either(o.ok.or(other.ok))
	}
	return outcome{o.ok.or(other.ok), o.failed.or(other.failed)}
}
