package bash_test

import (
	"maps"
	"path"
	"strings"
	"testing"

	"permhook/internal/bash"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/need"
	"permhook/internal/shells"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A gitHome is a home directory that holds the repository "project".
type gitHome struct {
	*testing.T
	dir string
}

// newGitHome makes a project on the branch feat, whose remote's default branch is trunk, and adds files to its home.
func newGitHome(t *testing.T, more map[string]string) gitHome {
	t.Helper()
	dir := testdisk.Dir(t)
	files := map[string]string{
		"project/.git/HEAD":                     "ref: refs/heads/feat\n",
		"project/.git/packed-refs":              "a refs/heads/main\na refs/heads/docs\n",
		"project/.git/index":                    "DIRC\x00\x00\x00\x02deleted.go\x00",
		"project/.git/refs/heads/feat":          "a\n",
		"project/.git/refs/remotes/origin/HEAD": "ref: refs/remotes/origin/trunk\n",
		"project/docs/a.md":                     "",
		"project/src/a.go":                      "",
		"other/.git/HEAD":                       "ref: refs/heads/main\n",
	}
	maps.Copy(files, more)
	for name, text := range files {
		name = path.Join(dir, name)
		if err := system.MkdirAll(path.Dir(name), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := system.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return gitHome{t, dir}
}

// expect compares what show makes of each line with what is wanted.
func (h gitHome) expect(show func(*effects.Line) string, want string, lines ...string) {
	h.Helper()
	for _, text := range lines {
		line, err := shells.Walk(text, effects.Bash, shells.Options{Options: follow.Options{
			Dir: h.dir + "/project", Home: h.dir, Getenv: func(string) string { return "" }, Disk: new(disk.View),
		}})
		if err != nil {
			h.Fatal(err)
		}
		if got := strings.ReplaceAll(show(line), bash.Hole, "?"); got != want {
			h.Errorf("%s: got %q, want %q", text, got, want)
		}
	}
}

func lastOf(line *effects.Line) *effects.Command { return line.Commands[len(line.Commands)-1] }

func lastBranches(line *effects.Line) string {
	return strings.Join(lastOf(line).Branches(new(disk.View)), " ")
}

func lastPreset(line *effects.Line) string { return lastOf(line).Use.Presets.String() }

func allRisks(line *effects.Line) string {
	risks := line.Commands[0].Risks.Set
	for _, c := range line.Commands {
		risks |= c.Risks.Set
	}
	return risks.String()
}

func TestBranchesFollowSwitches(t *testing.T) {
	h := newGitHome(t, nil)
	h.expect(lastBranches, "feat", "make", "cd src && make", "git -C ../other switch a && make",
		"git checkout HEAD && make", "git checkout main -- src && make", "git switch -h && make",
		"git worktree add w -b a && make", "git init && make")
	h.expect(lastBranches, "main", "git switch main && make", "git checkout main && cd src && timeout 5 make",
		"cd ../other && make", "git -C ~/other status", "git --git-dir ../other/.git status", "git branch -M main && :",
		"GIT_DIR=../other/.git git status", "git checkout -t origin/main && make", "git switch main || exit; make",
		"git switch a; git switch main && make", "git worktree add ../w main && cd ../w && make")
	h.expect(lastBranches, "feat main", "git switch main; make", "git switch main || make", "(git switch main); make",
		"sh -c 'git switch main'; make", "git branch -m a main && make", "git rebase a main && make",
		"while :; do git switch main; done; make")
	h.expect(lastBranches, "new", "git checkout -b new && make", "git checkout new && make",
		"git clone -b new ../other c && cd c && make")
	h.expect(lastBranches, "feat deleted.go", "git checkout deleted.go && make")
	h.expect(lastBranches, "?", "git switch - && make", `git switch "$B" && make`, `cd "$D" && make`)
	h.expect(lastBranches, "feat ?", "git frob && make", "cp -r ../other c && cd c && make",
		`git -C "$D" switch - && make`)
	h.expect(lastBranches, "", "git checkout --detach && make", "git checkout HEAD~2 && make")
}

func TestBranchesOfFiles(t *testing.T) {
	h := newGitHome(t, nil)
	ofLastFile := func(line *effects.Line) string {
		f := &line.Files[len(line.Files)-1]
		return strings.Join(line.BranchesOf(new(disk.View), f, path.Join(f.Dir, f.Path), nil), " ")
	}
	h.expect(ofLastFile, "feat", "touch a", "echo > a && git switch main")
	h.expect(ofLastFile, "main", "touch ../other/a", "git switch main && echo > a", "git switch main && touch a")
}

func TestPushFollowsTheRepository(t *testing.T) {
	need.Program(t, "git")
	const plain, toMain = "git.push", "git.push, git.push-main"
	h := newGitHome(t, nil)
	h.expect(allRisks, plain, "git push", "git push -u origin HEAD", "git push && git switch main",
		"git apply p && git push",
		"cd ../other && git push origin a", "git config user.name a && git push",
		"cd ../other && git switch -c a && git push")
	h.expect(allRisks, plain+", publish", "cd ../other && git push --tags",
		"git remote add a ../other && git push -u a feat")
	h.expect(allRisks, toMain, "git push origin trunk", "git push origin HEAD:trunk", "git -C ../other push",
		"cd ../other; git push origin @", "git switch main; git push", `cd "$D" && git push`,
		"git -c push.default=matching push", "git config remote.origin.push a:b; git push",
		"while :; do git push; git switch main; done", "ssh example.com git push", "cp a .git/config; git push")
	h.expect(allRisks, "", "cd ../other && git push -n")

	for settings, want := range map[string]string{
		"[push]\ndefault = upstream\n[branch \"feat\"]\nmerge = refs/heads/main": toMain,
		"[push]\ndefault = upstream\n[branch \"feat\"]\nmerge = refs/heads/feat": plain,
		"[branch \"feat\"]\nmerge = refs/heads/main":                             plain,
		"[remote \"origin\"]\npush = refs/heads/feat:refs/heads/trunk":           toMain,
		"[remote \"origin\"]\npush = +refs/heads/feat:refs/heads/feat":           "git.push, git.push-force",
		"[remote \"origin\"]\nmirror = true":                                     toMain + ", git.push-force",
	} {
		h := newGitHome(t, map[string]string{".gitconfig": settings})
		h.expect(allRisks, want, "git push", "git push origin feat")
	}
}

func TestPushOfNewBranchToItsUpstream(t *testing.T) {
	need.Program(t, "git")
	h := newGitHome(t, map[string]string{".gitconfig": "[push]\ndefault = upstream"})
	h.expect(allRisks, "git.push", "git push -u origin feat")
	h.expect(allRisks, "git.push, publish", "git push origin v1.0")
	h.expect(allRisks, "git.push, git.push-main", "git switch -c a origin/trunk && git push",
		"git branch -u origin/trunk && git push")
}

func TestAliasThatCallsItselfEnds(t *testing.T) {
	h := newGitHome(t, map[string]string{".gitconfig": "[alias]\na = !git a; git a; git clean -f\nb = b\nb = b x"})
	for _, text := range []string{"git a", "git b"} {
		h.expect(func(line *effects.Line) string { return effects.Join(line.Commands[0].Words) }, text, text)
	}
}

func TestDiscardFollowsTheRepository(t *testing.T) {
	need.Program(t, "git")
	h := newGitHome(t, map[string]string{
		"other/.git/MERGE_HEAD": "", "project/w/.git": "gitdir: ../.git/worktrees/w",
		".gitconfig": "[alias]\nundo = reset --hard",
	})
	h.expect(allRisks, "git.discard", "git checkout src", "cd src && git checkout a.go", "git -C src checkout a.go",
		"git checkout -B main", "git branch -M docs", "git switch -fC new", "git branch new && git switch -C new",
		"git -C ../other merge --abort", `git -C "$D" merge --abort`, "git undo", "git clean -fdx",
		"git -C ../other rm a",
		"git config alias.r reset; git r --hard", "GIT_CONFIG_KEY_0=alias.r GIT_CONFIG_VALUE_0=reset git r --hard")
	h.expect(allRisks, "", "git checkout docs", "git checkout main", `git checkout "$B"`, "git checkout -B new",
		"git branch -M new", "git rm -r src", "git worktree remove w", "git rm -r .", "git stash -- src",
		"git rebase main || git rebase --abort")
}

func TestVariablesSkipHooks(t *testing.T) {
	h := newGitHome(t, nil)
	h.expect(allRisks, "git.skip-hooks", "HUSKY=0 git commit", "export SKIP=lint; git commit",
		"env LEFTHOOK=false git merge a", "GIT_CONFIG_KEY_0=core.hooksPath git commit")
	h.expect(allRisks, "", "HUSKY=1 git commit", "HUSKY=0 git status", "HUSKY=0 true; git commit")
}

func TestNoPresetInRepositoryOfPlainFiles(t *testing.T) {
	h := newGitHome(t, map[string]string{
		"project/r/HEAD": "", "project/r/objects/k": "", "project/r/refs/k": "", "project/r/d/k": "",
		"project/linked/HEAD": "", "project/linked/commondir": "../r", "project/src/HEAD": "",
		"project/.git/objects/k": "",
	})
	h.expect(lastPreset, "", "git -C r status", "cd r/d && git log", "git -C linked status", "git -C r checkout main",
		"git --git-dir=r status", "git ls-remote r", "cd src && git fetch r", "git remote show r",
		`git -C "$D" status`, "cp -r r copy && git -C copy status")
	h.expect(lastPreset, "read-only", "git status r", "git -C src status", "git -C .git log", "git ls-remote origin",
		"mkdir new && git -C new status")
}

func TestKillOfWhatASearchFinds(t *testing.T) {
	h := newGitHome(t, nil)
	h.expect(allRisks, "system.kill", "kill $(pgrep node)", "pgrep -f python | xargs kill -9", "kill `pidof java`",
		"ps aux | grep '[n]ode' | grep -v grep | awk '{print $2}' | xargs kill",
		"for p in $(pgrep node); do kill $p; done", `kill -9 "$PPID"`)
	h.expect(allRisks, "", "kill $(pgrep -f vite)", "pgrep node; kill $(lsof -ti:3000)", "pgrep node; kill 42",
		"ps aux | grep node | grep vite | awk '{print $2}' | xargs kill", "kill -0 $(pgrep node)", "kill $PID",
		"grep node log; kill $PID")
}
