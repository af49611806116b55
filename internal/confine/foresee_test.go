//go:build linux && (amd64 || arm64)

package confine_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"permhook/internal/need"
)

// approve checks that the hook asks about a place for a line, and that the line then runs with nothing refused.
func (w *world) approve(line, place string) {
	w.Helper()
	answer := w.hookCall("default", line, prefixSetting())
	if !strings.Contains(answer, `"ask"`) || !strings.Contains(answer, place) {
		w.Errorf("%s: the hook does not ask about %s: %s", line, place, answer)
	}
	if output := w.must(w.asClaudeCode(line)); strings.Contains(output, "permhook:") {
		w.Errorf("%s printed %s", line, output)
	}
}

func (w *world) wantFiles(names ...string) {
	w.Helper()
	for _, name := range names {
		if !w.exists(name) {
			w.Errorf("%s is missing", name)
		}
	}
}

func TestHookAsksAboutWhatALineNeeds(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.write("~/old/pyvenv.cfg", "")
	w.write(".venv/pyvenv.cfg", "")
	w.write("~/.npmrc", "\ufeffprefix = ~/global\r\n")
	for line, place := range map[string]string{
		"go install .": "~/go/bin", "GOBIN=~/tools go install .": "~/tools", "go env -w A=b": "~/.config/go",
		"cargo install --path .": "~/.cargo", "cargo install x --root ~/r": "~/r/", "npm i -g x": "~/global/",
		"pnpm add -g x": "~/.local/share/pnpm", "pipx install x": "~/.local/", "uv tool install x": "~/.local/",
		"gem install --user-install x": "~/.local/share/gem", "python3 -m pip install --user x": "~/.local/",
		"uv venv ~/v": "~/v", "timeout 9 python3 -m venv --prompt p ~/v": "~/v", "rustup target add x": "~/.rustup",
		"pnpm config set a b": "~/.npmrc", "pip config set a.b c": "pip.conf", "gh config set a b": "config.yml",
		"npm i -g x --prefix ~/p": "~/p/", "bun add -g x": "~/.bun", "npm uninstall --global x": "~/global/",
		"~/old/bin/pip install x": "~/old", "~/old/bin/python -m pip install x": "~/old",
		". ~/old/bin/activate; pip install x": "~/old",

		"VIRTUAL_ENV=~/old .venv/bin/pip install x": "",
		"go install -h": "", "cargo install --list": "", "git config --global user.name": "", "git config a.b c": "",
		"npm install": "", "npm config get a": "", "npm ls -g": "", "python3 -m venv .venv": "", "git add .": "",
		"python3 -m venv $TMPDIR/v": "", "GOBIN=$PWD/bin go install .": "", "pip install x": "", "git init": "",
	} {
		answer := w.hookCall("default", line, prefixSetting())
		if strings.Contains(answer, `"ask"`) != (place != "") || !strings.Contains(answer, place) {
			t.Errorf("%s: want an ask about %q, got %s", line, place, answer)
		}
		unconfined, _ := w.command(binary, "check", "shell", line).Output()
		if !strings.HasPrefix(string(unconfined), "pass") && !strings.HasPrefix(string(unconfined), "allow") {
			t.Errorf("%s is stopped unconfined: %s", line, unconfined)
		}
	}
}

func TestApprovedGitLinesWorkOutside(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.write(".envrc", "export A=1\n")
	w.makeRepository()
	w.leaveRoot()
	w.approve("git worktree add -q ../side", "~/side")
	w.approve("git clone -q . ~/new/copy", "~/new")
	w.approve("git init -q ~/empty", "~/")
	w.approve("git init -q --bare ~/bare.git", "~/")
	w.approve("mkdir ~/made && cd ~/made && git init -q && git commit -qm a --allow-empty", "~/")
	w.approve("git -C ~/empty commit -qm two --allow-empty", "~/empty")
	w.approve("git config --global a.b c", "~/.gitconfig")
	w.wantFiles("~/side/.envrc", "~/new/copy/.envrc", "~/empty/.git/config", "~/bare.git/HEAD")
	w.want(w.command("git", "config", "a.b"), "c\n")
}

func TestApprovedLineOpensNothingElse(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.makeRepository()
	w.write("~/.ssh/id_rsa", "mock")
	w.try("git clone -q . ~/copy", "! touch ~/copy/.git/hooks/post-checkout\n! touch ~/other\ntouch ~/copy/a")
	w.try("git config --global a.b c", "! touch ~/.bashrc")
	w.try("GOBIN=~ go install ./missing 2>/dev/null", "! touch ~/.bashrc\n! cat ~/.ssh/id_rsa\n! touch ~/.ssh/id_rsa")
	answer, _ := w.hookCommand("default", "npm config set a b --userconfig ~/.netrc", prefixSetting()).Output()
	if !strings.Contains(string(answer), `"deny"`) {
		t.Errorf("got %s", answer)
	}
	w.try("", "! git config --global a.b d")
}

func TestApprovedInstallsWork(t *testing.T) {
	t.Parallel()
	need.Program(t, "npm")
	python := realPython(t)
	w := starterWorld(t)
	w.useGo()
	w.write("m.go", "package main\nfunc main() {}")
	w.approve("go install -buildvcs=false .", "~/go/bin")

	w.packLibrary()
	w.approve("npm config set prefix ~/global", "~/.npmrc")
	w.approve("npm install -g ./lib.tgz", "~/global")
	w.approve("npm install -g ./lib.tgz", "~/global")
	w.wantFiles("~/go/bin/m", "~/global/bin/greet", "~/global/lib/node_modules/lib/test.pem")

	w.env = append(w.env, "PATH=/usr/bin:/bin")
	w.approve(python+" -m venv ~/v", "~/v")
	w.wantFiles("~/v/bin/pip")
}

// packLibrary writes the npm package lib.tgz, and keeps npm off the network.
func (w *world) packLibrary() {
	w.write("~/.npmrc", "offline=true\naudit=false\nfund=false\nupdate-notifier=false\n")
	w.write(w.top+"/package/package.json", `{"name": "lib", "version": "1.0.0", "bin": {"greet": "greet.js"}}`)
	w.write(w.top+"/package/greet.js", "#!/usr/bin/env node\nconsole.log('hello')")
	w.write(w.top+"/package/test.pem", "mock")
	w.must(w.command(need.Program(w, "tar"), "czf", "lib.tgz", "-C", w.top, "package"))
}

func TestPnpmKeepsItsStore(t *testing.T) {
	t.Parallel()
	need.Program(t, "pnpm")
	w := starterWorld(t)
	w.packLibrary()
	w.write("package.json", `{"dependencies": {"lib": "file:lib.tgz"}}`)
	w.leaveRoot()
	w.wantQuiet("pnpm store path", w.path("~/.local/share/pnpm/store"))
	w.must(w.command("pnpm", "install", "--offline"))
	w.check(os.RemoveAll(w.path("node_modules")))
	w.wantQuiet("pnpm install --offline; node_modules/.bin/greet", "reused 1")
	if w.exists(".pnpm-store") {
		t.Error("pnpm started a store in the project")
	}
	w.try("", "! touch ~/.local/share/pnpm/pnpm")
}

func TestNoiseHidesNoRefusal(t *testing.T) {
	t.Parallel()
	python := realPython(t)
	w := newWorld(t, docsOnly)
	script := "set +e\n"
	for i := range 25 {
		name := "p" + strconv.Itoa(i)
		w.write(name+"/__init__.py", "")
		script += "PYTHONPATH=. " + python + " -S -c 'import " + name + "'\n"
	}
	w.mkdir("~/.pyenv/shims")
	output := w.must(w.script(script + "touch ~/.pyenv/shims/python src/out 2>/dev/null; true"))
	if strings.Count(output, "permhook:") != 1 || !strings.Contains(output, "src/out") {
		t.Errorf("got %s", output)
	}

	w.write("a.secret", "")
	output = w.must(w.script("touch p0/{1..9} src/out p{1..24}/a; cat a.secret; true"))
	if !strings.Contains(output, "`src/out`") || !strings.Contains(output, "it is a secret") {
		t.Errorf("got %s", output)
	}
}

func TestDocsOnlyExampleLetsTestsRun(t *testing.T) {
	t.Parallel()
	example, err := os.ReadFile("../../examples/docs-only.jsonc")
	w := newWorld(t, string(example))
	w.check(err)
	w.mkdir("node_modules", "web/node_modules")
	w.try("", `mkdir targetAb3xYz && touch targetAb3xYz/CACHEDIR.TAG && mv targetAb3xYz target && mkdir target/debug
		touch vite.config.ts.timestamp-1-a.mjs && rm vite.config.ts.timestamp-1-a.mjs
		mkdir -p node_modules/.vite-temp web/node_modules/.vite/vitest node_modules/.cache/a coverage
		touch .coverage docs/a
		! touch src/a
		! touch targets.json
		! mkdir src/target
		! mkdir node_modules/lib`)
}
