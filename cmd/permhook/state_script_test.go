package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
)

// TestStateScripts runs the scripts that need a series of calls. Each starts in $HOME/project, a repository.
func TestStateScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 filepath.Join("testdata", "state"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir+"/home")
			env.Cd = env.WorkDir + "/home/project"
			return os.MkdirAll(env.Cd+"/.git", 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "call": playCall, "capture": capture},
	})
}

var callsPlayed atomic.Int64

// playCall makes a call as Claude Code does, and checks the outcome: call OUTCOME TOOL TEXT [FLAG...].
// The session is $SESSION, the prompt $PROMPT and the permission mode $MODE.
func playCall(ts *testscript.TestScript, _ bool, args []string) {
	key := cmp.Or(map[string]string{"Bash": "command", "WebFetch": "url"}[args[1]], "file_path")
	payload := fmt.Sprintf(`{"hook_event_name": "PreToolUse", "session_id": %q, "prompt_id": %q, "permission_mode": %q,
		"tool_use_id": "t%d", "cwd": %q, "tool_name": %q, "tool_input": {%q: %q}}`,
		cmp.Or(ts.Getenv("SESSION"), "s"), cmp.Or(ts.Getenv("PROMPT"), "p"), cmp.Or(ts.Getenv("MODE"), "default"),
		callsPlayed.Add(1), ts.MkAbs("."), args[1], key, args[2])
	ts.Check(os.WriteFile(ts.Getenv("WORK")+"/payload", []byte(payload), 0o600))
	_ = ts.Exec("sh", append([]string{"-c", `exec permhook "$@" < "$WORK/payload"`, "sh"}, args[3:]...)...) // a deny fails
	got := "pass"
	if found := regexp.MustCompile(`"permissionDecision":"(\w+)"`).FindStringSubmatch(ts.ReadFile("stdout")); found != nil {
		got = found[1]
	}
	if got != args[0] || got == "pass" && ts.ReadFile("stderr") != "" {
		ts.Fatalf("got %s, want %s", got, args[0])
	}
}

// capture sets a variable to the first id that the last command printed: capture NAME.
func capture(ts *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile(` ([0-9a-f]{8})\b`).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("no id in %s", strconv.Quote(ts.ReadFile("stdout")))
	}
	ts.Setenv(args[0], found[1])
}
