// Package places knows where config, state and the hosts' files live.
package places

import (
	"errors"
	"os"
	pathpkg "path"

	"permhook/internal/system"
)

// A Machine is the surroundings that every place is derived from.
type Machine struct {
	// Home is the user's home directory, absolute.
	Home string
	// System goes before system-wide paths such as /etc. It is empty for the running system.
	System string
	// Getenv reads an environment variable.
	Getenv func(name string) string
}

// Current returns the machine that the process runs on.
func Current() (Machine, error) { return Of(os.Getenv) }

// Of returns the machine that an environment describes.
func Of(getenv func(name string) string) (Machine, error) {
	home := system.Inner(getenv(system.HomeVariable))
	if !pathpkg.IsAbs(home) {
		const problem = system.HomeVariable + " is not set to an absolute path, so the user's rules cannot be found"
		return Machine{}, errors.New(problem)
	}
	return Machine{Home: pathpkg.Clean(home), Getenv: getenv}, nil
}

// WithoutVariables returns the machine with every place where it is by default: its ConfigDir and StateDir are in
// the home directory, whatever variables such as XDG_CONFIG_HOME say.
func (m Machine) WithoutVariables() Machine {
	m.Getenv = func(string) string { return "" }
	return m
}

// named returns the path that an environment variable names, or else fallback.
// A relative value is ignored: it would name a place inside whatever repository the hook runs in.
func (m Machine) named(variable, fallback string) string {
	if path := system.Inner(m.Getenv(variable)); pathpkg.IsAbs(path) {
		return pathpkg.Clean(path)
	}
	return fallback
}

// dir returns the directory that an environment variable names, or else the given one in the home directory.
func (m Machine) dir(variable, inHome string) string {
	return m.named(variable, pathpkg.Join(m.Home, inHome))
}

// ConfigDir holds the user's config.jsonc.
func (m Machine) ConfigDir() string {
	return pathpkg.Join(m.dir("XDG_CONFIG_HOME", ".config"), "permhook")
}

// StateDir holds the journal, approvals and trust pins.
func (m Machine) StateDir() string {
	return pathpkg.Join(m.stateHome(), "permhook")
}

// UndoName is the directory in [Machine.StateDir] that holds the copies of what calls destroyed.
const UndoName = "undo"

// ManagedDir holds the administrator's config.jsonc.
func (m Machine) ManagedDir() string { return m.System + managedDir() }
