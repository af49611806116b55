package effects

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"strings"

	"permhook/internal/disk"
)

// A Tree is the part of a directory's contents that a command reaches.
type Tree struct {
	// From, if set, is the directory whose contents are written below the path.
	From string
	// Include and Exclude narrow the tree by patterns for a file's name, and ExcludeDirs for a directory's. A pattern
	// that cannot be understood includes all and excludes nothing.
	Include, Exclude, ExcludeDirs []string
	FollowLinks                   bool
	// Thorough gives a walk the larger budget of directory entries.
	Thorough bool

	// Searched marks the results of a search: the entries with one of the names in Found, or all if it is empty.
	// With Whole, all that is below a result is reached too. OnlyBelow means that the path itself is not.
	Searched, Whole, OnlyBelow bool
	Found                      []string
}

// Walk calls visit for what the tree reaches below a real directory, with the path from there and whether it is a
// symlink. Each directory for which enter is false is skipped. An error says why it could not see everything.
//
// The budget of entries may end the walk, so directories are read in the order of a [dirQueue].
func (t *Tree) Walk(view *disk.View, dir string, enter func(rel string) bool, visit func(rel string, link bool)) error {
	w := treeWalk{Tree: t, view: view, top: dir + "/", visit: visit, budget: disk.Budget{Large: t.Thorough}}
	w.queue.push(queuedDir{allFound: len(t.Found) == 0 || t.findsWhole(path.Base(dir)), share: 1})
	var firstErr error
	for len(w.queue) > 0 {
		next := w.queue.pop()
		if next.prefix != "" && (!enter(strings.TrimSuffix(next.prefix, "/")) || w.postpone(next)) {
			continue
		}
		err := w.read(next)
		if errors.Is(err, disk.ErrTooMany) {
			return err
		}
		firstErr = cmp.Or(firstErr, err)
	}
	return firstErr
}

// A treeWalk is the progress of [Tree.Walk].
type treeWalk struct {
	*Tree
	view   *disk.View
	budget disk.Budget
	top    string // ends in a slash
	visit  func(rel string, link bool)
	queue  dirQueue
	// postponed counts the crowded directories that were put back in the queue.
	postponed int
}

// postpone puts a directory back in the queue if it is crowded, and reports whether it did.
func (w *treeWalk) postpone(dir queuedDir) bool {
	const maxPostponed = 64 // finding out reads entries that no budget counts
	if dir.rank != ordinary || len(w.queue) == 0 || w.postponed == maxPostponed || !w.view.IsCrowded(w.top+dir.prefix) {
		return false
	}
	dir.rank = crowded
	w.queue.push(dir)
	w.postponed++
	return true
}

// read visits the entries of a directory, and queues the directories among them.
func (w *treeWalk) read(dir queuedDir) error {
	entries, err := w.view.List(w.top+dir.prefix, &w.budget)
	var below []string
	for _, entry := range entries {
		if w.consider(dir, entry) {
			below = append(below, entry.Name())
		}
	}
	for _, name := range below {
		child := dir.child(name, len(below))
		child.allFound = dir.allFound || w.findsWhole(name)
		w.queue.push(child)
	}
	return err
}

// consider visits one entry of a directory if the tree reaches it, and reports whether to go into it.
func (w *treeWalk) consider(dir queuedDir, entry fs.DirEntry) bool {
	name, link := entry.Name(), entry.Type()&fs.ModeSymlink != 0
	found := dir.allFound || namePatterns(w.Found).mayMatch(name)
	followed := link && w.FollowLinks && w.view.LeadsToDir(w.top+dir.prefix+name)
	if !entry.IsDir() && !followed {
		if found && w.takesFile(name) {
			w.visit(dir.prefix+name, link)
		}
		return false
	}
	if w.skipsDir(name) {
		return false
	}
	if found && len(w.Include) == 0 {
		w.visit(dir.prefix+name, link)
	}
	return true
}

// Reaches reports whether the tree takes in the file at a path below its top.
func (t *Tree) Reaches(rel string) bool {
	dirs, name := path.Split(rel)
	found := len(t.Found) == 0 || namePatterns(t.Found).mayMatch(name)
	for dir := range strings.FieldsFuncSeq(dirs, func(r rune) bool { return r == '/' }) {
		if t.skipsDir(dir) {
			return false
		}
		found = found || t.findsWhole(dir)
	}
	return found && t.takesFile(name)
}

func (t *Tree) takesFile(name string) bool {
	included := len(t.Include) == 0 || namePatterns(t.Include).mayMatch(name)
	return included && !namePatterns(t.Exclude).surelyMatch(name)
}

func (t *Tree) skipsDir(name string) bool { return namePatterns(t.ExcludeDirs).surelyMatch(name) }

// findsWhole reports whether a directory is a result of the search, with all that is in it.
func (t *Tree) findsWhole(name string) bool { return t.Whole && namePatterns(t.Found).mayMatch(name) }

// Endings returns texts with one of which the name of every file in the tree ends.
func (t *Tree) Endings() []string {
	patterns := t.Include
	if len(patterns) == 0 && !t.Whole {
		patterns = t.Found
	}
	if len(patterns) == 0 {
		return []string{""}
	}
	endings := make([]string, len(patterns))
	for i, pattern := range patterns {
		if isUnderstood(pattern) {
			endings[i] = pattern[strings.LastIndexAny(pattern, `*?]\`)+1:]
		}
	}
	return endings
}
