package permhook_test

import (
	"strings"
	"testing"

	"permhook"
	"permhook/hook"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/testdisk"
	"permhook/rules"
)

func load(s *scene.Scene) *permhook.Config {
	config, err := permhook.Load(s.Project, permhook.Options{Getenv: s.Options.Machine.Getenv})
	s.Check(err)
	return config
}

func TestJudgeSeesTheDiskAsItIsNow(t *testing.T) {
	need.VisibleLinks(t)
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [{"preset": "secrets"}]}`)
	config := load(s)
	call, err := config.Call("read", "notes")
	s.Check(err)
	before := config.Judge(call)
	s.Check(testdisk.Symlink(".env", s.Path("notes")))
	if after := config.Judge(call); before.Effect != rules.Pass || after.Effect != rules.Deny {
		t.Errorf("got %s, and %s once it is a link to a secret", before.Effect, after.Effect)
	}
}

func TestJudgeReadsTheConfigOfAPayloadsOwnPlace(t *testing.T) {
	s := scene.New(t)
	s.Write("sub/.permhook.jsonc", `{"permission": {"bash": "deny"}}`)
	payload := s.Fill(`{"action": "shell", "resource": "ls", "cwd": "{project}/sub"}`)
	call, err := hook.Parse([]byte(payload), hook.Options{Dir: s.Project, Home: s.Home})
	s.Check(err)
	if d := load(s).Judge(&call); d.Effect != rules.Deny || !strings.Contains(d.Reason, "sub/.permhook.jsonc") {
		t.Errorf("got %s: %s", d.Effect, d.Reason)
	}
}

func TestLoadNeedsAHome(t *testing.T) {
	if _, err := permhook.Load(".", permhook.Options{Getenv: func(string) string { return "" }}); err == nil {
		t.Error("there is no error")
	}
}

func TestShellCallReadsALineInItsShell(t *testing.T) {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permission": {"bash": {"*": "allow", "git push *": "deny"}}}`)
	config := load(s)
	for shell, want := range map[hook.Shell]rules.Effect{"": rules.Allow, hook.PowerShell: rules.Deny} {
		call, err := config.ShellCall(shell, `echo "a\"; git push; echo \"b"`)
		s.Check(err)
		if d := config.Judge(call); d.Effect != want {
			t.Errorf("in %q: got %s, want %s", shell, d.Effect, want)
		}
	}
}
