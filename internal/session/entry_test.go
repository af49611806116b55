package session

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/credential"
	"permhook/internal/engine"
	"permhook/internal/scene"
	"permhook/internal/state"
)

// serve makes a call in a scene's project, and returns its entry in the journal.
func serve(s *scene.Scene, call *hook.Call) *state.Entry {
	call.Host, call.StartDir, call.Dir = hook.Claude, s.Project, s.Project
	Serve(s.Options, call)
	journal := s.Options.Store.Journal()
	defer journal.Close()
	entries := journal.ReadOn()
	return entries[len(entries)-1]
}

func shellCall(line string) *hook.Call {
	return &hook.Call{Agent: "build", Requests: []hook.Request{{Action: "shell", Resource: line}}}
}

// A new field of a call fails this test until it is recorded, or listed as one that no rule depends on.
func TestEntryHoldsAllThatJudgingNeeds(t *testing.T) {
	s := scene.New(t)
	call := &hook.Call{
		Tool: "Grep", Agent: "explore", Provider: "anthropic", Session: "s", Mode: "plan",
		Server: "a", ServerAliases: []string{"a_b", "\x00"},
		OwnDirs: []string{s.Home + "/plans"}, Instructions: []string{s.Home + "/skills"},
		Requests: []hook.Request{
			{Action: "read", Resource: s.Home + "/plans/a", Search: &hook.Search{Pattern: "x", Names: []string{"*"}}},
			{Action: "shell", Resource: "ls", Implied: true, Quiet: true, Unknown: true, Shell: hook.PowerShell},
		},
	}
	if got := CallOf(serve(s, call)); !reflect.DeepEqual(got, call) {
		t.Errorf("recorded %+v, want %+v", got, call)
	}
	notNeeded := strings.Fields("Turn AgentID ID Input Hold Unattended ChangedSettings Result")
	for field, value := range reflect.ValueOf(*call).Fields() {
		isTested := !value.IsZero() || field.Name == "Arguments"
		if field.IsExported() && !isTested && !slices.Contains(notNeeded, field.Name) {
			t.Errorf("the test leaves %s empty", field.Name)
		}
	}
}

func TestOnlyArgumentsThatRulesLookedAtAreRecorded(t *testing.T) {
	arguments := `{"owner": "acme", "n": 3, "issue": {"labels": ["a", "b"], "title": "private"}, "api_key": "private",
		"files": [{"path": "a", "content": "private"}], "content": "private", "note": "A_TOKEN=private",
		"long": "` + strings.Repeat("x", maxArgument) + `"}`
	for _, c := range []struct{ lookedAt, want, wantNames string }{
		{"", "", ""},
		{"owner n absent", `{"owner":"acme","n":3}`, "owner n absent"},
		{"issue.labels files.path", `{"issue":{"labels":["a","b"]},"files":[{"path":"a"}]}`, "issue.labels files.path"},
		{"content files files.content issue long", "", ""},
		{"api_key note", `{"api_key":"[masked]","note":"A_TOKEN=[masked]"}`, "api_key note"},
		{"content.line", `{"content":null}`, "content.line"},
	} {
		r := recorder{Entry: new(state.Entry), call: &hook.Call{Arguments: arguments}}
		r.recordArguments(strings.Fields(c.lookedAt))
		if r.Arguments != c.want || strings.Join(r.ArgumentNames, " ") != c.wantNames {
			t.Errorf("%s: recorded %s of %v", c.lookedAt, r.Arguments, r.ArgumentNames)
		}
		if r.Masked != strings.Contains(c.want, credential.Masked) {
			t.Errorf("%s: credential.Masked is %v", c.lookedAt, r.Masked)
		}
	}
}

func TestEntrySaysWhenAHeredocMatters(t *testing.T) {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc",
		`{"permissions": [{"action": "shell", "resource": "git push *", "effect": "deny"}]}`)
	for line, wantCut := range map[string]bool{
		"cat > notes <<E\ngit push\nE":                      false,
		"git commit -m \"$(cat <<'E'\ntext\nE\n)\"":         false,
		"git commit -m \"$(cat <<'E'\nx\nE\n)\"; git push":  false,
		"env bash <<E\ngit push\nE":                         false,
		"psql <<E\nDROP TABLE users;\nE":                    true,
		"python3 - <<E\nimport os\nos.remove('a')\nE":       true,
		"bash -c \"$(cat <<'E'\ngit push\nE\n)\"; echo end": true,
	} {
		if got := serve(s, shellCall(line)); got.Cut != wantCut {
			t.Errorf("%q: Cut is %v, with %+v", line, got.Cut, got.Checks)
		}
	}
}

func TestCredentialIsMaskedWhereTheTextIsCut(t *testing.T) {
	s := scene.New(t)
	entry := serve(s, shellCall("curl "+strings.Repeat("a", maxName-24)+" https://me:hunter2hunter2@example.com"))
	if text := entry.Checks[0].Resource; strings.Contains(text, "hunt") || !entry.Masked {
		t.Errorf("recorded %s", text)
	}
}

func TestConfinedRefusalIsLogged(t *testing.T) {
	s := scene.New(t)
	request := hook.Request{Action: "edit", Resource: s.Home + "/other/a"}
	call := &hook.Call{StartDir: s.Project, Dir: s.Project, Requests: []hook.Request{request}}
	e := engine.Load(s.Options, s.Project, s.Project)
	LogRefusal(e, call, e.Judge(call))
	journal := s.Options.Store.Journal()
	defer journal.Close()
	entries := journal.ReadOn()
	if len(entries) != 1 || !entries[0].IsConfined() || entries[0].Decision != "ask" {
		t.Errorf("logged %+v", entries)
	}
	if pending := s.Options.Store.Pending(); pending != nil {
		t.Errorf("pending %+v", pending)
	}
}
