package follow

import (
	"path"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// lineEdits holds what the line may have changed in the file system so far. The disk itself shows none of it yet.
type lineEdits struct {
	// changed holds the real paths that are edited, and made the names that may be new in each directory.
	changed map[string]change
	made    map[string][]string
	// links holds what may have made or removed a symlink at a real path.
	links map[string][]arrival
	// linkNames holds the last elements of those paths.
	linkNames map[string]bool
	// anywhere holds the changes at paths that are not known.
	anywhere change
	// noted counts the line's files that are in all this, which is filled only when it is needed.
	noted int
	// version counts the changes, and looks the times that an answer has depended on them.
	version, looks int
}

// A change is a set of things that may have happened to a path.
type change uint8

const (
	onTheWay change = 1 << iota // something below it is edited
	written
	removed // it, or something below it
	filled  // with entries whose names are not known
)

// DiskVersion brings the changes up to date. It returns a number that grows whenever the line may have changed the
// disk in a new way.
func (w *Walk) DiskVersion() int {
	for ; !w.Remote && w.edits.noted < len(w.line.Files); w.edits.noted++ {
		f := &w.line.Files[w.edits.noted]
		// An unknown edit by what a runner starts is left out, as the edits of any unknown program are.
		if f.Access == effects.Edit && (f.Reach == effects.InLine || f.Known()) {
			w.noteEdit(f)
		}
	}
	return w.edits.version
}

// DiskLooks counts the answers so far that have depended on what the line changes.
func (w *Walk) DiskLooks() int { return w.edits.looks }

// look brings the changes up to date for an answer that depends on them.
func (w *Walk) look() {
	w.DiskVersion()
	w.edits.looks++
}

func (w *Walk) noteEdit(f *effects.File) {
	how := w.changeBy(f)
	name, ok := w.entry(f.Dir, f.Path)
	if !ok || w.crossesLink(f.Dir, f.Path, f.EntryOnly(), f.By) {
		how |= filled
		w.markAnywhere(how)
	}
	if !ok {
		return
	}
	w.noteLink(f, name)
	w.mark(name, how)
	if target, ok := w.resolve(f.Dir, f.Path); ok && !f.Entry {
		w.mark(target, how)
	}
}

// changeBy returns what an edit may do at its path.
func (w *Walk) changeBy(f *effects.File) change {
	how := written
	if f.Entry {
		how |= removed
	}
	receivesTree := f.Tree != nil && f.Tree.From != "" && !w.staysFile(f.Dir, f.Tree.From)
	if f.Below || receivesTree {
		how |= filled
	}
	return how
}

func (w *Walk) markAnywhere(how change) {
	if w.edits.anywhere&how != how {
		w.edits.anywhere |= how
		w.edits.version++
	}
}

// mark notes a change at a real path, and that the directories above it are on the way to one.
func (w *Walk) mark(name string, how change) {
	edits := &w.edits
	if edits.changed == nil {
		edits.changed, edits.made = map[string]change{}, map[string][]string{}
	}
	for name != "/" && edits.changed[name]&how != how {
		w.Spend(len(name) / PriceOfNode)
		parent := path.Dir(name)
		if edits.changed[name] == 0 {
			edits.made[parent] = append(edits.made[parent], path.Base(name))
		}
		edits.changed[name] |= how
		edits.version++
		name, how = parent, onTheWay
	}
}

// changedAbove reports whether the line may have changed a real path or a directory above it in a certain way.
func (w *Walk) changedAbove(name string, how change) bool {
	for ; name != "/" && len(w.edits.changed) > 0 && w.Spend(len(name)/PriceOfNode); name = path.Dir(name) {
		if w.edits.changed[name]&how != 0 {
			return true
		}
	}
	return w.edits.anywhere&how != 0
}

// filled reports whether a real directory may have entries by now whose names are not known.
func (w *Walk) filled(dir string) bool {
	w.look()
	return w.changedAbove(dir, filled)
}

// touched reports whether the line may have changed a path in a certain way, or what it leads to.
func (w *Walk) touched(dir, name string, how change) bool {
	entry, entryKnown := w.entry(dir, name)
	target, targetKnown := w.resolve(dir, name)
	if !entryKnown || !targetKnown {
		return true
	}
	return w.changedAbove(entry, how) || w.changedAbove(target, how) || w.crossesLink(dir, name, false, nil)
}

// disturbed reports whether what is at a path may no longer be what is there now.
func (w *Walk) disturbed(dir, name string) bool {
	w.look()
	return w.touched(dir, name, written)
}

// Stays reports whether something is at a path now, and still will be.
func (w *Walk) Stays(dir, name string) bool {
	w.look()
	return w.exists(dir, name) && (w.edits.version == 0 || !w.touched(dir, name, removed))
}

// staysDir reports whether a path leads to a directory now, and still will.
func (w *Walk) staysDir(dir, name string) bool {
	return effects.Known(name) && w.isDir(dir, name) && !w.disturbed(dir, name)
}

// staysFile reports whether a path is, and still will be, something other than a directory.
func (w *Walk) staysFile(dir, name string) bool {
	entry, ok := w.entry(dir, name)
	if !ok || w.isDir(dir, name) || w.changedAbove(entry, filled) {
		return false
	}
	if w.exists(dir, name) {
		return w.edits.changed[entry]&onTheWay == 0
	}
	return w.edits.changed[entry]&^removed == 0 // what the line makes there may be a directory
}

// MayExist reports whether something is at a path now, or the line may have put something there.
func (w *Walk) MayExist(dir, name string) bool {
	if w.exists(dir, name) {
		return true
	}
	entry, ok := w.entry(dir, name)
	return ok && (w.filled(entry) || w.edits.changed[entry] != 0 || w.crossesLink(dir, name, false, nil))
}

// MarkMissing marks the touches of an absolute path, from the first given one on, as made only if nothing is there.
func (w *Walk) MarkMissing(first int, name string) {
	plain := func(name string) string { return strings.ReplaceAll(name, "/./", "/") }
	files := w.Files()[first:]
	for i := range files {
		f := &files[i]
		f.IfMissing = f.IfMissing || plain(disk.Absolute(f.Dir, f.Path)) == plain(name)
	}
}
