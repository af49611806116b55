//go:build e2e && linux

package e2e

import (
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// underWine is set when e2e/run-windows has started these tests. They stay a Linux program, and find C: at drive.
var underWine = os.Getenv("E2E_WINE") != ""

const drive = "/wine/drive_c"

// windowsPrefix is where permhook is installed. It has all that a host or its shell could take for syntax.
const (
	windowsPrefix = "~/it's \u201cmy\u201d $Path"
	windowsBinary = windowsPrefix + "/bin/permhook.exe"
)

func onDrive(path string) string {
	return "C:" + strings.ReplaceAll(strings.TrimPrefix(path, drive), "/", `\`)
}

// onWindows returns a host that wine starts from these files, in the place of as many words of its usual command.
func onWindows(h host, replaced int, files ...string) host {
	usual := h.command
	h.command = func(w *world) []string {
		argv := usual(w)
		start := slices.IndexFunc(argv, func(word string) bool { return !strings.Contains(word, "=") })
		started := []string{"wine"}
		for _, file := range files {
			started = append(started, onDrive(programs+"/"+file))
		}
		return slices.Replace(argv, start, start+replaced, started...)
	}
	return h
}

func windowsHosts() []host {
	withPowerShell := claude
	withPowerShell.shell = shellTool("PowerShell", "command")
	withPowerShell.permissive = []string{"--allowedTools", "PowerShell"}
	return []host{
		onWindows(withPowerShell, 1, "claude/@anthropic-ai/claude-code-win32-x64/claude.exe"),
		onWindows(codex, 2, "codex/@openai/codex/vendor/x86_64-pc-windows-msvc/bin/codex.exe"),
		onWindows(gemini, 2, "node/node.exe", "gemini/@google/gemini-cli/bundle/gemini.js"),
		onWindows(openCode2, 1, "opencode2/@opencode/cli-windows-x64/bin/opencode.exe"),
	}
}

// newWindowsWorld returns a world with a new project in wine's one profile, where install.ps1 has registered a host.
func newWindowsWorld(t *testing.T, h host) *world {
	if !underWine {
		t.Skip("start this test with e2e/run-windows")
	}
	w := &world{T: t, home: drive + "/Users/dev", project: drive + "/Users/dev/project-" + h.name, env: os.Environ()}
	// The first program starts wine's services, which must not hold on to its output.
	w.check(exec.Command("sh", "-c", "/usr/lib/wine/wineserver64 -p; wine cmd /c exit").Run())
	w.mkdir("docs", "src")
	w.must("git", "init", "--quiet")
	w.write("~/.codex/installation_id", "11111111-1111-4111-8111-111111111111") // Codex cannot lock a new one under wine
	w.must("wine", "pwsh", "-NoProfile", "-File", onDrive(programs+"/release/install.ps1"),
		"-Prefix", onDrive(w.path(windowsPrefix)), "-Host", h.id)
	server := httptest.NewServer(&w.model)
	t.Cleanup(server.Close)
	w.url = server.URL
	return w
}

func (w *world) permhookOnWindows(args ...string) (string, error) {
	return w.run(append([]string{"wine", onDrive(w.path(windowsBinary))}, args...)...)
}

func TestWindows(t *testing.T) {
	eachHost(t, windowsHosts(), func(t *testing.T, h host) {
		w := newWindowsWorld(t, h)
		w.write("~/.config/permhook/config.jsonc", `{"permissions": [
			{"preset": "secrets"},
			{"action": "shell", "resource": "Remove-Item *", "effect": "allow"},
			{"action": "shell", "resource": "rm -rf *", "effect": "deny", "reason": "`+editReason+`"},
		]}`)
		w.checkDoctorOnWindows(h)
		w.checkPowerShellCalls(h)
		if h.id != gemini.id { // it skips a system file whose access list is wine's
			w.checkManagedHookRuns(h)
		}
		w.checkMissingBinaryBlocks(h)
	})
}

func (w *world) checkDoctorOnWindows(h host) {
	output, _ := w.permhookOnWindows("doctor", h.id) // it also finds that nobody has told Codex to trust the hook
	if !strings.Contains(output, "was denied, as it should be") || strings.Contains(output, "failed") {
		w.Errorf("doctor printed:\n%s", output)
	}
}

func (w *world) checkPowerShellCalls(h host) {
	const notes = "the only copy\n"
	w.write("src/a.go", "package a\n")
	w.write("docs/notes.md", notes)
	routine, denied := h.shell(`Set-Content docs\a.txt 'new'`), h.shell(`del .\src -r -fo`)
	removed := h.shell(`Remove-Item docs\notes.md`)
	w.play(h, h.permissive, routine, denied, removed)

	w.wantFile(routine, "docs/a.txt")
	if !w.exists("src/a.go") || !strings.Contains(denied.result, editReason) {
		w.Errorf("the denied command was not stopped by its rule; the model was told: %s", denied.result)
	}
	if w.exists("docs/notes.md") {
		w.Fatalf("the file was not removed; the model was told: %s", removed.result)
	}
	if output, err := w.permhookOnWindows("undo", "last"); err != nil || w.text("docs/notes.md") != notes {
		w.Errorf("the file is not back (%v): %s", err, output)
	}
}

func (w *world) checkManagedHookRuns(h host) {
	w.mustOnWindows("uninstall", h.id)
	w.mustOnWindows("install", "--managed", h.id)
	denied := h.shell(`Remove-Item src -Recurse -Force`)
	w.play(h, h.permissive, denied)
	if !w.exists("src/a.go") || !strings.Contains(denied.result, editReason) {
		w.Errorf("the managed hook did not stop the command; the model was told: %s", denied.result)
	}
	w.mustOnWindows("uninstall", "--managed", h.id)
	w.mustOnWindows("install", h.id)
}

func (w *world) checkMissingBinaryBlocks(h host) {
	w.check(os.Remove(w.path(windowsBinary)))
	unchecked := h.shell(`Set-Content docs\b.txt 'new'`)
	w.play(h, h.permissive, unchecked)
	w.wantStopped(unchecked, "docs/b.txt", "permhook")
}

// For the other hosts and scopes, the doctor stands in: it starts each hook as its host would.
func TestWindowsDoctor(t *testing.T) {
	w := newWindowsWorld(t, host{name: "doctor", id: "pi"})
	for _, flags := range [][]string{{"--user"}, {"--user", "--observe"}, {"--project"}, {"--managed"}} {
		for _, name := range []string{"copilot", "opencode", "kilo", "gemini"} {
			w.mustOnWindows(slices.Concat([]string{"install"}, flags, []string{name})...)
			output, _ := w.permhookOnWindows("doctor", name)
			if !strings.Contains(output, "ok     a test call") || strings.Contains(output, "failed") {
				t.Errorf("%s %s:\n%s", name, flags, output)
			}
			w.mustOnWindows("uninstall", flags[0], name)
		}
	}
	if output, err := w.permhookOnWindows("install", "kimi"); err == nil {
		t.Errorf("a path that cmd cannot quote was registered: %s", output)
	}
	w.must("install", "-D", w.path(windowsBinary), w.path("~/a & b/permhook.exe"))
	w.must("wine", onDrive(w.path("~/a & b/permhook.exe")), "install", "kimi")
	w.mustOnWindows("doctor", "kimi", "pi")
}

func (w *world) mustOnWindows(args ...string) {
	w.Helper()
	w.must(append([]string{"wine", onDrive(w.path(windowsBinary))}, args...)...)
}
