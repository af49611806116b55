package session

import (
	"errors"
	"os"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func TestSavedOutputIsRewrittenOnlyInItsOwnFile(t *testing.T) {
	need.VisibleLinks(t)
	dir := testdisk.Dir(t)
	const before, after = "a long secret\n", "a mask\n"
	err := errors.Join(
		system.MkdirAll(dir+"/project", 0o700), testdisk.Symlink("project", dir+"/linked"),
		system.WriteFile(dir+"/own", []byte(before), 0o600), system.WriteFile(dir+"/project/a", []byte(before), 0o600),
		system.WriteFile(dir+"/project/b", []byte(before), 0o600),
		testdisk.Symlink("project/a", dir+"/symbolic"), os.Link(system.Native(dir+"/project/b"), system.Native(dir+"/hard")),
	)
	if err != nil {
		t.Fatal(err)
	}
	edit := strings.NewReplacer("long secret", "mask").Replace
	for name, want := range map[string]string{
		"own": after, "symbolic": before, "hard": before, "linked/a": before, "missing": "", "project": "",
	} {
		err := rewriteSavedOutput(dir+"/"+name, edit)
		if got, _ := system.ReadFile(dir + "/" + name); err != nil || string(got) != want {
			t.Errorf("%s: got %q and the error %v, want %q", name, got, err, want)
		}
	}
	if err := os.Truncate(system.Native(dir+"/own"), maxSavedOutput+1); err != nil {
		t.Fatal(err)
	}
	if rewriteSavedOutput(dir+"/own", edit) == nil {
		t.Error("a file over the limit gave no error")
	}
}
