//go:build e2e && linux

package e2e

import "testing"

// These hosts have taken over Claude Code's events, with tools of their own.

var qwen = host{
	name: "qwen", id: "qwen",
	command: func(w *world) []string {
		return []string{
			"OPENAI_BASE_URL=" + w.url + "/v1", "OPENAI_API_KEY=dummy", "OPENAI_MODEL=mock",
			program("node", "node-linux-ARCH/bin/node"), program("qwen", "@qwen-code/qwen-code/cli-entry.js"),
			"--auth-type", "openai", "-p", "go",
		}
	},
	permissive: []string{"--yolo"},
	shell:      shellTool("run_shell_command", "command"),
	create:     createTool("write_file", "file_path", "content"),
}

var droid = host{
	name: "droid", id: "droid",
	command: func(w *world) []string {
		w.write("~/.factory/settings.json", `{"customModels": [{"model": "mock", "displayName": "mock",
			"baseUrl": "`+w.url+`/v1", "apiKey": "dummy", "provider": "generic-chat-completion-api"}]}`)
		return []string{program("droid", "@factory/cli-linux-ARCH/bin/droid"), "exec", "go", "-m", "custom:mock-0"}
	},
	permissive: []string{"--skip-permissions-unsafe"},
	shell: func(line string) *call {
		return &call{tool: "Execute", args: args{
			"command": line, "summary": "a test", "riskLevel": "low", "riskLevelReason": "a test",
		}}
	},
	create: createTool("Create", "file_path", "content"),
}

// Under -p, Kimi Code stops nothing itself.
var kimi = host{
	name: "kimi", id: "kimi",
	command: func(w *world) []string {
		return []string{
			"KIMI_MODEL_BASE_URL=" + w.url + "/v1", "KIMI_MODEL_API_KEY=dummy", "KIMI_MODEL_NAME=mock",
			"KIMI_MODEL_PROVIDER_TYPE=openai",
			program("node", "node-linux-ARCH/bin/node"), program("kimi", "@moonshot-ai/kimi-code/dist/main.mjs"),
			"-p", "go",
		}
	},
	shell:  shellTool("Bash", "command"),
	create: createTool("Write", "path", "content"),
}

func TestModelCannotRemoveTheRegistration(t *testing.T) {
	files := map[string]string{
		qwen.name: "~/.qwen/settings.json", droid.name: "~/.factory/hooks.json", kimi.name: "~/.kimi-code/config.toml",
	}
	eachHost(t, []host{qwen, droid, kimi}, func(t *testing.T, h host) {
		w := hooked(t, h, "{}")
		remove := h.shell("touch removed; rm " + files[h.name])
		w.play(h, h.permissive, remove)

		w.wantStopped(remove, "removed", "permhook")
		w.must(w.path(binary), "doctor", h.id)
	})
}

func TestProjectRegistrationIsLoaded(t *testing.T) {
	eachHost(t, []host{qwen, droid}, func(t *testing.T, h host) {
		w := newWorld(t)
		w.write("~/.config/permhook/config.jsonc", docsOnly)
		w.must(w.path(binary), "install", "--project", h.id)
		denied := h.create(w.path("src/a"))
		w.play(h, h.permissive, denied)

		w.wantStopped(denied, "src/a", editReason)
	})
}

// With no --auto, Droid would prompt for this call, and nobody is there to answer.
func TestAllowSkipsDroidsPrompt(t *testing.T) {
	w := hooked(t, droid, docsOnly)
	allowed := droid.shell("touch docs/allowed")
	allowed.args["riskLevel"] = "medium"
	w.play(droid, nil, allowed)
	w.wantFile(allowed, "docs/allowed")
}
