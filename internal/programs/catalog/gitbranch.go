package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// gitCheckout covers both of its meanings: a change of branch, and restoring files.
func gitCheckout(c *command) {
	restores := c.tags.has(tagNames) || c.has("--patch --ours --theirs")
	for i, word := range c.operands {
		if c.isCheckoutPath(i) {
			c.editPathspec(word, effects.Plain)
			restores = true
		}
	}
	if c.tags.has(tagNames) {
		c.apply(anyWords, tagEdit)
	}
	if restores {
		c.discardsChanges()
	} else {
		gitSwitch(c)
	}
	if c.firstMayBePath() {
		c.branchOrPath(c.operands[0])
	}
	// The dashes choose the meaning, so a rule that has them must not match a change of branch.
	if c.dashes >= 0 || slices.Contains(c.operands, effects.Word{Text: "."}) {
		c.imply("--")
	}
}

// isCheckoutPath reports whether an operand of git checkout is a path by its place, or since no ref has such a name.
func (c *command) isCheckoutPath(operand int) bool {
	if c.dashes >= 0 {
		return operand >= c.dashes
	}
	text := c.operands[operand].Text
	noRef := wordlist.HasPrefix(text, ". / :") || strings.HasSuffix(text, "/") || strings.Contains(text, "/.")
	return operand > 0 || noRef || strings.ContainsAny(text, gitWildcards)
}

func (c *command) firstMayBePath() bool {
	return c.dashes < 0 && len(c.operands) > 0 && !c.isCheckoutPath(0) && !c.has("-b -B --orphan --detach --track")
}

// branchOrPath covers git checkout NAME, where only the repository can tell which is meant.
func (c *command) branchOrPath(name effects.Word) {
	c.add(effects.NamedFile{Path: name, Access: effects.Edit, Tree: true, Entry: true, IfExists: true})
	// Approving a change of branch must not approve discarding a file.
	c.PresetsIfAbsent, c.Destructive = effects.GitLocal, true
	if to := c.git().Switch; to != nil && to.Branch == name.Text {
		to.OrPath = true
	}
}

// gitSwitch covers git switch, and git checkout of a branch.
func gitSwitch(c *command) {
	if branch, switches := c.branchSwitchedTo(); switches {
		c.git().Switch = &effects.GitSwitch{Branch: branch}
		if c.has("-b -B --create --force-create --orphan --track") {
			c.Git.Creates = branch
		}
	}
	// Before version 2.35, -t took no value, so that -tf was -t -f.
	if c.has("--force --discard-changes") || strings.Contains(c.lastValue("--track", "").Text, "f") {
		c.discardsChanges()
	}
	for _, branch := range c.values("-B --force-create") {
		c.replacesBranch(branch)
	}
}

// branchSwitchedTo returns the branch as [GitSwitch] has it, and false if the command names none.
func (c *command) branchSwitchedTo() (branch string, switches bool) {
	created := c.lastValue("-b -B --create --force-create --orphan", "")
	switch {
	case c.unlisted || c.spilled:
		return effects.Hole, true
	case created.Text != "":
		return created.Text, true
	case c.has("--detach"):
		return "", true
	case len(c.operands) == 0 || wordlist.Among(c.operands[0].Text, "HEAD @"):
		return "", false
	case c.has("--track --no-track"): // the new branch is named after the remote's
		_, branch, _ = strings.Cut(strings.TrimPrefix(strings.TrimPrefix(c.operands[0].Text, "refs/"), "remotes/"), "/")
		return branch, true
	}
	return branchNamed(c.operands[0]), true
}

// branchNamed returns the branch that checking out a revision leads to: none for main~2, and any for "-".
func branchNamed(revision effects.Word) string {
	switch text := revision.Text; {
	case text == "-" || strings.Contains(text, "@{") || !revision.Known():
		return effects.Hole
	case strings.ContainsAny(text, "~^") || strings.HasPrefix(text, "refs/"):
		return ""
	default:
		return text
	}
}

// replacesBranch records that a branch is overwritten, if there is one of that name.
func (c *command) replacesBranch(name effects.Word) {
	if c.Risks.Set == 0 {
		c.git().Replaces = name.Text
	}
	c.discardsWork("overwrites a branch, even if that leaves its commits unmerged", newBranchInstead)
}

func gitBranch(c *command) {
	switch {
	case c.has("--delete -D"):
		gitDeleteBranch(c)
	case c.has("--set-upstream-to"):
		c.git().Creates = effects.Hole
	case len(c.operands) == 0 || c.tags.has(tagLooks) && !c.has("--force -M -C --move --copy"):
	case c.has("--move -M --copy -C"):
		gitNameBranch(c, c.operands[len(c.operands)-1])
	default:
		gitNameBranch(c, c.operands[0])
	}
}

// gitNameBranch covers the forms that give a branch a name: making, copying and renaming one.
func gitNameBranch(c *command, name effects.Word) {
	c.git().Creates = name.Text
	if c.has("--move -M") {
		c.Git.Switch = &effects.GitSwitch{Branch: name.Text, Maybe: len(c.operands) > 1}
	}
	if c.has("--force -M -C") {
		c.replacesBranch(name)
	}
}

// gitDeleteBranch also gives -D the names of the two options that it stands for, and the reverse.
func gitDeleteBranch(c *command) {
	c.Destructive = c.Destructive || c.has("--remotes")
	if c.has("--remotes") || c.tags.has(tagLooks) {
		c.veto()
	}
	switch {
	case c.has("-D"):
		c.imply("-d", "--delete")
		c.imply("-f", "--force")
	case c.has("--force"):
		c.imply("-D")
	default:
		return
	}
	if !c.gitHas("--remotes") { // a copy of a remote's branch can be fetched again
		c.discardsWork("deletes a branch, even if its commits are unmerged", "`git branch -d` would check first")
	}
}

func gitRebase(c *command) {
	gitMerge(c)
	branchAt := 1
	if c.has("--root") {
		branchAt = 0
	}
	if len(c.operands) > branchAt {
		c.Git.Switch = &effects.GitSwitch{Branch: branchNamed(c.operands[branchAt]), Maybe: true}
	}
}

func gitSymbolicRef(c *command) {
	if len(c.operands) < 2 {
		return
	}
	c.git().Reroutes = true
	if name := c.operands[0]; name.Text == "HEAD" || !name.Known() {
		c.Git.Switch = &effects.GitSwitch{Branch: strings.TrimPrefix(c.operands[1].Text, "refs/heads/"), Maybe: !name.Known()}
	}
}

func gitStashBranch(c *command) {
	if len(c.operands) > 0 {
		c.git().Switch = &effects.GitSwitch{Branch: c.operands[0].Text}
	}
}

// gitMaySwitch covers a subcommand that may leave any branch checked out.
func gitMaySwitch(c *command) { c.git().Switch = &effects.GitSwitch{Branch: effects.Hole} }

func gitAddWorktree(c *command) {
	if len(c.operands) == 0 {
		return
	}
	tree := c.operands[0].Text
	branch := c.lastValue("-b -B", "").Text
	switch {
	case branch != "" || c.has("--detach"):
	case len(c.operands) > 1:
		branch = branchNamed(c.operands[1])
	default:
		name := strings.TrimRight(tree, "/")
		branch = name[strings.LastIndexByte(name, '/')+1:]
	}
	c.git().Switch = &effects.GitSwitch{Branch: branch, NewTree: tree}
	c.Git.Creates = branch
	for _, name := range c.values("-B") {
		c.replacesBranch(name)
	}
}

func gitInit(c *command) {
	tree := "."
	if len(c.operands) > 0 {
		tree = c.operands[0].Text
	}
	c.git().Switch = &effects.GitSwitch{Branch: c.lastValue("--initial-branch", effects.Hole).Text, NewTree: tree}
}
