package engine_test

import (
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/state"
	"permhook/internal/system"
	"permhook/rules"
)

const allowMake = `{"permission": {"bash": {"make": "allow"}}}`

var runMake = hook.Request{Action: "shell", Resource: "make"}

func TestStateInTheProjectGivesNoTrust(t *testing.T) {
	for dir, want := range map[string]rules.Effect{"{home}/state": rules.Allow, "{project}/state": rules.Pass} {
		s := scene.New(t)
		s.Write(".permhook.jsonc", allowMake)
		s.Env["XDG_STATE_HOME"] = s.Fill(dir)
		s.Options.Store = state.Open(s.Options.Machine)
		s.Trust()
		if got := s.Judge(runMake).Effect; got != want {
			t.Errorf("with a pin in %s: got %s, want %s", dir, got, want)
		}
	}
}

func TestAProjectCannotNameItselfAsTheConfigFolder(t *testing.T) {
	s := scene.New(t)
	s.Write("planted/permhook/config.jsonc", allowMake)
	t.Chdir(system.Native(s.Project))
	s.Env["XDG_CONFIG_HOME"] = "/proc/self/cwd/planted"
	if got := s.Judge(runMake).Effect; got != rules.Pass {
		t.Errorf("got %s, want pass", got)
	}
}

func TestAnUnnamedServersPathsMeetTheRules(t *testing.T) {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [{"preset": "secrets"}]}`)
	s.Write(".env", "")
	for event, tool := range map[string]string{"preToolUse": "MCP:read_file", "beforeMCPExecution": "read_file"} {
		payload := `{"hook_event_name":"` + event + `","tool_name":"` + tool + `","tool_input":{"path":".env"}}`
		call, err := hook.Parse([]byte(payload), hook.Options{Host: hook.Cursor, Dir: s.Project, Home: s.Home})
		s.Check(err)
		if got := engine.Load(s.Options, s.Project, s.Project).Judge(&call).Effect; got != rules.Deny {
			t.Errorf("%s: got %s, want deny", event, got)
		}
	}
}

func TestAWorktreeSharesTheProjectsTrust(t *testing.T) {
	s := scene.New(t)
	s.Write(".permhook.jsonc", allowMake)
	s.Trust()
	s.AddWorktree("fix")
	s.Write("~/impostor/.git", "gitdir: "+s.Project+"/.git/worktrees/w\n")
	for _, test := range []struct {
		dir, config string
		want        rules.Effect
	}{
		{"fix", allowMake, rules.Allow},
		{"fix", `{"permission": "allow"}`, rules.Pass},
		{"impostor", allowMake, rules.Pass},
	} {
		dir := s.Home + "/" + test.dir
		s.Write(dir+"/.permhook.jsonc", test.config)
		call := &hook.Call{Host: hook.Claude, StartDir: dir, Dir: dir, Agent: "build", Requests: []hook.Request{runMake}}
		if got := engine.Load(s.Options, dir, dir).Judge(call).Effect; got != test.want {
			t.Errorf("%s with %s: got %s, want %s", test.dir, test.config, got, test.want)
		}
	}
}

func TestALineOfAnUnknownShellIsStoppedButNeverAllowed(t *testing.T) {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc",
		`{"permissions": [{"action": "shell", "resource": "*", "effect": "allow"}, {"preset": "dangerous"}]}`)
	for line, want := range map[string]rules.Effect{"cd src; git.exe reset --hard": rules.Ask, "git status": rules.Pass} {
		for _, r := range []hook.Request{{Unparsed: true}, {Shell: "fish"}} {
			r.Action, r.Resource = "shell", line
			if d := s.Judge(r); d.Effect != want {
				t.Errorf("%+v: got %s, want %s", r, d.Effect, want)
			}
		}
	}
}

func TestFileEditsCopiesNoExecutable(t *testing.T) {
	need.Unix(t, "a mode does not make a file executable")
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [{"preset": "file-edits"}]}`)
	s.Write("docs/a.md", "")
	s.Write("bin/tool", "")
	s.Check(system.Chmod(s.Path("bin/tool"), 0o700))
	for line, want := range map[string]rules.Effect{
		"cp -r docs new": rules.Allow, "cp -r bin new": rules.Pass, "cp bin/tool new": rules.Pass,
	} {
		if d := s.Judge(hook.Request{Action: "shell", Resource: line}); d.Effect != want {
			t.Errorf("%s: got %s, want %s", line, d.Effect, want)
		}
	}
}
