package effectstest

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/pathnorm"
)

// Files returns the line's files with one of the accesses, as the engine takes them: with the path as it is written
// and the real one, or a Hole and what is known of the end of the name. Call it before the line runs.
func Files(line *effects.Line, accesses ...effects.Access) (files []effects.File) {
	var resolver pathnorm.Resolver
	for _, f := range line.Files {
		if !slices.Contains(accesses, f.Access) {
			continue
		}
		if f.Known() && !f.Below {
			files = append(files, effects.File{Path: path.Clean(disk.Absolute(f.Dir, f.Path))})
		}
		f.Path = realPath(&resolver, &f)
		files = append(files, f)
	}
	return files
}

func realPath(resolver *pathnorm.Resolver, f *effects.File) string {
	if !f.Known() {
		if f.Tree != nil || f.Below {
			return effects.Hole
		}
		return effects.Hole + f.Path[strings.LastIndexAny(f.Path, "/"+effects.Hole)+1:]
	}
	dir, base := f.Path, ""
	if parent, last := path.Split(f.Path); f.Entry && !f.Below && strings.Trim(last, ".") != "" {
		dir, base = parent, last
	}
	dir, _ = resolver.Resolve(f.Dir, dir)
	return path.Join(dir, base)
}

// Covers reports how well the files foresee an access to name. A new directory may also be on the way to one.
func Covers(files []effects.File, name string, newDir bool) (best Prediction) {
	for i := range files {
		best = max(best, foresees(&files[i], name, newDir))
	}
	return best
}

func foresees(f *effects.File, name string, newDir bool) Prediction {
	rel, below := strings.CutPrefix(name, f.Path+"/")
	inTree := below && f.Tree != nil && f.Tree.Reaches(rel)
	switch {
	case inTree, f.Path == name && !f.Below, newDir && strings.HasPrefix(f.Path, name+"/"):
		return Exactly
	case below && f.Below, strings.HasPrefix(f.Path, effects.Hole) && (newDir || fits(f.Path, name)):
		return WithHole
	}
	return Unforeseen
}

// A Snapshot describes everything in a folder, by path.
type Snapshot map[string]string

// Take returns a snapshot of the folder root.
func Take(tb testing.TB, root string) Snapshot {
	all := Snapshot{}
	err := filepath.Walk(root, func(name string, info fs.FileInfo, err error) error {
		all[name] = directory
		if err == nil && !info.IsDir() {
			all[name] = fmt.Sprint(info.Mode(), info.Size(), info.ModTime().UnixNano())
		}
		return err
	})
	if err != nil {
		tb.Fatal(err)
	}
	return all
}

const directory = "directory"

// IsDir reports whether name was a directory.
func (s Snapshot) IsDir(name string) bool { return s[name] == directory }

// Changed returns the paths that differ between two snapshots, in order.
func Changed(before, after Snapshot) (names []string) {
	for name := range before {
		if after[name] == "" {
			names = append(names, name)
		}
	}
	for name := range after {
		if before[name] != after[name] {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}
