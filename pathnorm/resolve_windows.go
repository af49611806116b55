package pathnorm

import (
	"strings"

	"permhook/internal/system"
	"permhook/internal/winpath"
)

// memory holds what a [Resolver] has seen.
type memory struct {
	links system.Links
}

func (r *Resolver) resolve(dir, name string) (string, error) {
	dir = winpath.Inner(dir)
	name, _ = winpath.Reader{Dir: dir, SlashDrives: true}.Read(name)
	return r.links.RealPath(winpath.Join(dir, name))
}

// innerPath converts a path only if it is native, since most are not and have been resolved.
func innerPath(name string) string {
	if winpath.HasDrive(name) || strings.HasPrefix(name, `\`) {
		return winpath.Inner(name)
	}
	return name
}
