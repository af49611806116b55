package effects

import (
	"path"
)

// A File is a path that the line touches.
type File struct {
	// Path starts from Dir unless it is absolute. Either may have holes.
	Dir, Path string
	// Unsplit is the word that gave the path, if Path is only a Hole because that word may be split into others.
	Unsplit string
	Access  Access
	Purpose Purpose
	// Search is set if the file, or the tree, is only searched for a pattern.
	Search *Search
	// PlainSearch is set if a search that skips some files goes below Path.
	PlainSearch *PlainSearch
	// Entry means that a symlink at the end of Path is itself what is touched.
	Entry bool
	// Below means that what is touched is unknown names below Path.
	Below bool
	// Tree, if set, extends the access to what exists below Path.
	Tree *Tree
	// Appends is set if an edit only adds to the end of the file.
	Appends bool
	// Link is set if a symlink is made at Path.
	Link bool
	// Source is what is copied or moved to Path, if that may matter.
	Source string
	// Likely describes the paths that an unknown one most likely stands for, as under find | xargs. Its roots are
	// absolute, unless they have holes.
	Likely *Found
	// Globbed is set if a glob gave the path, so that the line does not name it.
	Globbed bool
	// IfMissing is set if the line gets here only when a test has found nothing at the path.
	IfMissing bool
	// Temporary is set if the unknown part of the path is a name that mktemp made.
	Temporary bool
	// OwnSettings is set if the path is where the program usually keeps its settings, and it is told to change them.
	OwnSettings bool
	// Limit names the limit, or the unreadable directory, that leaves the path unknown. Such a call is never allowed.
	Limit string
	Reach Reach
	// By is the command that names the path. It is nil for a redirect or a glob.
	By *Command
}

// Known reports whether the path is.
func (f *File) Known() bool { return KnownPath(f.Dir, f.Path) }

// EntryOnly reports whether a symlink at the end of the path is not followed.
func (f *File) EntryOnly() bool { return (f.Entry || f.Link) && !f.Below }

// KnownPath reports whether a name is known, and so is the directory if the name starts from it.
func KnownPath(dir, name string) bool { return Known(name) && (Known(dir) || path.IsAbs(name)) }
