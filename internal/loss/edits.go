package loss

import (
	"cmp"
	"path"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/system"
	"permhook/pathnorm"
)

// Edit adds what is lost by a tool's edit. [Finder.Settle] must follow. A file that is relocated may be the source of a
// move or its destination.
func (f *Finder) Edit(file *effects.File) {
	f.edit(file, nil, threat{possible: file.Purpose == effects.Relocate})
}

// entry returns the real path of a name, without following a link at its end.
func (f *Finder) entry(dir, name string) string {
	if above, base := path.Split(name); strings.Trim(base, ".") != "" {
		return path.Join(f.resolve(dir, above), base)
	}
	return f.resolve(dir, name)
}

func (f *Finder) resolve(dir, name string) string {
	resolved, err := f.Disk.Resolve(dir, name)
	if err != nil {
		return path.Clean(disk.Absolute(dir, name))
	}
	return resolved
}

func (f *Finder) edit(file *effects.File, by *effects.Command, t threat) {
	mayNotRun := file.Reach == effects.InScript && (by == nil || by.MayNotRun())
	if !file.Known() {
		isIgnored := mayNotRun || file.Reach == effects.InScript && file.Purpose != effects.Remove // as > "$LOG" is
		if !isIgnored && !f.isInDisposableDir(file) {
			f.partOf(by).Unknown = unknownPaths
		}
		f.editLikely(file, by)
		return
	}
	name := f.entry(file.Dir, file.Path)
	if !f.Disk.Exists(name) && len(f.moves) == 0 {
		return
	}
	t.part, t.removes, t.globbed = f.partOf(by), file.Purpose == effects.Remove, file.Globbed
	t.possible = t.possible || mayNotRun || file.Below
	f.editAt(t, name, file)
	if target := f.resolve(file.Dir, file.Path); target != name && !file.EntryOnly() {
		f.editAt(t, target, file)
	}
	f.editMoved(t, name, file)
}

// isInDisposableDir reports whether the known start of a path is in a disposable directory, as in /tmp/run-$ID.
func (f *Finder) isInDisposableDir(file *effects.File) bool {
	name := cmp.Or(file.Unsplit, file.Path)
	start, rest, _ := strings.Cut(disk.Absolute(file.Dir, name), effects.Hole)
	if strings.HasPrefix(name, effects.Hole) || !path.IsAbs(start) || strings.Contains(rest, "..") {
		return false
	}
	dir, base := path.Split(start)
	dir = f.resolve("/", dir)
	start = strings.TrimSuffix(dir, "/") + "/" + base
	if strings.HasPrefix(f.Places.Project, start) || strings.HasPrefix(f.Places.Home, start) {
		return false
	}
	w := walk{Finder: f}
	return w.isDisposable(f.repositoryAt(dir), start+effects.Hole)
}

// editLikely gathers the results of the search that an unknown path likely comes from. The line may pass over some.
func (f *Finder) editLikely(file *effects.File, by *effects.Command) {
	if file.Likely == nil {
		return
	}
	tree := &effects.Tree{Found: file.Likely.Names, Searched: true, Whole: file.Tree != nil}
	for _, root := range file.Likely.Roots {
		found := effects.File{Dir: "/", Path: root, Access: effects.Edit, Purpose: file.Purpose, Tree: tree}
		f.edit(&found, by, threat{possible: true})
	}
}

// editMoved gathers the files that the line has moved to where an edit reaches them.
func (f *Finder) editMoved(t threat, name string, file *effects.File) {
	if len(f.moves) >= mostMoves && t.removes {
		t.part.Unknown = tooMany
	}
	t.possible = t.possible || file.Purpose == effects.Relocate // the line may have made a directory there
	for _, m := range f.moves {
		if rel, inside := pathnorm.Within(m.to, name); inside {
			f.editAt(t, path.Join(m.from, rel), file)
		} else if disk.IsWithin(name, m.to) && (file.Tree != nil || file.Below) {
			f.editAt(t, m.from, &effects.File{Tree: &effects.Tree{}, Purpose: effects.Remove})
		}
	}
}

// editAt gathers the files that an edit reaches at or below a real path.
func (f *Finder) editAt(t threat, name string, file *effects.File) {
	info, err := system.Lstat(name)
	if err != nil || info.IsDir() && file.Tree == nil && !file.Below {
		return
	}
	w := walk{Finder: f, threat: t, tree: file.Tree}
	w.root = name
	switch tree := file.Tree; {
	case !info.IsDir() || tree == nil:
	case tree.From != "":
		w.source = f.resolve(file.Dir, tree.From)
		if !effects.KnownPath(file.Dir, tree.From) || !f.Disk.Exists(w.source) {
			w.source, w.possible = "", true
		}
	case !tree.Searched && !t.removes:
		w.possible = true
	}
	w.start(info)
}
