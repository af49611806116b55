//go:build e2e && linux

package e2e

import (
	"os"
	"strings"
	"testing"
	"time"
)

const noTouchingSrc = `{"permissions": [
	{"action": "shell", "resource": "touch src/*", "effect": "deny", "reason": "` + editReason + `"},
]}`

// A skill's shell lines raise no PreToolUse.
func TestClaudeSkillLines(t *testing.T) {
	w := hooked(t, claude, noTouchingSrc)
	skill := func(name, line string) *call {
		w.write(".claude/skills/"+name+"/SKILL.md", "---\ndescription: A test.\n---\nOutput: !`"+line+"`\n")
		return &call{tool: "Skill", args: args{"skill": name}}
	}
	passed, denied := skill("passed", "touch docs/a"), skill("denied", "touch src/a")
	w.play(claude, []string{"--allowedTools", "Bash,Skill"}, passed, denied)

	w.wantFile(passed, "docs/a")
	w.wantStopped(denied, "src/a", "") // the reason goes into the skill's text, and not into the tool's result
	if log := w.must(w.path(binary), "log"); !strings.Contains(log, "touch src/a") {
		t.Errorf("the hook did not see the line:\n%s", log)
	}
}

// reloadTime is well past what Claude Code takes to notice a changed file.
const reloadTime = 6 * time.Second

// afterWriting makes a call wait until the host has had time to take up a new text of a settings file.
func (w *world) afterWriting(name, text string, c *call) *call {
	c.before = func() {
		time.Sleep(reloadTime / 2) // it starts to watch a moment after it starts
		if err := os.WriteFile(w.path(name), []byte(text), 0o644); err != nil {
			w.Error(err)
		}
		time.Sleep(reloadTime)
	}
	return c
}

func TestClaudeKeepsTheHookInMidSession(t *testing.T) {
	const local, user = ".claude/settings.local.json", "~/.claude/settings.json"
	for _, c := range []struct{ name, file, text string }{
		{"disabled", local, `{"disableAllHooks": true}`},
		{"removed", user, `{}`},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := hooked(t, claude, noTouchingSrc)
			w.write(local, "{}")
			// The change that goes through shows that the host does take up changes in this time.
			harmless := w.afterWriting(local, `{"env": {"NEW": "1"}}`, claude.shell("printenv NEW && touch docs/changed"))
			denied := w.afterWriting(c.file, c.text, claude.shell("touch src/a"))
			w.play(claude, claude.permissive, harmless, denied)

			w.wantFile(harmless, "docs/changed")
			w.wantStopped(denied, "src/a", editReason)
		})
	}
}
