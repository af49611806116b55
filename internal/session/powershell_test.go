package session

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/need"
	"permhook/internal/scene"
	"permhook/internal/state"
	"permhook/internal/undo"
)

func powerShellCall(line string) *hook.Call {
	call := shellCall(line)
	call.Tool, call.Input, call.Requests[0].Shell = "PowerShell", line, hook.PowerShell
	return call
}

func TestHereStringsAreLeftOutOfTheJournal(t *testing.T) {
	s := scene.New(t)
	for _, c := range []struct {
		line, want string
		cut        bool
	}{
		{"@'↵private↵more↵'@ | Set-Content f; ls", "@'↵…↵'@ | Set-Content f; ls", false},
		{"@'↵private↵'@ > f", "@'↵…↵'@ > f", false},
		{"git commit -m @\"↵private↵\"@", "git commit -m @'↵…↵'@", false},
		{"Set-Content f @\"↵private $(git log) private↵\"@", "Set-Content f @\"↵…$(git log)…↵\"@", false},
		{"bash -c @'↵git log↵'@", "bash -c @'↵git log↵'@", false},
		{"echo '@'↵git log↵'@'", "echo '@'↵git log↵'@'", false},
		{"echo '<<E'↵git log", "echo '<<E'↵git log", false},
		{"Set-Content f @'↵private", "Set-Content f @'↵…", true},
		{"trap { }; @\"↵private $(pwd)↵private↵\"@ > f", "trap { }; @\"↵…", true},
	} {
		entry := serve(s, powerShellCall(strings.ReplaceAll(c.line, "↵", "\n")))
		if got := strings.ReplaceAll(entry.Requests[0].Resource, "\n", "↵"); got != c.want || entry.Cut != c.cut {
			t.Errorf("%s: recorded %s, cut %v", c.line, got, entry.Cut)
		}
		if text, _ := json.Marshal(entry); strings.Contains(string(text), "private") {
			t.Errorf("%s: the entry is %s", c.line, text)
		}
	}
}

func TestAnEarlierReleasesPowerShellEntryIsJudgedAsPowerShell(t *testing.T) {
	var entry state.Entry
	const recorded = `{"requests":[{"action":"shell","resource":"gc a","unparsed":true}]}`
	if err := json.Unmarshal([]byte(recorded), &entry); err != nil {
		t.Fatal(err)
	}
	want := hook.Request{Action: "shell", Resource: "gc a", Shell: hook.PowerShell}
	if got := CallOf(&entry).Requests[0]; got != want {
		t.Errorf("got %+v", got)
	}
}

func TestAnApprovalHoldsInOneShell(t *testing.T) {
	need.Program(t, "git")
	const line = "git push origin topic"
	for _, always := range []bool{false, true} {
		for _, inPowerShell := range []bool{false, true} {
			s := scene.New(t)
			s.Write("~/.config/permhook/config.jsonc", `{"permission": {"bash": "ask"}}`)
			approved, other := shellCall(line), powerShellCall(line)
			if inPowerShell {
				approved, other = other, approved
			}
			serve(s, approved)
			approve(s, always)
			if got := serve(s, other).Decision + " " + serve(s, approved).Decision; got != "ask allow" {
				t.Errorf("always %v, in PowerShell %v: the other shell and this one got %s", always, inPowerShell, got)
			}
		}
	}
}

// approve answers the one ask that is pending.
func approve(s *scene.Scene, always bool) {
	ask := s.Options.Store.Pending()[0]
	if !always {
		s.Check(s.Options.Store.ApproveOnce(ask))
		return
	}
	_, err := s.Options.Store.Save(s.Project, ask.Always)
	s.Check(err)
}

func TestWhatAPowerShellLineDestroysIsCopied(t *testing.T) {
	for _, line := range []string{
		`Remove-Item docs\notes.md`, `del docs -r`, `gci docs -Filter *.md | Remove-Item`, `'x' > docs\notes.md`,
		`Set-Content docs/notes.md x`, `Clear-Content docs/notes.md`, `Copy-Item other docs\notes.md`,
		`Move-Item other docs\notes.md -Force`, `New-Item docs\notes.md -Force`, `'x' | Out-File docs\notes.md`,
		`[IO.File]::WriteAllText("$PWD/docs/notes.md", 'x')`,
	} {
		s := scene.New(t)
		s.Write("docs/notes.md", "the only copy")
		s.Write("other", "")
		serve(s, powerShellCall(line))
		copies, _, err := Copies(engine.Load(s.Options, s.Project, s.Project), copyGitTime).List()
		s.Check(err)
		isNotes := func(entry undo.Entry) bool { return string(entry.Path) == s.Path("docs/notes.md") }
		if len(copies) != 1 || !slices.ContainsFunc(copies[0].Entries, isNotes) {
			t.Errorf("%s: no copy was kept", line)
		}
	}
}
