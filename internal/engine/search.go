package engine

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/search"
)

// findsNothing reports whether a touch is a search that could print nothing of a file.
func (j *judge) findsNothing(p pattern.Place, t *touch) bool {
	if t.Search == nil || !effects.Known(p.Real) || t.edits() {
		return false
	}
	if j.Disk.IsDir(p.Real) { // each of its files is tried
		return t.Tree != nil
	}
	text, err := j.Disk.ReadFile(p.Real)
	mayChangeIt := func(f effects.File) bool { return j.mayChange(&f, p.Real) }
	return err == nil && !search.CouldPrintFrom(t.Search, text) && !slices.ContainsFunc(t.earlier, mayChangeIt)
}

func (j *judge) leadsTo(f *effects.File, name string) bool {
	p, err := j.resolve(f)
	return err != nil || p.Real == name
}

// mayChange reports whether a touch may change the file at a real path.
func (j *judge) mayChange(f *effects.File, name string) bool {
	return f.Access == effects.Edit && (!f.Known() || f.Tree != nil || f.Below || j.leadsTo(f, name))
}
