package follow

import (
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// `find src -name '*.go' | xargs wc -l` reads the files that `find src -name '*.go' -exec wc -l {} +` does, where the
// two are sure to mean the same. Otherwise the paths that xargs hands on are unknown.

// resultsReadUnder returns the files that are read by what c runs on the results of the search before it, or nil.
func (w *Walk) resultsReadUnder(c *Command) []effects.NamedFile {
	search := w.Stdin.Search
	if search == nil || w.Remote || c.TrustedName() == "" || c.Dir != search.Dir {
		return nil
	}
	files := catalog.FilesOfReader(&c.Use, &search.Use)
	if files == nil || c.Use.TakesPaths == effects.Newline && !w.resultsSurviveXargs(search) {
		return nil
	}
	return files
}

// resultsSurviveXargs reports whether xargs leaves each path that a search may find whole. It would take a file named
// "a .env b.go" for three.
func (w *Walk) resultsSurviveXargs(search *Command) bool {
	w.look()
	survive := w.edits.version == 0 && effects.Known(search.Dir) // the line may make such a file
	tree := effects.Tree{Found: search.Use.Finds.Names}
	enter := func(string) bool { return survive }
	visit := func(rel string, _ bool) { survive = survive && effects.SplitsCleanly(rel) }
	for _, root := range search.Use.Finds.Roots {
		visit(root, false)
		if survive && w.isDir(search.Dir, root) && tree.Walk(w.Disk, disk.Absolute(search.Dir, root), enter, visit) != nil {
			return false
		}
	}
	return survive
}

// likelyResults returns the search that the unknown words of the present command most likely come from, or nil.
func (w *Walk) likelyResults() *effects.Found {
	search := w.Search
	if search == nil && w.Stdin.Shared && w.Stdin.from != nil { // in a loop that reads them
		search = w.Stdin.from.Search
	}
	if search == nil {
		return nil
	}
	return effects.Word{Found: search.Use.Finds}.Within(search.Dir).Found
}
