package history

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"permhook/internal/scene"
	"permhook/internal/state"
)

// adviceFor suggests for some calls under some rules. Both are lists with "; " between the items. A rule is
// "EFFECT ACTION RESOURCE" or a preset's name. A call is "ACTION RESOURCE", made twice, and may have "denied ",
// "rejected " or "explore " in front.
func adviceFor(t *testing.T, ruleList, calls string) Advice {
	s := scene.New(t)
	var permissions []string
	for item := range strings.SplitSeq(ruleList, "; ") {
		if fields := strings.SplitN(item, " ", 3); len(fields) == 3 {
			rule := fmt.Sprintf(`{"effect": %q, "action": %q, "resource": %q}`, fields[0], fields[1], fields[2])
			permissions = append(permissions, rule)
		} else if item != "" {
			permissions = append(permissions, fmt.Sprintf(`{"preset": %q}`, item))
		}
	}
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [`+strings.Join(permissions, ",\n")+`]}`)
	var entries []*state.Entry
	for call := range strings.SplitSeq(calls, "; ") {
		entry := entryFor(s, call)
		entries = append(entries, entry, entry)
	}
	return Suggest(entries, s.Options, 10)
}

func entryFor(s *scene.Scene, call string) *state.Entry {
	entry := &state.Entry{Host: "claude", Project: s.Project, Agent: "build", Decision: "ask"}
	first, rest, _ := strings.Cut(call, " ")
	switch first {
	case "denied":
		entry.Decision, call = "deny", rest
	case "rejected":
		entry.Decision, entry.ID, call = "deny", "0123abcd", rest
	case "explore":
		entry.Agent, call = first, rest
	}
	action, resource, _ := strings.Cut(call, " ")
	entry.Requests = []state.Request{{Action: action, Resource: resource}}
	entry.Checks = []state.Check{{Action: action, Resource: resource, Effect: entry.Decision}}
	return entry
}

func TestSuggestedRules(t *testing.T) {
	for name, c := range map[string]struct{ rules, calls, want string }{
		"what the host prompts for": {
			"", "shell go test ./...; read a.go; grep x; edit src/a.go; webfetch https://example.com/a",
			"go test *, src/*, https://example.com/*",
		},
		"not what is settled now":   {"allow shell ls *; deny shell make *", "shell ls; shell make a", ""},
		"a directory outside":       {"", "read ~/ref/a.go", "~/ref/*"},
		"not the home directory":    {"", "read ~/a.txt", ""},
		"not secrets":               {"", "read .env", ""},
		"the wider of two":          {"", "edit src/a/b.go; edit src/c.go", "src/*"},
		"an interpreter, exactly":   {"ask shell *", "shell python3 x.py; shell python3 -c 'print(2*3)'", "python3 x.py"},
		"not what may discard work": {"", "shell git reset a; shell git stash; shell rm a", "git reset a, git stash"},
		"not a risky option":        {"", "shell git switch a; shell git commit -m a", "git switch a, git commit -m a"},
		"not a risky call":          {"", "shell git push origin a; shell terraform apply; shell npm publish", ""},
		"not a masked call":         {"", "shell curl -u a:[masked] example.com", ""},
		"not half of a line":        {"ask shell *", "shell go build && $CMD", ""},
		"beside the explore agent":  {"", "shell go vet; explore read ~/ref/a.go", "go vet *, ~/ref/*"},
		"under a broad ask":         {"ask shell go *", "shell go vet", "go vet *"},
		"over an earlier deny":      {"deny shell *; ask shell go *", "shell go vet", "go vet *"},
		"not over a narrower ask":   {"ask shell *; ask shell go vet -n *", "shell go vet", "go vet"},
		"not over the same ask":     {"ask shell go vet *", "shell go vet a", "go vet a"},
		"not over a synonym":        {"ask shell *; deny shell npm install -g *", "shell npm i x", "npm i x"},
		"not over a floating deny":  {"ask shell *; deny shell * --prod*", "shell npm run build", "npm run build"},
		"not over a denied file":    {"deny edit src/gen/*", "edit src/a.go; edit docs/a.md", "src/a.go, docs/*"},
		"not over a denied name":    {"deny edit *.lock", "edit src/a.go", "src/a.go"},
		"not over a denied page":    {"deny webfetch https://example.com/admin/*", "webfetch https://example.com/a", ""},
		"not over a denied folder":  {"deny external_directory ~/ref/own/*", "read ~/ref/a.go", ""},
		"not over a preset":         {"ask shell *; dangerous", "shell git push; shell go vet", "go vet *"},
		"not what once was refused": {"ask shell *", "shell go vet; denied shell go vet evil", "go vet"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, suggestion := range adviceFor(t, c.rules, c.calls).Rules {
				got = append(got, suggestion.Resource)
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("suggested %q, want %s", got, c.want)
			}
		})
	}
}

func TestSuggestedPresets(t *testing.T) {
	// In want, a preset has its count, and the line that it must precede if there is one.
	for name, c := range map[string]struct{ rules, calls, want string }{
		"most useful first":      {"", "shell ls; shell go vet; shell go test", "dev 4, read-only 2"},
		"not one that is there":  {"read-only", "shell ls; shell go vet", "dev 2"},
		"not for half of a line": {"", "shell go vet && frobnicate", ""},
		"after a broad ask":      {"deny shell a; ask shell *", "shell ls", "read-only 2"},
		"before other presets":   {"secrets; dangerous", "shell go vet", "dev 2 config.jsonc:1 (preset secrets)"},
		"before a narrow deny":   {"ask shell *; deny shell go test *", "shell go vet", "dev 2 config.jsonc:2"},
		"not over a narrow ask":  {"ask shell go vet *", "shell go vet", ""},
		"not over a rejection":   {"ask shell *", "shell go vet; rejected shell go test", ""},
		"for files":              {"", "read ~/ref/a.go", "outside-read 2"},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, p := range adviceFor(t, c.rules, c.calls).Presets {
				_, before := filepath.Split(p.Before)
				got = append(got, strings.TrimSpace(fmt.Sprint(p.Preset, " ", p.Count, " ", before)))
			}
			if strings.Join(got, ", ") != c.want {
				t.Errorf("suggested %q, want %s", got, c.want)
			}
		})
	}
}
