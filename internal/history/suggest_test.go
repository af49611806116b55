package history

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permhook/internal/engine"
	"permhook/internal/places"
	"permhook/internal/state"
)

func TestSuggest(t *testing.T) {
	rule := func(effect, action, resource string) string {
		return `{"action": "` + action + `", "resource": "` + resource + `", "effect": "` + effect + `"},`
	}
	askShell := rule("ask", "shell", "*")
	for name, c := range map[string]struct {
		rules string
		// calls holds "ACTION RESOURCE", each made twice. With "denied " in front, it was denied.
		calls []string
		want  string
	}{
		"what the host prompts for": {
			"", []string{"shell go test ./...", "read a.go", "grep x", "edit src/a.go", "webfetch https://example.com/a"},
			"go test *, src/*, https://example.com/*",
		},
		"what is allowed or denied by now": {
			rule("allow", "shell", "ls *") + rule("deny", "shell", "make *"), []string{"shell ls", "shell make a"}, "",
		},
		"a directory outside":       {"", []string{"read ~/ref/a.go"}, "~/ref/*"},
		"not the home directory":    {"", []string{"read ~/a.txt"}, ""},
		"not secrets":               {"", []string{"read .env"}, ""},
		"the wider of two":          {"", []string{"edit src/a/b.go", "edit src/c.go"}, "src/*"},
		"an interpreter, exactly":   {askShell, []string{"shell python3 x.py", "shell python3 -c 'print(2*3)'"}, "python3 x.py"},
		"not what may discard work": {askShell, []string{"shell git reset a", "shell git stash", "shell rm a"}, "git reset a, git stash"},
		"not half of a line":        {askShell, []string{"shell go build && $CMD"}, ""},
		"under a broad ask":         {rule("ask", "shell", "git *"), []string{"shell git fetch"}, "git fetch *"},
		"over an earlier deny":      {rule("deny", "shell", "*") + rule("ask", "shell", "git *"), []string{"shell git fetch"}, "git fetch *"},
		"not over a narrower ask":   {askShell + rule("ask", "shell", "git fetch --prune *"), []string{"shell git fetch"}, "git fetch"},
		"not over the same ask":     {rule("ask", "shell", "git fetch *"), []string{"shell git fetch a"}, "git fetch a"},
		"not over a synonym":        {askShell + rule("deny", "shell", "npm install -g *"), []string{"shell npm i x"}, "npm i x"},
		"not over a floating deny":  {askShell + rule("deny", "shell", "* --prod*"), []string{"shell npm run build"}, "npm run build"},
		"not over a denied file":    {rule("deny", "edit", "src/gen/*"), []string{"edit src/a.go", "edit docs/a.md"}, "src/a.go, docs/*"},
		"not over a denied name":    {rule("deny", "edit", "*.lock"), []string{"edit src/a.go"}, "src/a.go"},
		"not over a denied page":    {rule("deny", "webfetch", "https://example.com/admin/*"), []string{"webfetch https://example.com/a"}, ""},
		"not over a denied folder":  {rule("deny", "external_directory", "~/ref/own/*"), []string{"read ~/ref/a.go"}, ""},
		"not over a preset":         {askShell + `{"preset": "dangerous"},`, []string{"shell git push", "shell go vet"}, "go vet *"},
		"not what once was refused": {askShell, []string{"shell git fetch", "denied shell git fetch evil"}, "git fetch"},
	} {
		t.Run(name, func(t *testing.T) {
			home, _ := filepath.EvalSymlinks(t.TempDir())
			machine := places.Machine{Home: home, System: home, Getenv: func(string) string { return "" }}
			o := engine.Options{Machine: machine, Store: state.Open(machine), Files: []string{home + "/config.jsonc"}}
			if err := os.WriteFile(o.Files[0], []byte(`{"permissions": [`+c.rules+`]}`), 0o600); err != nil {
				t.Fatal(err)
			}
			var entries []*state.Entry
			for _, call := range c.calls {
				call, denied := strings.CutPrefix(call, "denied ")
				action, resource, _ := strings.Cut(call, " ")
				entry := &state.Entry{Host: "claude", Project: home + "/project", Decision: "ask", Requests: []state.Request{{Action: action, Resource: resource}}}
				if denied {
					entry.Decision, entry.Checks = "deny", []state.Check{{Action: action, Resource: resource, Effect: "deny"}}
				}
				entries = append(entries, entry, entry)
			}
			var got []string
			for _, suggestion := range Suggest(entries, o, 10).Rules {
				got = append(got, suggestion.Resource)
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("suggested %q, want %s", got, c.want)
			}
		})
	}
}
