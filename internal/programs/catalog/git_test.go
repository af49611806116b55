package catalog

import (
	"strings"
	"testing"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// A lineGroup holds commands, separated by line ends or " ; ", of which one thing is expected.
type lineGroup struct{ want, lines string }

func checkLineGroups(t *testing.T, groups []lineGroup, show func(effects.Use) string) {
	t.Helper()
	for _, group := range groups {
		for line := range strings.Lines(strings.ReplaceAll(group.lines, " ; ", "\n")) {
			if got := show(describeLine(line)); got != group.want {
				t.Errorf("%s: got %q, want %q", strings.TrimSpace(line), got, group.want)
			}
		}
	}
}

// risksOrSecret gives the names of the risks, or "secret" for a command that prints one.
func risksOrSecret(use effects.Use) string {
	if use.Prints == effects.Secret || use.Prints == effects.Environment {
		return "secret"
	}
	return use.Risks.String()
}

func TestGitRisks(t *testing.T) {
	checkLineGroups(t, []lineGroup{
		{"git.discard", `git checkout -- a ; git checkout . ; git checkout HEAD a ; git checkout src/ ; git checkout -qf
			git checkout --for main ; git checkout --theirs a ; git checkout -p ; git checkout --pathspec-from-file f
			git checkout --frob main a ; git checkout -B a ; git checkout -- …… ; git checkout -- --help
			git switch -f a ; git switch --disc a ; git switch -Ca ; git restore a ; git restore -SW a
			git restore --staged --no-staged a ; git reset --har ; git reset --merge ; git reset --keep HEAD~2
			git clean ; git clean -xfd ; git clean -n --no-dry -f ; git clean -fe -n ; git clean -fe -h
			git rm -rf a ; git mv -f a b ; git stash drop ; git stash clear ; git branch -D a ; git branch -df a
			git branch --del --force a ; git branch -M a ; git branch -f a b ; git branch -C a b
			git worktree remove -f a ; git worktree add -B a b ; git submodule deinit -f a ; git submodule update -f
			git read-tree -u --reset HEAD ; git checkout-index -af ; git update-ref -d refs/heads/a
			git refs delete refs/heads/a ; git fetch origin +a:a ; git fetch -f origin a:a ; git pull origin +a:a
			git merge --abort ; git rebase --skip ; git am --abort ; git apply -R ; git -C d -c a.b=c reset --hard`},
		{"git.history", `git reflog expire --expire=now --all ; git reflog delete a ; git gc --prune=now ; git prune
			git -c gc.pruneExpire=now gc ; git repack -ad ; git filter-branch ; git filter-repo --path a
			git lfs migrate import --everything ; bfg --delete-files a`},
		{"git.push, publish", `git push --tags ; git push origin tag a ; git push https://example.org/a.git b`},
		{"git.push", `git push ; git push -u origin a ; git push origin main:a ; git push origin HEAD
			git push -n --no-dry-run ; git push origin a/main ; git push -o main origin a ; git push main
			git lfs push origin a ; git subtree push -P d origin a ; git send-pack d a`},
		{"git.push, git.push-main", `git push origin main ; git push origin a:refs/heads/master ; git push --all
			git push origin : ; git push origin refs/heads/*:refs/heads/* ; git push origin … ; git push ……
			git push origin a heads/main ; git svn dcommit`},
		{"git.push, git.push-force", `git push -uf origin a ; git push --force-with-lease ; git push origin +a
			git push origin :a ; git push --del origin a ; git push --prune origin a
			git -c remote.origin.mirror=true push`},
		{"git.push, git.push-main, git.push-force", "git push --mirror ; git push origin :main ; git push origin +a:main"},
		{"git.skip-hooks", `git commit -anm a ; git commit --no-veri ; git merge --no-verify a ; git rebase --no-verify a
			git -c core.hooksPath=/dev/null commit ; git config --unset core.hooksPath`},
		{"git.skip-hooks, git.push", "git push --no-verify"},
		{"git.skip-hooks, system.persist", "git config core.hooksPath h ; git config set --global CORE.HOOKSPATH h"},
		{"system.persist", `git config core.fsmonitor a -h ; git config alias.a !b ; git config --add include.path a
			git config filter.a.clean b ; git config credential.helper !a ; git maintenance start`},
		{"secret", `git credential fill ; git credential-store get ; git credential-osxkeychain get
			git config --get github.token`},
		{"", `git checkout main ; git checkout -b a origin/a ; git checkout -bf ; git checkout - ; git checkout main --
			git switch -c a ; git restore --staged … ; git reset ; git reset --soft HEAD~ ; git clean -nfd
			git clean -h ; git reset --hard -h ; git push --help ; git -h push ; git push -nf origin main
			git rm a ; git rm -rf --cached a ; git rm -fn a ; git branch -d a ; git branch -m a ; git branch -Dr o/a
			git worktree remove a ; git stash pop ; git gc ; git gc --prune=never ; git prune -n ; git repack -Ad
			git reflog expire -n --all ; git filter-repo --analyze ; git fetch origin +a:refs/remotes/o/a
			git commit -m -n ; git merge -n a ; git apply -R p ; git update-ref -d refs/remotes/o/a
			git config core.hooksPath ; git config user.name a ; git config alias.co checkout
			git config core.fsmonitor true ; git config core.pager cat ; git config credential.helper store
			git -c core.hooksPath=/dev/null status ; git credential approve`},
	}, risksOrSecret)
}

func TestGitPresets(t *testing.T) {
	checkLineGroups(t, []lineGroup{
		{effects.ReadOnlyName, `git --help ; git config get --all a.b ; git rerere diff ; git replace -l
			git ls-remote origin`},
		{effects.GitLocalName, `git branch -d a ; git pull --ff-only origin main ; git mv a b ; git revert a
			git stash branch a
			git worktree add ../w -b a ; git reset ; git reset HEAD a ; git reset -- a ; git restore --staged a`},
		{"", `git branch -dr o/a ; git pull --rebase ; git pull example.com:a ; git pull -s a ; git mv a .husky/a
			git mv -f a b ; git worktree add -B a w ; git ls-remote git@example.com:a ; git ls-remote ~a
			git remote show https://example.com/a ; git help -w log ; git config get a.token ; git lfs track a
			git merge --no-verify a ; git replace a b ; git config set a.b c ; git reset HEAD~ ; git reset a
			git reset --hard HEAD ; git reset HEAD … ; git restore -SW a ; git restore -S … ; git restore -S -s a b`},
	}, presetOf)
}

func TestGitFiles(t *testing.T) {
	checkLineGroups(t, []lineGroup{
		{"read a; edit a", "git interpret-trailers --in-place --trailer b=c a"},
		{"edit m", "git fast-export --export-marks=m --all ; git fast-import --export-marks m"},
		{"may m; edit m", "git revert --output=m"},
		{"edit o/?", "git bugreport -o o ; git mailsplit -oo"},
		{"may top:./**", "git add -fA ; git stash -a"},
		{"may d; list d; may d/**", "git add --force d"},
		{"read ./**", "git grep --untracked --no-exclude-standard a ; git grep --no-index ( -e a ) -- :!b"},
		{"read ./** only [*.env]", "git grep --untracked a -- *.env"},
		{"read top:.env", "git show stash@{0}:.env ; git show main@{10:30}:.env ; git show :2:.env"},
		{"", "git add -A ; git clean -h ; git grep a"},
		{"run git -c alias.b=reset b --hard; run git reset", "git -c alias.a=b -c alias.b=reset a --hard"},
		{"run git lfs push", "git-lfs push"},
	}, showEffects)
}

func TestGitWordsSayWhatIsLost(t *testing.T) {
	checkLineGroups(t, []lineGroup{
		{"deletes untracked files", "git clean -fd"},
		{"deletes stashed changes", "git stash clear"},
		{"deletes a branch or a tag on the remote", "git push origin :a"},
		{"pushes to the remote's master branch", "git push origin master"},
		{"may push to the remote's main branch", "git push origin …"},
	}, func(use effects.Use) string {
		_, words := use.Risks.Tell(risk.All)
		return words.Does
	})
}
