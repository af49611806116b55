//go:build e2e && linux

package e2e

import (
	"strings"
	"sync"
	"testing"
	"time"
)

var pi = host{
	name: "pi", id: "pi",
	command: func(w *world) []string { return append(piCommand(w), "-p", "go") },
	shell:   shellTool("bash", "command"),
	create:  createTool("write", "path", "content"),
}

func piCommand(w *world) []string {
	w.write("~/.pi/agent/models.json", `{"providers": {"mock": {"baseUrl": "`+w.url+`/v1",
		"api": "openai-completions", "apiKey": "dummy", "models": [{"id": "m"}]}}}`)
	return []string{
		"PI_OFFLINE=1", program("node", "node-linux-ARCH/bin/node"), program("pi", ".bin/pi"), "--model", "mock/m",
	}
}

var kilo = host{
	name: "kilo", id: "kilo",
	command: func(w *world) []string {
		w.write("~/.config/kilo/kilo.json", `{"model": "mock/m", "autoupdate": false, "share": "disabled",
			"provider": {"mock": {"npm": "@ai-sdk/openai-compatible", "models": {"m": {}},
				"options": {"baseURL": "`+w.url+`/v1", "apiKey": "dummy"}}}}`)
		return []string{
			"KILO_DISABLE_AUTOUPDATE=1", "KILO_DISABLE_MODELS_FETCH=1", "KILO_DISABLE_LSP_DOWNLOAD=1",
			"KILO_DISABLE_DEFAULT_PLUGINS=1", "npm_config_offline=true",
			program("kilo", "@kilocode/cli-linux-ARCH/bin/kilo"), "run", "--auto", "go",
		}
	},
	shell:  shellTool("bash", "command"),
	create: createTool("write", "filePath", "content"),
}

func TestBackgroundProcessIsJudged(t *testing.T) {
	eachHost(t, []host{kilo}, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		background := func(action, line, dir string) *call {
			return &call{tool: "background_process", args: args{"action": action, "command": line, "workdir": w.path(dir)}}
		}
		started, monitored := background("start", "touch a", "src"), background("monitor", "touch b; git push", "docs")
		passed := background("monitor", "touch c", "docs")
		w.play(h, nil, started, monitored, passed)

		w.wantStopped(started, "src/a", editReason)
		w.wantStopped(monitored, "docs/b", pushReason)
		w.wantFile(passed, "docs/c")
	})
}

func TestOtherSpellingsOfAPathAreJudged(t *testing.T) {
	eachHost(t, []host{pi}, func(t *testing.T, h host) {
		w := hooked(t, h, `{"permissions": [{"action": "read", "resource": "my keys/*", "effect": "deny"}]}`)
		w.write("my keys/a", secretValue)
		read := shellTool("read", "path")
		asURL, guarded := h.create("file://"+w.path("src/a")), h.create("~/.pi/agent/extensions/other.js")
		w.play(h, nil, read("my\u00a0keys/a"), asURL, guarded)

		w.wantNoSecret()
		w.wantStopped(asURL, "src/a", "give a plain path")
		w.wantStopped(guarded, "~/.pi/agent/extensions/other.js", "permhook")
	})
}

// piClient starts pi in RPC mode, where it has a user interface. It approves the first prompt and refuses the rest.
const piClient = `
const pi = require("child_process").spawn("env", process.argv.slice(2), { stdio: ["pipe", "pipe", "inherit"] });
const send = (message) => pi.stdin.write(JSON.stringify(message) + "\n");
let prompts = 0;
require("readline").createInterface(pi.stdout).on("line", (line) => {
  const { type, method, id, message } = JSON.parse(line);
  if (method === "confirm") console.log(message), send({ type: "extension_ui_response", id, confirmed: !prompts++ });
  if (type === "agent_end") pi.stdin.end();
});
send({ type: "prompt", message: "go" });
`

func TestExtensionPutsAnAskToTheUser(t *testing.T) {
	eachHost(t, []host{pi}, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		w.write("~/client.js", piClient)
		h.command = func(w *world) []string { return append([]string{"node", w.path("~/client.js")}, piCommand(w)...) }
		approved, refused := h.shell("touch docs/a; mktemp docs/XXX"), h.shell("touch docs/b; mktemp docs/XXX")
		prompts := w.play(h, []string{"--mode", "rpc"}, approved, refused)

		w.wantFile(approved, "docs/a")
		w.wantStopped(refused, "docs/b", "not approved")
		if !strings.Contains(prompts, askReason) {
			t.Errorf("the prompts lack the reason: %s", prompts)
		}
	})
}

func TestPluginInAProject(t *testing.T) {
	eachHost(t, []host{pi, kilo}, func(t *testing.T, h host) {
		w := newWorld(t)
		w.write("~/.config/permhook/config.jsonc", docsOnly)
		w.write("~/.pi/agent/settings.json", `{"defaultProjectTrust": "always"}`)
		w.must(w.path(binary), "install", "--project", h.id)
		w.must(w.path(binary), "doctor", h.id)
		touch := h.shell("touch src/a")
		w.play(h, nil, touch)
		w.wantStopped(touch, "src/a", editReason)
	})
}

func TestPluginWaitsForTheWatcher(t *testing.T) {
	eachHost(t, []host{openCode1, pi, kilo}, func(t *testing.T, h host) {
		w := hooked(t, h, docsOnly)
		screen := w.watch()
		approved, rejected := h.shell("touch docs/a; mktemp docs/aXXX"), h.shell("touch docs/r; mktemp docs/rXXX")
		var person sync.WaitGroup
		defer person.Wait()
		approved.before = func() {
			person.Go(func() {
				screen.await("\a")
				time.Sleep(11 * time.Second) // past the time limit of a call that does not wait
				screen.await("is waiting for you", "docs/aXXX", "Your answer?")
				_, _ = screen.keys.WriteString("o")
				screen.answer("docs/rXXX", "r")
			})
		}
		w.play(h, h.permissive, approved, rejected)

		w.wantFile(approved, "docs/a")
		w.wantStopped(rejected, "docs/r", "the user rejected this call")
	})
}
