package claude_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/claude"
	"permhook/internal/engine"
	"permhook/internal/lint"
	"permhook/internal/places"
	"permhook/internal/state"
	"permhook/rules"
)

const (
	userSettings    = "h/.claude/settings.json"
	projectSettings = "h/p/.claude/settings.json"
	managedSettings = "etc/claude-code/managed-settings.json"
)

// A scene is a directory with the home "h" and the repository "h/p" in it.
type scene struct {
	*testing.T
	top     string
	machine places.Machine
}

func newScene(t *testing.T) scene {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err = errors.Join(err, os.MkdirAll(top+"/h/p/.git", 0o700)); err != nil {
		t.Fatal(err)
	}
	return scene{t, top, places.Machine{Home: top + "/h", System: top, Getenv: func(string) string { return "" }}}
}

// write writes a file, with the scene's directory in place of "@".
func (s scene) write(name, text string) string {
	path := s.top + "/" + name
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(strings.ReplaceAll(text, "@", s.top)), 0o600)); err != nil {
		s.Fatal(err)
	}
	return path
}

// settings makes a settings file of lines such as "deny Read(.env)".
func settings(lines string) string {
	lists := map[string][]string{}
	for line := range strings.Lines(lines) {
		list, rule, _ := strings.Cut(strings.TrimSpace(line), " ")
		lists[list] = append(lists[list], rule)
	}
	text, _ := json.Marshal(lists)
	return `{"permissions": ` + string(text) + "}"
}

// expect imports files, and checks the answers that lines such as "deny read a/.env" give.
func (s scene) expect(paths []string, lines string) {
	s.Helper()
	result, err := claude.Import(s.machine, paths)
	if err != nil {
		s.Fatal(err)
	}
	project, file := s.top+"/h/p", s.write("imported.json", result.Config.String())
	e := engine.Load(engine.Options{Machine: s.machine, Store: state.Open(s.machine), Files: []string{file}}, project, project)
	if findings := lint.File(e.Config.Files[0]); len(findings) > 0 {
		s.Errorf("lint finds %v", findings)
	}
	for line := range strings.Lines(strings.ReplaceAll(lines, "@", s.top)) {
		want, rest, _ := strings.Cut(strings.TrimSpace(line), " ")
		action, resource, _ := strings.Cut(rest, " ")
		call := hook.Call{Agent: "build", StartDir: project, Dir: project, Requests: []hook.Request{{Action: action, Resource: cmp.Or(resource, "*")}}}
		if server, _, isMCP := strings.Cut(action, "_"); isMCP {
			call.Server = server
		}
		if got := e.Judge(&call).Effect.String(); got != want {
			s.Errorf("%s: got %s, want %s", rest, got, want)
		}
	}
	if s.Failed() {
		s.Logf("%s%v", result.Config, result.Notes)
	}
}

// Each case is a project's rules, then "--", then the answers that the imported config must give.
func TestMeaning(t *testing.T) {
	text, err := os.ReadFile("testdata/meaning.txt")
	if err != nil {
		t.Fatal(err)
	}
	for block := range strings.SplitSeq(string(text), "\n\n") {
		name, body, _ := strings.Cut(block, "\n")
		lines, answers, found := strings.Cut(body, "--\n")
		if !found {
			t.Fatalf("%s: no answers", name)
		}
		t.Run(strings.TrimPrefix(name, "# "), func(t *testing.T) {
			s := newScene(t)
			s.expect([]string{s.write(projectSettings, settings(lines))}, answers)
		})
	}
}

func TestLeadingSlashDependsOnTheFile(t *testing.T) {
	for name, dir := range map[string]string{userSettings: "@/h/.claude", projectSettings: "@/h/p", managedSettings: "@/h/p", "h/[x]/other.json": "@/h/[x]"} {
		s := newScene(t)
		s.expect([]string{s.write(name, settings("allow Read(/a/**)\ndeny Read(/b)"))},
			"allow read "+dir+"/a/x\ndeny read "+dir+"/b\npass read @/h/p/sub/b")
	}
}

func TestFilesArePooled(t *testing.T) {
	s := newScene(t)
	s.expect([]string{
		s.write(userSettings, settings("deny Bash(git push:*)\ndeny Read(*.pem)\ndeny Read(!a.pem)")),
		s.write(projectSettings, settings("allow Bash(git:*)\ndeny Read(*.key)\ndeny Read(!a.*)")),
	}, "deny shell git push\nallow shell git log\npass read a.pem\ndeny read a.b.pem\ndeny read b.key")
}

func TestManagedSettings(t *testing.T) {
	s := newScene(t)
	managed := s.write(managedSettings, `{"allowManagedPermissionRulesOnly": true, "permissions": {"allow": ["Bash(ls)"], "deny": ["Bash(curl:*)"]}}`)
	paths := []string{s.write(userSettings, settings("allow Bash(make)")), managed}
	s.expect(paths, "allow shell ls\npass shell make\ndeny shell curl x")
	if result, _ := claude.Import(s.machine, paths); len(result.Config.Policies) != 1 {
		t.Errorf("the managed deny is no policy:\n%s", result.Config)
	}
}

func TestNotes(t *testing.T) {
	for lines, want := range map[string]string{
		"allow Write(docs/**)":                          "dead: Write(docs/**): *write Edit(docs/**)",
		"deny Glob(secrets/**)":                         "dead: *write Read(secrets/**)",
		"deny Bash(rm -rf /)*":                          "dead: *write Bash(rm -rf /*)",
		"deny Bash(rm\u00a0*)":                          "dead: *no-break space*write Bash(rm *)",
		"deny Bash(rm":                                  "dead: *cannot read this form*",
		"deny bash(rm *)":                               "dead: *write Bash(rm *)",
		"deny Bash(command:rm *)":                       "dead: *write Bash(rm *)",
		"deny Read(../x)":                               "dead: *start the path with // or ~/",
		"deny WebFetch(https://example.com/a)":          "dead: *write WebFetch(domain:example.com)",
		"allow WebSearch(x)":                            "dead: *",
		"allow mcp__*":                                  "dead: *name each server",
		"allow Bash(git push -n)\ndeny Bash(git:*)":     "dead: Bash(git push -n): the deny Bash(git:*) at * always beats it*",
		"ask Bash(git push -f *)\ndeny Bash(git push*)": "dead: Bash(git push -f *): the deny*",
		"allow Edit(a/b/**)\ndeny Read(a/**)":           "dead: Edit(a/b/**): the deny Read(a/**)*",
		"deny Agent(model:opus)":                        "skipped: *parameters*",
		"allow Write":                                   "skipped: *write Edit*",
		"allow Bash(cd a && make)":                      `skipped: *without "&&"*`,
		"allow WebFetch(domain:example.*)":              "skipped: *",
		"deny Read(secrets/**)\ndeny Read(!secrets/ok)": "skipped: Read(!secrets/ok): *",
		"deny Write":                                    "changed: *every edit*",
		"deny Read(/etc/passwd)":                        "changed: *write Read(//etc/passwd)",
		"allow Bash(ls:*)\nallow Bash(ls)\nask Read(a)": "",
	} {
		s := newScene(t)
		result, err := claude.Import(s.machine, []string{s.write(projectSettings, settings(lines))})
		if err != nil || len(result.Notes) != min(len(want), 1) || want != "" && !rules.Match("*: "+want, result.Notes[0].String()) {
			t.Errorf("%s:\n got %v, %v\nwant %s", lines, result.Notes, err, want)
		}
	}
}

func TestFaultyFiles(t *testing.T) {
	for text, want := range map[string]string{
		`[]`:                                    ":1:1: the settings are not a JSON object",
		`{"permissions": []}`:                   ":1:17: \"permissions\" is a list",
		`{"permission": "ask"}`:                 "OpenCode's key",
		`{"permissions": {"deny": "Bash"}}`:     `:1:26: "deny" is not a list`,
		`{"permissions": {"deny": [["Bash"]]}}`: `:1:27: an entry of "deny" is not text`,
	} {
		s := newScene(t)
		if _, err := claude.Import(s.machine, []string{s.write("f", text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}

func TestSavedForms(t *testing.T) {
	s := newScene(t)
	text := "\ufeff{ // mine\r\n\"permissions\": {\"allow\": [\"Bash(rm *)\"], \"allow\": [\"Bash(ls)\", \"Read(a\u202fb)\",],},}"
	s.expect([]string{s.write(projectSettings, text)}, "allow shell ls\npass shell rm a\nallow read a\u202fb")
}
