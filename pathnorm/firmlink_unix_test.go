//go:build unix

package pathnorm

import (
	"errors"
	"os"
	"testing"
)

// A link on the way stands in for a firmlink, which Linux lacks.
func TestShortestAlias(t *testing.T) {
	dir := t.TempDir()
	err := errors.Join(os.MkdirAll(dir+"/volume/Users/a", 0o700), os.Mkdir(dir+"/top", 0o700))
	if err := errors.Join(err, os.Symlink("../volume/Users", dir+"/top/Users")); err != nil {
		t.Fatal(err)
	}
	for name, want := range map[string]string{
		"/volume/Users/a/new": "/top/Users/a/new", "/volume/other": "/volume/other", "/elsewhere": "/elsewhere",
	} {
		if got := shortestAlias(dir+"/volume", dir+"/top", dir+name); got != dir+want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
