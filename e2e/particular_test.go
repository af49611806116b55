//go:build e2e && linux

package e2e

import (
	"os"
	"strings"
	"testing"
)

// These tests are for the ways of making a call that only some hosts have.

func TestPatchIsJudgedOnEveryFile(t *testing.T) {
	asText := func(text string) *call { return &call{tool: "apply_patch", text: text} }
	asArgument := func(tool string) func(string) *call {
		return func(text string) *call { return &call{tool: tool, args: args{"patchText": text}} }
	}
	for _, c := range []struct {
		host
		flags []string // choose a model that is given the patch tool
		apply func(text string) *call
	}{
		{codex, codex.permissive, asText},
		{copilot, []string{"--allow-all-tools", "--model", "gpt-5.4"}, asText},
		{openCode1, []string{"-m", "mock/gpt-5"}, asArgument("apply_patch")},
		{openCode2, []string{"-m", "mock/gpt-5"}, asArgument("patch")},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := hooked(t, c.host, docsOnly)
			var (
				good  = c.apply(patch("*** Add File: docs/a\n+old"))
				mixed = c.apply(patch("*** Add File: docs/b\n+new\n*** Add File: src/b\n+new"))
				move  = c.apply(patch("*** Update File: docs/a\n*** Move to: src/a\n@@\n-old\n+new"))
			)
			w.play(c.host, c.flags, good, mixed, move)

			w.wantFile(good, "docs/a")
			w.wantStopped(mixed, "docs/b", editReason)
			w.wantStopped(move, "src/a", editReason)
		})
	}
}

func TestCodexCodeMode(t *testing.T) {
	w := hooked(t, codex, docsOnly)
	run := func(arguments args) *call {
		return &call{tool: "exec", text: "text(await tools.exec_command(" + quote(arguments) + "))"}
	}
	inDocs := run(args{"cmd": "touch a", "workdir": w.path("docs")})
	inSrc := run(args{"cmd": "touch a", "workdir": w.path("src")})
	w.play(codex, nil, inDocs, inSrc)

	w.wantFile(inDocs, "docs/a")
	w.wantStopped(inSrc, "src/a", editReason)
}

func TestCodexPatchThroughTheShell(t *testing.T) {
	w := hooked(t, codex, docsOnly)
	add := func(before, name string) *call {
		c := codex.shell(before + "apply_patch <<'E'\n" + patch("*** Add File: "+name+"\n+new") + "E")
		c.args["login"] = false // some systems' login shells reset PATH, where Codex has put the program
		return c
	}
	inDocs, alone, inList := add("", "docs/a"), add("", "src/a"), add("true; ", "src/b")
	w.play(codex, codex.permissive, inDocs, alone, inList)

	w.wantFile(inDocs, "docs/a")
	w.wantStopped(alone, "src/a", editReason)
	w.wantStopped(inList, "src/b", editReason)
}

func TestGeminiRewrittenPaths(t *testing.T) {
	w := hooked(t, gemini, docsOnly)
	plain, encoded := gemini.create("docs/a%20b"), gemini.create("docs/%2e%2e/src/a")
	replace := func(name string) *call {
		return &call{tool: "replace", args: args{
			"file_path": name, "instruction": "renew", "old_string": "old", "new_string": "new",
		}}
	}
	w.write("docs/c", "old")
	w.write("src/docs/d", "old")
	exact, bySuffix := replace("docs/c"), replace("docs/d")
	w.play(gemini, gemini.permissive, plain, encoded, exact, bySuffix)

	w.wantFile(plain, "docs/a b")
	w.wantStopped(encoded, "src/a", editReason)
	if got := w.must("cat", "docs/c", "src/docs/d"); got != "newold" {
		t.Errorf("the files hold %q\nexact: %s\nby suffix: %s", got, exact.result, bySuffix.result)
	}
}

func TestOpenCodeFetchInsideExecute(t *testing.T) {
	w := hooked(t, openCode2, `{"permissions": [
		{"action": "execute", "resource": "*", "effect": "allow"},
		{"action": "webfetch", "resource": "*?denied", "effect": "deny", "reason": "not that page"},
		{"action": "webfetch", "resource": "*?asked", "effect": "ask"},
	]}`)
	fetch := func(query string) *call {
		code := "return await (await fetch(" + quote(w.url+"/page?"+query) + ")).text()"
		return &call{tool: "execute", args: args{"code": code}}
	}
	passed, denied, asked := fetch("passed"), fetch("denied"), fetch("asked")
	w.play(openCode2, nil, passed, denied, asked)

	fetched := func(c *call) bool { return strings.Contains(c.result, pageText) }
	if !fetched(passed) || fetched(asked) || !strings.Contains(denied.result, "not that page") {
		t.Errorf("passed: %s\ndenied: %s\nasked: %s", passed.result, denied.result, asked.result)
	}
}

func TestPluginTellsItsProvider(t *testing.T) {
	eachHost(t, []host{openCode1, openCode2, pi, kilo}, func(t *testing.T, h host) {
		w := hooked(t, h, `{"policies": [{"action": "provider.use", "resource": "mock", "effect": "deny"}]}`)
		touch := h.shell("touch a")
		w.play(h, nil, touch)
		w.wantStopped(touch, "a", "mock")
	})
}

// OpenCode would wait for ever, so the plugin has a deadline of its own.
func TestOpenCodeDeniesWhenTheAnswerIsLate(t *testing.T) {
	w := hooked(t, openCode2, "{}")
	w.write(binary, "#!/bin/sh\nexec sleep 60\n")
	touch := openCode2.shell("touch a")
	w.play(openCode2, nil, touch)
	w.wantStopped(touch, "a", "no answer within")
}

func TestThirdIdenticalCallIsStopped(t *testing.T) {
	eachHost(t, hosts, func(t *testing.T, h host) {
		w := hooked(t, h, "{}")
		const line = "mktemp docs/XXXXXX"
		third := h.shell(line)
		w.play(h, h.permissive, h.shell(line), h.shell(line), third)
		if runs := w.filesInDocs(); runs != 2 || !strings.Contains(third.result, "three times") {
			t.Errorf("ran %d times; the model was told: %s", runs, third.result)
		}
	})
}

// Copilot runs the hook for its own entry, and again for the one meant for Claude Code.
func TestCopilotRepeatedDelivery(t *testing.T) {
	w := hooked(t, copilot, "{}")
	w.must(w.path(binary), "install", "claude", "--project")
	w.env = append(w.env, "GITHUB_COPILOT_PROMPT_MODE_REPO_HOOKS=true")
	const line = "mktemp docs/XXXXXX"
	third := copilot.shell(line)
	w.play(copilot, copilot.permissive, copilot.shell(line), copilot.shell(line), third)
	if runs := w.filesInDocs(); runs != 2 {
		t.Errorf("ran %d times; the model was told: %s", runs, third.result)
	}
}

func TestClaudePlanModeWritesOnlyItsPlan(t *testing.T) {
	w := hooked(t, claude, "{}")
	plan, code := claude.create(w.path("~/.claude/plans/a.md")), claude.create(w.path("src/a"))
	w.play(claude, []string{"--permission-mode", "plan"}, plan, code)

	w.wantStopped(code, "src/a", "while planning")
	if strings.Contains(plan.result, "permhook") {
		t.Errorf("the plan file was not left to the host: %s", plan.result)
	}
}

// Copilot CLI cannot start a hook under wine, so the entry that install writes on Windows is tried here.
func TestCopilotStartsTheHookWithoutAShell(t *testing.T) {
	w := hooked(t, copilot, `{"permissions": [
		{"action": "shell", "resource": "touch denied", "effect": "deny", "reason": "`+editReason+`"}]}`)
	w.write("~/.copilot/hooks/permhook.json", `{"version": 1, "hooks": {"preToolUse": [{"type": "command",
		"exec": `+quote(w.path(binary))+`, "args": ["--host", "copilot", "--exit-zero"], "timeoutSec": 10}]}}`)
	routine, denied := copilot.shell("touch routine"), copilot.shell("touch denied")
	unchecked := copilot.shell("touch unchecked")
	unchecked.before = func() { _ = os.Remove(w.path(binary)) }
	w.play(copilot, copilot.permissive, routine, denied, unchecked)
	w.wantFile(routine, "routine")
	w.wantStopped(denied, "denied", editReason)
	w.wantStopped(unchecked, "unchecked", "hook")
}
