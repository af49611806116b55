package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// The catalog gives files.delete to every command that can remove a tree. This file looks at what one would really
// remove: rm -rf node_modules has no risk, unless node_modules is a link to the sources and is followed.

// A loss is what is lost with one target of a removal. A greater one is graver.
type loss uint8

const (
	nothingOfValue loss = iota // a plain file, build output, or what is in a temporary directory
	someFiles
	history // a repository's
)

// assessRemovals sets files.delete and git.history by the targets of a command. It must come before they are touched.
func (w *Walk) assessRemovals(c *Command) {
	if !c.Use.Known {
		return
	}
	worst, worstTarget, removes := nothingOfValue, effects.Word{}, false
	for i := range c.Use.Files {
		f := &c.Use.Files[i]
		if f.Purpose != effects.Remove {
			continue
		}
		removes = true
		if lost := w.lossOf(c.Dir, f); lost > worst {
			worst, worstTarget = lost, f.Path
		}
	}
	switch {
	case !removes && len(c.Use.Operands)+len(c.Use.Files) > 0: // it removes something that is not a file here
	case worst == nothingOfValue:
		c.Risks.Remove(risk.FilesDelete)
	case c.Risks.Has(risk.FilesDelete), !worstTarget.Known() && w.isFedBySearch(), w.emptiesWork(c.Dir, worstTarget.Text),
		w.emptiesUnknownDir(c):
		c.addRisk(risk.FilesDelete, w.deletes(c.Dir, worstTarget))
	}
	if worst == history {
		c.addRisk(risk.GitHistory, risk.Words{Does: deletesHistory(worstTarget)})
	}
}

// isFedBySearch reports whether the unknown words of the present command are a search's results, which are as much as a
// tree even to a plain rm. In a loop that reads such results, they are taken to be.
func (w *Walk) isFedBySearch() bool {
	if w.Holes.Has(fromSearch) {
		return true
	}
	if !w.Stdin.Shared || w.Stdin.from == nil {
		return false
	}
	search := w.Stdin.from.Search
	if search == nil {
		return w.Stdin.from.from.Has(fromSearch)
	}
	return w.lossOfSearch(search.Dir, search.Use.Finds) != nothingOfValue
}

// lossOf returns what is lost with one target.
func (w *Walk) lossOf(dir string, f *effects.NamedFile) loss {
	name := f.Path.Text
	switch {
	case f.Path.Found != nil:
		return w.lossOfSearch(dir, f.Path.Found)
	case w.InRepeatedForm && !effects.Known(name), w.isFromMktemp(dir, name):
		return nothingOfValue
	case name == effects.Hole && w.Search != nil:
		return w.lossOfSearch(w.Search.Dir, w.Search.Use.Finds)
	case f.Path.Split && !w.startsInTempDir(name):
		return someFiles
	}
	target, ok := w.removedPath(dir, name, f.Entry && !f.Below)
	switch {
	case !ok:
		return w.lossByName(disk.Absolute(dir, name))
	case w.isExpendable(target) && !w.holdsMovedWork(target):
		return nothingOfValue
	case isHistory(target) && (f.Tree || path.Base(target) != ".git"):
		return history
	case w.isPlainFile(target) && w.isScratch(target):
		return nothingOfValue
	case w.isPlainFile(target) && !w.emptiesDir(name) && f.Entry: // without Entry it is overwritten, as by shred
		return nothingOfValue
	case w.isMissingFile(target):
		return nothingOfValue
	case w.inRecipe && !w.MayExist("/", target): // a recipe names all that a build may leave
		return nothingOfValue
	case f.Tree && f.From == nil && w.Disk.IsDir(target+"/.git"):
		return history
	}
	return someFiles
}

// removedPath returns the real path of what is removed, if that is known. A link is itself what is removed, unless
// its name ends in a slash.
func (w *Walk) removedPath(dir, name string, entryOnly bool) (string, bool) {
	entryOnly = entryOnly && !strings.HasSuffix(name, "/")
	w.DiskVersion()
	switch {
	case !effects.KnownPath(dir, name) || w.Remote:
		return "", false
	case w.crossesLink(dir, name, entryOnly, nil):
		return "/", true // it may lead anywhere
	case entryOnly:
		return w.entry(dir, name)
	}
	return w.resolve(dir, name)
}

// isPlainFile reports whether there is a file or a link at a real path, and the line puts no directory there.
func (w *Walk) isPlainFile(name string) bool {
	madeByLine := w.edits.changed[name]
	return w.Disk.Exists(name) && !w.Disk.IsDir(name) && madeByLine&(onTheWay|filled) == 0
}

// isMissingFile reports whether a real path is named as a file is, and has nothing at it, as a lock file of another
// package manager has.
func (w *Walk) isMissingFile(name string) bool {
	return names.IsFileExtension(path.Ext(name)) && !w.Disk.Exists(name) && w.staysFile("/", name)
}

// emptiesDir reports whether a path came from a glob that takes all of a directory.
func (w *Walk) emptiesDir(name string) bool { return takesAll(w.globbed[name]) }

// takesAll reports whether a glob takes all of a directory, as src/* does.
func takesAll(glob string) bool {
	return strings.Contains(path.Base(glob), "*") && strings.Trim(path.Base(glob), "*.") == ""
}

// emptiesUnknownDir reports whether a command takes all of a directory that cannot be looked at, as rm "$DIR"/* does.
func (w *Walk) emptiesUnknownDir(c *Command) bool {
	isUnseen := func(word effects.Word) bool { return w.Remote || !effects.KnownPath(c.Dir, word.Text) }
	return slices.ContainsFunc(c.Words[1:], isUnseen) && slices.ContainsFunc(c.Unquoted, func(word string) bool {
		return takesAll(word) && (w.Remote || !effects.Known(c.Dir) || strings.ContainsAny(word, "$`"))
	})
}

// emptiesWork reports whether a path came from a glob that takes all of the project's top or of the home directory.
// That is as much as a tree, even to a plain rm.
func (w *Walk) emptiesWork(dir, name string) bool {
	if !w.emptiesDir(name) {
		return false
	}
	emptied, ok := w.resolve(dir, path.Dir(name))
	return ok && w.holdsWork(emptied)
}

// lossOfSearch returns what is lost with the results of a search.
func (w *Walk) lossOfSearch(dir string, search *effects.Found) loss {
	isNotBuilt := func(name string) bool { return !names.IsBuildOutput(name) }
	if len(search.Names) > 0 && !slices.ContainsFunc(search.Names, isNotBuilt) {
		return nothingOfValue
	}
	worst := nothingOfValue
	for _, root := range search.Roots {
		worst = max(worst, w.lossBelow(dir, root, len(search.Names) > 0))
	}
	if worst != nothingOfValue && slices.Contains(search.Names, ".git") {
		return history
	}
	return worst
}

// lossBelow returns what is lost with what a search finds from one root. With byName, the root itself stays.
func (w *Walk) lossBelow(dir, root string, byName bool) loss {
	if w.isFromMktemp(dir, root) {
		return nothingOfValue
	}
	target, ok := w.removedPath(dir, root, false)
	switch {
	case !ok:
		return w.lossByName(disk.Absolute(dir, root))
	case w.isExpendable(target), byName && w.isTempDir(target) && !w.holdsWork(target):
		return nothingOfValue
	case isHistory(target) && !byName:
		return history
	}
	return someFiles
}

// lossByName returns what is lost at a path that cannot be looked at: it is partly unknown, or on another machine.
func (w *Walk) lossByName(name string) loss {
	name = strings.TrimRight(name, "/")
	start, _, _ := strings.Cut(name, effects.Hole)
	switch {
	case slices.Contains(strings.Split(name, "/"), ".."):
		return someFiles
	case names.IsBuildOutput(path.Base(name)), w.startsInTempDir(name):
		return nothingOfValue
	case isHistory(name):
		return history
	}
	// All that is in dist/"$X" is in dist.
	knownDir, _ := path.Split(start)
	if target, ok := w.removedPath("/", knownDir, false); ok && w.isExpendable(target) {
		return nothingOfValue
	}
	return someFiles
}

// isHistory reports whether a path is a repository's .git, or a part of it that holds commits or leads to them.
func isHistory(name string) bool {
	_, inside, inGit := strings.Cut(name+"/", "/.git/")
	part, _, _ := strings.Cut(inside, "/")
	holdsState := part == "" || wordlist.Among(part, repositoryState+" modules") && part != "index"
	return inGit && holdsState && path.Ext(name) != ".lock"
}
