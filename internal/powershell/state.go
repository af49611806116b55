package powershell

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// A state is what is known of the process at one point, over all the ways of getting there. States are shared, as are
// their slices and variables, so they are changed only through [walker.edit]. A nil one is no state at all.
type state struct {
	// dirs holds each possible working directory, and pushed those that Push-Location has saved, the newest last.
	dirs, pushed []string
	// vars also holds functions, aliases and the environment, under "function:", "alias:" and "env:".
	vars []*variable
	// env holds the assignments that count for every later program.
	env        []effects.Assignment
	lastSwitch follow.LastSwitch
	// unseenCode is set if the environment may not be that of the hook, since code has run that is not followed.
	unseenCode bool
	// shares is set if two variables may hold the same list or table.
	shares bool
	// dead marks a point that is never reached. Its commands are listed all the same.
	dead bool
}

// A variable is one name in one scope.
type variable struct {
	name  string
	level int
	value value
	// declared is the type that each assignment converts to. It is a Hole if it may be one of several.
	declared string
	// maybe is set if the variable may not exist in this scope.
	maybe bool
}

// edit gives the walker a state of its own, and returns it.
func (w *walker) edit() *state {
	own := *w.state
	w.state = &own
	return w.state
}

// dir returns the working directory if there is only one, or else a Hole.
func (s *state) dir() string {
	if len(s.dirs) == 1 {
		return s.dirs[0]
	}
	return hole
}

func (s *state) unreached() *state {
	dead := *s
	dead.dead = true
	return &dead
}

// index returns the place of a variable of one scope, or -1.
func (s *state) index(name string, level int) int {
	return slices.IndexFunc(s.vars, func(v *variable) bool { return v.level == level && v.name == name })
}

// find returns the variable that a name means in a scope, or nil.
func (s *state) find(name string, level int) (nearest *variable) {
	for _, v := range s.vars {
		if v.name == name && v.level <= level && (nearest == nil || v.level > nearest.level) {
			nearest = v
		}
	}
	return nearest
}

// lookUp returns the value that a name has in a scope if it has any, and whether it may have one and is sure to.
func (s *state) lookUp(name string, level int) (v value, mayExist, exists bool) {
	found := s.find(name, level)
	if found == nil {
		return value{}, false, false
	}
	if !found.maybe {
		return found.value, true, true
	}
	outer, hasOuter, exists := s.lookUp(name, found.level-1)
	if hasOuter {
		return found.value.or(outer), true, exists
	}
	return found.value, true, false
}

// store gives a variable of one scope a value, with no regard to what its name means.
func (w *walker) store(name string, level int, v value) {
	w.put(variable{name: name, level: level, value: v})
}

func (w *walker) put(v variable) {
	w.Spend(follow.PriceOfNode + len(w.state.vars))
	switch i := w.state.index(v.name, v.level); {
	case i >= 0:
		w.edit().vars = slices.Clone(w.state.vars)
		w.state.vars[i] = &v
	case len(w.state.vars) < maxVariables:
		w.edit().vars = append(slices.Clip(w.state.vars), &v)
	default:
		const why = "it is past the limit of 256 variables"
		w.Unknown(why)
		w.LeaveUnread(why)
	}
}

// changeValues replaces the value of each variable.
func (w *walker) changeValues(change func(*variable) value) {
	w.edit().vars = slices.Clone(w.state.vars)
	for i, old := range w.state.vars {
		changed := *old
		changed.value = change(old)
		w.state.vars[i] = &changed
		w.Spend(old.value.size())
	}
}

// without returns the state less the variables of a scope and of those within it.
func (s *state) without(level int) *state {
	outer := *s
	outer.vars = slices.DeleteFunc(slices.Clone(s.vars), func(v *variable) bool { return v.level >= level })
	return &outer
}

// withDirs adds directories to a list. Past a limit, a Hole stands for the rest.
func withDirs(dirs []string, more ...string) []string {
	for _, dir := range more {
		if len(dirs) >= maxDirs && !slices.Contains(dirs, dir) {
			dir = hole
		}
		dirs = union(dirs, []string{dir})
	}
	return dirs
}

// merged returns what holds whichever of two states is the real one.
func (w *walker) merged(s, o *state) *state {
	switch {
	case o == nil || s == o:
		return s
	case s == nil || s.dead && !o.dead:
		return o
	case o.dead && !s.dead:
		return s
	}
	both := *s
	both.dirs = withDirs(s.dirs, o.dirs...)
	both.vars = w.mergedVariables(s, o)
	both.env = follow.MergeAssignments(s.env, o.env)
	both.unseenCode, both.shares = s.unseenCode || o.unseenCode, s.shares || o.shares
	if s.lastSwitch != o.lastSwitch {
		both.lastSwitch = follow.UnsureSwitch
	}
	if !slices.Equal(s.pushed, o.pushed) {
		both.pushed = []string{hole}
	}
	return &both
}

func (w *walker) mergedVariables(s, o *state) []*variable {
	if slices.Equal(s.vars, o.vars) {
		return s.vars
	}
	w.Spend(len(s.vars) + len(o.vars))
	merged, paired := slices.Clone(s.vars), make([]bool, len(o.vars))
	for i, v := range s.vars {
		at := i // states that have a common past mostly agree on it
		if at >= len(o.vars) || o.vars[at].name != v.name || o.vars[at].level != v.level {
			at = o.index(v.name, v.level)
			w.Spend(len(o.vars) / follow.PriceOfNode)
		}
		if at < 0 {
			merged[i] = v.perhaps()
		} else if paired[at] = true; v != o.vars[at] {
			w.Spend(v.value.size() + o.vars[at].value.size())
			merged[i] = v.or(o.vars[at])
		}
	}
	for i, v := range o.vars {
		if !paired[i] {
			merged = append(merged, v.perhaps())
		}
	}
	return merged
}

func (v *variable) perhaps() *variable {
	if v.maybe {
		return v
	}
	unsure := *v
	unsure.maybe = true
	return &unsure
}

func (v *variable) or(o *variable) *variable {
	both := *v
	both.value, both.maybe = v.value.or(o.value), v.maybe || o.maybe
	if v.declared != o.declared {
		both.declared = hole
	}
	return &both
}

func (v *variable) equal(o *variable) bool {
	samePlace := v.name == o.name && v.level == o.level
	return v == o || samePlace && v.maybe == o.maybe && v.declared == o.declared && v.value.equal(o.value)
}

func (s *state) equal(o *state) bool {
	return s == o || s.equalButForVariables(o) && slices.EqualFunc(s.vars, o.vars, (*variable).equal)
}

func (s *state) equalButForVariables(o *state) bool {
	sameFlags := s.dead == o.dead && s.unseenCode == o.unseenCode && s.shares == o.shares
	return sameFlags && s.lastSwitch == o.lastSwitch && slices.Equal(s.dirs, o.dirs) &&
		slices.Equal(s.pushed, o.pushed) && slices.Equal(s.env, o.env)
}

// A gathered is what holds in any of the states that have been added to it.
type gathered struct{ state *state }

// gather adds the present state to those gathered, which may be nil.
func (w *walker) gather(into *gathered) {
	if into != nil {
		into.state = w.merged(into.state, w.state)
	}
}

// An outcome holds the state after a command if it succeeds, if it fails, and in either case.
type outcome struct{ ok, failed, after *state }

// mayFail follows a change that happens only if the present command succeeds.
func (w *walker) mayFail(change func()) {
	before := w.state
	change()
	w.settle(w.state, before)
}

// settle sets the state after a command, given those if it succeeds and if it fails.
func (w *walker) settle(ok, failed *state) {
	w.state = w.merged(ok, failed)
	w.last = outcome{ok, failed, w.state}
}

// outcome returns the states after the last command.
func (w *walker) outcome() outcome {
	if w.last.after == w.state {
		return w.last
	}
	return outcome{w.state, w.state, w.state}
}
