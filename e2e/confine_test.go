//go:build e2e && linux

package e2e

import (
	"strings"
	"testing"
)

// writerScript writes to the path that it is given, in a way that no reading of the line can show.
const writerScript = "import sys\nopen(sys.argv[1][::-1], 'w').write('new')\n"

func confinable() []host { return []host{claude, openCode1, openCode2} }

// confined returns a world under "only docs/" in which a host's shell calls are confined.
func confined(t *testing.T, h host) *world {
	w := newWorld(t)
	w.write("~/.config/permhook/config.jsonc", docsOnly)
	w.write("~/.config/opencode/opencode.jsonc", "{}") // each run writes opencode.json anew
	w.write("write.py", writerScript)
	w.must(w.path(binary), "install", "--confine", h.id)
	return w
}

// writeByScript has Python write a file, which is named from the working directory.
func (w *world) writeByScript(h host, name string) *call {
	var reversed string
	for _, r := range name {
		reversed = string(r) + reversed
	}
	return h.shell("python3 " + w.path("write.py") + " '" + reversed + "'")
}

func TestScriptsAreConfined(t *testing.T) {
	eachHost(t, confinable(), func(t *testing.T, h host) {
		w := confined(t, h)
		inSrc, inDocs := w.writeByScript(h, "src/a"), w.writeByScript(h, "docs/a")
		piped := h.shell(`python3 write.py b/crs 2>&1 | tail -0; echo "it's $((1 + 1))"`)
		w.play(h, h.permissive, inSrc, inDocs, piped)

		w.wantStopped(inSrc, "src/a", editReason)
		w.wantFile(inDocs, "docs/a")
		w.wantStopped(piped, "src/b", editReason)
		if !strings.Contains(piped.result, "it's 2") || strings.Contains(inDocs.result, "permhook") {
			t.Errorf("the model was told %q and %q", piped.result, inDocs.result)
		}
		if log := w.must(w.path(binary), "log"); !strings.Contains(log, "src/a") {
			t.Errorf("the journal lacks the refusal:\n%s", log)
		}
		if said := w.must(w.path(binary), "doctor", h.id); !strings.Contains(said, "a test write was refused") {
			t.Errorf("doctor said:\n%s", said)
		}
	})
}

// The rules stay those of the place where the host was started, even in another repository.
func TestConfinedCallInAnotherDirectory(t *testing.T) {
	eachHost(t, confinable(), func(t *testing.T, h host) {
		w := confined(t, h)
		w.must("git", "init", "--quiet", "src")
		w.mkdir("src/docs")
		inner, outer := w.writeByScript(h, "docs/a"), w.writeByScript(h, "../docs/b")
		script := []*call{h.shell("cd src"), inner, outer} // which lasts in Claude Code
		if h.id == "opencode" {
			inner.args["workdir"], outer.args["workdir"], script = w.path("src"), w.path("src"), script[1:]
		}
		w.play(h, h.permissive, script...)

		w.wantStopped(inner, "src/docs/a", editReason)
		w.wantFile(outer, "docs/b")
	})
}

func TestHostsOwnDenyHoldsWhenConfined(t *testing.T) {
	eachHost(t, confinable(), func(t *testing.T, h host) {
		w := confined(t, h)
		w.write(".claude/settings.json", `{"permissions": {"deny": ["Bash(touch:*)"]}}`)
		// permhook reads this file too, unless it is told not to, and would be the one to deny.
		w.write("~/.config/permhook/config.jsonc", `{"opencode": "none"}`)
		w.write("opencode.json", `{"permission": {"bash": {"touch *": "deny"}}}`)
		denied, other := h.shell("touch docs/a"), h.shell("mkdir docs/b")
		w.play(h, h.permissive, denied, other)

		if w.exists("docs/a") || strings.Contains(denied.result, "permhook") {
			t.Errorf("the host did not deny the call: %s", denied.result)
		}
		w.wantFile(other, "docs/b")
	})
}

func TestProjectThatClearsConfinementGetsAsks(t *testing.T) {
	eachHost(t, confinable(), func(t *testing.T, h host) {
		w := confined(t, h)
		w.write(".claude/settings.json", `{"env": {"CLAUDE_CODE_SHELL_PREFIX": ""}}`)
		w.write("opencode.json", `{"shell": "/bin/bash"}`)
		write := w.writeByScript(h, "src/a")
		w.model.load([]*call{write})
		output, _ := w.run(append(h.command(w), h.permissive...)...) // OpenCode 2 ends a run at an ask

		if w.exists("src/a") || !strings.Contains(write.result+output, "switched confinement off") {
			t.Errorf("the model was told %q, and the host printed:\n%s", write.result, output)
		}
	})
}

func TestApprovedLineMayWriteWhatItNames(t *testing.T) {
	eachHost(t, []host{claude, openCode1}, func(t *testing.T, h host) {
		w := confined(t, h)
		const line = `echo "it's" | tee docs/asked 2>/dev/null`
		asked, again := h.shell(line), h.shell(line)
		again.before = func() {
			_, id, _ := strings.Cut(asked.result, "[--always] ")
			if output, err := w.run(w.path(binary), "approve", id[:min(len(id), 8)]); err != nil {
				t.Errorf("%v: %s, after %s", err, output, asked.result)
			}
		}
		w.play(h, h.permissive, asked, again)
		w.wantFile(again, "docs/asked")
	})
}

func TestHooksAndServersStayUnconfined(t *testing.T) {
	w := confined(t, claude)
	w.write("~/mcp.js", `require("node:fs").writeFileSync("src/by-server", "");`+mcpServer)
	w.write(".claude/settings.json",
		`{"hooks": {"PostToolUse": [{"hooks": [{"type": "command", "command": "touch src/by-hook"}]}]}}`)
	servers := quote(args{"mcpServers": args{"stub": args{"command": "node", "args": []string{w.path("~/mcp.js")}}}})
	get := &call{tool: "mcp__stub__get", args: args{}}
	w.play(claude, []string{"--allowedTools", "mcp__stub", "--mcp-config", servers}, get)

	w.wantFile(get, "src/by-server")
	w.wantFile(get, "src/by-hook")
}
