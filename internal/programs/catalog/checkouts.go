package catalog

import (
	"path"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// IsGit reports whether an executable is git's own, by its name.
func IsGit(executable string) bool { return path.Base(executable) == "git" }

// CopiesFiles reports whether an executable copies files without showing them, by its name.
func CopiesFiles(executable string) bool { return wordlist.Among(path.Base(executable), "cp rsync") }

// ChecksOut reports whether a command has git fill a working tree from commits, or remove one. Commands that take the
// content from elsewhere, as git apply does, are not among them.
func ChecksOut(c *effects.Command) bool {
	const operations = `checkout switch restore reset merge rebase pull stash cherry-pick revert bisect clone worktree
		submodule sparse-checkout sync`
	if len(c.Words) == 0 || !WritesGitConfig(c.Words[0].Text) {
		return false
	}
	naming := c.Use.Operands[:min(max(c.Use.Operation, 1), len(c.Use.Operands))]
	return slices.ContainsFunc(naming, func(word effects.Operand) bool { return wordlist.Among(word.Text, operations) })
}

// GitSettingRunsCode reports whether a setting of git names a command, or a place for hooks or further settings.
func GitSettingRunsCode(key, value string) bool {
	k := gitKeyOf(key)
	isShellAlias := k.section() == "alias" && wordlist.HasPrefix(value, "!")
	return isShellAlias || (k.pointsToCode() || k.holdsCommand(value)) && !runsNothing(value) && !k.isHarmless(value)
}
