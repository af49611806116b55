package setup

import (
	"fmt"
	"slices"

	"permhook/hook"
	"permhook/internal/setup/document"
	"permhook/internal/system"
)

// A Level says how a finding bears on the hook.
type Level string

// The levels.
const (
	OK    Level = "ok"
	Note  Level = "note"  // worth knowing, but no fault
	Fault Level = "fault" // a hook that was meant to run does not
)

// A Finding is one thing that the doctor saw.
type Finding struct {
	Level Level  `json:"level"`
	Text  string `json:"text"`
	// Fix says what to do about it. It may be empty.
	Fix string `json:"fix,omitempty"`
}

// A Report is what the doctor saw of one host. It has no findings if there is no sign of the host.
type Report struct {
	Registered bool
	// Observing is set if a registration only observes and none enforces.
	Observing bool
	Findings  []Finding
}

// An inspection is what has been seen so far of one host's files.
type inspection struct {
	*Site
	host     *Host
	hooks    []*registered
	findings []Finding
	// files holds each file that was read, so that one which cannot be is reported once.
	files map[string]document.Node
}

// A registered is one place in which a host is told to start permhook.
type registered struct {
	scope   Scope
	path    string
	command *commandLine
	// entry is nil for a plugin.
	entry *entry
	// off holds each reason for which the host does not start it.
	off []Finding
	// after is its registration for the after-call event, or nil.
	after *registered
}

// Inspect finds out whether a host, started in s.Dir, would run the hook. It reads the host's files and makes a
// call through each registered command. It changes nothing, and never starts the host.
func (s *Site) Inspect(host *Host) Report {
	in := s.readHost(host)
	for _, scope := range []Scope{User, Project, Managed} {
		in.findLost(scope)
	}
	// A hook that is switched off is no fault while another one enforces.
	oneRuns := slices.ContainsFunc(in.hooks, (*registered).enforces)
	for _, h := range in.hooks {
		in.add(OK, "", "registered in %s (%s)", in.native(h.path), h.scope)
		for _, reason := range h.off {
			if oneRuns {
				reason.Level = Note
			}
			in.findings = append(in.findings, reason)
		}
		in.checkOwner(h)
		switch {
		case !in.suitsThisSystem(h):
		case h.observes():
			in.probeObserver(h, oneRuns)
		case in.probe(h) && len(h.off) == 0:
			in.probeMasking(h)
		}
	}
	expectsConfinement := slices.ContainsFunc(in.hooks, func(h *registered) bool {
		return slices.Contains(h.command.words, ConfinedFlag)
	})
	in.findings = append(in.findings, s.examineConfinement(host, expectsConfinement)...)
	if len(in.findings) == 0 && s.isInUse(host) {
		in.noteUnregistered()
	}
	observing := !oneRuns && slices.ContainsFunc(in.hooks, (*registered).observes)
	return Report{len(in.hooks) > 0, observing, in.findings}
}

func (in *inspection) noteUnregistered() {
	if err := in.Unsupported(in.host); err != nil {
		in.add(Note, "", "%v", err)
	} else {
		in.add(Note, in.run("install", User), "the hook is not registered")
	}
}

func (s *Site) newInspection(host *Host) *inspection {
	return &inspection{Site: s, host: host, files: map[string]document.Node{}}
}

// readHost reads a host's files, and makes no call.
func (s *Site) readHost(host *Host) *inspection {
	in := s.newInspection(host)
	host.inspect(in)
	return in
}

// HostsInUse lists the hosts that are installed, or have settings.
func (s *Site) HostsInUse() []*Host {
	return slices.DeleteFunc(Hosts(), func(host *Host) bool { return !s.isInUse(host) })
}

// isInUse reports whether a host is installed, or has settings.
func (s *Site) isInUse(host *Host) bool {
	_, err := system.LookPath(host.program)
	return err == nil || exists(s.Machine.HostDir(hook.Host(host.Name)))
}

func (in *inspection) add(level Level, fix, format string, args ...any) {
	finding := Finding{level, fmt.Sprintf(format, args...), fix}
	if !slices.Contains(in.findings, finding) {
		in.findings = append(in.findings, finding)
	}
}

// run words the advice to run install or uninstall at a scope.
func (in *inspection) run(verb string, scope Scope) string {
	return "run `" + scope.Command(verb, in.host.Name) + "`"
}

// findLost reports a registration that install made and that something other than uninstall took away.
func (in *inspection) findLost(scope Scope) {
	targets := in.host.targets(in.Site, scope)
	if len(targets) == 0 {
		return
	}
	path := targets[0].path
	if scope == Project && path == in.host.targets(in.Site, User)[0].path {
		return // in the home directory the two are one file
	}
	if exists(in.receiptPath(path, scope)) && !in.hasHookIn(path) && !in.unreadable(path) {
		fix := in.run("install", scope) + "; if that was meant, " + in.run("uninstall", scope)
		in.add(Fault, fix, "the hook was registered in %s and is no longer there", in.native(path))
	}
}

func (in *inspection) hasHookIn(path string) bool {
	return slices.ContainsFunc(in.hooks, func(h *registered) bool { return realPath(h.path) == realPath(path) })
}

// projectDirs returns the project's root and, if it is another, the working directory.
func (in *inspection) projectDirs() []string { return slices.Compact([]string{in.Root, in.Dir}) }

// switchOff records a reason for which the host does not start its hooks of some scopes.
func (in *inspection) switchOff(text, fix string, scopes ...Scope) {
	for _, h := range in.hooks {
		if slices.Contains(scopes, h.scope) {
			h.switchOff(text, fix)
		}
	}
}

func (in *inspection) switchedOffBy(setting, path string, scopes ...Scope) {
	in.switchOff(setting+" in "+in.native(path)+" switches the hook off", "remove that setting", scopes...)
}

// onlyManagedBy records an administrator's setting that leaves only the managed hooks.
func (in *inspection) onlyManagedBy(setting, path string) {
	in.switchOff(setting+" in "+in.native(path)+" switches the hook off", in.run("install", Managed), User, Project)
}

func (h *registered) switchOff(text, fix string) { h.off = append(h.off, Finding{Fault, text, fix}) }
