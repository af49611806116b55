//go:build e2e && linux

package e2e

import (
	"os"
	"testing"
)

func (w *world) text(name string) string {
	data, _ := os.ReadFile(w.path(name)) // a missing file has no text
	return string(data)
}

func TestUndoRestoresWhatTheModelDestroyed(t *testing.T) {
	eachHost(t, []host{claude, codex}, func(t *testing.T, h host) {
		// The last rule stands for a user who says yes.
		w := hooked(t, h, `{"permissions": [
			{"preset": "dangerous"},
			{"action": "shell", "resource": "git checkout *", "effect": "allow"},
		]}`)
		const committed, changed, untracked = "package a\n", "package a // an afternoon\n", "the only copy\n"
		w.write("src/a.go", committed)
		w.must("git", "add", "src")
		w.must("git", "-c", "user.name=dev", "-c", "user.email=dev@example.com", "commit", "--message", "first")
		w.write("src/a.go", changed)
		w.write("docs/notes.md", untracked)

		destroy := h.shell("rm docs/notes.md && git checkout -- src/a.go")
		w.play(h, h.permissive, destroy)
		if w.exists("docs/notes.md") || w.text("src/a.go") != committed {
			t.Fatalf("the line did not run; the model was told: %s", destroy.result)
		}

		output := w.must(w.path(binary), "undo", "last")
		if w.text("docs/notes.md") != untracked || w.text("src/a.go") != changed {
			t.Errorf("not both files are back: %s", output)
		}
	})
}
