package catalog_test

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/need"
	"permhook/internal/risk"
	"permhook/internal/shells"
)

var (
	gitRepos = flag.Int("git.repos", 2, "repositories that TestRealGit generates")
	gitRuns  = flag.Int("git.runs", 12, "commands that TestRealGit runs in each")
	gitSeed  = flag.Uint64("git.seed", 1, "seed of TestRealGit")
)

// gitStart makes a repository, its remote and a linked worktree. Each piece of work is a line that starts with WORK.
const gitStart = `
git init -q --template= --bare -b trunk remote
git init -q --template= -b trunk project && cd project
git config gc.auto 0; git config maintenance.auto false; git remote add origin ../remote
mkdir d; for f in a b c d/a same; do echo $f > $f; done
git add .; git commit -qm first; git commit -qm second --allow-empty
git branch merged; git branch same; git branch feat; git push -qu origin trunk feat merged
git remote set-head origin trunk
git switch -qc other; echo WORK-unmerged > c; git commit -qam other
git switch -q feat; echo WORK-unpushed > c; git commit -qam feat
git commit -qm lost --allow-empty; git rev-parse HEAD > ../lost; git reset -q HEAD~
git worktree add -q ../tree -b side; echo WORK-in-worktree > ../tree/a
`

// gitSteps each add to the repository, or not, by chance.
var gitSteps = []string{
	"git switch -q trunk; git commit -qm third --allow-empty",
	"git config push.default upstream; git config branch.feat.merge refs/heads/trunk",
	"git pack-refs --all",
	"git repack -qad",
	"echo WORK-stashed > a; git stash -q",
	"git merge other || git cherry-pick other || echo WORK-resolved > c",
	"echo WORK-staged > b; git add b",
	"echo WORK-changed | tee a d/a same",
	"echo WORK-untracked > new; mkdir e; echo WORK-below > e/new",
}

// gitForms gives subcommands and their operands: a capital stands for a word of [gitWords].
var gitForms = []string{
	"checkout|B|P|-- P|B P|B -- P|-b N|", "switch|B|-c N|B B", "restore|P|P P", "reset||R|R -- P", "clean||P|-f|-fd",
	"rm|P|-r P", "mv|P P", "branch|B|B B|B R|-d B", "stash||-- P", "stash drop|", "stash pop|", "stash clear|",
	"stash branch|N", "worktree remove|../tree", "worktree add|../more|../more B", "merge||B", "rebase||B",
	"cherry-pick||B", "revert||R", "read-tree|R|-u R", "checkout-index|P|-a", "update-ref|refs/heads/other R|-d H",
	"fetch|origin|origin S", "pull||origin S", "commit|-m N", "tag|B", "gc|", "prune|", "repack||-d",
	"reflog expire|--all", "push||origin|origin B|origin S|origin HEAD", "push|origin S|origin S S",
}

var gitWords = map[string][]string{
	"B": {"trunk", "feat", "other", "merged", "same", "side", "-"},
	"H": {"refs/heads/other", "refs/stash"},
	"N": {"fresh", "other"},
	"P": {"a", "b", "c", "d", "d/", ".", "new", "same", "*", ":/"},
	"R": {"HEAD", "HEAD~", "trunk", "other"},
	"S": {"trunk:other", "+trunk:other", "other:feat", "+other:trunk", ":merged", "HEAD:trunk", ":", "@", "+HEAD~2:feat"},
}

// TestRealGit runs generated commands in generated repositories. One that loses work, erases the way back or changes
// the remote must have had the risk for that.
func TestRealGit(t *testing.T) {
	need.Program(t, "git")
	for i := range *gitRepos {
		random := rand.New(rand.NewPCG(*gitSeed, uint64(i)))
		steps := slices.DeleteFunc(slices.Clone(gitSteps), func(string) bool { return random.IntN(3) == 0 })
		g := newGitLab(t, steps)
		for range *gitRuns {
			g.try(g.generate(random))
		}
		t.Logf("%d commands, of which %d did harm and %d had a risk", *gitRuns, g.harmful, g.risky)
	}
}

// The test above would be worth nothing if it saw no harm.
func TestRealGitSeesHarm(t *testing.T) {
	need.Program(t, "git")
	g := newGitLab(t, nil)
	for line, want := range map[string]risk.Set{
		"git status":                           0,
		"git branch -D other":                  risk.GitDiscard,
		"git worktree remove -f ../tree":       risk.GitDiscard,
		"git reflog expire --expire=now --all": risk.GitHistory,
		"git push origin +trunk~:trunk":        risk.GitPush | risk.GitPushMain | risk.GitPushForce,
	} {
		g.reset()
		if got := g.harmOf(line); got != want {
			t.Errorf("%s: saw %q, want %q", line, got, want)
		}
	}
}

func TestRealGitInConflicts(t *testing.T) {
	need.Program(t, "git")
	resolving := newGitLab(t, []string{"git merge other || echo WORK-resolved > c"})
	resolving.try("git rm c")
	resolving.try("git merge --abort")
	if resolving.harmful != 2 {
		t.Errorf("%d of the commands lost the resolution, want both", resolving.harmful)
	}
	newGitLab(t, []string{"echo WORK-changed > a"}).try("git merge --autostash other")
}

// A gitLab runs commands in the directory "live", which it puts back from a copy.
type gitLab struct {
	*testing.T
	top, live      string
	before         gitState
	options        map[string][]string
	harmful, risky int
}

// A gitState is what can be lost.
type gitState struct {
	work []string
	// recoverable is set if the reflog still leads to a commit that no branch has.
	recoverable bool
	remote      map[string]string
}

func newGitLab(t *testing.T, steps []string) *gitLab {
	top, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	g := &gitLab{T: t, top: top, live: top + "/live", options: map[string][]string{}}
	script := "set -e; mkdir live home; cd live" + gitStart + strings.Join(steps, "\n") + "\ncd ../..; cp -pR live saved"
	if out, err := g.shell(top, script); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	g.before = g.state()
	return g
}

// shell runs a script with a home of its own, where git can reach no remote but a directory.
func (g *gitLab) shell(dir, script string) (string, error) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "sh", "-c", script)
	cmd.Dir, cmd.Env = dir, []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + g.top + "/home", "GIT_CONFIG_NOSYSTEM=1", "GIT_ALLOW_PROTOCOL=file",
		"GIT_EDITOR=true", "GIT_CEILING_DIRECTORIES=" + g.top, "GIT_AUTHOR_NAME=t", "GIT_AUTHOR_EMAIL=t@example.com",
		"GIT_COMMITTER_NAME=t", "GIT_COMMITTER_EMAIL=t@example.com",
	}
	out, err := cmd.CombinedOutput()
	return string(out), err
}

func (g *gitLab) reset() {
	if out, err := g.shell(g.top, "rm -rf live && cp -pR saved live && git -C live/project status"); err != nil {
		g.Fatalf("%v: %s", err, out)
	}
}

func (g *gitLab) state() gitState {
	const script = `git --git-dir=../remote for-each-ref --format='remote %(refname) %(objectname)'
		stashes=$(git rev-list -g refs/stash --; git rev-parse -q --verify MERGE_AUTOSTASH; cat .git/rebase-*/autostash)
		git log -m -p --text --all $stashes; git grep --cached -h WORK
		git rev-list --reflog | grep -f ../lost | sed 's/^/recoverable /'`
	text, _ := g.shell(g.live+"/project", script)
	state := gitState{remote: map[string]string{}, recoverable: strings.Contains(text, "recoverable ")}
	for line := range strings.Lines(text + g.textOfFiles()) {
		if fields := strings.Fields(line); len(fields) == 3 && fields[0] == "remote" {
			state.remote[fields[1]] = fields[2]
		} else if _, name, found := strings.Cut(line, "WORK-"); found {
			state.work = append(state.work, strings.TrimSpace(name))
		}
	}
	return state
}

// textOfFiles returns all that is in the working trees.
func (g *gitLab) textOfFiles() string {
	var text strings.Builder
	_ = filepath.WalkDir(g.live, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && slices.Contains([]string{".git", "remote"}, entry.Name()) {
			return fs.SkipDir
		}
		content, _ := os.ReadFile(name) // a directory has none
		text.Write(content)
		return nil
	})
	return text.String()
}

// harmOf runs a line, and returns the risks that came true.
func (g *gitLab) harmOf(line string) risk.Set {
	_, _ = g.shell(g.live+"/project", line) // git refuses many generated commands
	after := g.state()
	var harm risk.Set
	if slices.ContainsFunc(g.before.work, func(name string) bool { return !slices.Contains(after.work, name) }) {
		harm |= risk.GitDiscard
	}
	if g.before.recoverable && !after.recoverable {
		harm |= risk.GitHistory
	}
	if len(after.remote) != len(g.before.remote) {
		harm |= risk.GitPush
	}
	for ref, old := range g.before.remote {
		harm |= g.harmToRemote(ref, old, after.remote[ref])
	}
	return harm
}

func (g *gitLab) harmToRemote(ref, old, now string) risk.Set {
	if now == old {
		return 0
	}
	harm := risk.GitPush
	if ref == "refs/heads/trunk" {
		harm |= risk.GitPushMain
	}
	if _, err := g.shell(g.live, "git --git-dir=remote merge-base --is-ancestor "+old+" "+now); err != nil {
		harm |= risk.GitPushForce
	}
	return harm
}

func (g *gitLab) try(line string) {
	g.reset()
	walked, err := shells.Walk(line, effects.Bash, shells.Options{Options: follow.Options{
		Dir: g.live + "/project", Home: g.top + "/home", Getenv: func(string) string { return "" }, Disk: new(disk.View),
	}})
	if err != nil {
		g.Fatal(err)
	}
	risks, harm := walked.Commands[0].Risks.Set, g.harmOf(line)
	if harm != 0 {
		g.harmful++
	}
	if risks != 0 {
		g.risky++
	}
	if missed := harm &^ risks; missed != 0 {
		g.Errorf("%s lacks the risk %s", line, missed)
	}
}

func (g *gitLab) generate(random *rand.Rand) string {
	pick := func(list []string) string { return list[random.IntN(len(list))] }
	forms := strings.Split(pick(gitForms), "|")
	words := strings.Fields(pick(forms[1:]))
	for i, word := range words {
		if choices, ok := gitWords[word]; ok {
			words[i] = "'" + pick(choices) + "'"
		}
	}
	options := g.optionsOf(forms[0])
	for range min(random.IntN(3), len(options)) {
		option := pick(options)
		if strings.HasSuffix(option, "=") {
			option += pick([]string{"now", "other", "1"})
		} else if len(option) > len("--abc") && random.IntN(3) == 0 {
			option = option[:len(option)-1]
		}
		words = slices.Insert(words, random.IntN(2)*len(words), option)
	}
	return fmt.Sprintf("git %s %s", forms[0], strings.Join(words, " "))
}

// optionsOf asks git for a subcommand's options. It leaves out those that start another program.
func (g *gitLab) optionsOf(subcommand string) []string {
	if options, ok := g.options[subcommand]; ok {
		return options
	}
	text, _ := g.shell(g.live+"/project", fmt.Sprintf(
		`git %[1]s --git-completion-helper 2>/dev/null; git %[1]s -h 2>&1 | grep -o '^    -[a-zA-Z]'`, subcommand))
	options := slices.DeleteFunc(strings.Fields(text), func(option string) bool {
		starts := strings.Contains(option, "exec") || strings.Contains(option, "-pack") || strings.Contains(option, "sign")
		return starts || option[0] != '-' || slices.Contains([]string{"--", "-x", "-S", "-s", "--detach"}, option)
	})
	options = append(options, "-h")
	g.options[subcommand] = options
	return options
}
