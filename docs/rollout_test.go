//go:build unix

package docs_test

import (
	"strings"
	"testing"
)

// TestRolloutRecipe follows the recipe, and at each stage makes a call through the command that is registered.
func TestRolloutRecipe(t *testing.T) {
	_, recipe, _ := strings.Cut(read(t, "recipes.md"), "## A week's trial")
	s, steps := newProject(t), blocks(recipe, "sh")
	s.Write("~/.claude/settings.json", "{}\n")
	s.Write("~/.config/permhook/config.jsonc", blocks(recipe, "jsonc")[0])
	const call = `{"hook_event_name":"PreToolUse","tool_name":"Bash","tool_input":{"command":"git push --force"}}`
	const findHook = `sed -n 's/.*"command": "\(.*\)",*$/\1/p' ~/.claude/settings.json | head -1 | tr -d '\\'`
	forcePush := func() string {
		return shell(s, "echo "+quote(call)+" | "+strings.TrimSpace(shell(s, findHook))+"; echo exit $?")
	}
	expect := func(out, text string) {
		t.Helper()
		if !strings.Contains(out, text) {
			t.Fatalf("want %q in:\n%s", text, out)
		}
	}
	expect(shell(s, steps[0]), "nothing is enforced")
	if out := forcePush(); out != "exit 0\n" {
		t.Fatalf("the observing hook answers:\n%s", out)
	}
	out := shell(s, steps[1])
	expect(out, "Nothing was enforced")
	expect(out, "1  git.push-force")
	expect(out, "observed, not enforced")
	expect(shell(s, steps[2]), "was denied, as it should be")
	expect(forcePush(), `"permissionDecision":"deny"`)
}
