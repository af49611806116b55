package draft

import (
	pathpkg "path"
	"strings"

	"permhook/internal/system"
)

// Whereabouts holds the paths at which a host looks for rules. They need not exist.
type Whereabouts struct{ User, Project, Managed []string }

// FilesIn returns the paths of the files in some directories whose names end in a suffix.
func FilesIn(suffix string, dirs ...string) []string {
	var paths []string
	for _, dir := range dirs {
		entries, _ := system.ReadDir(dir) // most are not there
		for _, entry := range entries {
			if !entry.IsDir() && strings.HasSuffix(entry.Name(), suffix) {
				paths = append(paths, pathpkg.Join(dir, entry.Name()))
			}
		}
	}
	return paths
}

// SameFile reports whether two paths lead to one file or directory.
func SameFile(a, b string) bool {
	first, errFirst := system.Stat(a)
	second, errSecond := system.Stat(b)
	return errFirst == nil && errSecond == nil && system.SameFile(first, second)
}

// IsIn reports whether a file lies directly in a directory.
func IsIn(path, dir string) bool { return SameFile(pathpkg.Dir(system.Inner(path)), dir) }
