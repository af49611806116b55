package undo

import (
	"testing"

	"permhook/internal/system"
)

func TestReadOnlyFileIsReplaced(t *testing.T) {
	w := newWorld(t)
	w.write("a", "kept")
	check(t, system.Chmod(w.path("a"), 0o444))
	c := w.keep(w.request("a"))
	check(t, system.Chmod(w.path("a"), 0o666))
	w.write("a", "changed")
	check(t, system.Chmod(w.path("a"), 0o444))

	w.restore(c, 0)
	w.wantText("a", "kept")
	if info, err := system.Stat(w.path("a")); err != nil || info.Mode().Perm() != 0o444 {
		t.Errorf("the file is no longer read-only: %v", err)
	}
	check(t, system.Chmod(w.path("a"), 0o666))
}

func TestDriveThatIsGoneFails(t *testing.T) {
	w := newWorld(t)
	if !system.IsAbsent("/b") {
		t.Skip("there is a drive B:")
	}
	w.write("a", "kept")
	c := w.keep(w.request("a"))
	c.Entries[0].Path = "/b/project/a"
	w.restore(c, 1)
}
