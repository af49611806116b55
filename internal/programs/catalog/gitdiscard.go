package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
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

func (c *command) discardsWork(does, instead string) {
	c.Risks.AddWorded(risk.GitDiscard, risk.Words{Does: does, Instead: instead})
}

// DiscardsChanges returns the words for a command that puts back files as they were committed or staged.
func DiscardsChanges() risk.Words {
	return risk.Words{Does: "discards uncommitted changes", Instead: stashInstead}
}

func (c *command) discardsChanges() { c.Risks.AddWorded(risk.GitDiscard, DiscardsChanges()) }

func (c *command) erasesHistory(does string) {
	c.Risks.AddWorded(risk.GitHistory, risk.Words{Does: does})
}

func gitRestore(c *command) {
	c.editPathspecs(effects.Plain)
	if !c.gitHas("--staged") || c.has("--worktree") {
		c.discardsChanges()
	}
}

// gitReset leaves git-local only the forms that unstage. Any other first operand may move the branch.
func gitReset(c *command) {
	if len(c.operands) > 0 && !c.afterDashes(0) && mayBeOtherCommit(c.operands[0]) {
		c.veto()
	}
	switch {
	case c.has("--hard --merge"):
		c.discardsChanges()
	case c.has("--keep") && len(c.operands) > 0:
		c.discardsWork("drops commits from the branch, with their changes", "`git reset --soft` would keep the changes")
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
	if len(c.operands) == 0 {
		c.operands = []effects.Word{{Text: "."}}
	}
	c.Destructive = !c.dry()
	c.editPathspecs(effects.Remove)
	gitDryRun(c)
	if c.has("-x -X") {
		c.discardsWork("deletes ignored files, such as local settings, for good", "`git clean -n` would list them")
	} else {
		c.discardsWork("deletes untracked files for good", stashAllInstead)
	}
}

// gitRemove has no risk without --force, since git then refuses a file that has changes, unless it is in conflict.
func gitRemove(c *command) {
	c.editPathspecs(effects.Remove)
	gitDryRun(c)
	if c.gitHas("--cached") {
		return
	}
	c.git().DeletesConflicts = true
	if c.has("--force") {
		c.discardsWork("deletes files with their uncommitted changes", unforcedInstead)
	}
}

// gitMove covers git mv, which with --force replaces a link to a directory where mv would move into it.
func gitMove(c *command) {
	moveFiles(c)
	gitDryRun(c)
	if c.has("--force") {
		c.discardsWork("overwrites a file, with its uncommitted changes", unforcedInstead)
	}
	if c.has("--force") && len(c.operands) == 2 {
		c.apply(c.operands[1], tagEdit|tagEntry)
	}
	// Hidden files are often settings, or hooks that run later.
	mayBeHidden := func(w effects.Word) bool {
		return !w.Known() || strings.Contains("/"+strings.TrimPrefix(w.Text, "./"), "/.")
	}
	if slices.ContainsFunc(c.operands, mayBeHidden) {
		c.veto()
	}
}

func gitApply(c *command) {
	if c.dry() && !c.has("--apply") {
		return
	}
	gitPatch(c)
	// A patch in a file can be applied again, but not one that is piped from git diff.
	piped := len(c.operands) == 0 || c.operands[0].Text == "-"
	if piped && c.has("--reverse") && !c.gitHas("--cached") {
		c.discardsWork("undoes changes that may not be committed", stashInstead)
	}
}

// gitSequence covers a subcommand that stops at a conflict, and can then be given up.
func gitSequence(c *command) {
	if c.has("--abort --skip") {
		c.git().Aborts = true
		c.discardsWork("discards the conflicts resolved so far, and other changes made since it stopped",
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
	c.discardsWork("deletes stashed changes", "`git stash pop` would bring them back first")
}

// gitForcedRemoval covers the removal or the reset of a worktree or a submodule.
func gitForcedRemoval(c *command) {
	if c.has("--force") {
		c.discardsWork("discards the uncommitted changes in that "+c.path[1].name(), unforcedInstead)
	}
}

func gitReadTree(c *command) {
	gitDryRun(c)
	if c.has("-u") {
		c.discardsChanges()
	}
}

func gitCheckoutIndex(c *command) {
	prefix := c.lastValue("--prefix", "")
	switch {
	case prefix.Text != "":
		c.apply(prefix.Plus(effects.Hole), tagEdit)
	case c.has("--all --stdin --temp"):
		c.apply(effects.Word{Text: "."}, tagEdit|tagBelow)
	default:
		c.editPathspecs(effects.Plain)
	}
	if c.has("--force") && !strings.HasPrefix(prefix.Text, "/") {
		c.discardsChanges()
	}
}

// gitUpdateRef covers setting or deleting any ref. A copy of a remote's branch can be fetched again.
func gitUpdateRef(c *command) {
	if len(c.operands) > 0 && strings.HasPrefix(c.operands[0].Text, "refs/remotes/") {
		c.git().Reroutes = true
		return
	}
	c.discardsWork("moves or deletes a ref, even if that leaves commits unmerged", "`git branch -d` would check first")
}

func gitExpireReflog(c *command) {
	gitDryRun(c)
	c.erasesHistory("erases the reflog, through which lost commits are found again")
}

func gitRewriteHistory(c *command) { c.erasesHistory("rewrites the repository's history") }

func gitPrune(c *command) {
	gitDryRun(c)
	c.erasesHistory("deletes for good the commits and stashes that could still be recovered")
}

func gitCollect(c *command) {
	if len(c.values("--prune")) > 0 && !wordlist.Among(c.lastValue("--prune", "").Text, "never false") {
		gitPrune(c)
	}
}

func gitRepack(c *command) {
	dropsUnreachable := c.has("-a") && !c.has("-A --keep-unreachable --cruft")
	expires := c.has("--cruft-expiration --unpack-unreachable")
	if c.has("-d") && (dropsUnreachable || expires) {
		gitPrune(c)
	}
}
