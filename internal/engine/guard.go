package engine

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

// The guard keeps the agent from loosening its own rules.

// guardedPaths returns what the guard covers, both as named and as links resolve it.
func (e *Engine) guardedPaths() []string {
	return e.guarded.get(func() []string {
		named := slices.Concat(e.Machine.Guarded(e.Config.Dirs...), e.configPaths())
		if binary := e.binary(); binary != "" {
			named = append(named, binary)
		}
		all := named
		for _, name := range named {
			all = e.appendTargets(all, name)
			if base := path.Base(name); base == "hooks" || strings.HasPrefix(base, "plugin") {
				all = e.appendLinksIn(all, name)
			}
		}
		return all
	})
}

// configPaths returns the absolute paths of the config files, and of those that they include.
func (e *Engine) configPaths() []string {
	var paths []string
	for _, file := range e.Config.Files {
		paths = append(append(paths, file.Path), file.Included...)
	}
	for i, name := range paths {
		if !path.IsAbs(name) { // it was given by a flag
			dir, _ := system.Getwd()
			paths[i] = path.Join(dir, name)
		}
	}
	return paths
}

// appendLinksIn appends the targets of the links in a directory.
func (e *Engine) appendLinksIn(list []string, dir string) []string {
	entries, _ := e.Disk.List(dir, new(disk.Budget))
	for _, entry := range entries {
		if entry.Type()&fs.ModeSymlink != 0 {
			list = e.appendTargets(list, dir+"/"+entry.Name())
		}
	}
	return list
}

// appendTargets appends a name's real path, and that of its directory entry, where they differ from it.
func (e *Engine) appendTargets(list []string, name string) []string {
	target, err := e.Disk.Resolve("/", name)
	if err != nil || target == name {
		return list
	}
	dir, _ := e.Disk.Resolve("/", path.Dir(name))
	return append(list, target, path.Join(dir, path.Base(name)))
}

// binary returns the path of permhook's own binary, or "" if that is not known.
func (e *Engine) binary() string {
	if e.Executable == nil {
		return ""
	}
	return e.executable.get(func() string {
		name, _ := e.Executable()
		return name
	})
}

// withinAnyCase is [pathnorm.Within] in any case, since the file system may ignore it.
func withinAnyCase(dir, name string) (string, bool) {
	if len(name) < len(dir) || !strings.EqualFold(name[:len(dir)], dir) {
		return "", false
	}
	return pathnorm.Within(name[:len(dir)], name)
}

// guardEdit asks before a change to a guarded path, or to a directory in a way that reaches one.
func (j *judge) guardEdit(p pattern.Place, t *touch) {
	// A formatter keeps the meaning of what it rewrites.
	if !j.Config.Settings.Guard || t.Purpose == effects.Format || j.removesOtherWorktree(p, t) {
		return
	}
	var reached bool
	switch {
	case t.Known():
		if t.Below {
			p = parentOf(p)
		}
		reached = j.reachesGuarded(p.Real, t) || p.Written != "" && j.reachesGuarded(p.Written, t)
	case t.Limit != "":
		reached = j.mayBeGuarded(disk.Absolute(t.Dir, t.Path))
	default: // most unknown paths are not tried, since every such command would then ask
		reached = j.Machine.GuardedByName(path.Clean("/"+t.Path), j.call.Host)
	}
	if reached {
		j.askByGuard(p, t)
	}
}

// removesOtherWorktree reports whether git removes a worktree from which this session takes no settings. Its own
// settings go with it, and so loosen nothing.
func (j *judge) removesOtherWorktree(p pattern.Place, t *touch) bool {
	if t.By == nil || !t.By.Use.RemovesWorktree() || !effects.Known(p.Real) {
		return false
	}
	return !slices.ContainsFunc(j.guardedPaths(), func(guarded string) bool {
		_, inside := withinAnyCase(p.Real, guarded)
		return inside
	})
}

func (j *judge) askByGuard(p pattern.Place, t *touch) {
	c := j.checkOf(p, t)
	c.Verdict, c.By = rules.Verdict{Effect: rules.Ask, Firm: true}, ByGuard
	c.fileIs, c.Note = "holds permhook's rules or state, or a host's hook settings", t.Limit
	j.add(c)
}

// reachesGuarded reports whether a touch of a path changes something that is guarded.
func (j *judge) reachesGuarded(name string, t *touch) bool {
	if !t.onlyBelow && j.Machine.GuardedByName(name, j.call.Host) {
		return true
	}
	for _, guarded := range slices.Concat(j.guardedPaths(), places.GuardedIn(name)) {
		if _, inside := withinAnyCase(guarded, name); inside {
			return true
		}
		if rel, above := withinAnyCase(name, guarded); above && j.reachesBelow(t, guarded, rel) {
			return true
		}
	}
	return false
}

// reachesBelow reports whether a touch of a directory changes a guarded path, which is at rel below it.
func (j *judge) reachesBelow(t *touch, guarded, rel string) bool {
	// What is unpacked or copied into a host's own directory may have any name. In the project's top, that would be
	// too many stops.
	inHostsDir := !strings.Contains(rel, "/") && !slices.Contains(j.Config.Dirs, path.Dir(guarded)) &&
		strings.Contains(path.Dir(guarded), "/.")
	switch {
	case t.Link:
		return true
	case t.Below:
		return inHostsDir
	case t.Tree != nil && t.Tree.From != "":
		return t.Tree.Reaches(rel) && (inHostsDir || j.Disk.Exists(disk.Absolute(t.Dir, t.Tree.From)+"/"+rel))
	case t.Tree != nil:
		return t.Tree.Reaches(rel) && j.Disk.Exists(guarded)
	case t.Purpose == effects.SetMode:
		return inHostsDir && j.Disk.Exists(guarded)
	}
	return t.Entry && j.Disk.Exists(guarded)
}

// mayBeGuarded reports whether a path that a limit leaves unknown could be a guarded one that exists.
func (j *judge) mayBeGuarded(name string) bool {
	wildcard := strings.ReplaceAll(path.Clean(name), rules.Unknown, "*")
	return slices.ContainsFunc(j.guardedPaths(), func(guarded string) bool {
		return rules.Match(wildcard, guarded) && j.Disk.Exists(guarded)
	})
}

// isGuardedBelow reports whether a file that a scan meets, at rel below its top, is guarded.
func (j *judge) isGuardedBelow(name, rel string) bool {
	return j.guardFilter.get(places.NewGuardFilter).MayMatch(rel) && j.Machine.GuardedByName(name, j.call.Host)
}

// isNearGuarded is a quick test of whether the guard could cover a real path: by its name, or because the path is in
// or beside a guarded one.
func (e *Engine) isNearGuarded(name string) bool {
	if e.guardFilter.get(places.NewGuardFilter).MayMatch(name) {
		return true
	}
	dir := path.Dir(name)
	return slices.ContainsFunc(e.guardedPaths(), func(guarded string) bool {
		_, isInside := withinAnyCase(guarded, name)
		_, isBeside := withinAnyCase(dir, guarded)
		return isInside || isBeside
	})
}
