//go:build linux && (amd64 || arm64)

package confine_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"permhook/internal/need"
)

// makeRepository makes the project a repository with one commit.
func (w *world) makeRepository() {
	need.Program(w, "git")
	w.write("~/.gitconfig", "[user]\nname = A\nemail = a@example.com\n[init]\ndefaultBranch = main\n")
	w.write("docs/a", "one\n")
	w.write("src/a", "one\n")
	w.must(w.command("bash", "-c", "git init -q && git add . && git commit -qm one"))
}

// useGo keeps the user's build cache, without which the standard library would be compiled again.
func (w *world) useGo() {
	cache, err := exec.Command(need.Program(w, "go"), "env", "GOCACHE").Output()
	w.check(err)
	w.env = append(w.env, "GOCACHE="+strings.TrimSpace(string(cache)), "GOFLAGS="+os.Getenv("GOFLAGS"), "GOPROXY=off")
	w.write("go.mod", "module example.com/m\n\ngo 1.21\n")
	// Go would otherwise leave a process behind, which writes to the home directory while that is being removed.
	w.write("~/.config/go/telemetry/mode", "off")
}

// wantQuiet runs a confined line, and checks that it prints a text and that nothing is refused.
func (w *world) wantQuiet(line, text string) {
	w.Helper()
	output := w.must(w.line("set -e\n" + line))
	if !strings.Contains(output, text) || strings.Contains(output, "permhook:") {
		w.Errorf("%s\nprinted: %s", line, output)
	}
}

const gitWork = `echo two >>docs/a; git commit -qam two
	echo three >>docs/a; git stash -q; git checkout -qb hooks/config HEAD~; git checkout -q main; git stash pop -q
	git gc -q; git fsck; git log --format=%s; cat docs/a`

func TestGit(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.makeRepository()
	w.wantQuiet(gitWork, "two\none\none\ntwo\nthree\n")
	w.wantQuiet(`git init -q inner; git clone -q . "$TMPDIR/copy"; git config a.b c; git config a.b`, "c\n")
}

func TestGitUnderNarrowRules(t *testing.T) {
	t.Parallel()
	w := newWorld(t, strings.Replace(docsOnly, "]}", `, {"action": "edit", "resource": "*.lock", "effect": "deny"}]}`, 1))
	w.makeRepository()
	w.wantQuiet(gitWork, "two\none\none\ntwo\nthree\n")
}

func TestGitInAWorktree(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.makeRepository()
	w.must(w.command("git", "worktree", "add", "-q", "../side"))
	w.project = w.path("~/side")
	w.wantQuiet("echo two >>docs/a; git commit -qam two; git log --format=%s", "two\none\n")
}

func TestGoTest(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.useGo()
	w.write("m_test.go", `package m
		import ("os"; "testing")
		func TestWrite(t *testing.T) { if err := os.WriteFile(t.TempDir()+"/a", nil, 0o600); err != nil { t.Fatal(err) } }`)
	w.wantQuiet("go test -vet=off -count=1 .", "ok  \texample.com/m")
}

func TestNpm(t *testing.T) {
	t.Parallel()
	need.Program(t, "npm")
	w := starterWorld(t)
	w.write("~/.npmrc", "offline=true\naudit=false\nfund=false\nupdate-notifier=false\ninstall-links=true\n")
	w.write("lib/package.json", `{"name": "lib", "version": "1.0.0", "bin": {"greet": "greet.js"}}`)
	w.write("lib/greet.js", "#!/usr/bin/env node\nconsole.log('hello', require('fs').readFileSync('.env', 'utf8'))")
	w.write(".env", "A=1")
	w.write("package.json", `{"scripts": {"test": "greet"}, "dependencies": {"lib": "file:lib"}}`)
	w.wantQuiet("npm install; npm test", "hello A=1")
}

// realPython returns the interpreter itself, since a version manager's stand-in needs the user's home directory.
func realPython(t *testing.T) string {
	path, err := exec.Command(need.Program(t, "python3"), "-c", "import sys; print(sys.executable)").Output()
	if err != nil {
		t.Fatal(err)
	}
	return strings.TrimSpace(string(path))
}

func TestPythonVenv(t *testing.T) {
	t.Parallel()
	python := realPython(t)
	w := starterWorld(t)
	w.write("pool.py", "import multiprocessing as m\n"+
		"if __name__ == '__main__': print(m.get_context('forkserver').Pool(1).map(abs, [-1, -2]))")
	// Neither is the standard library the test's to write to, nor should pip find a rustup, which would set itself up.
	w.env = append(w.env, "PYTHONDONTWRITEBYTECODE=1", "PATH=/usr/bin:/bin")
	w.wantQuiet(python+" -m venv .venv; . .venv/bin/activate; pip -V >&2; python pool.py", "[1, 2]")
}

func TestGccAndItsOutput(t *testing.T) {
	t.Parallel()
	need.Program(t, "gcc")
	const deniesEnv = `{"permissions": [{"action": "read", "resource": ".env", "effect": "deny"}]}`
	worlds := map[string]*world{"opened\nopened\n": starterWorld(t), "refused\nrefused\n": newWorld(t, deniesEnv)}
	for want, w := range worlds {
		w.write(".env", "A=1")
		w.write("m.c", "#include <stdio.h>\n"+`int main(void) { puts(fopen(".env", "r") ? "opened" : "refused"); }`)
		output, err := w.line("gcc m.c && ./a.out && mkdir new && mv a.out new && new/a.out").Output()
		if string(output) != want {
			t.Errorf("got %q and %v, want %q", output, err, want)
		}
	}
}

func TestTarAndCopy(t *testing.T) {
	t.Parallel()
	need.Program(t, "tar")
	w := starterWorld(t)
	w.write("src/deep/er/a", "text")
	w.must(w.command("bash", "-ec", `cd src; ln -s deep/er link; ln deep/er/a hard; mkfifo pipe; chmod 500 deep/er
		chmod 4751 hard; touch -h -d @1000 . * deep/er`))
	t.Cleanup(func() { _ = exec.Command("chmod", "-R", "u+w", w.top).Run() })
	w.leaveRoot()
	w.wantQuiet("tar cf all.tar src; mkdir out; tar xpf all.tar -C out; cp -a src copy", "")

	for _, name := range []string{".", "deep/er", "deep/er/a", "link"} {
		for _, dir := range []string{"out/src", "copy"} {
			_, want, _ := strings.Cut(describe(w.path(filepath.Join("src", name))), " mode ")
			_, got, _ := strings.Cut(describe(w.path(filepath.Join(dir, name))), " mode ")
			if got != want {
				t.Errorf("%s/%s has %s, want %s", dir, name, got, want)
			}
		}
	}
}
