// Package testdisk makes directories and links for tests, on every system. Its paths have the inner form that package
// system describes.
package testdisk

import (
	"testing"

	"permhook/internal/system"
)

// Dir returns the real path of a new directory, which goes when the test ends.
func Dir(tb testing.TB) string {
	tb.Helper()
	dir, err := system.EvalSymlinks(tb.TempDir())
	if err != nil {
		tb.Fatal(err)
	}
	removeLinksFirst(tb, dir)
	return dir
}

// HomeSetting returns the entry of a child's environment that gives it a home.
func HomeSetting(home string) string { return system.HomeVariable + "=" + system.Native(home) }
