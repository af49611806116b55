package hook_test

import (
	"flag"
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/diff"

	"permhook/hook"
	"permhook/internal/need"
	"permhook/internal/system"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const project = "/home/dev/project"

// options are those of a hook that a host started in the project.
func options(host hook.Host) hook.Options {
	return hook.Options{Host: host, Dir: project, Home: "/home/dev", Getenv: func(name string) string {
		return map[string]string{"CLAUDE_PROJECT_DIR": project}[name]
	}}
}

// requests writes a call's requests as in `glob "*.go"; read "src" implied`.
func requests(call hook.Call) string {
	var all []string
	for _, r := range call.Requests {
		text := fmt.Sprintf("%s %q", r.Action, r.Resource)
		for i, set := range []bool{r.Implied, r.Quiet, r.Unknown, r.Unparsed && r.Shell == hook.PowerShell} {
			if set {
				text += []string{" implied", " quiet", " unknown", " powershell"}[i]
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, "; ")
}

func describe(call hook.Call, err error) string {
	switch {
	case err != nil:
		return fmt.Sprintf("  error: %v\n", err)
	case len(call.Requests) == 0:
		return "  not a tool call\n"
	}
	text := fmt.Sprintf("  %s\n  host=%s agent=%s hold=%t", requests(call), call.Host, call.Agent, call.Hold)
	if call.StartDir != project || call.Dir != project {
		text += fmt.Sprintf(" start=%s dir=%s", call.StartDir, call.Dir)
	}
	if call.Server != "" {
		text += fmt.Sprintf(" server=%s%v", call.Server, call.ServerAliases)
	}
	return text + "\n"
}

func recorded(t testing.TB, pattern string) []string {
	names, err := filepath.Glob("../testdata/payloads/" + pattern + ".json")
	if err != nil || len(names) == 0 {
		t.Fatalf("no payloads match %s: %v", pattern, err)
	}
	for i, name := range names {
		names[i] = filepath.ToSlash(name)
	}
	return names
}

func readFile(t testing.TB, name string) []byte {
	data, err := system.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// The hook is taken to be registered for Claude Code throughout: the shape alone has to tell the host.
func TestRecordedPayloads(t *testing.T) {
	need.Unix(t, "the payloads have Unix paths")
	hosts := []string{"claude", "codex", "gemini", "copilot", "opencode", "pi", "kilo", "qwen", "droid", "kimi"}
	for _, host := range hosts {
		t.Run(host, func(t *testing.T) {
			var got strings.Builder
			for _, name := range recorded(t, host+"/*") {
				got.WriteString(filepath.Base(name) + "\n" + describe(hook.Parse(readFile(t, name), options(hook.Claude))))
			}
			golden := "testdata/" + host + ".golden"
			if *update {
				if err := system.WriteFile(golden, []byte(got.String()), 0o644); err != nil {
					t.Fatal(err)
				}
			}
			if diff := diff.Diff(golden, readFile(t, golden), "got", []byte(got.String())); diff != nil {
				t.Errorf("%s\nIf that is right, run: go test ./hook -update", diff)
			}
		})
	}
}
