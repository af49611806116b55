package engine_test

import (
	"cmp"
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
)

// A testCase is one line of a file in testdata/cases, in the format that testdata/README.md gives.
type testCase struct {
	User, Project, Managed json.RawMessage
	Trusted                bool
	Files                  *[]string
	Texts                  map[string]string
	Links                  map[string]string
	Cwd, Agent, Mode, Tool string
	Input                  json.RawMessage
	Want, WantOnBSD        []string
	Says                   string
}

var defaultFiles = []string{"README.md", "src/a.go", "docs/a.md", "docs/guide/b.md", ".env", ".env.example", "~/other/a.txt"}

func TestCases(t *testing.T) {
	files, _ := filepath.Glob("../../testdata/cases/*.jsonl")
	if len(files) == 0 {
		t.Fatal("no case files")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) { eachLine(t, file, playCase) })
	}
}

func playCase(t *testing.T, line string) {
	s := newScene(t)
	var c testCase
	s.check(json.Unmarshal([]byte(s.fill(line)), &c))
	if c.WantOnBSD != nil && runtime.GOOS != "linux" {
		c.Want = c.WantOnBSD
	}
	for _, name := range *cmp.Or(c.Files, &defaultFiles) {
		s.write(name, "")
	}
	for name, text := range c.Texts {
		s.write(name, text)
	}
	for name, target := range c.Links {
		s.check(os.Symlink(target, s.path(name)))
	}
	s.config("~/.config/permhook/config.jsonc", c.User)
	s.config(".permhook.jsonc", c.Project)
	s.config(s.options.Machine.ManagedDir()+"/config.jsonc", c.Managed)
	if c.Trusted {
		s.trust()
	}
	dir := filepath.Dir(s.path(filepath.Join(c.Cwd, "file")))
	payload, err := json.Marshal(struct {
		Session    string          `json:"session_id"`
		Transcript string          `json:"transcript_path"`
		Cwd        string          `json:"cwd"`
		Mode       string          `json:"permission_mode"`
		Event      string          `json:"hook_event_name"`
		Agent      string          `json:"agent_type,omitempty"`
		Tool       string          `json:"tool_name"`
		Input      json.RawMessage `json:"tool_input"`
	}{"s1", s.home + "/.claude/projects/p/s1.jsonl", dir, cmp.Or(c.Mode, "default"), "PreToolUse", c.Agent, c.Tool, c.Input})
	s.check(err)
	call, err := hook.Parse(payload, hook.Options{Dir: dir, Home: s.home, Getenv: s.options.Machine.Getenv})
	s.check(err)

	var answer struct {
		HookSpecificOutput struct{ PermissionDecision, PermissionDecisionReason string }
	}
	s.check(json.Unmarshal([]byte(cmp.Or(string(call.Answer(engine.Serve(s.options, &call)).Stdout), "{}")), &answer))
	got, reason := cmp.Or(answer.HookSpecificOutput.PermissionDecision, "pass"), answer.HookSpecificOutput.PermissionDecisionReason
	if !slices.Contains(c.Want, got) || !strings.Contains(reason, c.Says) {
		t.Errorf("%s %s: got %s, want %v %s\n%s", c.Tool, c.Input, got, c.Want, c.Says, reason)
	}
}
