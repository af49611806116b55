//go:build e2e && linux

package e2e

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"
)

const (
	secretValue = "q7Zk2Vw9Xr4Tb6Ny8Lm3"
	secretMask  = "[masked by permhook: API_KEY]"
	// ordinaryText has what a careless round trip through JSON would change.
	ordinaryText = "tab\there \"quoted\" back\\slash \\n <a&b> é 😀\n  second line"
	// fillerLines make an output too large for any host to pass on whole.
	fillerLines = "seq -f 'filler line number %g' 6000\n"
)

// maskingHosts leaves out the hosts that let no hook replace an output.
func maskingHosts() []host {
	return slices.DeleteFunc(slices.Clone(hosts), func(h host) bool { return h.name == droid.name || h.name == kimi.name })
}

// withSecret returns a world with the secrets preset, an env file, and scripts that print its value.
func withSecret(t *testing.T, h host) *world {
	w := hooked(t, h, `{"permissions": [{"preset": "secrets"}, {"action": "shell", "resource": "*", "effect": "allow"},
		{"action": "read", "resource": "*", "effect": "allow"}]}`)
	w.write(".env", "PORT=3000\nAPI_KEY="+secretValue+"\n")
	w.write("docs/ordinary.txt", ordinaryText+"\n")
	const show = ". ./.env\necho \"key: $API_KEY.\"\n"
	w.write("show.sh", show)
	w.write("fail.sh", show+"exit 3\n")
	// OpenCode 1 stops reading when a command exits. It may then drop output, or abandon the file that it was writing.
	const letHostRead = "sleep 2\n"
	w.write("large.sh", show+fillerLines+show+fillerLines+show+letHostRead)
	return w
}

// wantNoSecret checks every request that the model has had.
func (w *world) wantNoSecret() {
	w.Helper()
	if w.model.wasSent(secretValue) {
		w.Error("a request to the model holds the secret")
	}
}

func (w *world) wantMasked(c *call) {
	w.Helper()
	if !strings.Contains(c.result, "key: "+secretMask+".") {
		w.Errorf("for %v the model was told %.600q", c.args, c.result)
	}
}

// holdsText reports whether a result holds a text, as it is or in a string of its JSON.
func holdsText(result, text string) bool {
	found := strings.Contains(result, text)
	if value := gjson.Parse(result); gjson.Valid(result) && (value.IsObject() || value.IsArray()) {
		for inner := range value.Values() {
			found = found || holdsText(inner.String(), text)
		}
	}
	return found
}

// savedOutputs returns the texts of the files in which a host has saved the output of large.sh.
func (w *world) savedOutputs() map[string]string {
	saved := map[string]string{}
	_ = filepath.WalkDir(filepath.Dir(w.home), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() {
			return nil // the host is running, and files come and go
		}
		if info, _ := entry.Info(); info != nil && info.Size() > 100<<10 && info.Size() < 1<<20 {
			data, _ := os.ReadFile(path)
			// Qwen Code puts the command before the output.
			if text := string(data); strings.HasPrefix(text, "key: ") || strings.HasPrefix(text, "Command: ") {
				saved[path] = text
			}
		}
		return nil
	})
	return saved
}

func (w *world) wantMaskedFile(h host, saved map[string]string) {
	w.Helper()
	if savesOutput := h.name != codex.name && h.name != gemini.name; savesOutput && len(saved) == 0 {
		w.Error("no file holds the large output")
	}
	for path, text := range saved {
		if masks, secrets := strings.Count(text, secretMask), strings.Count(text, secretValue); masks != 3 || secrets > 0 {
			w.Errorf("%s holds %d masks and %d secrets, want 3 and 0", path, masks, secrets)
		}
	}
}

func TestMaskingKeepsASecretFromTheModel(t *testing.T) {
	eachHost(t, maskingHosts(), func(t *testing.T, h host) {
		w := withSecret(t, h)
		ordinary := h.shell("cat docs/ordinary.txt")
		masked := []*call{h.shell("sh show.sh"), h.shell("sh large.sh")}
		if h.name != claude.name && h.name != qwen.name { // which let no hook replace the output of a command that fails
			masked = append(masked, h.shell("sh fail.sh"))
		}
		var saved map[string]string
		ordinary.before = func() { saved = w.savedOutputs() } // Copilot CLI removes its file when it exits
		w.play(h, h.permissive, append(masked, ordinary)...)

		w.wantNoSecret()
		for _, c := range masked {
			w.wantMasked(c)
		}
		if !holdsText(ordinary.result, ordinaryText) || strings.Contains(ordinary.result, "permhook") {
			t.Errorf("ordinary output arrived as %q", ordinary.result)
		}
		w.wantMaskedFile(h, saved)
		if log := w.must(w.path(binary), "log"); !strings.Contains(log, "API_KEY in the output") {
			t.Errorf("the journal does not name the secret:\n%s", log)
		}
	})
}

func TestMaskingWithholdsWhatItCannotCheck(t *testing.T) {
	eachHost(t, maskingHosts(), func(t *testing.T, h host) {
		w := withSecret(t, h)
		// The registered path now leads to a wrapper that cuts the payload of the after-call event short.
		w.must("mv", w.path(binary), w.path("~/real"))
		w.write(binary, "#!/bin/sh\ncase \"$*\" in *--after*) echo '{' | ~/real \"$@\" ;; *) exec ~/real \"$@\" ;; esac\n")
		w.check(os.Chmod(w.path(binary), 0o755))

		show := h.shell("sh show.sh")
		w.play(h, h.permissive, show)
		w.wantNoSecret()
		if !strings.Contains(show.result, "withheld") {
			t.Errorf("the model was told %q", show.result)
		}
	})
}

// Codex calls tools from a script by default, and runs only the hooks whose hashes the user has trusted.
func TestMaskingInCodexWithTrustAndCodeMode(t *testing.T) {
	w := withSecret(t, codex)
	var trust strings.Builder
	var registered struct {
		Hooks map[string][]struct{ Hooks []args }
	}
	if err := json.Unmarshal([]byte(w.must("cat", w.path("~/.codex/hooks.json"))), &registered); err != nil {
		t.Fatal(err)
	}
	for event, name := range map[string]string{"pre_tool_use": "PreToolUse", "post_tool_use": "PostToolUse"} {
		entry := registered.Hooks[name][0].Hooks[0]
		entry["async"] = false
		hash := sha256.Sum256([]byte(quote(args{"event_name": event, "matcher": "*", "hooks": []args{entry}})))
		key := w.path("~/.codex/hooks.json") + ":" + event + ":0:0"
		fmt.Fprintf(&trust, "[hooks.state.%q]\ntrusted_hash = \"sha256:%x\"\n", key, hash)
	}
	w.write("~/.codex/config.toml", trust.String())
	w.must(w.path(binary), "doctor", "codex")

	trusting := codex
	trusting.command = func(w *world) []string {
		return slices.DeleteFunc(codex.command(w), func(arg string) bool { return strings.HasSuffix(arg, "hook-trust") })
	}
	show := &call{tool: "exec", text: `text(await tools.exec_command({cmd: "sh show.sh"}))`}
	w.play(trusting, nil, show)
	w.wantNoSecret()
	w.wantMasked(show)
	if log := w.must(w.path(binary), "log", "--json"); !strings.Contains(log, `"checks":[{`) {
		t.Errorf("Codex did not run the hook before the call:\n%s", log)
	}
}

func TestMaskingOfAFileThatIsRead(t *testing.T) {
	readers := map[string]func(string) *call{
		claude.name: shellTool("Read", "file_path"), gemini.name: shellTool("read_file", "file_path"),
		copilot.name: shellTool("view", "path"), openCode1.name: shellTool("read", "filePath"),
		openCode2.name: shellTool("read", "path"), pi.name: shellTool("read", "path"),
		kilo.name: shellTool("read", "filePath"), qwen.name: shellTool("read_file", "file_path"),
	}
	eachHost(t, []host{claude, gemini, copilot, openCode1, openCode2, pi, kilo, qwen}, func(t *testing.T, h host) {
		w := withSecret(t, h)
		w.write("docs/notes.txt", "key: "+secretValue+".\n")
		read := readers[h.name](w.path("docs/notes.txt"))
		w.play(h, h.permissive, read)
		w.wantNoSecret()
		w.wantMasked(read)
	})
}

func TestMaskingOfAnMCPResult(t *testing.T) {
	eachHost(t, []host{claude, copilot, openCode1}, func(t *testing.T, h host) {
		w := withSecret(t, h)
		server := w.path("~/mcp.js")
		w.write(server, strings.Replace(mcpServer, "called", "key: "+secretValue+".", 1))
		servers := quote(args{"mcpServers": args{"stub": args{"command": "node", "args": []string{server}}}})
		get, flags := &call{tool: "stub_get", args: args{}}, []string(nil)
		switch h.name {
		case claude.name:
			get.tool, flags = "mcp__stub__get", []string{"--allowedTools", "mcp__stub", "--mcp-config", servers}
		case copilot.name:
			get.tool, flags = "stub-get", []string{"--allow-all-tools", "--additional-mcp-config", servers}
		default:
			local := args{"type": "local", "command": []string{"node", server}}
			w.write("opencode.json", quote(args{"mcp": args{"stub": local}}))
		}
		w.play(h, flags, get)
		w.wantNoSecret()
		w.wantMasked(get)
	})
}

// Copilot CLI also starts the hooks in a project's settings for Claude Code, and sends them another shape.
func TestMaskingInCopilotByClaudesRegistration(t *testing.T) {
	w := withSecret(t, copilot)
	w.must(w.path(binary), "uninstall", "copilot")
	w.must(w.path(binary), "install", "--project", "claude")
	w.write("~/.copilot/config.json", quote(args{"trustedFolders": []string{w.project}}))
	show := copilot.shell("sh show.sh")
	w.play(copilot, copilot.permissive, show)
	w.wantNoSecret()
	w.wantMasked(show)
}
