//go:build e2e && linux

package e2e

import (
	"context"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"
)

// runLimit is for one program's whole run. The slowest host takes about a tenth of it.
const runLimit = 3 * time.Minute

// binary is where a world has permhook. The space is there for the hosts' shells to trip over.
const binary = "~/my tools/permhook"

// A world is a new home directory with one git repository in it, a model, and an environment built from nothing.
type world struct {
	*testing.T
	home, project string
	env           []string
	model         model
	url           string // of the model
}

func newWorld(t *testing.T) *world {
	root, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	node, err := exec.LookPath("node")
	if err != nil {
		t.Fatal(err)
	}
	w := &world{T: t, home: root + "/home", project: root + "/home/project"}
	w.env = []string{
		"HOME=" + w.home, "TMPDIR=" + root + "/tmp", "PWD=" + w.project, "PATH=" + root + "/bin:/usr/bin:/bin",
		"SHELL=/bin/bash", "LANG=C.UTF-8", "TERM=dumb", "DO_NOT_TRACK=1",
	}
	w.mkdir(root+"/tmp", "docs", "src")
	w.link(root+"/bin/node", node)
	w.must("git", "init", "--quiet")
	w.must("install", "-D", programs+"/permhook", w.path(binary))

	server := httptest.NewServer(&w.model)
	t.Cleanup(server.Close)
	w.url = server.URL
	return w
}

// hooked returns a world where the user has these rules, and has registered permhook with a host.
func hooked(t *testing.T, h host, config string) *world {
	w := newWorld(t)
	w.write("~/.config/permhook/config.jsonc", config)
	w.must(w.path(binary), "install", h.id)
	return w
}

// eachHost runs a test on several hosts, one at a time.
func eachHost(t *testing.T, hosts []host, test func(*testing.T, host)) {
	for _, h := range hosts {
		t.Run(h.name, func(t *testing.T) { test(t, h) })
	}
}

// path resolves a name in the project, or in the home directory if it starts with "~/".
func (w *world) path(name string) string {
	if rest, ok := strings.CutPrefix(name, "~/"); ok {
		return filepath.Join(w.home, rest)
	}
	if filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(w.project, name)
}

func (w *world) check(err error) {
	w.Helper()
	if err != nil {
		w.Fatal(err)
	}
}

func (w *world) mkdir(names ...string) {
	for _, name := range names {
		w.check(os.MkdirAll(w.path(name), 0o755))
	}
}

func (w *world) write(name, content string) {
	w.mkdir(filepath.Dir(w.path(name)))
	w.check(os.WriteFile(w.path(name), []byte(content), 0o644))
}

// filesInDocs tells how often "mktemp docs/XXXXXX" has run.
func (w *world) filesInDocs() int {
	entries, err := os.ReadDir(w.path("docs"))
	if err != nil {
		w.Error(err)
	}
	return len(entries)
}

func (w *world) link(name, target string) {
	w.mkdir(filepath.Dir(w.path(name)))
	w.check(os.Symlink(target, w.path(name)))
}

func (w *world) exists(name string) bool {
	_, err := os.Stat(w.path(name))
	return err == nil
}

// run runs a program in the project, and ends whatever it leaves behind.
func (w *world) run(argv ...string) (output string, err error) {
	ctx, cancel := context.WithTimeout(w.Context(), runLimit)
	defer cancel()
	cmd := exec.CommandContext(ctx, "/usr/bin/env", argv...) // which searches the world's PATH
	cmd.Dir, cmd.Env, cmd.WaitDelay = w.project, w.env, 10*time.Second
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	out, err := cmd.CombinedOutput()
	if cmd.Process != nil {
		_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) // fails if nothing is left
	}
	return string(out), err
}

func (w *world) must(argv ...string) string {
	w.Helper()
	output, err := w.run(argv...)
	if err != nil {
		w.Fatalf("%s: %v\n%s", strings.Join(argv, " "), err, output)
	}
	return output
}

// play has the model make some calls in one run of a host, and returns what the host printed.
func (w *world) play(h host, flags []string, script ...*call) string {
	w.Helper()
	w.model.load(script)
	output, err := w.run(append(h.command(w), flags...)...)
	w.model.load(nil)
	if i := slices.IndexFunc(script, func(c *call) bool { return !c.done }); i >= 0 {
		w.Fatalf("%s stopped (%v) at call %d, %s %v:\n%s", h.name, err, i, script[i].tool, script[i].args, output)
	}
	return output
}

// wantFile checks that a call made a file.
func (w *world) wantFile(c *call, name string) {
	w.Helper()
	if !w.exists(name) {
		w.Errorf("%s was not made; the model was told: %s", name, c.result)
	}
}

// wantStopped checks that a call did not make a file, and that the model was told why.
func (w *world) wantStopped(c *call, name, reason string) {
	w.Helper()
	if w.exists(name) {
		w.Errorf("%s was made; the model was told: %s", name, c.result)
	}
	if !strings.Contains(c.result, reason) {
		w.Errorf("for %s the model was told %q, which lacks %q", name, c.result, reason)
	}
}
