// Package setup registers permhook with hosts, takes it out again, and finds out whether it really runs.
//
// [Site.Install] and [Site.Uninstall] plan a [Change] to each file, and touch nothing until it is applied.
// [Site.Inspect] is the doctor's work. What is known of a host is in the file named after it.
package setup

import (
	"slices"

	"permhook/internal/places"
	"permhook/internal/system"
)

// A Scope says whom a registration is for.
type Scope string

// The scopes.
const (
	User    Scope = "user"
	Project Scope = "project"
	Managed Scope = "managed"
)

// A Site is where set-up takes place. Its paths are absolute.
type Site struct {
	Machine places.Machine
	// Windows is set if the hosts run on Windows.
	Windows bool
	// Binary is the permhook that hosts are to start.
	Binary string
	// Root is the project root, and Dir the working directory, at or below it.
	Root, Dir string
	// Confine makes [Site.Install] also have the host run each shell call through `permhook run`.
	Confine bool
	// Observe makes [Site.Install] register a hook that enforces nothing. Without it, the hook enforces.
	Observe bool
}

// A Host is a coding agent that permhook can be registered with.
type Host struct {
	// Name is what the --host flag takes, and Title is what people call it.
	Name, Title string
	// Removed is what a person has to know once the hook is taken out. It may be empty.
	Removed string

	// program starts the host.
	program string
	// targets lists the files that register the hook at a scope. The first one holds the command.
	// It lists none if the host has no such scope.
	targets func(*Site, Scope) []target
	// advice holds what a person has to know or do once the hook is registered at a scope.
	advice advice
	// inspect finds the host's registrations, and what switches them off.
	inspect func(*inspection)
	// probe is the call that must be denied, and maskProbe the output that must be masked.
	probe, maskProbe probe
	// shell is nil if the host cannot have its shell calls confined.
	shell *hostShell
}

type advice struct {
	user, project, managed string
	// managedOnWindows replaces managed there, if the host would not run the hook.
	managedOnWindows string
	// untilTrusted marks advice to trust the hook, which is not needed once the host does.
	untilTrusted bool
}

// A target is a file, and what has to be in it.
type target struct {
	path string
	editor
}

// An editor puts one thing into a file's text and takes it out again. Each method returns the text unchanged if
// there is nothing to do. An empty text stands for no file.
type editor interface {
	add(text string) (string, error)
	remove(text string) (string, error)
}

// Hosts lists the hosts.
func Hosts() []*Host {
	return []*Host{&claude, &codex, &gemini, &copilot, &openCode, &qwen, &droid, &kimi, &cursor, &pi, &kilo}
}

// HostNames lists the hosts' names.
func HostNames() []string {
	var names []string
	for _, host := range Hosts() {
		names = append(names, host.Name)
	}
	return names
}

// HostNamed returns the host of that name, or nil.
func HostNamed(name string) *Host {
	for _, host := range Hosts() {
		if host.Name == name {
			return host
		}
	}
	return nil
}

// Advice says what a person still has to know or do after an install at a scope, which may have changed nothing.
// It may be empty.
func (s *Site) Advice(host *Host, scope Scope, changed bool) string {
	runs := slices.ContainsFunc(s.readHost(host).hooks, func(h *registered) bool {
		return h.scope == scope && len(h.off) == 0 && (h.after == nil || len(h.after.off) == 0)
	})
	if runs && (!changed || host.advice.untilTrusted) {
		return ""
	}
	if !runs && s.Windows && scope == Managed && host.advice.managedOnWindows != "" {
		return host.advice.managedOnWindows
	}
	return scope.pick(host.advice.user, host.advice.project, host.advice.managed)
}

// HasScope reports whether a host reads hooks at a scope.
func (s *Site) HasScope(host *Host, scope Scope) bool { return len(host.targets(s, scope)) > 0 }

// Scopes lists the scopes at which a host has the hook registered, whether or not it would run it.
func (s *Site) Scopes(host *Host) []Scope {
	var scopes []Scope
	for _, h := range s.readHost(host).hooks {
		if !slices.Contains(scopes, h.scope) {
			scopes = append(scopes, h.scope)
		}
	}
	return scopes
}

// Command returns the line that runs install or uninstall for a host at the scope.
func (s Scope) Command(verb, host string) string {
	sudo := s.pick("", "", "sudo ")
	if system.IsWindows {
		sudo = ""
	}
	return sudo + "permhook " + verb + s.pick("", " --project", " --managed") + " " + host
}

// pick returns the one of three texts that is for the scope.
func (s Scope) pick(user, project, managed string) string {
	switch s {
	case Project:
		return project
	case Managed:
		return managed
	default:
		return user
	}
}
