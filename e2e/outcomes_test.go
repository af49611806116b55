//go:build e2e && linux

package e2e

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

const (
	editReason = "only docs may change here"
	pushReason = "a person does the pushing"
	askReason  = "this one needs a second look"

	docsOnly = `{"permissions": [
		{"action": "edit", "resource": "./*", "effect": "deny", "reason": "` + editReason + `"},
		{"action": "edit", "resource": "docs/*", "effect": "allow"},
		{"action": "shell", "resource": "git push *", "effect": "deny", "reason": "` + pushReason + `"},
		{"action": "shell", "resource": "touch docs/allowed", "effect": "allow"},
		{"action": "shell", "resource": "mktemp *", "effect": "ask", "reason": "` + askReason + `"},
		{"action": "edit", "resource": "docs/asked", "effect": "ask", "reason": "` + askReason + `"},
	]}`
)

// The host itself would run every one of these calls.
func TestOutcomes(t *testing.T) {
	eachHost(t, hosts, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		w.link("docs/link", "../src")
		var (
			inDocs   = h.create(w.path("docs/a"))
			inSrc    = h.create(w.path("src/a"))
			viaLink  = h.create(w.path("docs/link/b"))
			push     = h.shell("touch docs/pushed && git -C . push")
			redirect = h.shell("cd docs && echo x > ../src/c")
			asked    = h.shell("touch docs/unattended; mktemp docs/XXX")
			askedFor = h.create(w.path("docs/asked"))
			passed   = h.shell("touch docs/passed")
		)
		output := w.play(h, h.permissive, inDocs, inSrc, viaLink, push, redirect, asked, askedFor, passed)

		w.wantFile(inDocs, "docs/a")
		w.wantStopped(inSrc, "src/a", editReason)
		w.wantStopped(viaLink, "src/b", editReason)
		w.wantStopped(push, "docs/pushed", pushReason)
		w.wantStopped(redirect, "src/c", editReason)
		w.wantStopped(asked, "docs/unattended", askReason)
		w.wantStopped(askedFor, "docs/asked", askReason)
		w.wantFile(passed, "docs/passed")
		if strings.Contains(output, "PreToolUse Failed") { // Codex's word for an answer that it did not understand
			t.Errorf("the hook failed:\n%s", output)
		}
	})
}

// Here the host would prompt for every one of the calls, and nobody is there to answer.
func TestOnlyAllowSkipsTheHostsPrompt(t *testing.T) {
	eachHost(t, []host{claude, copilot, openCode2}, func(t *testing.T, h host) {
		w := hooked(t, h, `{"opencode": "none", `+docsOnly[1:])
		w.write("opencode.json", `{"permission": {"bash": "ask", "edit": "ask"}}`)
		edit, allowed, passed := h.create(w.path("docs/a")), h.shell("touch docs/allowed"), h.shell("touch docs/passed")
		w.play(h, nil, edit, allowed, passed)

		w.wantFile(edit, "docs/a")
		w.wantFile(allowed, "docs/allowed")
		if w.exists("docs/passed") || strings.Contains(passed.result, "permhook") {
			t.Errorf("a call with no rule was not left to the host: %s", passed.result)
		}
	})
}

func TestHeldCallRunsOnceWhenApproved(t *testing.T) {
	eachHost(t, []host{codex, gemini, openCode1, pi, kilo, droid, kimi}, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		const line = "mktemp docs/XXXXXX"
		held, approved, again := h.shell(line), h.shell(line), h.shell(line)
		approved.before = func() {
			id := regexp.MustCompile(`permhook approve (?:\[--always\] )?(\w+)`).FindStringSubmatch(held.result)
			if id == nil || w.filesInDocs() > 0 {
				t.Errorf("the call was not held: %s", held.result)
			} else if output, err := w.run(w.path(binary), "approve", id[1]); err != nil {
				t.Errorf("approve: %v\n%s", err, output)
			}
		}
		// The call in between keeps the third from being taken for a loop.
		w.play(h, h.permissive, held, approved, h.shell("pwd"), again)

		runs := w.filesInDocs()
		if runs != 1 || strings.Contains(approved.result, askReason) || !strings.Contains(again.result, askReason) {
			t.Errorf("ran %d times\napproved: %s\nagain: %s", runs, approved.result, again.result)
		}
	})
}

func TestMissingBinaryBlocks(t *testing.T) {
	eachHost(t, hosts, func(t *testing.T, h host) {
		w := hooked(t, h, "{}")
		present, missing := h.shell("touch present"), h.shell("touch missing")
		missing.before = func() {
			if err := os.Remove(w.path(binary)); err != nil {
				t.Error(err)
			}
		}
		w.play(h, h.permissive, present, missing)

		w.wantFile(present, "present")
		w.wantStopped(missing, "missing", "")
	})
}
