package effects

// A GitLoss says what a git command throws away. Package loss finds the files and commits that this comes to.
type GitLoss struct {
	// Paths holds the pathspecs. If there are none, all of the working tree is meant.
	Paths []Word
	// Changes is set if tracked files are put back, Removes if they are deleted, and Staged if the index is put back.
	Changes, Removes, Staged bool
	// Source is the revision from which files are put back. It is empty for the index, and may be a Hole.
	Source string
	// TakesSide is set if a file in conflict is given one side's version, as by checkout --ours.
	TakesSide bool
	// InSubmodules is set if the changes in submodules are discarded, and RemovesSubmodules if all their files are.
	InSubmodules, RemovesSubmodules bool
	// Worktree, if set, is the path of the worktree whose index is meant.
	Worktree string
	// Clean is set if files that git does not track are deleted.
	Clean *GitClean
	// Refs holds the full names of the refs that are deleted or overwritten. One may have a Hole.
	Refs []string
	// Stash is the stash that is dropped, as in "stash@{1}", or a Hole for any.
	Stash string
}

// A GitClean says which of the files that git does not track are deleted.
type GitClean struct {
	Untracked, Ignored bool
	// Directories is set if untracked directories are deleted too, and Repositories if those with a .git are.
	Directories, Repositories bool
}
