package pathnorm

import (
	"io/fs"

	"permhook/internal/system"
)

// readEntry asks the system for a link's target.
func readEntry(name string) entry {
	info, err := system.Lstat(name)
	if err != nil {
		return entry{missing: true}
	}
	if info.Mode()&fs.ModeSymlink == 0 {
		return entry{}
	}
	target, _ := system.Readlink(name)
	return entry{target: target}
}
