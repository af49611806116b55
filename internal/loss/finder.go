package loss

import (
	"cmp"
	"io/fs"
	"maps"
	"slices"
	"time"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/git"
	"permhook/internal/names"
	"permhook/internal/system"
)

// A Finder works out the loss of one call. It first gathers the files that the call reaches, and then asks git about
// them all at once. If the call reaches none, no process is started.
type Finder struct {
	Loss
	Disk   *disk.View
	Git    *git.Runner
	Places names.Places
	// Until, if set, is when the finder stops looking below directories.
	Until time.Time
	// Indexes, if not nil, is used and added to.
	Indexes Indexes

	repositories map[string]*repository
	parts        map[*effects.Command]*Part
	candidates   []candidate
	moves        []move
	// stashesShifted is set once the line may have changed the numbers of the stashes.
	stashesShifted bool
	// unstaged is set once the line may have taken files out of the index, where git clean then reaches them.
	unstaged bool
	// entries counts the directory entries that were read, and hashed the bytes.
	entries int
	hashed  int64
	// unversioned counts the files outside any repository that are sure to be destroyed.
	unversioned int
}

// A threat is one way in which a command destroys files.
type threat struct {
	part *Part
	// root is the real path at or below which the files are.
	root              string
	removes, possible bool
	// globbed is set if the line does not name the root.
	globbed bool
	// reverts reports whether a file is given git's own version. It may be nil.
	reverts func(name string) bool
}

// A candidate is a file that a call reaches, and that git may or may not have.
type candidate struct {
	threat
	name string
	info fs.FileInfo
	// in is nil outside a working tree.
	in *repository
}

// The reasons for which a list is incomplete.
const (
	unknownPaths   = "some of its paths are not known beforehand"
	tooMany        = "it reaches too many files to look at"
	unreadable     = "a directory cannot be read"
	unreadableFile = "a file cannot be read"
	gitFailed      = "git did not answer"
)

// Settle asks git about the files that have been gathered, and lists those that are unsaved.
func (f *Finder) Settle() {
	for _, c := range f.candidates {
		if c.in != nil {
			c.in.expect(c)
		}
		if c.removes {
			f.noteRemoval(c.name)
		}
	}
	for _, c := range f.candidates {
		f.settle(c)
	}
	isNew := len(f.candidates) > 0
	f.candidates = nil
	for _, part := range f.Parts {
		part.tidy()
	}
	if f.TooLarge() {
		f.dropPossible()
	}
	if isNew && !f.TooLarge() { // otherwise no file is copied, and opening them all can take minutes
		f.findUnreadable()
	}
	f.Parts = slices.DeleteFunc(f.Parts, (*Part).isEmpty)
	maps.DeleteFunc(f.parts, func(_ *effects.Command, p *Part) bool { return p.isEmpty() })
}

func (f *Finder) settle(c candidate) {
	saved, tracked := false, false
	if c.in != nil {
		saved, tracked = f.isCommitted(c.in, c.name, c.info)
	}
	if saved {
		if c.removes && !c.possible {
			c.part.Committed++
		}
		return
	}
	reverted := tracked && c.reverts != nil && c.reverts(c.name)
	c.part.Reverts = c.part.Reverts || reverted
	isIndirect := c.removes && !c.possible && (c.globbed || c.root != c.name)
	c.part.InOutput = c.part.InOutput || isIndirect && c.in.isInTrackedOutput(c.name)
	c.part.Files = append(c.part.Files, File{
		Path: c.name, Size: c.info.Size(), Mode: c.info.Mode(), Removed: c.removes, Possible: c.possible && !reverted,
		Shredded: c.part.Command != nil && c.part.Command.Use.Is(effects.Shreds),
	})
}

// findUnreadable marks each part that is sure to lose a file which cannot be read. If time runs out, it leaves that
// for the copying to find.
func (f *Finder) findUnreadable() {
	isUnreadable := func(file File) bool {
		isCopied := !file.Possible && !file.Shredded && file.Mode.IsRegular()
		return isCopied && !f.isLate() && system.CheckReadable(file.Path) != nil
	}
	for _, part := range f.Parts {
		if slices.ContainsFunc(part.Files, isUnreadable) {
			part.Unreadable, part.Unknown = true, cmp.Or(part.Unknown, unreadableFile)
		}
	}
}

func (f *Finder) isLate() bool { return !f.Until.IsZero() && time.Now().After(f.Until) }

// dropPossible gives the room for copies to the files that are sure to be lost, and what is left of it to the smallest
// of the others.
func (f *Finder) dropPossible() {
	var possible []File
	kept, room := map[string]bool{}, f.Limits.Bytes
	for _, part := range f.Parts {
		for _, file := range part.Files {
			if file.Possible {
				possible = append(possible, file)
			} else if !kept[file.Path] {
				kept[file.Path], room = true, room-file.Size
			}
		}
	}
	slices.SortFunc(possible, func(a, b File) int { return cmp.Compare(a.Size, b.Size) })
	for _, file := range possible {
		if !kept[file.Path] && file.Size <= room && len(kept) < f.Limits.Files {
			kept[file.Path], room = true, room-file.Size
		}
	}
	for _, part := range f.Parts {
		part.keepOnly(kept)
	}
}

func (p *Part) keepOnly(paths map[string]bool) {
	listed := len(p.Files)
	p.Files = slices.DeleteFunc(p.Files, func(file File) bool { return !paths[file.Path] })
	if len(p.Files) < listed {
		p.Unknown = cmp.Or(p.Unknown, unknownPaths)
	}
}

// partOf returns the part of a command, and creates it if there is none.
func (f *Finder) partOf(c *effects.Command) *Part {
	if f.parts == nil {
		f.parts = map[*effects.Command]*Part{}
	}
	if f.parts[c] == nil {
		f.parts[c] = &Part{Command: c}
		f.Parts = append(f.Parts, f.parts[c])
	}
	return f.parts[c]
}

// tidy sorts the files, and lists each once. A sure loss stands for a possible one.
func (p *Part) tidy() {
	slices.SortFunc(p.Files, func(a, b File) int {
		if a.Path != b.Path || a.Possible == b.Possible {
			return cmp.Compare(a.Path, b.Path)
		}
		if a.Possible {
			return 1
		}
		return -1
	})
	p.Files = slices.CompactFunc(p.Files, func(a, b File) bool { return a.Path == b.Path })
}

func (p *Part) isEmpty() bool {
	return !p.HasUnsaved() && p.Committed == 0 && p.Unknown == "" && !p.Checked && !p.Unreadable && len(p.Dirs) == 0
}
