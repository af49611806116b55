package main_test

import (
	"os/exec"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/setup"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// runAt runs permhook in a home's project, and returns all that it prints. It must exit with 0.
func runAt(t *testing.T, home, input string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), "permhook", args...)
	cmd.Dir, cmd.Env = system.Native(home+"/project"), []string{testdisk.HomeSetting(home)}
	cmd.Stdin = strings.NewReader(input)
	cmd.Args[0] = cmd.Path
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("permhook %q: %v\n%s", args, err, out)
	}
	return string(out)
}

func TestObserverAnswersEveryHostAsForAPass(t *testing.T) {
	need.Time(t)
	for _, a := range adapters {
		home, project := hostsHome(t)
		pass := runAt(t, home, a.write(project, "shell", "make"))
		for _, line := range []string{"git status", "make deploy", "git push"} {
			if got := runAt(t, home, a.write(project, "shell", line), "--observe"); got != pass {
				t.Errorf("%s answers %s with %q", a.name, line, got)
			}
		}
		if log := runAt(t, home, "", "log"); strings.Count(log, "observed, not enforced") != 3 {
			t.Errorf("%s left the journal:\n%s", a.name, log)
		}
	}
}

func TestEveryHostCanObserveAndThenEnforce(t *testing.T) {
	need.Unix(t, "it has other hook lines, which package setup tests")
	for _, name := range setup.HostNames() {
		home, _ := hostsHome(t)
		doctor := func() string { // an untrusted hook is a fault, so the exit code is of no use
			cmd := exec.CommandContext(t.Context(), "permhook", "doctor", "--root", home, name)
			cmd.Dir, cmd.Env = system.Native(home+"/project"), []string{testdisk.HomeSetting(home)}
			out, _ := cmd.CombinedOutput()
			return string(out)
		}
		runAt(t, home, "", "install", "--observe", name)
		if out := doctor(); !strings.Contains(out, "nothing is enforced") || !strings.Contains(out, "got no answer") {
			t.Errorf("%s, observing:\n%s", name, out)
		}
		runAt(t, home, "", "install", name)
		if out := doctor(); strings.Contains(out, "observe") || !strings.Contains(out, "was denied") {
			t.Errorf("%s, enforcing:\n%s", name, out)
		}
	}
}
