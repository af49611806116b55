package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/git"
	"permhook/internal/programs/catalog"
	"permhook/internal/repo"
	"permhook/internal/risk"
)

// A LastSwitch says which of the line's changes of branch is the last that has surely worked. A shell keeps it in its
// state: it is sure after "git switch a && …", and not after "git switch a; …". The zero value is no change at all.
type LastSwitch int // one more than its place in [gitLine.switches]

// UnsureSwitch is a change of branch that may not have happened.
const UnsureSwitch LastSwitch = -1

// maxSwitches is how many switches are told apart. Past that, any repository may be on any branch.
const maxSwitches = 32

// A gitLine is what the line's commands may have done to repositories so far. Unlike the shell's state, it outlives a
// subshell.
type gitLine struct {
	// switches holds none that is Sure.
	switches []effects.Switch
	// created holds the branches that may have been made. One may be a Hole.
	created []string
	// tags and remotes hold the names of those that may have been made. One may be a Hole.
	tags, remotes []string
	// aliases holds those that have been saved.
	aliases []effects.GitAlias
	// rerouted is set if a setting may have changed that says where a push goes.
	rerouted bool
	// settings holds those that have been read, by git directory.
	settings map[string]*repo.Settings
	runner   *git.Runner
}

// Switches returns the changes of branch that may come before a command.
func (w *Walk) Switches(last LastSwitch) []effects.Switch {
	switches := slices.Clone(w.git.switches)
	if last > 0 {
		switches[last-1].Sure = true
	}
	return switches
}

// note remembers what a command changes, apart from the current branch.
func (g *gitLine) note(git *effects.Git) {
	g.rerouted = g.rerouted || git.Reroutes
	g.created = withName(g.created, git.Creates)
	g.tags = withName(g.tags, git.Tags)
	g.remotes = withName(g.remotes, git.AddsRemote)
	if git.Defines != nil && !slices.Contains(g.aliases, *git.Defines) {
		g.aliases = append(g.aliases, *git.Defines)
	}
}

// withName adds a name to a list, unless it is empty or listed already.
func withName(list []string, name string) []string {
	if name == "" || slices.Contains(list, name) {
		return list
	}
	return append(list, name)
}

// mayHaveUsed reports whether the line may have made a branch, by any means, and committed to it.
func (g *gitLine) mayHaveUsed(branch string) bool {
	switchesToIt := func(s effects.Switch) bool { return s.Branch == branch || !effects.Known(s.Branch) }
	return g.mayHaveCreated(branch) || slices.ContainsFunc(g.switches, switchesToIt)
}

func (g *gitLine) mayHaveCreated(branch string) bool {
	return slices.ContainsFunc(g.created, func(name string) bool { return name == branch || !effects.Known(name) })
}

// followGit adds what the repository shows of a command, and returns its change of branch.
func (w *Walk) followGit(c *Command, sh Shell) LastSwitch {
	git := c.Use.Git
	if git == nil {
		return 0
	}
	correctGitRisks(c)
	if git.Push != nil {
		w.followPush(c)
		return 0
	}
	if w.Remote {
		return 0
	}
	if git.Posts != nil {
		w.followPost(c)
	}
	if hasPreset(c) && (w.mayUsePlainRepository(c) || git.MayRebase && w.pullMayRebase(c)) {
		c.Use.WithdrawPresets()
	}
	if w.losesNothing(c) {
		c.Risks.Remove(risk.GitDiscard)
		git.Loses = nil
	}
	if git.DeletesConflicts && w.isStopped(c) {
		git.Loses = cmp.Or(git.Loses, &effects.GitLoss{Changes: true})
		c.Risks.AddWorded(risk.GitDiscard, risk.Words{
			Does:    "deletes files while there are conflicts, with any edits that resolve them",
			Instead: "`git rm --cached` would keep the files",
		})
	}
	w.git.note(git)
	switch {
	case git.Alias != nil:
		w.followAlias(c, sh)
	case git.Switch != nil:
		return w.followSwitch(c, *git.Switch)
	}
	return 0
}

// correctGitRisks settles the risks that do not depend on the repository.
func correctGitRisks(c *Command) {
	if c.Use.Git.RunsHooks && slices.ContainsFunc(c.Env, skipsHooks) {
		c.Risks.AddWorded(risk.GitSkipHooks, risk.Words{Does: "switches off the checks in the repository's hooks"})
	}
	if !c.Use.Risks.Has(risk.GitHistory) {
		c.Risks.Remove(risk.GitHistory) // unlike rm -r, git clean and git rm leave .git in the tree that they empty
	}
}

func skipsHooks(a effects.Assignment) bool { return catalog.SkipsGitHooks(a.Name, a.Value) }

func hasPreset(c *Command) bool { return c.Use.Presets|c.Use.PresetsIfAbsent != 0 }

// repository returns the one that a command works on, or nil if there is none or that is not known.
func (w *Walk) repository(c *Command) *repo.Repo {
	found, _ := c.Repo(w.Disk)
	return found
}

// mayUsePlainRepository reports whether git may take its settings from files that a clone can have brought.
func (w *Walk) mayUsePlainRepository(c *Command) bool {
	dir := w.physical(c.Dir, c.Use.Dir)
	mayExist := func(name string) bool { return w.MayExist("/", name) }
	if !effects.Known(dir) || repo.InPlainRepository(dir, w.Disk, mayExist) {
		return true
	}
	if len(c.Use.Git.Remotes) == 0 {
		return false
	}
	if found := repo.Find(w.Disk, dir); found != nil && found.Top != "" {
		dir = found.Top // a remote's path starts from here
	}
	return slices.ContainsFunc(c.Use.Git.Remotes, func(remote string) bool {
		place := path.Join(dir, remote)
		return repo.IsGitDir(place, mayExist) || repo.IsGitDir(place+".git", mayExist)
	})
}

// isStopped reports whether a command's repository is known to wait in a merge, a rebase or the like.
func (w *Walk) isStopped(c *Command) bool {
	found := w.repository(c)
	return found != nil && found.Stopped()
}

// losesNothing reports whether the repository lacks the one thing that a command would discard.
func (w *Walk) losesNothing(c *Command) bool {
	git := c.Use.Git
	if !git.Aborts && git.Replaces == "" {
		return false
	}
	found := w.repository(c)
	switch {
	case found == nil:
		return false
	case git.Aborts: // as in "git rebase main || git rebase --abort"
		_, readable := found.Branch()
		return readable && !found.Stopped()
	default:
		return effects.Known(git.Replaces) && !w.git.mayHaveUsed(git.Replaces) && found.LacksBranch(git.Replaces)
	}
}

// followSwitch notes a change of branch.
func (w *Walk) followSwitch(c *Command, to effects.GitSwitch) LastSwitch {
	if to.OrPath && effects.Known(to.Branch) {
		to.Maybe = !w.checksOutBranch(c, to.Branch)
	}
	dir := w.physical(c.Dir, c.Use.Dir)
	switch {
	case to.NewTree != "":
		dir = w.physical(dir, to.NewTree)
		if effects.Known(dir) && w.Disk.Exists(dir+"/.git") {
			return 0 // git init leaves it as it is, and the others fail
		}
	case c.Use.Git.GitDir != "" || slices.ContainsFunc(c.Env, steersGit):
		dir = effects.Hole
	}
	at := w.git.add(effects.Switch{Dir: dir, Branch: to.Branch, NewTree: to.NewTree != ""})
	if to.Maybe { // the shell's state changes either way, so that a loop around the switch is followed once more
		return UnsureSwitch
	}
	return LastSwitch(at + 1)
}

// add notes a switch and returns its place.
func (g *gitLine) add(s effects.Switch) int {
	if len(g.switches) >= maxSwitches {
		s = effects.Switch{Dir: effects.Hole, Branch: effects.Hole}
	}
	if len(g.switches) == 0 || g.switches[len(g.switches)-1] != s {
		g.switches = append(g.switches, s)
	}
	return len(g.switches) - 1
}

// steersGit reports whether a variable may give git another repository or other settings.
func steersGit(a effects.Assignment) bool {
	return a.Name == "GIT_DIR" || strings.HasPrefix(a.Name, "GIT_CONFIG") || !effects.Known(a.Name)
}

// checksOutBranch settles git checkout NAME: it reports whether NAME is surely no path, and adds the risk if it is one.
func (w *Walk) checksOutBranch(c *Command, name string) bool {
	found := w.repository(c)
	isBranch := found != nil && (found.HasBranch(name) || found.HasRemoteBranch(name))
	if isBranch || slices.Contains(w.git.created, name) && !w.isPathOf(c, name) {
		return true
	}
	if w.isPathOf(c, name) {
		c.Risks.AddWorded(risk.GitDiscard, catalog.DiscardsChanges())
		c.Use.Git.Loses = cmp.Or(c.Use.Git.Loses, &effects.GitLoss{Changes: true, Paths: []effects.Word{{Text: name}}})
		return false
	}
	return found != nil && !found.MayTrack(name) // else it may bring back a deleted file
}

// isPathOf reports whether something of a name is in the directory in which a command works.
func (w *Walk) isPathOf(c *Command, name string) bool {
	dir, known := c.WorkDir(w.Disk)
	return known && w.Disk.Exists(dir+"/"+name)
}
