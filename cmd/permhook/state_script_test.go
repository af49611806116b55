package main

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"sync/atomic"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"

	"permhook/internal/config"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/internal/system"
)

// TestStateScripts runs the scripts that need a series of calls. Each starts in $HOME/project, a repository.
func TestStateScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:                 path.Join("testdata", "state"),
		RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			env.Cd = filepath.Join(env.WorkDir, "home", "project")
			return errors.Join(setUpHome(env), system.MkdirAll(env.Cd+"/.git", 0o700))
		},
		Condition: condition,
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "call": playCall, "capture": captureID, "refresh": refreshState, "pinned": checkPinned,
			"fill": fillFile, "lacks": lacks,
		},
	})
}

var callsPlayed atomic.Int64

// playCall makes a call as Claude Code does, and checks the outcome: call OUTCOME TOOL TEXT [FLAG...].
// TEXT is the tool's main argument, or all its arguments as a JSON object. The session is $SESSION, the prompt
// $PROMPT, the permission mode $MODE, the agent $AGENT and the directory $PROJECT, or else the script's.
func playCall(ts *testscript.TestScript, _ bool, args []string) {
	want, tool, input, flags := args[0], args[1], args[2], args[3:]
	if input[0] != '{' {
		key := cmp.Or(map[string]string{"Bash": "command", "WebFetch": "url"}[tool], "file_path")
		input = fmt.Sprintf("{%q: %q}", key, input)
	}
	variable := func(name, fallback string) string { return cmp.Or(ts.Getenv(name), fallback) }
	payload := fmt.Sprintf(`{"hook_event_name": "PreToolUse", "session_id": %q, "prompt_id": %q, "permission_mode": %q,
		"agent_type": %q, "tool_use_id": "t%d", "cwd": %q, "tool_name": %q, "tool_input": %s}`,
		variable("SESSION", "s"), variable("PROMPT", "p"), variable("MODE", "default"), variable("AGENT", ""),
		callsPlayed.Add(1), variable("PROJECT", ts.MkAbs(".")), tool, input)
	ts.Check(system.WriteFile(ts.Getenv("WORK")+"/payload", []byte(payload), 0o600))
	_ = ts.Exec("answer-payload", flags...) // a deny fails the command
	got := "pass"
	decision := regexp.MustCompile(`"permissionDecision":"(\w+)"`)
	if found := decision.FindStringSubmatch(ts.ReadFile("stdout")); found != nil {
		got = found[1]
	}
	if got != want || got == "pass" && ts.ReadFile("stderr") != "" {
		ts.Fatalf("got %s, want %s", got, want)
	}
}

// captureID sets a variable to the first id that the last command printed: capture NAME.
func captureID(ts *testscript.TestScript, _ bool, args []string) {
	found := regexp.MustCompile(` ([0-9a-f]{8})\b`).FindStringSubmatch(ts.ReadFile("stdout"))
	if found == nil {
		ts.Fatalf("no id in %s", strconv.Quote(ts.ReadFile("stdout")))
	}
	ts.Setenv(args[0], found[1])
}

// fillFile writes a line of text, in which the script has expanded variables: fill FILE TEXT.
func fillFile(ts *testscript.TestScript, _ bool, args []string) {
	name := ts.MkAbs(args[0])
	ts.Check(system.MkdirAll(filepath.Dir(name), 0o700))
	ts.Check(system.WriteFile(name, []byte(args[1]+"\n"), 0o600))
}

// refreshState dates every record below a directory to now, so that none has expired: refresh DIR.
func refreshState(ts *testscript.TestScript, _ bool, args []string) {
	stamp, now := regexp.MustCompile(`"time":"[^"]*"`), `"time":"`+time.Now().UTC().Format(time.RFC3339)+`"`
	ts.Check(filepath.WalkDir(args[0], func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return system.WriteFile(name, []byte(stamp.ReplaceAllString(ts.ReadFile(name), now)), 0o600)
	}))
}

// checkPinned checks that a project's file would be trusted with the text of another: pinned PATH FILE.
func checkPinned(ts *testscript.TestScript, _ bool, args []string) {
	name := system.Inner(args[0])
	file := config.Parse(name, []byte(ts.ReadFile(args[1])), config.Project, ts.Getenv)
	store := state.Open(places.Machine{Home: system.Inner(ts.Getenv("HOME")), Getenv: ts.Getenv})
	if !store.Trusted(name, file.Hash()) {
		ts.Fatalf("%s is not trusted with the hash %s", args[0], file.Hash())
	}
}
