package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// gitCheckout covers both of its meanings: a change of branch, and restoring files.
func gitCheckout(c *command) {
	restores := c.Tags.Has(tag.Names) || c.Has("--patch --ours --theirs")
	for i, word := range c.Positional {
		if isCheckoutPath(c, i) {
			editPathspec(c, word, effects.Plain)
			restores = true
		}
	}
	if c.Tags.Has(tag.Names) {
		c.Apply(effects.AnyWords, tag.Edit)
	}
	if restores {
		checkoutLoses(c)
		discardsChanges(c)
	} else {
		gitSwitch(c)
	}
	if firstMayBePath(c) {
		branchOrPath(c, c.Positional[0])
	}
	// The dashes choose the meaning, so a rule that has them must not match a change of branch.
	if c.Dashes >= 0 || slices.Contains(c.Positional, effects.Word{Text: "."}) {
		c.Imply("--")
	}
}

// isCheckoutPath reports whether an operand of git checkout is a path by its place, or since no ref has such a name.
func isCheckoutPath(c *command, operand int) bool {
	if c.Dashes >= 0 {
		return operand >= c.Dashes
	}
	text := c.Positional[operand].Text
	noRef := wordlist.HasPrefix(text, ". / :") || strings.HasSuffix(text, "/") || strings.Contains(text, "/.")
	return operand > 0 || noRef || strings.ContainsAny(text, gitWildcards)
}

func firstMayBePath(c *command) bool {
	return c.Dashes < 0 && len(c.Positional) > 0 && !isCheckoutPath(c, 0) && !c.Has("-b -B --orphan --detach --track")
}

// branchOrPath covers git checkout NAME, where only the repository can tell which is meant.
func branchOrPath(c *command, name effects.Word) {
	c.Add(effects.NamedFile{Path: name, Access: effects.Edit, Tree: true, Entry: true, IfExists: true})
	// Approving a change of branch must not approve discarding a file.
	c.PresetsIfAbsent, c.Destructive = effects.GitLocal, true
	if to := gitOf(c).Switch; to != nil && to.Branch == name.Text {
		to.OrPath = true
	}
}

// gitSwitch covers git switch, and git checkout of a branch.
func gitSwitch(c *command) {
	if branch, switches := branchSwitchedTo(c); switches {
		gitOf(c).Switch = &effects.GitSwitch{Branch: branch}
		if c.Has("-b -B --create --force-create --orphan --track") {
			c.Git.Creates = branch
		}
	}
	// Before version 2.35, -t took no value, so that -tf was -t -f.
	if c.Has("--force --discard-changes") || strings.Contains(c.LastValue("--track", "").Text, "f") {
		losesChanges(c, firstOperand(c, "HEAD"))
		discardsChanges(c)
	}
	for _, branch := range c.Values("-B --force-create") {
		replacesBranch(c, branch)
	}
}

// branchSwitchedTo returns the branch as [GitSwitch] has it, and false if the command names none.
func branchSwitchedTo(c *command) (branch string, switches bool) {
	created := c.LastValue("-b -B --create --force-create --orphan", "")
	switch {
	case c.Unlisted || c.Spilled:
		return effects.Hole, true
	case created.Text != "":
		return created.Text, true
	case c.Has("--detach"):
		return "", true
	case len(c.Positional) == 0 || wordlist.Among(c.Positional[0].Text, "HEAD @"):
		return "", false
	case c.Has("--track --no-track"): // the new branch is named after the remote's
		_, branch, _ = strings.Cut(strings.TrimPrefix(strings.TrimPrefix(c.Positional[0].Text, "refs/"), "remotes/"), "/")
		return branch, true
	}
	return branchNamed(c.Positional[0]), true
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
func replacesBranch(c *command, name effects.Word) {
	if c.Risks.Set == 0 {
		gitOf(c).Replaces = name.Text
	}
	losesBranch(c, name.Text)
	discardsWork(c, "overwrites a branch, even if that leaves its commits unmerged", newBranchInstead)
}

func gitBranch(c *command) {
	switch {
	case c.Has("--delete -D"):
		gitDeleteBranch(c)
	case c.Has("--set-upstream-to"):
		gitOf(c).Creates = effects.Hole
	case len(c.Positional) == 0 || c.Tags.Has(tag.ReadOnly) && !c.Has("--force -M -C --move --copy"):
	case c.Has("--move -M --copy -C"):
		gitNameBranch(c, c.Positional[len(c.Positional)-1])
	default:
		gitNameBranch(c, c.Positional[0])
	}
}

// gitNameBranch covers the forms that give a branch a name: making, copying and renaming one.
func gitNameBranch(c *command, name effects.Word) {
	gitOf(c).Creates = name.Text
	if c.Has("--move -M") {
		c.Git.Switch = &effects.GitSwitch{Branch: name.Text, Maybe: len(c.Positional) > 1}
	}
	if c.Has("--force -M -C") {
		replacesBranch(c, name)
	}
}

// gitDeleteBranch also gives -D the names of the two options that it stands for, and the reverse.
func gitDeleteBranch(c *command) {
	c.Destructive = c.Destructive || c.Has("--remotes")
	if c.Has("--remotes") || c.Tags.Has(tag.ReadOnly) {
		c.WithdrawPresets()
	}
	switch {
	case c.Has("-D"):
		c.Imply("-d", "--delete")
		c.Imply("-f", "--force")
	case c.Has("--force"):
		c.Imply("-D")
	default:
		return
	}
	if !gitHas(c, "--remotes") { // a copy of a remote's branch can be fetched again
		for _, name := range c.Positional {
			losesBranch(c, name.Text)
		}
		discardsWork(c, "deletes a branch, even if its commits are unmerged", "`git branch -d` would check first")
	}
}

func gitRebase(c *command) {
	gitMerge(c)
	branchAt := 1
	if c.Has("--root") {
		branchAt = 0
	}
	if len(c.Positional) > branchAt {
		c.Git.Switch = &effects.GitSwitch{Branch: branchNamed(c.Positional[branchAt]), Maybe: true}
	}
}

func gitSymbolicRef(c *command) {
	if len(c.Positional) < 2 {
		return
	}
	gitOf(c).Reroutes = true
	if name := c.Positional[0]; name.Text == "HEAD" || !name.Known() {
		c.Git.Switch = &effects.GitSwitch{
			Branch: strings.TrimPrefix(c.Positional[1].Text, "refs/heads/"), Maybe: !name.Known(),
		}
	}
}

func gitStashBranch(c *command) {
	if len(c.Positional) > 0 {
		gitOf(c).Switch = &effects.GitSwitch{Branch: c.Positional[0].Text}
	}
}

// gitMaySwitch covers a subcommand that may leave any branch checked out.
func gitMaySwitch(c *command) { gitOf(c).Switch = &effects.GitSwitch{Branch: effects.Hole} }

func gitAddWorktree(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	tree := c.Positional[0].Text
	branch := c.LastValue("-b -B", "").Text
	switch {
	case branch != "" || c.Has("--detach"):
	case len(c.Positional) > 1:
		branch = branchNamed(c.Positional[1])
	default:
		name := strings.TrimRight(tree, "/")
		branch = name[strings.LastIndexByte(name, '/')+1:]
	}
	gitOf(c).Switch = &effects.GitSwitch{Branch: branch, NewTree: tree}
	c.Git.Creates = branch
	for _, name := range c.Values("-B") {
		replacesBranch(c, name)
	}
}

func gitInit(c *command) {
	tree := "."
	if len(c.Positional) > 0 {
		tree = c.Positional[0].Text
	}
	gitOf(c).Switch = &effects.GitSwitch{Branch: c.LastValue("--initial-branch", effects.Hole).Text, NewTree: tree}
}
