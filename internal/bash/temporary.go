package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/programs/catalog"
	"permhook/internal/repo"
	"permhook/pathnorm"
)

// tempDirMark is the variable that is set while the shell is in a directory that mktemp made.
const tempDirMark = "in mktemp's directory"

// isFromMktemp reports whether a path that is not known is one that mktemp made, or is below one.
func (w *walker) isFromMktemp(dir, name string) bool {
	switch {
	case knownPath(dir, name), strings.Contains(name, ".."), w.spent():
		return false
	case known(name):
		return w.inTempDir
	case w.holes == 0: // the hole stands for what a glob matches
		return w.inTempDir && !path.IsAbs(name)
	}
	return w.holes == fromMktemp && strings.HasPrefix(name, Hole)
}

// isExpendable reports whether all that is at a real path is temporary, or can be built or installed again.
func (w *walker) isExpendable(name string) bool {
	if w.holdsWork(name) {
		return false
	}
	project := w.project()
	if fromProject, inProject := pathnorm.Within(project, name); inProject && !w.isTempDir(project) {
		elements := strings.Split(fromProject, "/")
		isBuilt := slices.ContainsFunc(elements, catalog.IsBuildOutput) || w.isIgnoredOutput(name)
		return isBuilt && !w.Disk.IsDir(name+"/.git")
	}
	if w.isBelowTempDir(name) && !disk.IsWithin(w.realPath(w.Home), name) {
		return true
	}
	// ~/build/shop may be anything, so outside the project only the name itself counts.
	return catalog.IsBuildOutput(path.Base(name)) && !w.Disk.IsDir(name+"/.git")
}

// isIgnoredOutput reports whether a real path is, or is right inside, a directory such as lib that git ignores.
func (w *walker) isIgnoredOutput(name string) bool {
	return slices.ContainsFunc([]string{name, path.Dir(name)}, func(dir string) bool {
		if !catalog.IsOftenBuildOutput(path.Base(dir)) || !w.spend(priceOfStmt) {
			return false
		}
		found := repo.Find(w.Disk, dir)
		return found != nil && found.Ignores(dir)
	})
}

// holdsWork reports whether a real path is the project, the home directory, or a directory above one of them.
func (w *walker) holdsWork(name string) bool {
	project := w.project()
	return disk.IsWithin(name, project) && !w.isTempDir(project) || disk.IsWithin(name, w.realPath(w.Home))
}

// mayStartWork reports whether a path that starts with some text may be in the project or the home, or above one.
func (w *walker) mayStartWork(start string) bool {
	overlaps := func(dir string) bool { return strings.HasPrefix(dir, start) || strings.HasPrefix(start, dir+"/") }
	return !w.remote && (overlaps(w.project()) || overlaps(w.realPath(w.Home)))
}

// project returns the real path of the project.
func (w *walker) project() string {
	if w.Root == "" {
		w.Root = w.topOfRepository(w.Dir)
	}
	return w.realPath(w.Root)
}

// realPath resolves an absolute path, or returns it as it is.
func (w *walker) realPath(name string) string {
	if resolved, err := w.Disk.Resolve("/", name); err == nil {
		return resolved
	}
	return name
}

// isTempDir reports whether a clean path is one of the system's temporary directories, or the one that TMPDIR names.
func (w *walker) isTempDir(name string) bool {
	if catalog.IsTempDir(name) {
		return true
	}
	own := w.Getenv("TMPDIR")
	return !w.remote && path.IsAbs(own) && name == w.realPath(own) && name != "/"
}

// isBelowTempDir reports whether a path is inside a temporary directory, and is not that directory itself.
func (w *walker) isBelowTempDir(name string) bool {
	if !path.IsAbs(name) || len(name) > maxPath {
		return false
	}
	for name = path.Clean(name); name != "/"; name = path.Dir(name) {
		if w.isTempDir(path.Dir(name)) {
			return true
		}
	}
	return false
}

// startsInTempDir reports whether a path surely starts inside a temporary directory, as /tmp/run-$ID does.
func (w *walker) startsInTempDir(name string) bool {
	start, _, _ := strings.Cut(name, Hole)
	return w.isBelowTempDir(start) && !w.mayStartWork(start)
}

// isNamedInTMPDIR reports whether a word is written as a name in the temporary directory, as "$TMPDIR/cache" is.
func (w *walker) isNamedInTMPDIR(written string, s *state) bool {
	variable, name, _ := strings.Cut(strings.ReplaceAll(written, `"`, ""), "}/")
	if rest, ok := strings.CutPrefix(variable, "$TMPDIR/"); ok {
		variable, name = "${TMPDIR", rest
	}
	isSet := variable == "${TMPDIR" && w.Getenv("TMPDIR") != "" || variable == "${TMPDIR:-/tmp"
	isPlain := name != "" && !strings.ContainsAny(name[:1], "*?[./") && !strings.ContainsAny(name, "$`{")
	return isSet && isPlain && !s.has("TMPDIR")
}
