package effects

import (
	"slices"

	"permhook/internal/wordlist"
)

// OnlyMeasures reports whether a command of a program prints no more of a file than a size, a digest or a verdict.
func (u *Use) OnlyMeasures() bool {
	if !u.IsWhollyKnown() || u.HasOption("--check --files0-from --files-from") {
		return false
	}
	return wordlist.Among(u.Program, "wc file cksum md5 md5sum shasum sha1sum sha256sum sha512sum b2sum") ||
		u.Program == "diff" && u.HasOption("--brief")
}

// OnlyListsMatches reports whether a search says no more than which files match.
func (u *Use) OnlyListsMatches() bool {
	if !u.IsWhollyKnown() {
		return false
	}
	// In ripgrep a later option can bring the lines back.
	return u.HasOption("--files-with-matches") && !u.HasOption("--count --count-matches --json --vimgrep --format")
}

// KeepsExistingFiles reports whether a copy or a move leaves a file that is at its destination as it is.
func (u *Use) KeepsExistingFiles() bool {
	overrides := "--force --interactive --update --backup -u -b"
	return u.IsWhollyKnown() && u.HasOption("--no-clobber") && !u.HasOption(overrides)
}

// ChangesOnlyTrackedFiles reports whether a git command leaves alone the ignored files below the paths that it names.
func (u *Use) ChangesOnlyTrackedFiles() bool {
	return u.isSubcommand("rm restore checkout stash") && !u.HasOption("--all")
}

// RemovesWorktree reports whether the command is git worktree remove.
func (u *Use) RemovesWorktree() bool {
	return u.Subcommand == "worktree" && len(u.Operands) > 1 && u.Operands[1].Text == "remove"
}

func (u *Use) isSubcommand(names string) bool {
	return u.Subcommand != "" && wordlist.Among(u.Operands[0].Text, names)
}

// LoadsVariables reports whether a runner gives what it starts variables from a file or a store.
func (u *Use) LoadsVariables() bool {
	const loaders = `direnv dotenv dotenvx env-cmd op doppler infisical aws-vault chamber sops mise pipenv foreman
		honcho railway`
	return wordlist.Among(u.Program, loaders) || slices.ContainsFunc(u.Files, func(f NamedFile) bool { return f.Purpose == Load })
}
