package bash

import (
	"strings"
	"sync"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/programs"
)

// NewShell returns a process that a shell of another language starts. It is for [follow.FrontEnds].
func (h Host) NewShell(walk *follow.Walk, env follow.Environment) follow.Shell {
	return lazyShell(sync.OnceValue(func() *shell {
		w := &walker{Walk: walk, scope: new(scope)}
		return &shell{w, &process{macOS: h.MacOS || programs.BSDSystem}, stateIn(env)}
	}))
}

// A lazyShell builds its shell on first use. Most commands start no other, and a large environment is slow to copy.
type lazyShell func() *shell

// Start implements [follow.Shell].
func (get lazyShell) Start(child follow.Child) follow.Shell { return get().Start(child) }

// Exec implements [follow.Shell].
func (get lazyShell) Exec(c *follow.Command) { get().Exec(c) }

// Read implements [follow.Shell].
func (get lazyShell) Read(script string, appended []effects.Word, dialect effects.Dialect) {
	get().Read(script, appended, dialect)
}

// Environment implements [follow.Shell].
func (get lazyShell) Environment() follow.Environment { return get().Environment() }

// stateIn returns the state of a process that has an environment.
func stateIn(env follow.Environment) state {
	s := state{facts: &facts{dirs: []string{env.Dir}, env: env.Assignments}}
	s.lastSwitch, s.environmentUnknown = env.LastSwitch, env.Unknown
	for _, a := range env.Assignments {
		if steersShell(a.Name) {
			s.put(a.Name, unknownValue)
		}
	}
	for _, v := range env.Variables {
		s.put(v.Name, value{text: v.Text, from: v.From, exported: true})
	}
	return s
}

// Environment implements [follow.Shell].
func (sh *shell) Environment() follow.Environment {
	s := sh.state
	env := follow.Environment{Dir: s.dir(), Assignments: s.env, Unknown: s.environmentUnknown, LastSwitch: s.lastSwitch}
	for _, v := range s.vars {
		isUnset := v.text == Hole && !strings.HasSuffix(v.name, "()") && !v.array
		if v.exported || isUnset {
			env.Variables = append(env.Variables, follow.Variable{Name: v.name, Text: v.text, From: v.from})
		}
	}
	if args := s.get("@").items; args != nil {
		env.Params = []effects.Word{{Text: s.get("0").text}}
		for _, text := range args {
			env.Params = append(env.Params, effects.Word{Text: text})
		}
	}
	return env
}
