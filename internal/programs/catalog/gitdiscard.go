package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// What would go through in place of a command that discards work.
const (
	stashInstead     = "`git stash` would keep them"
	stashAllInstead  = "`git stash -u` would keep them"
	unforcedInstead  = "Without `--force` git stops if anything would be lost"
	newBranchInstead = "A new name would leave that branch as it is"
)

func discardsWork(c *command, does, instead string) {
	c.Risks.AddWorded(risk.GitDiscard, risk.Words{Does: does, Instead: instead})
}

// DiscardsChanges returns the words for a command that puts back files as they were committed or staged.
func DiscardsChanges() risk.Words {
	return risk.Words{Does: "discards uncommitted changes", Instead: stashInstead}
}

func discardsChanges(c *command) { c.Risks.AddWorded(risk.GitDiscard, DiscardsChanges()) }

func erasesHistory(c *command, does string) {
	c.Risks.AddWorded(risk.GitHistory, risk.Words{Does: does})
}

func gitRestore(c *command) {
	restoreLoses(c)
	editPathspecs(c, effects.Plain)
	if !gitHas(c, "--staged") || c.Has("--worktree") {
		discardsChanges(c)
	}
}

// gitReset leaves git-local only the forms that unstage. Any other first operand may move the branch.
func gitReset(c *command) {
	if len(c.Positional) > 0 && !c.AfterDashes(0) && mayBeOtherCommit(c.Positional[0]) {
		c.WithdrawPresets()
	}
	switch {
	case c.Has("--hard --merge"):
		losesChanges(c, firstOperand(c, "HEAD"))
		discardsChanges(c)
	case c.Has("--keep") && len(c.Positional) > 0:
		discardsWork(c, "drops commits from the branch, with their changes", "`git reset --soft` would keep the changes")
	case !c.Has("--soft --keep"):
		gitLoses(c).Staged = true
	}
}

// mayBeOtherCommit reports whether a word may name a commit other than HEAD. No ref is spelt like ./a or a/.
func mayBeOtherCommit(word effects.Word) bool {
	if strings.ContainsAny(word.Text, ":{"+effects.Hole) {
		return true
	}
	isPath := word.Text == "." || strings.HasPrefix(word.Text, "./") || strings.HasSuffix(word.Text, "/")
	return !isPath && word.Text != "HEAD"
}

// gitClean has its risk without --force too, since a setting can make that needless.
func gitClean(c *command) {
	cleanLoses(c)
	if len(c.Positional) == 0 {
		c.Positional = []effects.Word{{Text: "."}}
	}
	c.Destructive = !c.Dry()
	editPathspecs(c, effects.Remove)
	gitDryRun(c)
	if c.Has("-x -X") {
		discardsWork(c, "deletes ignored files, such as local settings", "`git clean -n` would list them")
	} else {
		discardsWork(c, "deletes untracked files", stashAllInstead)
	}
}

// gitRemove has no risk without --force, since git then refuses a file that has changes, unless it is in conflict.
func gitRemove(c *command) {
	editPathspecs(c, effects.Remove)
	gitDryRun(c)
	if c.Has("--force") {
		lost := losesAt(c, c.Positional)
		lost.Staged, lost.Removes = true, !gitHas(c, "--cached")
	}
	if gitHas(c, "--cached") {
		return
	}
	gitOf(c).DeletesConflicts = true
	if c.Has("--force") {
		discardsWork(c, "deletes files with their uncommitted changes", unforcedInstead)
	}
}

// gitMove covers git mv, which with --force replaces a link to a directory where mv would move into it.
func gitMove(c *command) {
	moveFiles(c)
	gitDryRun(c)
	if c.Has("--force") {
		losesAt(c, c.Positional[max(0, len(c.Positional)-1):]).Staged = true
		discardsWork(c, "overwrites a file, with its uncommitted changes", unforcedInstead)
	}
	if c.Has("--force") && len(c.Positional) == 2 {
		c.Apply(c.Positional[1], tag.Edit|tag.Entry)
	}
	// Hidden files are often settings, or hooks that run later.
	mayBeHidden := func(w effects.Word) bool {
		return !w.Known() || strings.Contains("/"+strings.TrimPrefix(w.Text, "./"), "/.")
	}
	if slices.ContainsFunc(c.Positional, mayBeHidden) {
		c.WithdrawPresets()
	}
}

func gitApply(c *command) {
	if c.Dry() && !c.Has("--apply") {
		return
	}
	gitPatch(c)
	// A patch in a file can be applied again, but not one that is piped from git diff.
	piped := len(c.Positional) == 0 || c.Positional[0].Text == "-"
	if piped && c.Has("--reverse") && !gitHas(c, "--cached") {
		discardsWork(c, "undoes changes that may not be committed", stashInstead)
	}
}

// gitSequence covers a subcommand that stops at a conflict, and can then be given up.
func gitSequence(c *command) {
	if c.Has("--abort --skip") {
		gitOf(c).Aborts = true
		losesChanges(c, "HEAD")
		discardsWork(c, "discards the conflicts resolved so far, and other changes made since it stopped",
			"`--quit` would leave the files as they are")
	}
}

func gitMerge(c *command) {
	gitRunsHooks(c)
	gitSequence(c)
}

func gitMailbox(c *command) {
	gitMerge(c)
	gitPatch(c)
}

func gitStashDrop(c *command) {
	gitLoses(c).Stash = effects.Hole
	if c.Path[len(c.Path)-1].Name() == "drop" {
		c.Git.Loses.Stash = firstOperand(c, "0")
	}
	discardsWork(c, "deletes stashed changes", "`git stash pop` would bring them back first")
}

// gitForcedRemoval covers the removal or the reset of a worktree or a submodule.
func gitForcedRemoval(c *command) {
	if c.Has("--force") {
		if c.Path[len(c.Path)-1].Name() == "update" || c.Has("--all") {
			lost := losesAt(c, c.Positional)
			lost.InSubmodules, lost.RemovesSubmodules = true, c.Has("--all")
		} else if c.Path[1].Name() == "worktree" {
			lost := gitLoses(c)
			lost.Staged, lost.Worktree = true, firstOperand(c, effects.Hole)
		}
		discardsWork(c, "discards the uncommitted changes in that "+c.Path[1].Name(), unforcedInstead)
	}
}

func gitReadTree(c *command) {
	gitDryRun(c)
	if c.Has("-u") {
		losesChanges(c, firstOperand(c, "HEAD"))
		discardsChanges(c)
	}
}

func gitCheckoutIndex(c *command) {
	prefix := c.LastValue("--prefix", "")
	switch {
	case prefix.Text != "":
		c.Apply(prefix.Plus(effects.Hole), tag.Edit)
	case c.Has("--all --stdin --temp"):
		c.Apply(effects.Word{Text: "."}, tag.Edit|tag.Below)
	default:
		editPathspecs(c, effects.Plain)
	}
	if c.Has("--force") && !strings.HasPrefix(prefix.Text, "/") {
		if prefix.Text == "" {
			losesChanges(c, "")
		}
		discardsChanges(c)
	}
}

// gitUpdateRef covers setting or deleting any ref. A copy of a remote's branch can be fetched again.
func gitUpdateRef(c *command) {
	if len(c.Positional) > 0 && strings.HasPrefix(c.Positional[0].Text, "refs/remotes/") {
		gitOf(c).Reroutes = true
		return
	}
	gitLoses(c).Refs = []string{firstOperand(c, effects.Hole)}
	discardsWork(c, "moves or deletes a ref, even if that leaves commits unmerged", "`git branch -d` would check first")
}

func gitExpireReflog(c *command) {
	gitDryRun(c)
	erasesHistory(c, "erases the reflog, which is needed to recover lost commits")
}

func gitRewriteHistory(c *command) { erasesHistory(c, "rewrites the repository's history") }

func gitPrune(c *command) {
	gitDryRun(c)
	erasesHistory(c, "permanently deletes the commits and stashes that could still be recovered")
}

func gitCollect(c *command) {
	if len(c.Values("--prune")) > 0 && !wordlist.Among(c.LastValue("--prune", "").Text, "never false") {
		gitPrune(c)
	}
}

func gitRepack(c *command) {
	dropsUnreachable := c.Has("-a") && !c.Has("-A --keep-unreachable --cruft")
	expires := c.Has("--cruft-expiration --unpack-unreachable")
	if c.Has("-d") && (dropsUnreachable || expires) {
		gitPrune(c)
	}
}
