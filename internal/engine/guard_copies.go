package engine

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/places"
	"permhook/rules"
)

// The copies that `permhook undo` restores may hold any file, so the guard keeps the agent out of them.

// copiesDirs returns the real paths of the directories that hold copies, or would without XDG_STATE_HOME. The store
// refuses to be a link itself, so each ends in [places.UndoName].
func (e *Engine) copiesDirs() []string {
	return e.copies.get(func() []string {
		var dirs []string
		for _, state := range slices.Compact([]string{e.Machine.StateDir(), e.Machine.WithoutVariables().StateDir()}) {
			if resolved, err := e.Disk.Resolve("/", state); err == nil {
				state = resolved
			}
			dirs = append(dirs, path.Join(state, places.UndoName))
		}
		return dirs
	})
}

// isInCopies reports whether a real path is a directory of copies, or is in one.
func (e *Engine) isInCopies(name string) bool {
	return strings.Contains(strings.ToLower(name), "/"+places.UndoName) &&
		slices.ContainsFunc(e.copiesDirs(), func(dir string) bool {
			_, inside := withinAnyCase(dir, name)
			return inside
		})
}

// guardCopies denies a touch that names a copy or would change one, and asks about one that may come upon a copy.
func (j *judge) guardCopies(t *touch) {
	if !j.Config.Settings.Guard {
		return
	}
	p, err := j.resolve(&t.File)
	switch {
	case err != nil:
	case !t.Known():
		if j.showsCopiesPath(t) {
			j.refuseCopies(j.placeAt(j.copiesDirs()[0]), t, rules.Deny)
		}
	case j.isInCopies(p.Real) || j.wouldMatchCopies(p.Real):
		j.refuseCopies(p, t, rules.Deny)
	case t.Tree != nil && t.Access != effects.List || t.edits() && t.Entry:
		j.guardCopiesBelow(p, t)
	case t.Access == effects.Read && !j.Paths().Holds(p.Real) && j.Disk.IsDir(p.Real):
		j.guardPlainSearch(p, t)
	}
}

// guardPlainSearch asks about a search that names a directory above the copies. Plain `rg` skips hidden directories,
// but a host's tool may not.
func (j *judge) guardPlainSearch(p pattern.Place, t *touch) {
	for _, dir := range j.copiesDirs() {
		rel, isAbove := withinAnyCase(p.Real, dir)
		isSkipped := t.By != nil && strings.Contains("/"+rel, "/.")
		if isAbove && !isSkipped && j.reachesCopies(t, dir, rel) {
			j.refuseCopies(j.placeAt(dir), t, rules.Ask)
		}
	}
}

// showsCopiesPath reports whether the known parts of a path lead into the copies, as in "$STATE/permhook/undo/x".
func (j *judge) showsCopiesPath(t *touch) bool {
	written := cmp.Or(t.Unsplit, t.Path)
	name := strings.ToLower(path.Clean(disk.Absolute(t.Dir, written))) + "/"
	if strings.Contains(name, "/permhook/"+places.UndoName+"/") {
		return true
	}
	known, _, _ := strings.Cut(written, rules.Unknown)
	if !strings.Contains(known, places.UndoName) {
		return false
	}
	dir, _ := j.Disk.Resolve(t.Dir, known)
	return j.isInCopies(dir)
}

// wouldMatchCopies reports whether a glob that matches nothing yet leads into the copies. The hook may be about to make
// the first of them, for this very line.
func (j *judge) wouldMatchCopies(glob string) bool {
	if !strings.ContainsAny(glob, "*?[") {
		return false
	}
	patterns := strings.Split(glob, "/")
	matches := func(pattern, name string) bool {
		ok, _ := path.Match(pattern, name)
		return ok && strings.HasPrefix(pattern, ".") == strings.HasPrefix(name, ".")
	}
	return slices.ContainsFunc(j.copiesDirs(), func(dir string) bool {
		names := strings.Split(dir, "/")
		return len(patterns) > len(names) && slices.EqualFunc(patterns[:len(names)], names, matches)
	})
}

// guardCopiesBelow checks a directory that is read or changed as a whole.
func (j *judge) guardCopiesBelow(p pattern.Place, t *touch) {
	if t.Purpose == effects.Format || t.Below {
		return
	}
	for _, dir := range j.copiesDirs() {
		rel, isAbove := withinAnyCase(p.Real, dir)
		if isAbove && j.reachesCopies(t, dir, rel) {
			effect := rules.Ask
			if t.edits() && j.Disk.Exists(dir) {
				effect = rules.Deny
			}
			j.refuseCopies(j.placeAt(dir), t, effect)
		}
	}
}

// reachesCopies reports whether a touch of a directory reaches the copies in dir, which is at rel below it.
func (j *judge) reachesCopies(t *touch, dir, rel string) bool {
	if t.Tree != nil && t.Tree.From != "" {
		return j.Disk.Exists(disk.Absolute(t.Dir, t.Tree.From) + "/" + rel)
	}
	if !j.Disk.Exists(dir) && (t.edits() || !j.mayMakeCopy()) {
		return false
	}
	// Content is named in hexadecimal, and a manifest ends in .json.
	return t.Tree == nil || t.Tree.Reaches(rel+"/content/0123456789abcdef") || t.Tree.Reaches(rel+"/copies/0.json")
}

// mayMakeCopy reports whether the hook may make a copy before the line that is being judged runs.
func (j *judge) mayMakeCopy() bool {
	edits := func(f effects.File) bool { return f.Access == effects.Edit }
	return j.line != nil && slices.ContainsFunc(j.line.Files, edits)
}

// guardLinkToCopies checks a link that a scan meets and follows.
func (j *judge) guardLinkToCopies(link string, t *touch) {
	target, err := j.Disk.Resolve("/", link)
	if err != nil {
		return
	}
	holdsCopies := func(dir string) bool { return disk.IsWithin(target, dir) && j.Disk.Exists(dir) }
	if j.isInCopies(target) || t.Tree.FollowLinks && slices.ContainsFunc(j.copiesDirs(), holdsCopies) {
		j.refuseCopies(j.placeAt(target), t, rules.Ask)
	}
}

func (j *judge) refuseCopies(p pattern.Place, t *touch, effect rules.Effect) {
	c := j.checkOf(p, t)
	c.Verdict, c.By, c.Counts = rules.Verdict{Effect: effect, Firm: true}, ByGuard, true
	c.fileIs, c.Possible = "holds permhook's copies of deleted and overwritten files", effect == rules.Ask && !t.edits()
	j.add(c)
}
