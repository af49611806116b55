package loss

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/system"
)

// The most directory entries that are read for one call, and how many of them may be spent on possible losses.
const (
	maxEntries         = 200_000
	maxPossibleEntries = 20_000
)

// minUnversioned is how many files outside any repository are listed, even if fewer can be copied.
const minUnversioned = 10_000

// A walk gathers the files at and below the root of a threat.
type walk struct {
	*Finder
	threat
	// tree narrows the files, and source keeps only those that have a counterpart below it. Both may be unset.
	tree   *effects.Tree
	source string
	// byGit is set if git itself destroys the files, so that even a repository in a temporary directory counts.
	byGit bool
}

func (w *walk) start(info fs.FileInfo) {
	dir := w.root
	if !info.IsDir() {
		dir = path.Dir(dir)
	}
	in := w.repositoryAt(dir)
	switch {
	case !info.IsDir() && in != nil && isPlaceholder(w.root) && in.tracks(w.root):
		w.file(in, w.root, info)
	case w.isDisposable(in, dir):
	case info.IsDir():
		w.directory(in, dir)
	default:
		w.file(in, w.root, info)
	}
}

// isDisposable reports whether nobody would miss anything in a directory.
func (w *walk) isDisposable(in *repository, dir string) bool {
	if in == nil {
		return w.Places.IsDisposable(dir, true)
	}
	if isOwn := disk.IsWithin(in.Top, in.GitDir); isOwn && !w.byGit && w.Places.IsDisposable(in.Top, true) {
		return true // a scratch clone, or an installed package
	}
	for ; len(dir) > len(in.Top); dir = path.Dir(dir) {
		if in.isOutput(dir) {
			return true
		}
	}
	return false
}

func (w *walk) directory(in *repository, dir string) {
	entries, err := system.ReadDir(dir)
	if err != nil {
		w.part.Unknown = cmp.Or(w.part.Unknown, unreadable)
	} else if len(entries) == 0 && w.removes && w.reaches(dir) {
		w.part.Dirs = append(w.part.Dirs, dir)
	}
	for _, entry := range entries {
		if w.isSpent() {
			return
		}
		name := path.Join(dir, entry.Name())
		switch {
		case w.source != "" && !w.Disk.Exists(w.source+name[len(w.root):]):
		case entry.IsDir():
			w.enter(in, name)
		default:
			w.leaf(in, name, entry)
		}
	}
}

// isSpent counts one entry, and reports whether the walk must end.
func (w *walk) isSpent() bool {
	w.entries++
	// All that is outside a repository is unsaved, so more of it would only make a loss that is too large larger.
	isTooLarge := w.unversioned > max(w.Limits.Files, minUnversioned)
	if !w.isLate() && !isTooLarge && w.entries <= maxEntries && (!w.possible || w.entries <= maxPossibleEntries) {
		return false
	}
	w.part.Unknown = tooMany
	w.part.Cut = w.part.Cut || !w.possible && (w.tree == nil || len(w.tree.Found) == 0)
	return true
}

func (w *walk) enter(in *repository, dir string) {
	isGitDir := path.Base(dir) == ".git"
	if _, err := system.Lstat(dir + "/.git"); err == nil || isGitDir {
		if in != nil && in.isOutput(dir) && names.IsInstalledPackages(path.Base(dir)) {
			return
		}
		in = w.repositoryAt(dir)
	}
	if isGitDir && w.possible || in == nil && w.Places.IsDisposable(dir, true) || in != nil && in.isOutput(dir) {
		return
	}
	w.directory(in, dir)
}

func (w *walk) leaf(in *repository, name string, entry fs.DirEntry) {
	isLink := entry.Type()&fs.ModeSymlink != 0
	if isLink && w.tree != nil && (w.tree.FollowLinks || w.source != "") && w.Disk.LeadsToDir(name) {
		w.part.Unknown = cmp.Or(w.part.Unknown, unknownPaths)
	}
	if !w.reaches(name) {
		return
	}
	if info, err := entry.Info(); err == nil {
		w.file(in, name, info)
	}
	if isLink && !w.removes && !w.byGit { // a write goes through it
		w.editAt(w.threat, w.resolve("/", name), new(effects.File))
	}
}

func (w *walk) reaches(name string) bool {
	rel := strings.TrimPrefix(name[len(w.root):], "/")
	return w.tree == nil || w.tree.Reaches(rel) || w.tree.Whole && w.tree.Reaches(path.Base(w.root)+"/"+rel)
}

func (w *walk) file(in *repository, name string, info fs.FileInfo) {
	if !info.Mode().IsRegular() && info.Mode()&fs.ModeSymlink == 0 {
		// A socket cannot be opened. It has no content to miss, so it only counts if the line names it.
		isNamedSocket := info.Mode()&fs.ModeSocket != 0 && name == w.root && !w.possible
		w.part.Unreadable = w.part.Unreadable || isNamedSocket
		return
	}
	isLeftover := names.Places{Home: path.Dir(name)}.IsDisposable(name, false)
	isGitLock := path.Ext(name) == ".lock" && strings.Contains(name, "/.git/")
	if isGitLock || isLeftover && (in == nil || !in.tracks(name)) {
		return
	}
	if in == nil && !w.possible {
		w.unversioned++
	}
	w.candidates = append(w.candidates, candidate{w.threat, name, info, in})
}
