package shell

import (
	"os"
	"path"
	"strings"

	"permhook/internal/shell/programs"
	"permhook/pathnorm"
)

// A disk holds what the walker has read of the file system, and what the line has changed in it so far.
type disk struct {
	listings map[string]directory
	// changed holds the real paths that are edited, and made the names that may be new in each directory.
	changed map[string]change
	made    map[string][]string
	// noted counts the line's files that are in those two. They are filled only when they are needed.
	noted int
}

type directory struct {
	names []string
	all   bool
}

type change uint8

const (
	onTheWay change = iota + 1 // something below it is edited
	itself
	contents // it gets entries whose names are not known
)

// entry returns the real path of a directory entry, without following a link that it may itself be.
func (w *walker) entry(dir, name string) (string, bool) {
	if !known(name) || !known(dir) && !path.IsAbs(name) {
		return "", false
	}
	parent, base := path.Split(strings.TrimRight(name, "/"))
	if base == "" || base == "." || base == ".." {
		parent, base = name, ""
	}
	resolved, err := w.Resolver.Resolve(dir, parent)
	return path.Join(resolved, base), err == nil
}

func (w *walker) noteChanges() {
	for _, f := range w.line.Files[w.disk.noted:] {
		if f.Access != programs.Edit {
			continue
		}
		name, ok := w.entry(f.Dir, f.Path)
		if !ok {
			continue
		}
		if w.disk.changed == nil {
			w.disk.changed, w.disk.made = map[string]change{}, map[string][]string{}
		}
		how := itself
		if f.Below || f.Tree != nil && f.Tree.From != "" && isDir(f.Dir, f.Tree.From) {
			how = contents
		}
		for ; name != "/"; name, how = path.Dir(name), onTheWay {
			before := w.disk.changed[name]
			if w.disk.changed[name] = max(before, how); before != 0 {
				break
			}
			w.disk.made[path.Dir(name)] = append(w.disk.made[path.Dir(name)], path.Base(name))
		}
	}
	w.disk.noted = len(w.line.Files)
}

// changedAbove reports whether the line has changed a real path or a directory above it, at least in the given way.
func (w *walker) changedAbove(name string, how change) bool {
	for w.noteChanges(); name != "/"; name = path.Dir(name) {
		if w.disk.changed[name] >= how {
			return true
		}
	}
	return false
}

func (w *walker) filled(dir string) bool { return w.changedAbove(dir, contents) }

func (w *walker) madeIn(dir string) []string {
	w.noteChanges()
	return w.disk.made[dir]
}

// disturbed reports whether what is at a path may no longer be what is there now.
func (w *walker) disturbed(dir, name string) bool {
	entry, ok := w.entry(dir, name)
	target, err := w.Resolver.Resolve(dir, name)
	return !ok || err != nil || w.changedAbove(entry, itself) || w.changedAbove(target, itself)
}

func (w *walker) mayExist(dir, name string) bool {
	if _, err := os.Lstat(absolute(dir, name)); err == nil {
		return true
	}
	entry, ok := w.entry(dir, name)
	w.noteChanges()
	return ok && (w.disk.changed[entry] != 0 || w.filled(entry))
}

// absolute puts dir before a relative name, and cleans nothing.
func absolute(dir, name string) string {
	if path.IsAbs(name) {
		return name
	}
	return dir + "/" + name
}

func isDir(dir, name string) bool {
	_, err := os.Stat(absolute(dir, name) + "/.")
	return err == nil
}

func (w *walker) device(dir, name string) (string, bool) {
	if !known(name) || !known(dir) && !path.IsAbs(name) {
		return "", false
	}
	if pathnorm.IsDevice(name) {
		return name, true
	}
	resolved, err := w.Resolver.Resolve(dir, name)
	return resolved, err == nil && pathnorm.IsDevice(resolved)
}
