package npm_test

import (
	"encoding/json"
	"strings"
	"testing"
	"unicode/utf8"

	"permhook/internal/effects"
	"permhook/internal/npm"
	"permhook/internal/programs/catalog"
)

// scriptsRun lists the scripts that a command runs in a package, each with its arguments.
func scriptsRun(text, command string) (list []npm.Script) {
	var words []effects.Word
	for field := range strings.FieldsSeq(command) {
		words = append(words, effects.Word{Text: field})
	}
	if len(words) == 0 {
		return nil
	}
	for _, call := range catalog.Describe(words[0].Text, words[1:]).Scripts {
		list = append(list, npm.Parse("/", text).Scripts(&call)...)
	}
	return list
}

const sample = `{"scripts": {
	"prea": "p", "a": "p", "posta": "p", "b": "p", "b:x": "p", "b:x:y": "p", "test": "p", "build": "p", "n": 1
}}`

var examples = []struct{ command, want string }{
	{"npm run a x -- -y", "prea; a x -y; posta"},
	{"npm --loglevel warn run -s b --force", "b"},
	{"npm run a --ignore-scripts", "a"},
	{"npm t", "test"},
	{"pnpm b -x", "b -x"},
	{"pnpm run /^b:/", "b:x; b:x:y"},
	{"yarn -s run b -- x", "b x"},
	{"bun run build", "build"},
	{"node --run=a -- x", "a x"},
	{"run-s -l b:* test", "b:x; test"},
	{"npm-run-all -p b:**", "b; b:x; b:x:y"},
	{"concurrently -k npm:b:* p", "b:x; b:x:y"},
	{"turbo run b test", "b; test"},
	{"npm a", ""},
	{"npm run n", ""},
	{"bun build", ""},
	{"node x.js --run a", ""},
	{"turbo run b --dry-run", ""},
}

func TestScripts(t *testing.T) {
	for _, e := range examples {
		var list []string
		for _, script := range scriptsRun(sample, e.command) {
			for _, arg := range script.Args {
				script.Name += " " + arg.Text
			}
			list = append(list, script.Name)
		}
		if got := strings.Join(list, "; "); got != e.want {
			t.Errorf("%s: got %q, want %q", e.command, got, e.want)
		}
	}
}

// FuzzScripts checks that no file and no command causes a panic, and that a script is read as encoding/json reads it.
func FuzzScripts(f *testing.F) {
	for _, e := range examples {
		f.Add(sample, e.command)
	}
	f.Add(`{"scripts": {"a": "p"}, "scripts": {"a": "q", "\u0061": "\u0072\n"}}`, "")
	f.Add(`{"scripts": ["a"], "workspaces": {"packages": 1}}`, "yarn workspace")
	f.Fuzz(func(t *testing.T, text, command string) {
		scriptsRun(text, command)
		var members map[string]json.RawMessage
		var scripts map[string]string
		if json.Unmarshal([]byte(text), &members) != nil || json.Unmarshal(members["scripts"], &scripts) != nil {
			return
		}
		want := scripts["a"]
		if want == "" || strings.ContainsRune(want, utf8.RuneError) || strings.Contains(want, effects.Hole) {
			return
		}
		if got := scriptsRun(text, "node --run a"); len(got) != 1 || got[0].Text != want {
			t.Errorf("%q: got %v, want %q", text, got, want)
		}
	})
}
