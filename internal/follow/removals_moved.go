package follow

import (
	"path"
	"slices"

	"permhook/internal/disk"
	"permhook/internal/effects"
)

// holdsMovedWork reports whether the line has moved a directory or a database of value to a real path, to below it, or
// to above it. After mv data /tmp, removing /tmp/data is as grave as removing data.
func (w *Walk) holdsMovedWork(target string) bool {
	if !w.Spend(len(w.commands)) {
		return false
	}
	return slices.ContainsFunc(w.commands, func(c *Command) bool {
		return slices.ContainsFunc(c.Use.Files, func(f effects.NamedFile) bool {
			moved := w.movedWork(c, &f)
			return moved != "" && (disk.IsWithin(moved, target) || disk.IsWithin(target, moved))
		})
	})
}

// movedWork returns the new real path of what a command moves to one of its files, or "" if that is of no value.
func (w *Walk) movedWork(c *Command, to *effects.NamedFile) string {
	if to.From == nil || !effects.KnownPath(c.Dir, to.From.Text) || !effects.KnownPath(c.Dir, to.Path.Text) {
		return ""
	}
	isTakenAway := func(f effects.NamedFile) bool { return f.Access == effects.Edit && f.Path.Text == to.From.Text }
	if !w.Spend(len(c.Use.Files)) || !slices.ContainsFunc(c.Use.Files, isTakenAway) {
		return ""
	}
	source := w.realPath(disk.Absolute(c.Dir, to.From.Text))
	if w.isExpendable(source) || !w.Disk.IsDir(source) && !w.isDatabase(source) {
		return ""
	}
	moved := w.realPath(disk.Absolute(c.Dir, to.Path.Text))
	if w.Disk.IsDir(moved) {
		return path.Join(moved, path.Base(source))
	}
	return moved
}
