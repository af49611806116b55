//go:build e2e && linux

package e2e

import (
	_ "embed"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

//go:embed testdata/gemini-policy.toml
var geminiPolicy string

// A geminiCase is a call that makes a file if it runs.
type geminiCase struct {
	// line is empty for a call of write_file.
	line, makes string
	// runs is what Gemini CLI does with nobody there to ask, and imported what the import decides.
	runs     bool
	imported string
}

var geminiCases = []geminiCase{
	{"touch one", "one", true, "allow"},
	{"mkdir two", "two", true, "allow"},
	{"mkdir -p three/a", "three", false, "deny"},
	{"mkdir -p docs/open", "docs/open", true, "allow"},
	{"mkdir -p docs/opened", "docs/opened", false, "deny"},
	{"touch four && mkdir -p four.d", "four", false, "deny"},
	{"touch a.lock", "a.lock", false, "deny"},
	{"touch a.locked", "a.locked", true, "allow"},
	{"echo a; touch five", "five", false, "deny"},
	{"echo a > six", "six", false, "ask"},
	{"touch seven$(mkdir eight)", "seven", false, "ask"},
	{"touch v1", "v1", false, "ask"},
	{"touch vx", "vx", true, "ask"}, // a class is widened
	{"ln -s one nine", "nine", true, "allow"},
	{"ln -sf one ten", "ten", false, "pass"},
	{"mkfifo eleven", "eleven", false, "pass"},
	{"truncate -s 0 twelve", "twelve", false, "pass"},
	{"", "docs/a.md", true, "allow"},
	{"", "docs/Makefile", false, "ask"},
	{"", "src/a.md", false, "pass"},
	{"", "docs/a.key", false, "deny"},
}

// Gemini CLI makes each call under its own policy, and permhook judges it by the import of that policy.
func TestImportAgreesWithGeminiCLI(t *testing.T) {
	const file = "~/.gemini/policies/mine.toml"
	w := newWorld(t)
	w.write(file, geminiPolicy)
	var script []*call
	for _, c := range geminiCases {
		if c.line == "" {
			script = append(script, gemini.create(w.path(c.makes)))
		} else {
			script = append(script, gemini.shell(c.line))
		}
	}
	w.play(gemini, nil, script...)

	w.write("~/.config/permhook/config.jsonc", w.importOf(file))
	for i, c := range geminiCases {
		if w.exists(c.makes) != c.runs {
			t.Errorf("%s: Gemini CLI made it: %t, want %t: %s", c.makes, !c.runs, c.runs, script[i].result)
		}
		check := []string{w.path(binary), "check", "--json", "--args", quote(script[i].args), "shell", c.line}
		if c.line == "" {
			check = append(check[:len(check)-2], "edit", w.path(c.makes))
		}
		output, _ := w.run(check...)
		got := gjson.Get(output, "decision").Str
		if got != c.imported || got == "allow" && !c.runs {
			t.Errorf("%s: the import gives %s, want %s: %s", c.makes, got, c.imported, output)
		}
		if strings.Contains(script[i].result, "One level") != strings.Contains(output, "One level") {
			t.Errorf("%s: the reasons differ:\n%s\n%s", c.makes, script[i].result, output)
		}
	}
}
