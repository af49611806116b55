package setup

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"
)

// ObserveFlag makes the hook record its decisions and answer nothing.
const ObserveFlag = "--observe"

// isObserveFlag reports whether a word sets [ObserveFlag], in any spelling that the hook takes.
func isObserveFlag(word string) bool {
	name, value, _ := strings.Cut(word, "=")
	isOn, _ := strconv.ParseBool(cmp.Or(value, "true"))
	return isOn && (name == ObserveFlag || "-"+name == ObserveFlag)
}

func (h *registered) observes() bool { return slices.ContainsFunc(h.command.words, isObserveFlag) }

// enforces reports whether the host starts the hook, and the hook answers.
func (h *registered) enforces() bool { return len(h.off) == 0 && !h.observes() }

// Observes reports whether a host's registration at a scope only observes.
func (s *Site) Observes(host *Host, scope Scope) bool {
	isObserver := func(h *registered) bool { return h.scope == scope && h.observes() }
	return slices.ContainsFunc(s.readHost(host).hooks, isObserver)
}

// obstacleToObserving refuses to observe where shell calls are confined, since the kernel would still enforce.
func (s *Site) obstacleToObserving(host *Host, scope Scope) error {
	isConfined := func(h *registered) bool { return h.scope == scope && slices.Contains(h.command.words, ConfinedFlag) }
	if s.Observe && slices.ContainsFunc(s.readHost(host).hooks, isConfined) {
		return errors.New(host.Title + " confines its commands, which would go on enforcing your rules; run `" +
			scope.Command("uninstall", host.Name) + "` first")
	}
	return nil
}

// probeObserver says that a registration enforces nothing, and makes a test call through it.
func (in *inspection) probeObserver(h *registered, anotherEnforces bool) {
	fix := "to enforce, " + in.run("install", h.scope)
	if anotherEnforces {
		in.add(Note, fix, "the hook in %s only observes; another registration enforces", in.native(h.path))
	} else {
		in.add(Note, fix, "nothing is enforced: the hook in %s only observes", in.native(h.path))
	}
	in.findMissingPolicies(h)
	binary, ok := in.probedBinary(h)
	if !ok {
		return
	}
	if err := in.callObserver(h, binary); err != nil {
		fix := "fix that, or " + in.run("install "+ObserveFlag, h.scope)
		in.add(Fault, fix, "a test call through `%s` failed: %v", h.command.text, err)
		return
	}
	in.add(OK, "", "a test call through `%s` got no answer, and is denied without %s", h.command.text, ObserveFlag)
}

// callObserver makes the call that must be denied twice: through the command as it is, and as it would enforce.
func (in *inspection) callObserver(h *registered, binary string) error {
	_, stderr, err := in.send(h, binary, probeRules, in.host.probe.payload)
	if err != nil {
		return err
	}
	if said, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n"); said != "" {
		return errors.New(said)
	}
	enforcing := *h
	enforcing.command = h.command.without(isObserveFlag)
	return in.call(&enforcing, binary)
}
