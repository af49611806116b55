package engine

import (
	"path"
	"slices"

	"permhook/internal/places"
)

// LoadsSettingsFrom reports whether a real path is, holds or lies in something that the guard covers for more than its
// name: the user's, the administrator's or this project's own settings, or those in a directory above the project,
// where hosts look too.
func (e *Engine) LoadsSettingsFrom(name string) bool {
	overlaps := func(guarded string) bool {
		_, inside := withinAnyCase(guarded, name)
		_, above := withinAnyCase(name, guarded)
		return inside || above
	}
	if slices.ContainsFunc(e.guardedPaths(), overlaps) || e.Machine.IsHostsUserFile(name) {
		return true
	}
	holder := places.HolderOf(name)
	if holder == "" {
		holder = path.Dir(name)
	}
	_, isAbove := withinAnyCase(holder, e.Config.Root)
	return isAbove || slices.Contains(e.Config.Dirs, holder)
}
