package follow

import (
	"path"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
)

// IsTemporaryCache reports whether a variable's value puts a build tool's cache in a temporary directory. Such a tool
// may empty that, so it must be apart from the project and the home directory.
func (w *Walk) IsTemporaryCache(variable, value string) bool {
	if !names.IsCacheVariable(variable) || !effects.Known(value) || !path.IsAbs(value) {
		return false
	}
	dir, err := w.Disk.Resolve("/", value)
	overlaps := func(work string) bool { return disk.IsWithin(work, dir) || disk.IsWithin(dir, work) }
	return err == nil && names.IsTemporary(dir) && !overlaps(w.Root) && !overlaps(w.Home)
}
