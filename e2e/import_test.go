//go:build e2e && linux

package e2e

import (
	_ "embed"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

//go:embed testdata/claude-settings.json
var claudeRules string // HOME stands for the home directory

//go:embed testdata/mcp.js
var mcpServer string

// A fate is what became of a call. A smaller one is stricter.
type fate int

const (
	denied fate = iota
	prompted
	ran
	invalid // Claude Code refused the call for a fault in the test
)

func (f fate) String() string { return []string{"denied", "prompted", "ran", "refused"}[f] }

// An importCase is a call, and its fate under Claude Code's own reading of the rules.
type importCase struct {
	tool, value string
	native      fate
	// stricter says why the imported config does not agree, if it does not.
	stricter string
}

var importCases = []importCase{
	{"Bash", "git tag exact", ran, ""},
	{"Bash", "git tag exact2", prompted, ""},
	{"Bash", "git branch one", ran, ""},
	{"Bash", "timeout 5 git branch two", ran, ""},
	{"Bash", "FOO=1 git branch three", prompted, ""},
	{"Bash", "git branch four && git tag four", prompted, ""},
	{"Bash", "git branch -D one", prompted, ""},
	{"Bash", "git stash", ran, ""},
	{"Bash", "git stash drop", denied, ""},
	{"Bash", "mktemp -u", ran, ""},
	{"Bash", "git commit --dry-run", ran, ""},
	{"Bash", "git config a.b c", prompted, ""},
	{"Bash", "git remote add dead x", denied, ""},
	{"Bash", "git branch five; FOO=1 git remote add b x", denied, ""},
	{"Bash", "git -C . remote add c x", prompted, "a deny sees past git's global options"},
	{"Bash", "cat .secret", denied, ""},
	{"Bash", "git branch > generated/list", denied, ""},
	{"Bash", "git branch > docs/list", ran, "the import asks about every redirect to a file"},
	{"Bash", "git branch > src/list", prompted, ""},

	{"Write", "docs/deep/a.md", ran, ""},
	{"Write", "src/docs/a.md", prompted, ""},
	{"Write", "docs/legal/a.md", prompted, ""},
	{"Write", "docs/frozen.md", denied, ""},
	{"Write", "docs/generated/a.md", denied, ""},
	{"Write", "docs/link/a.md", prompted, ""},
	{"Write", "docs/new.pem", denied, ""},
	{"Write", "notes/a.md", ran, ""},
	{"Write", "notes/deep/a.md", prompted, ""},
	{"Write", "src/deep/a.log", ran, ""},
	{"Write", "dead/a", prompted, ""},
	{"Write", "~/shared/a", ran, ""},
	{"Write", "~/absolute/a", ran, ""},
	{"Write", "~/extra/new", prompted, ""},
	{"Write", "~/other/new", prompted, ""},

	{"Read", "src/a.go", ran, ""},
	{"Read", ".secret", denied, ""},
	{"Read", "src/.secret", denied, ""},
	{"Read", "src/a.pem", denied, ""},
	{"Read", "public.pem", ran, ""},
	{"Read", "src/a.key", prompted, ""},
	{"Read", ".env", ran, "the base rules ask"},
	{"Read", "~/reference/a", ran, ""},
	{"Read", "~/reference/private/a", denied, ""},
	{"Read", "~/extra/a", ran, ""},
	{"Read", "~/other/a", prompted, ""},

	{"WebFetch", "127.0.0.1", ran, ""},
	{"WebFetch", "localhost", prompted, ""},
	{"WebFetch", "a.b.localhost", denied, ""},
	{"Agent", "Explore", denied, ""},
	{"Skill", "tidy", ran, ""},
	{"Skill", "release", denied, ""},
	{"Read", "docs/a.ipynb", ran, ""}, // or Claude Code refuses the edit by itself
	{"NotebookEdit", "docs/a.ipynb", denied, ""},
	{"mcp__whole__put", "", ran, ""},
	{"mcp__starred__get", "", ran, ""},
	{"mcp__starred__put", "", prompted, ""},
	{"mcp__single__get", "", ran, ""},
	{"mcp__single__put", "", prompted, ""},
	{"mcp__barred__get", "", denied, ""},
}

// Claude Code makes the same calls twice: under its own rules, and then with none but permhook's import of them.
func TestImportAgreesWithClaudeCode(t *testing.T) {
	const settings = ".claude/settings.local.json"
	writeRules := func(w *world) { w.write(settings, strings.ReplaceAll(claudeRules, "HOME", w.home)) }

	native := newWorld(t)
	writeRules(native)
	nativeCalls := playImportCases(native)

	w := hooked(t, claude, "")
	writeRules(w)
	t.Log(w.must("sh", "-c", `"$0" import "$1" >.permhook.jsonc && "$0" trust && rm "$1"`, w.path(binary), settings))
	importedCalls := playImportCases(w)

	for i, c := range importCases {
		want, got := fateOf(nativeCalls[i]), fateOf(importedCalls[i])
		if want != c.native {
			t.Errorf("%s %s: Claude Code %s it, want %s: %s", c.tool, c.value, want, c.native, nativeCalls[i].result)
		}
		if got > want || got < want && c.stricter == "" {
			t.Errorf("%s %s: %s by Claude Code's rules, and %s by the import: %s",
				c.tool, c.value, want, got, importedCalls[i].result)
		}
	}
}

func playImportCases(w *world) []*call {
	w.link("docs/link", "../src")
	w.mkdir("generated")
	w.must("git", "-c", "user.name=t", "-c", "user.email=t@localhost", "commit", "--quiet", "--allow-empty", "-m", "start")
	w.write("~/mcp.js", mcpServer)
	servers := args{}
	for _, name := range []string{"whole", "starred", "single", "barred"} {
		servers[name] = args{"command": "node", "args": []string{w.path("~/mcp.js")}}
	}
	var script []*call
	for _, c := range importCases {
		script = append(script, &call{tool: c.tool, args: c.prepare(w)})
	}
	w.write("~/.claude.json", quote(args{"projects": args{w.project: args{"hasTrustDialogAccepted": true}}}))
	// Before a fetch Claude Code would look the domain up at its maker's.
	mcpConfig := quote(args{"mcpServers": servers})
	w.play(claude, []string{"--settings", `{"skipWebFetchPreflight": true}`, "--mcp-config", mcpConfig}, script...)
	return script
}

// prepare makes what the call needs to be valid, and returns its arguments.
func (c importCase) prepare(w *world) args {
	switch c.tool {
	case "Bash":
		return args{"command": c.value}
	case "Write":
		w.mkdir(filepath.Dir(w.path(c.value)))
		return args{"file_path": w.path(c.value), "content": "new\n"}
	case "Read":
		w.write(c.value, "old\n")
		return args{"file_path": w.path(c.value)}
	case "NotebookEdit":
		w.write(c.value, `{"cells": [], "metadata": {}, "nbformat": 4, "nbformat_minor": 5}`)
		return args{"notebook_path": w.path(c.value), "new_source": "1", "cell_type": "code", "edit_mode": "insert"}
	case "WebFetch":
		return args{"url": strings.Replace(w.url, "127.0.0.1", c.value, 1) + "/page", "prompt": "read it"}
	case "Agent":
		return args{"subagent_type": c.value, "description": "look", "prompt": "look", "run_in_background": false}
	case "Skill":
		w.write(".claude/skills/"+c.value+"/SKILL.md", "---\ndescription: a test\n---\nDo nothing.\n")
		return args{"skill": c.value}
	}
	return args{}
}

// fateOf relies on what the model was told. With nobody there, a prompt ends as a refusal in words of its own.
func fateOf(c *call) fate {
	says := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return strings.Contains(c.result, phrase) })
	}
	switch {
	case says("hook error", "denied", "deny rule", "No such tool", "blocked by permission rules"):
		return denied
	case says("permhook approve", "approval", "haven't granted"):
		return prompted
	case says("tool_use_error"):
		return invalid
	}
	return ran
}
