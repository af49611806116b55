package effects

// Git holds what a command does to a git repository, where the harm in that depends on the repository. The table
// does not look at the disk, so package follow settles these.
type Git struct {
	// GitDir is the value of --git-dir.
	GitDir string
	// WorkTree is the value of --work-tree.
	WorkTree string
	// Loses is set if the command throws work away.
	Loses *GitLoss
	// Brings holds the revisions whose files are written to the working tree, where git overwrites an ignored file
	// without a word. A Hole stands for commits that cannot be named beforehand.
	Brings []string
	// Fetches is set if the branches of a remote may move.
	Fetches bool
	// ListsFiles is set if the command prints the paths of a whole tree, as a search does.
	ListsFiles bool
	// Prints holds the pathspecs of the files whose stored version is printed, as by git archive. A Hole is any file.
	Prints []Word
	// PrintsPatch is set if those versions are printed as a patch, which gives them when it is applied in reverse.
	PrintsPatch bool
	// Records is set if files may be staged, stashed or committed, so that a later discard reaches them.
	Records bool
	// Remotes holds the names of the remotes that are contacted. Git takes one that is not set up for a path.
	Remotes []string
	Switch  *GitSwitch
	Push    *GitPush
	// Posts is set if the command changes something in a repository on GitHub.
	Posts *GitHubChange
	// Alias holds a subcommand that the table lacks, which the settings may define, and its arguments.
	Alias []Word
	// Defines is an alias that is saved.
	Defines *GitAlias

	// Replaces is a branch that is overwritten if it exists, as by checkout -B. Nothing else is discarded.
	Replaces string
	// Creates is a branch that is made, or is given an upstream. It may be a Hole.
	Creates string
	// Tags is a tag that is made. It may be a Hole.
	Tags string
	// AddsRemote is the name of a remote that is added. It may be a Hole.
	AddsRemote string
	// Aborts is set if a merge, a rebase or the like is given up. Nothing else is discarded.
	Aborts bool
	// DeletesConflicts is set if files are deleted unchecked when they are in conflict, as by git rm.
	DeletesConflicts bool
	// Reroutes is set if a setting changes that says where a push goes.
	Reroutes bool
	// MayRebase is set for a pull that leaves it to the settings whether to rebase.
	MayRebase bool
	// RunsHooks is set if a hook of the repository may stop the command.
	RunsHooks bool
}

// A GitSwitch is a change of the branch that is checked out.
type GitSwitch struct {
	// Branch is the new one. It is empty for a detached HEAD, and may be a Hole.
	Branch string
	// OrPath is set if git takes Branch for a path when there is no such branch, as in git checkout NAME.
	OrPath bool
	// Maybe is set if the command can succeed and leave the branch as it was.
	Maybe bool
	// NewTree is where the command makes a working tree, which the switch is then for. It starts from [Use.Dir].
	NewTree string
}

// A GitPush says what a push sends where.
type GitPush struct {
	// Remote is empty if the settings choose it.
	Remote string
	// Refspecs is empty if the settings choose them.
	Refspecs []string
}

// A GitHubChange is a change to a repository's issues, pull requests or settings.
type GitHubChange struct {
	// Repositories holds those that the command names, as OWNER/NAME or as addresses.
	Repositories []string
	// Variable names the repository if the command names none.
	Variable string
}

// A GitAlias gives a name, in lower case, to a subcommand with its arguments, or to shell text after a "!".
type GitAlias struct{ Name, Value string }

// AddsWorktree reports whether the command makes another worktree of the repository that it runs in.
func (u *Use) AddsWorktree() bool {
	if u.Git == nil || u.Git.Switch == nil || u.Git.GitDir != "" {
		return false
	}
	return u.Git.Switch.NewTree != "" && u.Subcommand == "worktree"
}
