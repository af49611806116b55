package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/repo"
	"permhook/internal/system"
	"permhook/internal/wordlist"
	"permhook/pathnorm"
)

// isFromMktemp reports whether a path that is not known is one that mktemp made, or is below one.
func (w *Walk) isFromMktemp(dir, name string) bool {
	switch {
	case effects.KnownPath(dir, name), strings.Contains(name, ".."), w.Spent():
		return false
	case effects.Known(name):
		return w.InTempDir
	case w.Holes == 0: // the hole stands for what a glob matches
		return w.InTempDir && !path.IsAbs(name)
	}
	return w.Holes == FromMktemp && strings.HasPrefix(name, effects.Hole)
}

// isExpendable reports whether all that is at a real path is temporary, or can be built or installed again.
func (w *Walk) isExpendable(name string) bool {
	if w.holdsWork(name) {
		return false
	}
	project := w.project()
	if fromProject, inProject := pathnorm.Within(project, name); inProject && !w.isTempDir(project) {
		elements := strings.Split(fromProject, "/")
		isBuilt := slices.ContainsFunc(elements, names.IsBuildOutput) || w.isIgnoredOutput(name) || w.isDotNetOutput(name)
		return isBuilt && !w.Disk.IsDir(name+"/.git")
	}
	if w.isBelowTempDir(name) && (!disk.IsWithin(w.realPath(w.Home), name) || w.isInProfileTemp(name)) {
		return true
	}
	// ~/build/shop may be anything, so outside the project only the name itself counts.
	return names.IsBuildOutput(path.Base(name)) && !w.Disk.IsDir(name+"/.git")
}

// isInProfileTemp reports whether a real path is below a temporary directory within the home, as Windows has it.
func (w *Walk) isInProfileTemp(name string) bool {
	home := w.realPath(w.Home)
	for dir := path.Dir(name); w.Windows && len(dir) > len(home); dir = path.Dir(dir) {
		if w.isTempDir(dir) {
			return true
		}
	}
	return false
}

// isIgnoredOutput reports whether a real path is, or is right inside, a directory such as lib that git ignores.
func (w *Walk) isIgnoredOutput(name string) bool {
	return slices.ContainsFunc([]string{name, path.Dir(name)}, func(dir string) bool {
		if !names.IsOftenBuildOutput(path.Base(dir)) || !w.Spend(PriceOfStmt) {
			return false
		}
		found := repo.Find(w.Disk, dir)
		return found != nil && found.Ignores(dir)
	})
}

// isDotNetOutput reports whether a real path on Windows is, or is in, the bin beside the file of a .NET project.
func (w *Walk) isDotNetOutput(name string) bool {
	dir, _, inBin := strings.Cut(name+"/", "/bin/")
	if !w.Windows || !inBin {
		return false
	}
	w.StartWord()
	beside, _ := w.List(dir, ".")
	isProject := func(file string) bool { return wordlist.Matches(file, "*.csproj *.fsproj *.vbproj") }
	return slices.ContainsFunc(beside, isProject)
}

// holdsWork reports whether a real path is the project, the home directory, or a directory above one of them.
func (w *Walk) holdsWork(name string) bool {
	project := w.project()
	return disk.IsWithin(name, project) && !w.isTempDir(project) || disk.IsWithin(name, w.realPath(w.Home))
}

// mayStartWork reports whether a path that starts with some text may be in the project or the home, or above one.
func (w *Walk) mayStartWork(start string) bool {
	overlaps := func(dir string) bool { return strings.HasPrefix(dir, start) || strings.HasPrefix(start, dir+"/") }
	return !w.Remote && (overlaps(w.project()) || overlaps(w.realPath(w.Home)))
}

// project returns the real path of the project.
func (w *Walk) project() string {
	if w.Root == "" {
		w.Root = w.topOfRepository(w.Dir)
	}
	return w.realPath(w.Root)
}

// realPath resolves an absolute path, or returns it as it is.
func (w *Walk) realPath(name string) string {
	if resolved, err := w.Disk.Resolve("/", name); err == nil {
		return resolved
	}
	return name
}

// isTempDir reports whether a clean path is one of the system's temporary directories, or the one that TMPDIR names.
// On Windows that is TEMP.
func (w *Walk) isTempDir(name string) bool {
	if names.IsTempDir(name) {
		return true
	}
	own := w.Getenv("TMPDIR")
	if w.Windows {
		own = w.tempOnWindows()
	}
	return !w.Remote && path.IsAbs(own) && name == w.realPath(own) && !system.IsRoot(name)
}

// isBelowTempDir reports whether a path is inside a temporary directory, and is not that directory itself.
func (w *Walk) isBelowTempDir(name string) bool {
	if !path.IsAbs(name) || len(name) > MaxPath {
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
func (w *Walk) startsInTempDir(name string) bool {
	start, _, _ := strings.Cut(name, effects.Hole)
	if w.isInProfileTemp(path.Clean(start)) && disk.IsWithin(w.realPath(w.Home), start) {
		return !strings.HasPrefix(w.project(), start) && !disk.IsWithin(w.project(), start)
	}
	return w.isBelowTempDir(start) && !w.mayStartWork(start)
}

// EntersTempDir reports whether going from dir to a target ends in a directory that mktemp made.
func (w *Walk) EntersTempDir(dir, target string) bool {
	// A bare Hole from known words is somewhere that the line has been before, as for popd and cd -.
	goesBack := !effects.Known(target) && w.Holes == 0
	return !goesBack && w.isFromMktemp(dir, target)
}
