package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// addOptionFacts adds the facts that depend on options.
func (c *command) addOptionFacts() {
	add := func(fact effects.Facts, holds bool) {
		if holds {
			c.Facts |= fact
		}
	}
	isGit := func(names string) bool { return c.Subcommand != "" && wordlist.Among(c.Operands[0].Text, names) }
	add(effects.Measures, c.name == "diff" && c.has("--brief"))
	if c.has("--check --files0-from --files-from") {
		c.Facts &^= effects.Measures
	}
	add(effects.Appends, c.Is(effects.SavesInput) && c.has("--append"))
	add(effects.PrintsResult, c.has("--print"))
	add(effects.AddsVariables, wordlist.Among(c.name, "foreman honcho"))
	add(effects.ListsMatches, c.has("--files-with-matches") && !c.has("--count --count-matches --json --vimgrep --format"))
	add(effects.KeepsExisting, c.has("--no-clobber") && !c.has("--force --interactive --update --backup -u -b"))
	add(effects.SparesIgnored, isGit("rm restore checkout stash") && !c.has("--all"))
	add(effects.DeletesWorktree, isGit("worktree") && len(c.Operands) > 1 && c.Operands[1].Text == "remove")
	add(effects.OperationIsPrefix, c.Interpreter || len(c.operands) == 0 && (c.is(namesTask) || c.entry().subs != nil))
}
