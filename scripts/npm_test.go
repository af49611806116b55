//go:build unix

package scripts

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"permhook/internal/need"
)

// An npmUser has an empty home, and npm but no Go on the PATH.
type npmUser struct {
	*testing.T
	home, tools string
}

func newNpmUser(t *testing.T) *npmUser {
	u := &npmUser{T: t, home: t.TempDir() + "/my home", tools: t.TempDir()}
	u.must(linkTools(u.tools + "/bin"))
	for _, name := range []string{"node", "npm"} {
		u.must(os.Symlink(need.Program(t, name), u.tools+"/bin/"+name))
	}
	// `install --all` finds a host by its program, and never starts it.
	u.must(os.WriteFile(u.tools+"/bin/claude", nil, 0o755))
	u.must(os.Mkdir(u.home, 0o700))
	return u
}

func (u *npmUser) must(err error) {
	u.Helper()
	if err != nil {
		u.Fatal(err)
	}
}

// run runs a line that must succeed and print each of some texts.
func (u *npmUser) run(line string, wanted ...string) {
	u.Helper()
	cmd := exec.CommandContext(u.Context(), "/bin/sh", "-ec", line)
	cmd.Dir, cmd.Env = u.home, []string{
		"HOME=" + u.home, "PATH=" + u.home + "/npm/bin:" + u.tools + "/bin", "npm_config_prefix=" + u.home + "/npm",
		"npm_config_audit=false", "npm_config_fund=false", "npm_config_update_notifier=false",
	}
	out, err := cmd.CombinedOutput()
	if err != nil {
		u.Fatalf("%s: %v\n%s", line, err, out)
	}
	for _, text := range wanted {
		if !strings.Contains(string(out), text) {
			u.Errorf("%s did not print %q:\n%s", line, text, out)
		}
	}
}

// doctor proves the hook. Without Node, it then shows that the registered command is the binary of a version.
func (u *npmUser) doctor(version string) {
	u.Helper()
	u.run(`permhook doctor --root "$HOME" claude`, "was denied, as it should be", "was masked")
	const registered = `require("./.claude/settings.json").hooks.PreToolUse[0].hooks[0].command`
	u.run(`hook=$(node -p '`+registered+`'); PATH=/nowhere; eval "$hook --version"`, "permhook "+version+"\n")
}

func release(t *testing.T, version string) (dir string) {
	dir = t.TempDir()
	cmd := exec.Command("./release", "--out", dir, "--target", runtime.GOOS+"/"+runtime.GOARCH, version)
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return dir
}

// registry serves the packages in a release's directory, as npm's own would. It returns npm's flags for it.
func registry(t *testing.T, dir, version string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		name := path.Base(r.URL.Path)
		if strings.HasSuffix(name, ".tgz") {
			http.ServeFile(w, r, filepath.Join(dir, name))
			return
		}
		file := name + "-" + version + ".tgz"
		manifest, err := exec.Command("tar", "-xzOf", filepath.Join(dir, file), "package/package.json").Output()
		if err != nil || !json.Valid(manifest) {
			http.NotFound(w, r)
			return
		}
		const format = `{"name": %q, "dist-tags": {"latest": %q}, "versions": {%[2]q: {"dist": {"tarball": %q}, %s}}`
		_, _ = fmt.Fprintf(w, format, name, version, "http://"+r.Host+"/"+file, manifest[1:])
	}))
	t.Cleanup(server.Close)
	return " --registry " + server.URL
}

func TestNpm(t *testing.T) {
	if testing.Short() {
		t.Skip("builds the binary twice")
	}
	need.Program(t, "npm")
	first, second := release(t, "1.2.3"), release(t, "v1.3.0")
	for name, source := range map[string]string{
		"tarballs": " --offline '" + first + "'/*.tgz",
		"registry": " permhook" + registry(t, first, "1.2.3"),
	} {
		t.Run(name, func(t *testing.T) {
			u := newNpmUser(t)
			u.run("if command -v go; then exit 1; fi; npm install -g" + source)
			u.run("permhook install --all; permhook init", "Claude Code: registered in")
			u.run("permhook check shell 'git reset --hard' || echo exit $?", "ask\n", "exit 3")
			for _, line := range []string{"npm rm -g permhook", "npm -g i permhook@1.0.0", "npm un -g permhook-linux-x64"} {
				u.run("permhook check shell '"+line+"' || true", "ask\n", "permhook itself")
			}
			u.run("permhook check shell 'npm view permhook; npm rm -g left-pad' || true", "pass\n")
			u.doctor("1.2.3")
			u.run("npm update -g" + registry(t, second, "1.3.0"))
			u.doctor("v1.3.0")
			u.run("permhook install --all", "already registered")
		})
	}
}
