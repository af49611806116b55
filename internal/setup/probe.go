package setup

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"time"

	"permhook/internal/setup/document"
	"permhook/internal/system"
)

const (
	// probeCommand is the shell command that the test call asks for. It is judged, and never run.
	probeCommand = "permhook-doctor-probe"
	probeRules   = `{"permissions": [{"action": "shell", "resource": "` + probeCommand + `", "effect": "deny"}]}`
	probeLimit   = 10 * time.Second
)

// A probe is a host's side of the test call.
type probe struct {
	// payload asks for the shell command COMMAND in the directory DIR. After the call, it has the text OUTPUT.
	payload string
	// verdict is where the host looks for "deny", or for the new output, in the answer.
	verdict []string
}

// probe makes a call through a registered command, with a rule added that denies it, and reports whether it was denied.
func (in *inspection) probe(h *registered) bool {
	reinstall := in.run("install", h.scope)
	in.findMissingPolicies(h)
	binary, ok := in.probedBinary(h)
	if !ok {
		return false
	}
	if err := in.call(h, binary); err != nil {
		in.add(Fault, "fix that, or "+reinstall, "a test call through `%s` failed: %v", h.command.text, err)
		return false
	}
	in.add(OK, "", "a test call through `%s` was denied, as it should be", h.command.text)
	if binary != "" && !sameFile(binary, in.Binary) {
		in.add(Note, reinstall, "%s starts %s, which is not this binary", in.native(h.path), in.native(binary))
	}
	return true
}

// probedBinary returns the program that a registered command starts, if a test call may be made through it.
func (in *inspection) probedBinary(h *registered) (binary string, ok bool) {
	reinstall := in.run("install", h.scope)
	binary, err := in.locate(in.belowRoot(h, h.command.words[0]))
	if err != nil {
		in.add(Fault, reinstall, "%s starts %s, which is missing or cannot be run", in.native(h.path), in.native(binary))
		return "", false
	}
	if h.scope == Project && !sameFile(binary, in.Binary) {
		const text = "no test call was made, since the project names a program other than this one: %s"
		in.add(Note, reinstall, text, in.native(binary))
		return "", false
	}
	return binary, true
}

// locate returns the file that a command's first word names, or "" if only a shell can tell.
func (in *inspection) locate(word string) (string, error) {
	word = in.withHome(word)
	path, err := system.LookPath(word)
	if err != nil && strings.ContainsAny(word, "$`\\") {
		return "", nil
	}
	return cmp.Or(path, word), err
}

// send runs the command as its host would, but with some rules added and its state in a scratch directory.
func (in *inspection) send(h *registered, binary, rules, payload string) (stdout, stderr string, err error) {
	scratch, err := system.MkdirTemp("", "permhook-doctor-")
	if err != nil {
		return "", "", err
	}
	defer system.RemoveAll(scratch)
	if scratch, err = system.Abs(scratch); err != nil {
		return "", "", err
	}
	payload = strings.ReplaceAll(payload, "COMMAND", document.Quote(probeCommand))
	payload = strings.ReplaceAll(payload, "DIR", document.Quote(in.native(in.Dir)))
	if err := create(scratch+"/config.json", rules, User); err != nil {
		return "", "", err
	}
	return in.runBriefly(in.probeArgv(h, binary, scratch+"/config.json"), payload, scratch)
}

// call makes the call that must be denied.
func (in *inspection) call(h *registered, binary string) error {
	stdout, stderr, err := in.send(h, binary, probeRules, in.host.probe.payload)
	if err != nil {
		return err
	}
	answer, _ := document.ParseJSON(stdout)
	if answer.Get(in.host.probe.verdict...).Text() == "deny" && strings.Contains(stdout, probeCommand) {
		return nil
	}
	said, _, _ := strings.Cut(strings.TrimSpace(stderr), "\n")
	return errors.New(cmp.Or(said, "it did not deny a call that a rule denies"))
}

// runBriefly runs a program with a payload as its input, and ends it and its children if it is late.
func (in *inspection) runBriefly(argv []string, payload, stateDir string) (stdout, stderr string, err error) {
	ctx, cancel := context.WithTimeout(context.Background(), probeLimit)
	defer cancel()
	var answer, complaint strings.Builder
	shell := exec.CommandContext(ctx, argv[0], argv[1:]...)
	shell.Dir = in.native(in.Dir)
	shell.Env = append(os.Environ(), "XDG_STATE_HOME="+in.native(stateDir), "CLAUDE_PROJECT_DIR="+shell.Dir)
	shell.Env = append(shell.Env, probeVariable+"="+probeSecret)
	shell.Stdin, shell.Stdout, shell.Stderr = strings.NewReader(payload), &answer, &complaint
	shell.WaitDelay = time.Second
	system.EndWithChildren(shell)
	passLineToCmd(shell)
	err = shell.Run()
	if ctx.Err() != nil {
		return "", "", errors.New("no answer within 10 s")
	}
	if shell.ProcessState == nil {
		return "", "", err
	}
	return answer.String(), complaint.String(), nil // a deny exits with 2, and the answer tells the rest
}

func sameFile(a, b string) bool {
	first, _ := system.Stat(a)
	second, _ := system.Stat(b)
	return system.SameFile(first, second)
}
