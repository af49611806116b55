package session

import (
	"errors"
	"os"
	"strings"
	"testing"
)

func TestSavedOutputIsRewrittenOnlyInItsOwnFile(t *testing.T) {
	dir := t.TempDir()
	const before, after = "a long secret\n", "a mask\n"
	err := errors.Join(
		os.Mkdir(dir+"/project", 0o700), os.Symlink("project", dir+"/linked"),
		os.WriteFile(dir+"/own", []byte(before), 0o600), os.WriteFile(dir+"/project/a", []byte(before), 0o600),
		os.WriteFile(dir+"/project/b", []byte(before), 0o600),
		os.Symlink("project/a", dir+"/symbolic"), os.Link(dir+"/project/b", dir+"/hard"),
	)
	if err != nil {
		t.Fatal(err)
	}
	edit := strings.NewReplacer("long secret", "mask").Replace
	for name, want := range map[string]string{
		"own": after, "symbolic": before, "hard": before, "linked/a": before, "missing": "", "project": "",
	} {
		err := rewriteSavedOutput(dir+"/"+name, edit)
		if got, _ := os.ReadFile(dir + "/" + name); err != nil || string(got) != want {
			t.Errorf("%s: got %q and the error %v, want %q", name, got, err, want)
		}
	}
	if err := os.Truncate(dir+"/own", maxSavedOutput+1); err != nil {
		t.Fatal(err)
	}
	if rewriteSavedOutput(dir+"/own", edit) == nil {
		t.Error("a file over the limit gave no error")
	}
}
