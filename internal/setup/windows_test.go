package setup

import (
	"errors"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/setup/document"
	"permhook/internal/system"
)

// awkwardNames are folder names that mean something to PowerShell, or to a host that expands variables.
var awkwardNames = []string{
	"a b", "it's", "$Path", "${x}", "$(x)", "a$", "a`t", "\u201cq\u201d \u201e", "\u2018q\u2019", "a;b&c#[d]", "é中",
}

// newWindowsSite returns a site whose hosts' files are in a scratch folder, and whose binary is on a drive.
func newWindowsSite(t *testing.T) *Site {
	s := newSite(t)
	s.Windows, s.Binary = true, "/d/my tools/permhook.exe"
	return s
}

func windowsHosts(s *Site) []*Host {
	return slices.DeleteFunc(Hosts(), func(host *Host) bool { return s.Unsupported(host) != nil })
}

func userFile(s *Site, host *Host) string { return host.targets(s, User)[0].path }

func TestWindowsRegistrations(t *testing.T) {
	const line = `"& \"D:\\my tools\\permhook.exe\" --host `
	for host, want := range map[*Host]string{
		&claude:   `"command": "D:\\my tools\\permhook.exe", "args": [ "--host", "claude" ], "timeout"`,
		&copilot:  `"exec": "D:\\my tools\\permhook.exe", "args": [ "--host", "copilot", "--exit-zero" ], "timeoutSec"`,
		&codex:    line + `codex --exit-zero --wait; if (!$?) { exit 2 }"`,
		&gemini:   line + `gemini --exit-zero --after; if (!$?) { exit 2 }"`,
		&qwen:     line + `qwen; if (!$?) { exit 2 }", "timeout": 10, "shell": "powershell"`,
		&kimi:     `command = "\"D:\\my tools\\permhook.exe\" --host kimi --wait=9m || exit 2"`,
		&openCode: `const command = ["D:\\my tools\\permhook.exe"];`,
	} {
		s := newWindowsSite(t)
		applier(t)(s.Install(host, User))
		squeeze := strings.NewReplacer(" ", "", "\n", "").Replace
		if got := textOf(userFile(s, host)); !strings.Contains(squeeze(got), squeeze(want)) {
			t.Errorf("%s lacks %s:\n%s", host.Name, want, got)
		}
	}
}

func TestWindowsRefusesWhatCouldFailOpen(t *testing.T) {
	s := newWindowsSite(t)
	s.Binary = "/d/100%/permhook.exe"
	for _, host := range []*Host{&cursor, &droid, &kimi} {
		if _, err := s.Install(host, User); err == nil || !strings.Contains(err.Error(), host.Title) {
			t.Errorf("%s: got %v", host.Name, err)
		}
	}
}

func TestWindowsUpgradeAndUninstall(t *testing.T) {
	for _, scope := range []Scope{User, Project, Managed} {
		for _, host := range windowsHosts(newWindowsSite(t)) {
			t.Run(host.Name+"/"+string(scope), func(t *testing.T) { checkWindowsUpgrade(t, host, scope) })
		}
	}
}

// checkWindowsUpgrade installs over an observer that was elsewhere, which must give what a first install gives.
func checkWindowsUpgrade(t *testing.T, host *Host, scope Scope) {
	s, apply := newWindowsSite(t), applier(t)
	if !s.HasScope(host, scope) {
		return
	}
	apply(s.Install(host, scope))
	layout := strings.NewReplacer(" ", "", "\n", "")
	file := host.targets(s, scope)[0].path
	want := layout.Replace(textOf(file))
	old := *s
	old.Binary, old.Observe = "/d/it's old/Permhook.EXE", true
	apply(old.Install(host, scope))
	if !s.Observes(host, scope) {
		t.Error("the hook does not observe")
	}
	apply(s.Install(host, scope))
	if got := layout.Replace(textOf(file)); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	apply(s.Uninstall(host, scope))
	if left := snapshot(t, s); len(left) > 0 {
		t.Errorf("uninstall left %q", left)
	}
}

// Shared dotfiles bring one system's registration to the other.
func TestRegistrationForAnotherSystemIsReportedAndReplaced(t *testing.T) {
	for _, host := range windowsHosts(newWindowsSite(t)) {
		t.Run(host.Name, func(t *testing.T) {
			windows := newWindowsSite(t)
			unix := *windows
			unix.Windows, unix.Binary = false, "/opt/permhook"
			checkMove(t, host, &unix, windows, "written for Linux or macOS")
			checkMove(t, host, windows, &unix, "written for Windows")
		})
	}
}

func checkMove(t *testing.T, host *Host, from, to *Site, fault string) {
	apply := applier(t)
	apply(to.Install(host, User))
	sorted := func(h *registered) []string { return slices.Sorted(slices.Values(h.command.words)) }
	want := sorted(to.readHost(host).hooks[0])
	apply(to.Uninstall(host, User))
	apply(from.Install(host, User))
	must(t, system.Remove(from.receiptPath(userFile(from, host), User)))
	isFault := func(f Finding) bool { return f.Level == Fault && strings.Contains(f.Text, fault) }
	if findings := to.Inspect(host).Findings; !slices.ContainsFunc(findings, isFault) {
		t.Errorf("no fault says %q: %v", fault, findings)
	}
	apply(to.Install(host, User))
	in := to.readHost(host)
	if len(in.hooks) != 1 || !slices.Equal(sorted(in.hooks[0]), want) || in.otherSystem(in.hooks[0]) != "" {
		t.Errorf("want one %s in:\n%s", want, textOf(userFile(to, host)))
	}
	apply(to.Uninstall(host, User))
}

func TestAPersonsFlagsSurviveAChangeOfForm(t *testing.T) {
	const ending = " --exit-zero" + powerShellEnding
	for _, c := range []struct{ host, old, want string }{
		{"codex", `"$HOME/bin/permhook" --policy "$HOME/a b.jsonc" || exit 2`,
			`& "${env:USERPROFILE}\bin\permhook.exe" --host codex --policy "C:\Users\dev\a b.jsonc"` + ending},
		{"codex", `C:\old\permhook.exe --host codex --policy $env:POLICY`,
			`& "${env:USERPROFILE}\bin\permhook.exe" --host codex --policy $env:POLICY` + ending},
		{"claude", `permhook --host claude --policy=~/p --config "$CLAUDE_PROJECT_DIR/c"`,
			`'C:\Users\dev\bin\permhook.exe' --host claude '--policy=C:\Users\dev\p' --config '${CLAUDE_PROJECT_DIR}/c'`},
	} {
		p := program{host: c.host, path: "/c/Users/dev/bin/permhook.exe", home: "/c/Users/dev", inHome: "bin/permhook.exe"}
		if got := p.onWindows().updated(parseCommand(c.old)); got != c.want {
			t.Errorf("%s became\n%s, want\n%s", c.old, got, c.want)
		}
	}
}

func TestPowerShellLineIsReadBack(t *testing.T) {
	for _, name := range awkwardNames {
		for p, want := range map[*program]string{
			{path: "/c/" + name + "/permhook.exe"}: `C:\` + name + `\permhook.exe`,
			{inHome: name + "/permhook.exe"}:       "$HOME/" + name + "/permhook.exe",
		} {
			p.host = "qwen"
			line := p.onWindows().updated(parseCommand("permhook"))
			if got := parseCommand(line).words; !slices.Equal(got, []string{want, "--host", "qwen"}) {
				t.Errorf("%s was read as %q", line, got)
			}
		}
	}
}

func runPowerShell(t *testing.T, line string) ([]byte, error) {
	cmd := exec.CommandContext(t.Context(), need.Program(t, "pwsh"), "-NoProfile", "-NonInteractive", "-Command", line)
	cmd.Env = append(cmd.Environ(), "HOME="+t.TempDir(), "POWERSHELL_TELEMETRY_OPTOUT=1")
	return cmd.Output()
}

func TestPowerShellTakesAPathAsText(t *testing.T) {
	var words []string
	for _, name := range awkwardNames {
		words = append(words, `"`+escapePowerShell(name)+`"`)
	}
	out, err := runPowerShell(t, "@{names="+strings.Join(words, ",")+"} | ConvertTo-Json -EscapeHandling EscapeNonAscii")
	must(t, err)
	if root, _ := document.ParseJSON(string(out)); !slices.Equal(root.Get("names").Texts(), awkwardNames) {
		t.Errorf("PowerShell read %s", out)
	}
}

func TestPowerShellLineBlocksIfTheBinaryIsMissing(t *testing.T) {
	p := program{host: "gemini", path: "/c/missing/permhook.exe"}
	const geminiSuffix = "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"
	_, err := runPowerShell(t, p.onWindows().updated(parseCommand("permhook"))+geminiSuffix)
	if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != 2 || len(exit.Stderr) == 0 {
		t.Errorf("got %v, want exit code 2 with a reason", err)
	}
}

func TestWindowsVariableInAnyCaseCouldSwitchTheHookOff(t *testing.T) {
	s := newWindowsSite(t)
	put(t, userFile(s, &claude), `{"env": {"UserProfile": "D:\\other"}}`)
	if how := s.SwitchedOff(userFile(s, &claude), nil); !strings.Contains(how, "USERPROFILE") {
		t.Errorf("got %q", how)
	}
}
