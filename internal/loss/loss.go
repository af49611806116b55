// Package loss says what a call would destroy that git cannot give back. It reads the disk and runs git's plumbing,
// and writes nothing. It may list more than a call destroys, and says so where it may list less. Start at [Finder].
package loss

import (
	"io/fs"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/git"
)

// A Loss is what one call would destroy. The zero value is nothing.
type Loss struct {
	// Parts holds one part for each command that destroys something.
	Parts []*Part
	// Limits is what may be copied of it.
	Limits Limits
}

// Limits bound the copies of one call.
type Limits struct {
	// Off is set if no copies are kept.
	Off   bool
	Bytes int64
	Files int
}

// A Part is what one command would destroy.
type Part struct {
	// Command is nil for a tool that is no shell, and for a redirect that belongs to no command.
	Command *effects.Command
	// Files holds the unsaved files that are removed or overwritten, less the disposable ones.
	Files  []File
	Staged []Staged
	Refs   []Ref
	// Committed counts the files that are removed and that git can give back.
	Committed int
	// Unknown says why more may be destroyed than is listed. It is empty if the lists are complete.
	Unknown string
	// Dirs holds the empty directories that are removed.
	Dirs []string

	// Cut is set if a limit ended the list of a tree that is sure to be destroyed.
	Cut bool
	// Unreadable is set if a file that is sure to be destroyed cannot be read, and so cannot be copied.
	Unreadable bool
	// Checked is set if git was asked what one of its own commands would discard.
	Checked bool
	// Reverts is set if git's own version of a changed file is written over it, by another route than a discard.
	Reverts bool
	// InOutput is set if unsaved files go with a directory that is named like build output and has tracked files.
	InOutput bool
	// OnlyConflicts is set if the command takes one side of files in conflict, and discards nothing else.
	OnlyConflicts bool
}

// A File is a regular file or a symlink whose content is unsaved.
type File struct {
	// Path is absolute, and no directory in it is a link.
	Path string
	Size int64
	Mode fs.FileMode
	// Removed is set if the file is deleted, and not overwritten.
	Removed bool
	// Possible is set if the command may well leave the file alone, as when an archive is unpacked beside it.
	Possible bool
	// Shredded is set if the file is meant to be beyond recovery, so that no copy may be kept.
	Shredded bool
}

// A Staged is uncommitted content of a repository's index, of which the working tree is left with no copy.
type Staged struct {
	Repo git.Repository
	// Path starts from the top of the working tree. Mode and Blob are as git prints them.
	Path, Mode, Blob string
}

// A Ref is a branch or a stash that is deleted or moved.
type Ref struct {
	Repo git.Repository
	// Name is in full, as in refs/heads/topic. It is [Stash] for each stash.
	Name, Commit string
}

// Stash is the name of the ref whose log holds the stashes.
const Stash = "refs/stash"

// Files returns the files to copy, once each. A sure loss stands for a possible one. Shredded files are left out.
func (l *Loss) Files() []File {
	var files []File
	places := map[string]int{}
	for _, file := range gather(l, func(p *Part) []File { return p.Files }) {
		switch at, listed := places[file.Path]; {
		case file.Shredded:
		case !listed:
			places[file.Path] = len(files)
			files = append(files, file)
		case files[at].Possible && !file.Possible:
			files[at] = file
		}
	}
	return files
}

// Staged returns the staged content of all parts, once each.
func (l *Loss) Staged() []Staged { return gather(l, func(p *Part) []Staged { return p.Staged }) }

// Refs returns the refs of all parts, once each. A repository's stashes come newest first.
func (l *Loss) Refs() []Ref { return gather(l, func(p *Part) []Ref { return p.Refs }) }

func gather[T comparable](l *Loss, of func(*Part) []T) []T {
	var all []T
	listed := map[T]bool{}
	for _, part := range l.Parts {
		for _, item := range of(part) {
			if !listed[item] {
				listed[item] = true
				all = append(all, item)
			}
		}
	}
	return all
}

// Size returns the bytes in some files.
func Size(files []File) int64 {
	var size int64
	for _, file := range files {
		size += file.Size
	}
	return size
}

// TooLarge reports whether the files to copy are past the limits.
func (l *Loss) TooLarge() bool {
	files := l.Files()
	return len(files) > l.Limits.Files || Size(files) > l.Limits.Bytes
}

// Incomplete says why the call may destroy more than is listed. It is empty if the lists are complete.
func (l *Loss) Incomplete() string {
	for _, part := range l.Parts {
		if part.Unknown != "" {
			return part.Unknown
		}
	}
	return ""
}

// Of returns the part of a command, or nil.
func (l *Loss) Of(c *effects.Command) *Part {
	for _, part := range l.Parts {
		if part.Command == c {
			return part
		}
	}
	return nil
}

// HasUnsaved reports whether the part lists anything that a copy would keep.
func (p *Part) HasUnsaved() bool { return len(p.Files)+len(p.Staged)+len(p.Refs) > 0 }

// IsFinal reports whether something is sure to be lost of which no copy can be kept.
func (l *Loss) IsFinal() bool {
	for _, part := range l.Parts {
		isFinal := func(file File) bool { return file.Shredded || l.Limits.Off && !file.Possible }
		losesCommits := l.Limits.Off && len(part.Staged)+len(part.Refs) > 0
		if part.Cut || part.Unreadable || losesCommits || slices.ContainsFunc(part.Files, isFinal) {
			return true
		}
	}
	return len(l.Parts) > 0 && l.TooLarge()
}
