//go:build linux && (amd64 || arm64)

package confine_test

import (
	"strings"
	"testing"

	"permhook/internal/need"
)

const (
	hostSettings = ".claude/settings.json"
	trackedKey   = "config/certs/server.key"
)

// trackingWorld is a repository of a user who is not root. It tracks host settings and a key, which differ between
// the branches main and other. Only other has a hook for Copilot.
func trackingWorld(t *testing.T) *world {
	t.Parallel()
	w := starterWorld(t)
	w.makeRepository()
	w.leaveRoot()
	w.must(w.command("bash", "-ec", `mkdir -p .claude config/certs; echo build >.gitignore
		save() { echo "{\"model\": \"$1\"}" >.claude/settings.json; echo "key of $1" >config/certs/server.key
			git add -A; git commit -qm $1; }
		save main; git checkout -qb other; mkdir -p .github/hooks; echo {} >.github/hooks/a.json; save other
		git checkout -q main; echo untracked >private.key; echo {} >.claude/settings.local.json
		printf '%s\n' private.key settings.local.json .worktrees >.git/info/exclude`))
	return w
}

// wantCheckout checks that a directory has the files of a branch, and that git sees no change there.
func (w *world) wantCheckout(dir, branch string) {
	w.Helper()
	for _, name := range []string{hostSettings, trackedKey} {
		if text := w.read(dir + "/" + name); !strings.Contains(text, branch) {
			w.Errorf("%s/%s holds %q, which is not from %s", dir, name, text, branch)
		}
	}
	w.want(w.command("git", "-C", w.path(dir), "status", "--short"), "")
}

func TestGitSwitchesTrackedSettingsAndKeys(t *testing.T) {
	w := trackingWorld(t)
	for _, step := range [][2]string{
		{"git checkout -q other", "other"},
		{"git switch -q main", "main"},
		{"git merge -q other", "other"},
		{"git reset -q --hard HEAD~", "main"},
		{"git checkout -q other && git checkout -q main && git cherry-pick other", "other"},
		{"git revert --no-edit HEAD", "main"},
		{"git config alias.co checkout; git -C src checkout -q --detach other", "other"},
		{"git co -q main", "main"},
		{"git checkout -qb topic main~2; git commit -q --allow-empty -m x; timeout 60 git rebase -q other", "other"},
	} {
		w.wantQuiet(step[0], "")
		w.wantCheckout(".", step[1])
	}
}

func TestCopiesOfARepositoryWithSettingsAndKeys(t *testing.T) {
	w := trackingWorld(t)
	w.must(w.command("rm", "private.key"))
	for dir, line := range map[string]string{
		w.top + "/tmp/clone": `git clone -q . "$TMPDIR/clone"`,
		w.top + "/tmp/copy":  `cp -r . "$TMPDIR/copy"`,
		"build/clone":        "git clone -q . build/clone",
		"~/clone":            "git clone -q . ~/clone",
		"~/side":             "git worktree add -q ../side",
	} {
		w.wantQuiet(line, "")
		w.wantCheckout(dir, "main")
	}
	w.try("", `rm -rf $TMPDIR/clone $TMPDIR/copy build`)
	w.wantQuiet("git worktree add -q .worktrees/x other", "")
	w.wantCheckout(".worktrees/x", "other")
	w.try("", "! rm .worktrees/x/"+hostSettings)
	w.wantQuiet("git worktree remove .worktrees/x", "")
	w.wantQuiet("git worktree remove ../side", "")
}

func TestGitHashesATrackedKey(t *testing.T) {
	w := trackingWorld(t)
	w.must(w.command("touch", "-d", "@1000", trackedKey))
	w.want(w.script("git status --short; git diff; git add -A"), "")
	w.must(w.command("bash", "-c", "echo changed >>"+trackedKey))
	w.try("", "! git diff\n! cat "+trackedKey)
	w.wantQuiet("git stash -q; git stash pop -q; git add -A; git commit -qm two; git show --stat", "server.key")
}

func TestScriptsGainNothingThroughGit(t *testing.T) {
	w := trackingWorld(t)
	w.try("git status >/dev/null", `
		! cat `+trackedKey+`
		! cp `+trackedKey+` copy
		! git hash-object -w private.key
		! git diff --no-index /dev/null private.key
		! git config -f `+hostSettings+` a.b c; git log --output=`+hostSettings+`
		! git checkout other -- `+hostSettings+`
		! git rm -f `+hostSettings+`
		git reset -q; git update-index --add --cacheinfo "100644,$(git rev-parse :docs/a),private.key"
		git update-ref HEAD $(git commit-tree -m forged $(git write-tree))
		! git diff
		! git checkout -- private.key`)
	w.try("git checkout -q main", `
		! echo >`+hostSettings+`
		! git log --output=.claude/settings.local.json
		cp /bin/cp $TMPDIR/git
		! $TMPDIR/git docs/a `+hostSettings)
	if w.read("private.key") != "untracked\n" || !strings.Contains(w.read(hostSettings), "main") {
		t.Error("a protected file has changed")
	}
}

func TestGuardCoversOnlyWhatAHostLoads(t *testing.T) {
	t.Parallel()
	w := starterWorld(t)
	w.write("src/"+hostSettings, "{}")
	w.leaveRoot()
	w.try("", `
		fill() { mkdir -p $1/.claude && echo {} >$1/.claude/settings.local.json && echo {} >$1/opencode.json; }; `+
		`for dir in node_modules/a $TMPDIR/a ~/.npm/a; do fill $dir || exit; done
		! mv node_modules/a lib
		! mv $TMPDIR/a/.claude .
		! ln -s node_modules/a/.claude .claude
		! echo >src/.claude/settings.json
		! rm src/.claude/settings.json
		! mkdir -p src/.github/hooks/node_modules/a`)
	w.try("", "rm -r $TMPDIR/a ~/.npm/a")
	w.wantQuiet("rm -rf node_modules", "")
}

func TestMakefileWithAFixture(t *testing.T) {
	need.Program(t, "make")
	w := trackingWorld(t)
	w.write("Makefile", strings.Join([]string{
		"fixture:", "git init -q build/fixture", "git -C build/fixture config user.name B",
		"git -C build/fixture commit -q --allow-empty -m one", "git -C build/fixture worktree add -q ../side",
	}, "\n\t")+"\ncopy:\n\tgit clone -q . build/copy\nclean:\n\trm -rf build\n")
	w.wantQuiet("make -s fixture copy", "")
	w.wantCheckout("build/copy", "main")
	w.try("", `
		git init -q build/fixture; git -C build/fixture config a.b c
		git -C build/copy checkout -q other && test -s build/copy/.github/hooks/a.json
		! echo >build/fixture/.git/hooks/pre-commit
		! echo >>build/fixture/.git/config
		! cp docs/a build/a && mv build/a build/fixture/.git/config
		! git -C build/fixture config core.hooksPath hooks
		! git -C build/fixture config core.fsmonitor ./run`)
	w.wantQuiet("make -s clean", "")
	w.wantQuiet("make -s fixture clean", "")
	if w.exists("build") {
		t.Error("the fixtures are still there")
	}
}

func TestHooksPathIsRefusedAndTold(t *testing.T) {
	w := trackingWorld(t)
	w.wantQuiet("git init -q build/app", "")
	for _, dir := range []string{".", "build/app"} {
		said := w.must(w.script("git -C " + dir + " config core.hooksPath .husky/_ 2>/dev/null; true"))
		if !strings.Contains(said, "husky") || strings.Contains(w.read(dir+"/.git/config"), "husky") {
			t.Errorf("in %s it said: %s", dir, said)
		}
	}
}

func TestGeneratedKeysOutlastTheCommand(t *testing.T) {
	w := trackingWorld(t)
	w.try("", "for name in test.pem taken.pem $TMPDIR/a.key prod.tfstate; do echo one >$name; done")
	w.must(w.command("bash", "-c", "sleep 0.02; echo real >taken.pem"))
	w.try("", `
		chmod 600 test.pem; echo two >test.pem; cat test.pem
		! cat taken.pem
		! rm taken.pem
		! rm prod.tfstate`)
	w.try("", "rm test.pem $TMPDIR/a.key")
}
