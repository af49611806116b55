package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A stateHome is a scratch home with one project, in which tests run the real binary.
type stateHome struct {
	t   *testing.T
	dir string
}

func newStateHome(t *testing.T) stateHome {
	h := stateHome{t, testdisk.Dir(t)}
	for _, dir := range []string{"project/.git", ".config/permhook", ".local/state"} {
		h.check(system.MkdirAll(path.Join(h.dir, dir), 0o700))
	}
	h.check(system.WriteFile(h.dir+"/.config/permhook/config.jsonc", []byte(`{"permissions": [
		{"action": "shell", "resource": "git status *", "effect": "allow"},
		{"action": "shell", "resource": "make *", "effect": "ask"},
		{"action": "shell", "resource": "git push *", "effect": "deny"}]}`), 0o600))
	return h
}

func (h stateHome) check(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

func (h stateHome) command(args ...string) *exec.Cmd {
	cmd := exec.Command(args[0], args[1:]...)
	cmd.Dir = system.Native(h.dir + "/project")
	// Under go test -cover, a binary with no GOCOVERDIR warns of that.
	cmd.Env = []string{
		testdisk.HomeSetting(h.dir), "XDG_STATE_HOME=" + system.Native(h.dir+"/.local/state"),
		"PATH=" + os.Getenv("PATH"), "GOCOVERDIR=" + os.Getenv("GOCOVERDIR"),
	}
	return cmd
}

// output runs a subcommand that must succeed.
func (h stateHome) output(args ...string) (stdout, stderr string) {
	h.t.Helper()
	var out, errs strings.Builder
	cmd := h.command(append([]string{"permhook"}, args...)...)
	cmd.Stdout, cmd.Stderr = &out, &errs
	if err := cmd.Run(); err != nil {
		h.t.Fatalf("permhook %s: %v\n%s", args, err, &errs)
	}
	return out.String(), errs.String()
}

// hook prepares Claude Code's call of a shell command, in a session of that name. The launcher goes before the binary.
func (h stateHome) hook(session, line string, launcher ...string) *exec.Cmd {
	cmd := h.command(append(launcher, "permhook")...)
	cmd.Stdin = strings.NewReader(fmt.Sprintf(`{"hook_event_name": "PreToolUse", "session_id": %q, "prompt_id": "p",
		"tool_use_id": "%s-%s", "cwd": %q, "tool_name": "Bash", "tool_input": {"command": %q}}`,
		session, session, strconv.FormatInt(time.Now().UnixNano(), 36), cmd.Dir, line))
	return cmd
}

// answer runs a hook, and returns its outcome and reason.
func (h stateHome) answer(cmd *exec.Cmd) (outcome, reason string) {
	out, err := cmd.Output()
	var reply struct {
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	if len(out) > 0 && json.Unmarshal(out, &reply) != nil {
		h.t.Errorf("the answer is not JSON: %s", out)
	}
	outcome = cmp.Or(reply.HookSpecificOutput.PermissionDecision, "pass")
	if (outcome == "deny") != (err != nil) {
		h.t.Errorf("%s with error %v", outcome, err)
	}
	return outcome, reply.HookSpecificOutput.PermissionDecisionReason
}

// raise makes a call that must be asked about, and returns the ask's id.
func (h stateHome) raise(session, line string) string {
	h.t.Helper()
	outcome, reason := h.answer(h.hook(session, line))
	id := regexp.MustCompile(`permhook approve \[--always\] (\w+)$`).FindStringSubmatch(reason)
	if outcome != "ask" || id == nil {
		h.t.Fatalf("%s: got %s, %q; want an ask with an id", line, outcome, reason)
	}
	return id[1]
}

func TestParallelHooksLoseNoLineAndSpendOneApproval(t *testing.T) {
	need.Time(t)
	h := newStateHome(t)
	h.output("approve", h.raise("first", "make deploy"))
	// The journal fills up, and is set aside, while the hooks run.
	journal, err := system.OpenFile(h.dir+"/.local/state/permhook/journal.jsonl", os.O_APPEND|os.O_WRONLY, 0)
	h.check(err)
	_, err = journal.WriteString(strings.Repeat(" ", 4<<20-10_000) + "\n")
	h.check(cmp.Or(err, journal.Close()))

	outcomes := make([]string, 64)
	var group sync.WaitGroup
	for i := range outcomes {
		group.Go(func() { outcomes[i], _ = h.answer(h.hook("s"+strconv.Itoa(i), "make deploy")) })
	}
	group.Wait()
	slices.Sort(outcomes)
	if want := append([]string{"allow"}, slices.Repeat([]string{"ask"}, 63)...); !slices.Equal(outcomes, want) {
		t.Errorf("outcomes %v, want one allow and 63 asks", outcomes)
	}
	log, _ := h.output("log", "--json")
	for i := range outcomes {
		if n := strings.Count(log, `"session":"s`+strconv.Itoa(i)+`"`); n != 1 {
			t.Errorf("hook %d has %d lines in the journal", i, n)
		}
	}
	_, err = system.Stat(h.dir + "/.local/state/permhook/journal.1.jsonl")
	h.check(err)
}

func TestKillsLeaveStateReadable(t *testing.T) {
	need.Time(t)
	h := newStateHome(t)
	h.output("approve", "--always", h.raise("s", "make kept"))
	start := time.Now()
	h.answer(h.hook("s", "make timed"))
	lifetime, random := time.Since(start), rand.New(rand.NewPCG(1, 2))
	kill := func(cmd *exec.Cmd) {
		h.check(cmd.Start())
		time.Sleep(time.Duration(random.Int64N(int64(lifetime))))
		_ = cmd.Process.Kill()
		_ = cmd.Wait()
	}
	for i := range 30 {
		session := "s" + strconv.Itoa(i)
		line := "make target-" + session
		kill(h.hook(session, line))
		answer := [][]string{{"approve"}, {"approve", "--always"}, {"reject"}}[i%3]
		kill(h.command(slices.Concat([]string{"permhook"}, answer, []string{h.raise(session, line)})...))
		kill(h.hook(session+"-a", line))
		first, _ := h.answer(h.hook(session+"-b", line))
		second, _ := h.answer(h.hook(session+"-c", line))
		// Each answer was given whole or not at all.
		if sound := []bool{second == "ask", first == second, first == "ask"}[i%3]; !sound {
			t.Errorf("after a killed %s: %s and then %s", answer, first, second)
		}
	}
	if list, _ := h.output("approvals", "--json"); !json.Valid([]byte(list)) {
		t.Errorf("approvals printed %s", list)
	}
	if log, warnings := h.output("log", "--json"); strings.Count(log, "\n") < 3*30 || warnings != "" {
		t.Errorf("the journal has %d lines: %s", strings.Count(log, "\n"), warnings)
	}
	h.output("approve", h.raise("last", "make deploy"))
	for _, line := range []string{"make kept", "make deploy"} {
		if outcome, _ := h.answer(h.hook("last", line)); outcome != "allow" {
			t.Errorf("%s: %s, want allow", line, outcome)
		}
	}
}

func TestUnwritableStateChangesNoAnswer(t *testing.T) {
	need.Unix(t, "the faults are made with a Unix shell")
	inNamespace := []string{"unshare", "--map-root-user", "--mount"}
	for name, fault := range map[string]struct {
		launcher []string
		script   string
	}{
		"no room in any file": {nil, `ulimit -f 0`},
		"a file in its place": {nil, `: > "$HOME/.local/state/permhook"`},
		"no permission":       {nil, `chmod 500 "$HOME/.local/state" && [ ! -w "$HOME/.local/state" ]`},
		"read-only home":      {inNamespace, `mount --bind "$HOME" "$HOME" && mount -o remount,bind,ro "$HOME"`},
		"full disk": {inNamespace,
			`mount -t tmpfs -o size=4k tmpfs "$HOME/.local/state" && echo > "$HOME/.local/state/filler"`},
	} {
		t.Run(name, func(t *testing.T) {
			h := newStateHome(t)
			launcher := slices.Concat(fault.launcher, []string{"sh", "-c", fault.script + ` && exec "$@"`, "sh"})
			if out, err := h.command(append(launcher, "true")...).CombinedOutput(); err != nil {
				t.Skipf("cannot set this up here: %v %s", err, out)
			}
			h.checkAnswersWithoutState(launcher)
		})
	}
}

func (h stateHome) checkAnswersWithoutState(launcher []string) {
	for line, want := range map[string]string{"git status": "allow", "ls": "pass", "make": "ask", "git push": "deny"} {
		outcome, reason := h.answer(h.hook("s", line, launcher...))
		if outcome != want || strings.Contains(reason, "permhook approve") {
			h.t.Errorf("%s: got %s, %q; want %s, and no id", line, outcome, reason, want)
		}
	}
	held := h.hook("s", "make", launcher...)
	held.Args = append(held.Args, "--ask", "hold")
	if outcome, reason := h.answer(held); outcome != "deny" || !strings.Contains(reason, "could not be saved") {
		h.t.Errorf("held call: got %s, %q", outcome, reason)
	}
}

func TestLogFollows(t *testing.T) {
	h := newStateHome(t)
	h.answer(h.hook("s", "git push before"))
	follow := h.command("permhook", "log", "--follow", "--json", "--outcome", "deny")
	out, err := follow.StdoutPipe()
	h.check(cmp.Or(err, follow.Start()))
	stop := time.AfterFunc(time.Minute, func() { _ = follow.Process.Kill() })
	defer func() {
		stop.Reset(0)
		_ = follow.Wait()
	}()
	lines := bufio.NewScanner(out)
	for _, want := range []string{"git push before", "git push after"} {
		if !lines.Scan() || !strings.Contains(lines.Text(), want) {
			t.Fatalf("read %q, want the entry of %s", lines.Text(), want)
		}
		h.answer(h.hook("s", "ls"))
		h.answer(h.hook("s", "git push after"))
	}
}
