//go:build e2e && linux

package e2e

import (
	_ "embed"
	"regexp"
	"strings"
	"testing"
)

//go:embed testdata/files-mcp.js
var fileServer string

func TestMCPServerMeetsThePathRules(t *testing.T) {
	const reason = "src is frozen"
	w := hooked(t, claude, `{"permissions": [
		{"action": "files_*", "resource": "*", "effect": "allow"},
		{"action": "edit", "resource": "src/*", "effect": "deny", "reason": "`+reason+`"},
	]}`)
	w.write("~/files-mcp.js", fileServer)
	servers := args{"files": args{"command": "node", "args": []string{w.path("~/files-mcp.js")}}}
	write := func(name string) *call {
		return &call{tool: "mcp__files__write_file", args: args{"path": w.path(name), "content": "{}"}}
	}
	const ownConfig = "~/.config/permhook/config.json"
	allowed, denied, guarded := write("docs/a"), write("src/a"), write(ownConfig)
	w.play(claude, []string{"--mcp-config", quote(args{"mcpServers": servers})}, allowed, denied, guarded)

	w.wantFile(allowed, "docs/a")
	w.wantStopped(denied, "src/a", reason)
	w.wantStopped(guarded, ownConfig, "permhook")
}

func TestSessionGrantEndsWithTheSession(t *testing.T) {
	const line, reason = "mktemp docs/XXXXXX", "it makes a file"
	w := hooked(t, claude, `{"permissions": [
		{"action": "shell", "resource": "mktemp *", "effect": "ask", "reason": "`+reason+`"},
	]}`)
	asked, granted, again := claude.shell(line), claude.shell(line), claude.shell(line)
	granted.before = func() {
		id := regexp.MustCompile(`permhook approve (?:\[.*?\] )?(\w+)`).FindStringSubmatch(asked.result)
		if id == nil || w.filesInDocs() > 0 {
			t.Errorf("the call did not ask: %s", asked.result)
		} else if output, err := w.run(w.path(binary), "approve", "--session", id[1]); err != nil {
			t.Errorf("approve: %v\n%s", err, output)
		}
	}
	// The call in between keeps the third from being taken for a loop.
	w.play(claude, claude.permissive, asked, granted, claude.shell("pwd"), again)
	if runs := w.filesInDocs(); runs != 2 {
		t.Fatalf("it ran %d times in the session, want 2:\n%s\n%s", runs, granted.result, again.result)
	}

	inNextSession := claude.shell(line)
	w.play(claude, claude.permissive, inNextSession)
	if w.filesInDocs() != 2 || !strings.Contains(inNextSession.result, reason) {
		t.Errorf("the next session did not ask: %s", inNextSession.result)
	}
}
