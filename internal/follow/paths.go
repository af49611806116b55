package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/system"
)

// isDir reports whether a path leads to a directory now.
func (w *Walk) isDir(dir, name string) bool {
	return !w.Remote && w.Disk.LeadsToDir(disk.Absolute(dir, w.innerPath(dir, name)))
}

// exists reports whether there is an entry at a path now.
func (w *Walk) exists(dir, name string) bool {
	return !w.Remote && w.Disk.Exists(disk.Absolute(dir, w.innerPath(dir, name)))
}

// resolve returns a real path, if that is known.
func (w *Walk) resolve(dir, name string) (string, bool) {
	name = w.innerPath(dir, name)
	if w.Remote || !effects.KnownPath(dir, name) || !w.Spend((len(dir)+len(name))/PriceOfNode) {
		return "", false
	}
	resolved, err := w.Disk.Resolve(dir, name)
	return resolved, err == nil
}

// entry returns the real path of a directory entry, without following a link that it may itself be.
func (w *Walk) entry(dir, name string) (string, bool) {
	name = w.innerPath(dir, name)
	parent, base := path.Split(strings.TrimRight(name, "/"))
	if base == "" || base == "." || base == ".." {
		parent, base = name, ""
	}
	resolved, ok := w.resolve(dir, parent)
	return path.Join(resolved, system.TrueName(resolved, base)), ok && effects.Known(base)
}

// physical returns the real path of a directory, or a Hole if that is not known.
func (w *Walk) physical(dir, name string) string {
	if resolved, ok := w.resolve(dir, name); ok && !w.relinked(dir, name) {
		return resolved
	}
	return effects.Hole
}

// topOfRepository returns the nearest directory at or above dir that has a .git, or else dir.
func (w *Walk) topOfRepository(dir string) string {
	for top := dir; effects.Known(dir) && !system.IsRoot(top); top = path.Dir(top) {
		if w.exists(top, ".git") {
			return top
		}
	}
	return dir
}

// Destinations returns where changing from dir to a target may lead. With physical, links are followed before ".." is
// taken off the path. Without it, that happens only if the path as it is written leads nowhere.
func (w *Walk) Destinations(dir, target string, physical bool) []string {
	if physical {
		return []string{w.physical(dir, target)}
	}
	dirs := []string{path.Clean(disk.Absolute(dir, target))}
	if strings.Contains(target, "..") {
		logical, _ := w.resolve("/", dirs[0])
		if other := w.physical(dir, target); other != logical && other != dirs[0] {
			dirs = append(dirs, other)
		}
	}
	return dirs
}

// ChangeDir adds the directories that a command may enter for a target, and reports whether that is sure to work.
func (w *Walk) ChangeDir(c *Command, target string, dirs []string) bool {
	sure := w.staysDir(c.Dir, target)
	for _, dir := range dirs {
		w.Touch(&effects.File{Dir: c.Dir, Path: dir, Access: effects.List, By: &c.Command})
		sure = sure && w.staysDir("/", dir)
	}
	return sure
}

// List returns the sorted names that may be in a directory by now, and reports whether there can be no others.
func (w *Walk) List(dir, name string) (names []string, complete bool) {
	resolved, ok := w.resolve(dir, name)
	if !ok || w.Spent() {
		return nil, false
	}
	entries, err := w.Disk.List(resolved, &w.entries)
	if err != nil {
		w.PastLimit(err.Error())
	}
	complete = !w.filled(resolved) && !w.relinked(dir, name) && err == nil
	names = slices.Clone(w.edits.made[resolved])
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	for _, name := range names {
		w.Spend(len(name))
	}
	slices.Sort(names)
	return slices.Compact(names), complete
}

// NoteMatches records the paths that a glob has given, which the line therefore does not name.
func (w *Walk) NoteMatches(glob string, names []string) {
	if w.globbed == nil {
		w.globbed = map[string]string{}
	}
	for _, name := range names {
		w.globbed[name] = glob
	}
}
