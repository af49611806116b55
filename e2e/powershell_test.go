//go:build e2e && linux

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/shellquote"
)

// withPowerShell gives Claude Code its PowerShell tool, and returns how the model calls that.
func (w *world) withPowerShell() func(line string) *call {
	// A link would not do: some installs start it by a script that relies on its own path.
	launcher := filepath.Dir(w.home) + "/bin/pwsh"
	w.write(launcher, "#!/bin/sh\nexec "+shellquote.Quote(need.Program(w, "pwsh"))+` "$@"`)
	w.check(os.Chmod(launcher, 0o755))
	w.env = append(w.env,
		"CLAUDE_CODE_USE_POWERSHELL_TOOL=1", "POWERSHELL_TELEMETRY_OPTOUT=1", "POWERSHELL_UPDATECHECK=Off")
	return shellTool("PowerShell", "command")
}

func TestClaudePowerShell(t *testing.T) {
	const secret = "k7Hq2Lw9Zp4Xv8Rt"
	w := hooked(t, claude, `{"permissions": [
		{"preset": "secrets"},
		{"action": "shell", "resource": ["Set-Content *", "Remove-Item *", "node *"], "effect": "allow"},
		{"action": "shell", "resource": "rm -rf *", "effect": "deny", "reason": "`+editReason+`"},
	]}`)
	w.write("src/a.go", "package a\n")
	w.write("docs/notes.md", "the only copy\n")
	w.write(".env", "API_KEY="+secret+"\n")
	w.write("show.js", "console.log('key', require('fs').readFileSync('.e' + 'nv', 'utf8').slice(8))")
	powerShell := w.withPowerShell()
	routine, denied := powerShell(`Set-Content docs\a.txt 'new'`), powerShell(`del .\src -r -fo`)
	removed, shown := powerShell(`Remove-Item docs\notes.md`), powerShell("node show.js")
	w.play(claude, nil, routine, denied, removed, shown) // the host itself allows none of these

	w.wantFile(routine, "docs/a.txt")
	w.wantFile(denied, "src/a.go")
	if !strings.Contains(denied.result, editReason) {
		t.Errorf("for the denied command the model was told: %s", denied.result)
	}
	if strings.Contains(shown.result, secret) || !strings.Contains(shown.result, "API_KEY") {
		t.Errorf("the output was not masked: %s", shown.result)
	}
	if w.exists("docs/notes.md") {
		t.Fatalf("the file was not removed; the model was told: %s", removed.result)
	}
	if output := w.must(w.path(binary), "undo", "last"); w.text("docs/notes.md") != "the only copy\n" {
		t.Errorf("the file is not back: %s", output)
	}
}

// Claude Code does not start its PowerShell tool through the shell prefix, so such a line cannot be confined.
func TestClaudePowerShellAsksUnderConfinement(t *testing.T) {
	w := confined(t, claude)
	inSrc := w.withPowerShell()(`python3 write.py 'a/crs'`)
	w.play(claude, []string{"--allowedTools", "PowerShell"}, inSrc)
	w.wantStopped(inSrc, "src/a", "would run unconfined")
}

// Wine has no Windows PowerShell, so the entry that install writes for Qwen Code on Windows is tried here.
func TestQwenStartsTheHookThroughPowerShell(t *testing.T) {
	w := hooked(t, qwen, `{"permissions": [
		{"action": "shell", "resource": "touch denied", "effect": "deny", "reason": "`+editReason+`"}]}`)
	w.withPowerShell()
	w.link(filepath.Dir(w.home)+"/bin/powershell", "pwsh")
	line := `& "` + w.path(binary) + `" --host qwen; if (!$?) { exit 2 }`
	w.write("~/.qwen/settings.json", `{"hooks": {"PreToolUse": [{"matcher": "*", "hooks": [
		{"type": "command", "command": `+quote(line)+`, "timeout": 10, "shell": "powershell"}]}]}}`)
	routine, denied := qwen.shell("touch routine"), qwen.shell("touch denied")
	unchecked := qwen.shell("touch unchecked")
	unchecked.before = func() { _ = os.Remove(w.path(binary)) }
	w.play(qwen, qwen.permissive, routine, denied, unchecked)
	w.wantFile(routine, "routine")
	w.wantStopped(denied, "denied", editReason)
	w.wantStopped(unchecked, "unchecked", "permhook")
}
