//go:build unix

package confirm

import (
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
)

// An entry is a directory, a file with its content, or a link with its target.
type entry struct {
	mode fs.FileMode
	data string
}

// A snapshot holds all that is below the home directory, by absolute path.
type snapshot map[string]entry

func (s snapshot) paths() []string { return slices.Sorted(maps.Keys(s)) }

func (w *world) snapshot() snapshot {
	all := snapshot{}
	w.Check(filepath.WalkDir(w.Home, func(name string, d fs.DirEntry, err error) error {
		w.Check(err)
		all[name] = w.read(name, d)
		return nil
	}))
	return all
}

func (w *world) read(name string, d fs.DirEntry) entry {
	info, err := d.Info()
	w.Check(err)
	e := entry{mode: info.Mode()}
	switch {
	case e.mode.IsRegular():
		data, err := os.ReadFile(name)
		w.Check(err)
		e.data = string(data)
	case !e.mode.IsDir():
		e.data, err = os.Readlink(name)
		w.Check(err)
	}
	return e
}

// revert turns the disk from one snapshot into another. It rewrites only what differs, so that the index still has
// the right times for the other files.
func (w *world) revert(from, to snapshot) {
	for name, e := range from {
		if wanted := to[name]; wanted != e && (!wanted.mode.IsDir() || !e.mode.IsDir()) {
			w.Check(os.RemoveAll(name))
		}
	}
	for _, name := range to.paths() {
		switch e := to[name]; {
		case from[name] == e:
		case e.mode.IsDir():
			w.Check(os.MkdirAll(name, e.mode.Perm()))
		case e.mode.IsRegular():
			w.Check(os.WriteFile(name, []byte(e.data), e.mode.Perm()))
			w.Check(os.Chmod(name, e.mode.Perm()))
		default:
			w.Check(os.Symlink(e.data, name))
		}
	}
}
