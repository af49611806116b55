package loss_test

import (
	"testing"
	"time"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/loss"
	"permhook/internal/names"
	"permhook/internal/scene"
	"permhook/internal/system"
)

// A file goes away after it is gathered, so that any try to open it shows.
func TestFilesAreOpenedOnlyIfTheyCanBeCopied(t *testing.T) {
	for name, c := range map[string]struct {
		mostFiles int
		until     time.Time
		opens     bool
	}{
		"within the limits": {mostFiles: 2, opens: true},
		"too many":          {mostFiles: 1},
		"too late":          {mostFiles: 2, until: time.Unix(1, 0)},
	} {
		s := scene.New(t)
		finder := loss.Finder{Disk: new(disk.View), Places: names.Places{Project: s.Project, Home: s.Home}, Until: c.until}
		finder.Limits = loss.Limits{Files: c.mostFiles, Bytes: 100}
		for _, file := range []string{"~/a", "~/b"} {
			s.Write(file, "text")
			finder.Edit(&effects.File{Dir: "/", Path: s.Path(file), Access: effects.Edit, Purpose: effects.Remove})
		}
		s.Check(system.Remove(s.Path("~/b")))
		finder.Settle()
		if part := finder.Of(nil); len(part.Files) != 2 || part.Unreadable != c.opens {
			t.Errorf("%s: got %d files, and unreadable is %t", name, len(part.Files), part.Unreadable)
		}
	}
}
