package setup

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"permhook/internal/setup/document"
)

const (
	// probeCommand is the shell command that the test call asks for. It is judged, and never run.
	probeCommand = "permhook-doctor-probe"
	probeRules   = `{"permissions": [{"action": "shell", "resource": "` + probeCommand + `", "effect": "deny"}]}`
	probeLimit   = 10 * time.Second
)

// A probe is a host's side of the test call.
type probe struct {
	// payload asks for the shell command COMMAND in the directory DIR.
	payload string
	// verdict is where the host looks for "deny" in the answer.
	verdict []string
}

// probe makes a call through a registered command, with a rule added that denies it, and reports the outcome.
func (e *exam) probe(h *registered) {
	reinstall := e.run("install", h.scope)
	binary, err := e.locate(h.command.words[0])
	if err != nil {
		e.add(Fault, reinstall, "%s starts %s, which is missing or cannot be run", h.path, binary)
		return
	}
	if h.scope == Project && !sameFile(binary, e.Binary) {
		e.add(Note, reinstall, "no test call was made, since the project names a program other than this one: %s", binary)
		return
	}
	if err := e.call(h, binary); err != nil {
		e.add(Fault, "mend that, or "+reinstall, "a test call through `%s` failed: %v", h.command.text, err)
		return
	}
	e.add(OK, "", "a test call through `%s` was denied, as it should be", h.command.text)
	if binary != "" && !sameFile(binary, e.Binary) {
		e.add(Note, reinstall, "%s starts %s, which is not this binary", h.path, binary)
	}
}

// locate returns the file that a command's first word names, or "" if only a shell can tell.
func (e *exam) locate(word string) (string, error) {
	for _, home := range []string{"$HOME/", "${HOME}/", "~/"} {
		if rest, ok := strings.CutPrefix(word, home); ok {
			word = e.Machine.Home + "/" + rest
			break
		}
	}
	path, err := exec.LookPath(word)
	if err != nil && strings.ContainsAny(word, "$`\\") {
		return "", nil
	}
	return cmp.Or(path, word), err
}

// call runs the command as its host would, but with its state in a scratch directory. A project's command line is
// anybody's text, and so never reaches a shell.
func (e *exam) call(h *registered, binary string) error {
	scratch, err := os.MkdirTemp("", "permhook-doctor-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	rules := filepath.Join(scratch, "config.json")
	if err := os.WriteFile(rules, []byte(probeRules), 0o600); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(context.Background(), probeLimit)
	defer cancel()
	line := h.command
	cmd := exec.CommandContext(ctx, "/bin/sh", "-c", line.text[:line.end]+" "+shellLine("--config", rules)+line.text[line.end:])
	if h.scope == Project {
		args := []string{"--config", rules}
		for _, word := range line.words[1:] {
			args = append(args, strings.NewReplacer("$HOME", e.Machine.Home, "$CLAUDE_PROJECT_DIR", e.Dir).Replace(word))
		}
		cmd = exec.CommandContext(ctx, binary, args...)
	}
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Stdout, cmd.Stderr, cmd.WaitDelay = e.Dir, &stdout, &stderr, time.Second
	cmd.Env = append(os.Environ(), "HOME="+e.Machine.Home, "XDG_STATE_HOME="+scratch, "CLAUDE_PROJECT_DIR="+e.Dir)
	fill := strings.NewReplacer("COMMAND", document.Quote(probeCommand), "DIR", document.Quote(e.Dir))
	cmd.Stdin = strings.NewReader(fill.Replace(e.host.probe.payload))
	err = cmd.Run()

	answer, _ := document.ParseJSON(stdout.String())
	said, _, _ := strings.Cut(strings.TrimSpace(stderr.String()), "\n")
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("no answer within %v", probeLimit)
	case answer.Get(e.host.probe.verdict...).Text() == "deny" && strings.Contains(stdout.String(), probeCommand):
		return nil
	case said != "":
		return errors.New(said)
	}
	return cmp.Or(err, errors.New("it did not deny a call that a rule denies"))
}

func sameFile(a, b string) bool {
	first, _ := os.Stat(a)
	second, _ := os.Stat(b)
	return os.SameFile(first, second)
}
