package bash

import (
	"mvdan.cc/sh/v3/syntax"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
)

// `find src -name '*.go' | xargs wc -l` reads the files that `find src -name '*.go' -exec wc -l {} +` does, where the
// two are sure to mean the same. Otherwise the paths that xargs hands on are unknown.

// searchIn returns the search that is the whole of a pipeline's stage, or nil. commands holds those that it added.
func searchIn(stage *syntax.Stmt, commands []*command) *command {
	c := onlyCommand(stage, commands)
	if c == nil || c.name() == "" || c.Use.PrintsPaths == 0 {
		return nil
	}
	return c
}

// pipesErrors reports whether some stage of a pipeline hands on its error messages too, by |&.
func pipesErrors(cmd *syntax.BinaryCmd) bool {
	for _, side := range [...]*syntax.Stmt{cmd.X, cmd.Y} {
		if inner, ok := side.Cmd.(*syntax.BinaryCmd); ok && pipesErrors(inner) {
			return true
		}
	}
	return cmd.Op == syntax.PipeAll
}

// resultsReadUnder returns the files that are read by what c runs on the results of the search before it, or nil.
func (w *walker) resultsReadUnder(c *command) []effects.NamedFile {
	search := w.stdin.search
	if search == nil || w.remote || c.name() == "" || c.Dir != search.Dir {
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
func (w *walker) resultsSurviveXargs(search *command) bool {
	w.look()
	survive := w.edits.version == 0 && known(search.Dir) // the line may make such a file
	tree := effects.Tree{Found: search.Use.Finds.Names}
	enter := func(string) bool { return survive }
	visit := func(rel string, _ bool) { survive = survive && effects.SplitsCleanly(rel) }
	for _, root := range search.Use.Finds.Roots {
		visit(root, false)
		if survive && w.isDir(search.Dir, root) && tree.Walk(w.Disk, absolute(search.Dir, root), enter, visit) != nil {
			return false
		}
	}
	return survive
}
