//go:build linux && (amd64 || arm64)

package confine_test

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

// hookCall has the hook judge a shell call of Claude Code's, and returns its answer.
func (w *world) hookCall(mode, line string, env ...string) string {
	return w.must(w.hookCommand(mode, line, env...))
}

func (w *world) hookCommand(mode, line string, env ...string) *exec.Cmd {
	cmd := w.command(binary, "--host", "claude", "--confined")
	cmd.Env = append(append(env, cmd.Env...), "CLAUDE_PROJECT_DIR="+w.project)
	cmd.Stdin = strings.NewReader(`{"hook_event_name": "PreToolUse", "session_id": "s", "prompt_id": "p", "cwd": "` +
		w.project + `", "permission_mode": "` + mode + `", "tool_name": "Bash", "tool_input": {"command": "` + line + `"}}`)
	return cmd
}

// asClaudeCode prepares a line as Claude Code starts it.
func (w *world) asClaudeCode(line string) *exec.Cmd {
	cmd := w.command(binary, "eval '"+line+"' && pwd -P >| $TMPDIR/cwd")
	cmd.Env = append([]string{"CLAUDE_CODE_SESSION_ID=s", prefixSetting()}, cmd.Env...)
	return cmd
}

func prefixSetting() string { return "CLAUDE_CODE_SHELL_PREFIX=" + binary }

func TestHostsLineIsHeldToWhatTheHookSaw(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.hookCall("default", "touch ~/asked", prefixSetting())
	w.must(w.asClaudeCode("touch ~/asked"))

	w.hookCall("default", "touch later", prefixSetting())
	w.check(os.Symlink("../unasked", w.path("later")))
	_ = w.asClaudeCode("touch later").Run()

	fromHome := w.asClaudeCode("touch elsewhere")
	fromHome.Dir = w.home
	_ = fromHome.Run()

	w.hookCall("plan", "sh -c date", prefixSetting())
	_ = w.asClaudeCode("touch planned").Run()

	for _, name := range []string{"~/unasked", "~/elsewhere", "planned"} {
		if w.exists(name) {
			t.Errorf("%s was made", name)
		}
	}
}

func TestSavedApprovalBindsPrograms(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.mkdir("~/build")
	w.try("", "! touch ~/build/b")
	_, id, _ := strings.Cut(w.hookCall("default", "touch ~/build/a", prefixSetting()), "[--always] ")
	w.must(w.command(binary, "approve", "--always", id[:min(len(id), 8)]))
	w.try("", "touch ~/build/b")
}

func TestHookAsksWhenConfinementIsOff(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	for want, env := range map[string][]string{
		`"allow"`:                  {prefixSetting()},
		"switched confinement off": {"CLAUDE_CODE_SHELL_PREFIX="},
		`"ask"`:                    {"CLAUDE_CODE_SHELL_PREFIX=/other/permhook"},
		"a program of the project": {prefixSetting(), "CLAUDE_CODE_SHELL=" + w.path("bash")},
	} {
		if answer := w.hookCall("default", "ls "+strings.Repeat(".", len(want)), env...); !strings.Contains(answer, want) {
			t.Errorf("with %q the answer lacks %s: %s", env, want, answer)
		}
	}
}

func TestCommandsWorkUnderThePrefix(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.env = append(w.env, prefixSetting(), "CLAUDE_PROJECT_DIR="+w.project)
	w.must(w.command(binary, "touch ~/by-hook"))
	if listed := w.must(w.command(binary, "rules")); !strings.Contains(listed, "secrets") || !w.exists("~/by-hook") {
		t.Errorf("got %q", listed)
	}
}
