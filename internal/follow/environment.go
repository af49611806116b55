package follow

import (
	"slices"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/effects"
	"permhook/internal/names"
)

// maxExported is how many assignments are told apart.
const maxExported = 32

// An Environment is what a process inherits, in a form that every shell language can use.
type Environment struct {
	// Dir is its working directory, or a Hole.
	Dir string
	// Variables holds the variables that the line has given it, and HOME if that is known.
	Variables []Variable
	// Assignments holds those that count as if they were in front of each of its commands.
	Assignments []effects.Assignment
	// Unknown is set if its other variables may not be those of the hook.
	Unknown    bool
	LastSwitch LastSwitch
	// Params holds the name of its script and then the arguments. It is nil if they are not known.
	Params []effects.Word
}

// A Variable is one of an environment.
type Variable struct {
	// Text may have holes.
	Name, Text string
	// From holds the origins of the holes, if more is known of them than that they may be any.
	From Origins
}

// HostEnvironment returns the environment of the shell that the host starts.
func (w *Walk) HostEnvironment() Environment {
	return Environment{Dir: w.Dir, Variables: []Variable{{Name: "HOME", Text: w.Home}}}
}

// GetenvIn returns a function that gives a variable as a command in the present scope and an environment would see it.
func (w *Walk) GetenvIn(env Environment) func(name string) string {
	inherited, inherits, parent := w.Getenv, !w.Remote && !env.Unknown, w.Parent
	variables, assignments := env.Variables, env.Assignments
	return func(name string) string {
		if i := slices.IndexFunc(variables, func(v Variable) bool { return v.Name == name }); i >= 0 {
			return variables[i].Text
		}
		assigned := effects.IndexOfAssignment(assignments, name) >= 0 ||
			effects.IndexOfAssignment(assignments, effects.Hole) >= 0
		if assigned || !inherits || parent != nil && loadsVariables(&parent.Command) {
			return effects.Hole
		}
		return inherited(name)
	}
}

// loadsVariables reports whether a command, or one that runs it, hands on variables that the line does not show.
func loadsVariables(c *effects.Command) bool {
	for ; c != nil; c = c.Parent {
		if c.Use.LoadsVariables() {
			return true
		}
	}
	return false
}

// Assignment returns the assignment of a text to a variable of the environment, and says whether it is harmless.
func (w *Walk) Assignment(name, text, written string) effects.Assignment {
	harmless := w.isHarmlessVariable(name) || names.IsHarmlessValue(name, text) || w.IsTemporaryCache(name, text)
	return effects.Assignment{Name: name, Value: text, Written: written, Harmless: harmless}
}

// isHarmlessVariable reports whether the catalog or the user's safe_env says that a variable needs no allow of its own.
func (w *Walk) isHarmlessVariable(name string) bool {
	return names.IsHarmlessVariable(name) || slices.ContainsFunc(w.SafeEnv, func(pattern string) bool {
		return effects.Known(name) && doublestar.MatchUnvalidated(pattern, name)
	})
}

// WithAssignment returns env with a in place of any other of its name. Past a limit, the names are unknown.
func WithAssignment(env []effects.Assignment, a effects.Assignment) []effects.Assignment {
	i := effects.IndexOfAssignment(env, a.Name)
	if i < 0 && len(env) >= maxExported {
		a = effects.Assignment{Name: effects.Hole, Value: effects.Hole, Written: effects.Hole}
		i = effects.IndexOfAssignment(env, effects.Hole)
	}
	if i < 0 {
		return append(slices.Clip(env), a)
	}
	if env[i] != a {
		env = slices.Clone(env)
		env[i] = a
	}
	return env
}

// MergeAssignments returns the assignments of both lists, with an unknown value where they differ.
func MergeAssignments(a, b []effects.Assignment) []effects.Assignment {
	if len(a) == 0 || slices.Equal(a, b) {
		return b
	}
	merged := a
	for _, next := range b {
		if i := effects.IndexOfAssignment(merged, next.Name); i >= 0 && merged[i] != next {
			next.Value, next.Written = effects.Hole, effects.Hole
			next.Harmless = next.Harmless && merged[i].Harmless
		}
		merged = WithAssignment(merged, next)
	}
	return merged
}
