package catalog

import (
	"slices"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
)

// gitLoses returns what a command throws away, and creates that if it is missing.
func gitLoses(c *command) *effects.GitLoss {
	if gitOf(c).Loses == nil {
		c.Git.Loses = new(effects.GitLoss)
	}
	return c.Git.Loses
}

// losesAt records that only some pathspecs are affected, unless the command may take others.
func losesAt(c *command, pathspecs []effects.Word) *effects.GitLoss {
	lost := gitLoses(c)
	lost.Paths = slices.Clone(pathspecs)
	if c.Tags.Has(tag.Names) || c.Spilled {
		lost.Paths = []effects.Word{effects.AnyWords}
	}
	return lost
}

// losesChanges records that files are put back from a revision, or from the index if that is empty.
func losesChanges(c *command, source string) {
	lost := gitLoses(c)
	lost.Changes, lost.Source, lost.Staged = true, source, source != ""
	lost.TakesSide = source == "" && c.Has("--ours --theirs")
	lost.InSubmodules = c.Has("--recurse-submodules")
}

func losesBranch(c *command, name string) {
	gitLoses(c).Refs = append(gitLoses(c).Refs, "refs/heads/"+name)
}

// firstOperand returns the text of the first operand, or else a default.
func firstOperand(c *command, otherwise string) string {
	if len(c.Positional) == 0 || c.AfterDashes(0) {
		return otherwise
	}
	return c.Positional[0].Text
}

// checkoutLoses records what git checkout loses when it puts back files.
func checkoutLoses(c *command) {
	source, paths := "", c.Positional
	if len(paths) > 0 && !isCheckoutPath(c, 0) {
		switch {
		case c.Dashes >= 0:
			source, paths = paths[0].Text, paths[1:]
		case !c.Has("--ours --theirs") && (len(paths) > 1 || c.Has("--patch") || c.Tags.Has(tag.Names)):
			source = paths[0].Text // it may be a path too
		}
	}
	if len(paths) == 1 && paths[0].Text == source && c.Dashes < 0 {
		paths = nil
	}
	losesAt(c, paths)
	losesChanges(c, source)
}

func restoreLoses(c *command) {
	lost, source := losesAt(c, c.Positional), c.LastValue("--source", "").Text
	if source == "" && c.Has("--staged") {
		source = "HEAD"
	}
	if !gitHas(c, "--staged") || c.Has("--worktree") {
		losesChanges(c, source)
	}
	lost.Staged = c.Has("--staged")
}

func cleanLoses(c *command) {
	forces := 0
	for _, g := range c.Given {
		if g.Is("--force") {
			forces++
		}
	}
	losesAt(c, c.Positional).Clean = &effects.GitClean{
		Untracked: !c.Has("-X") || c.Has("--exclude"), Ignored: c.Has("-x -X"),
		Directories: c.Has("-d") || len(c.Positional) > 0, Repositories: forces > 1,
	}
}

// gitMovesContent covers the subcommands that print git's own version of files, or that list, fetch or take in files.
func gitMovesContent(c *command) {
	switch c.Path[1].Name() {
	case "show", "cat-file":
		c.Git.Prints = []effects.Word{{Text: effects.Hole}}
	case "diff":
		c.Git.Prints, c.Git.PrintsPatch = []effects.Word{{Text: effects.Hole}}, true
	case "archive":
		c.Git.Prints = []effects.Word{{Text: effects.Hole}}
		if len(c.Operands) > 2 {
			c.Git.Prints = nil
			for _, operand := range c.Operands[2:] {
				c.Git.Prints = append(c.Git.Prints, operand.Word)
			}
		}
	case "add", "stage", "stash", "commit":
		c.Git.Records = true
	case "ls-files":
		c.Git.ListsFiles = !c.HasOption("-d --deleted -c --cached") // those two feed git rm
	case "fetch", "pull", "remote":
		c.Git.Fetches = true
	}
	c.Git.Brings = revisionsBrought(c)
}

// revisionsBrought returns the revisions whose files a command writes to the working tree.
func revisionsBrought(c *command) []string {
	operands := effects.Texts(c.Positional)
	switch c.Path[1].Name() {
	case "switch", "checkout":
		if lost := c.Git.Loses; lost == nil || !lost.Changes {
			return operands[:min(1, len(operands))]
		}
	case "merge":
		if !c.Has("--abort --continue --quit") {
			return orElse(operands, "@{upstream}")
		}
	case "cherry-pick":
		return orElse(operands, effects.Hole)
	case "rebase": // a commit that is replayed may add a file which a later one removes
		return slices.Concat(operands, effects.Texts(c.Values("--onto")), []string{effects.Hole})
	case "pull", "revert", "bisect":
		return []string{effects.Hole}
	case "stash":
		return stashBrought(c.Entry().Name(), operands)
	}
	return nil
}

func stashBrought(subcommand string, operands []string) []string {
	switch {
	case subcommand == "branch" && len(operands) > 0:
		operands = operands[1:]
	case subcommand != "pop" && subcommand != "apply":
		return nil
	}
	stash := orElse(operands, "0")[0]
	if ascii.IsNumber(stash) {
		stash = "stash@{" + stash + "}"
	}
	return []string{stash}
}

// orElse returns some operands, or a default if there are none.
func orElse(operands []string, otherwise string) []string {
	if len(operands) == 0 {
		return []string{otherwise}
	}
	return operands
}
