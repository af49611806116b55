package pwshtest

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestBatchWithinChangesOnlyItsDirectory(t *testing.T) {
	inside, outside := t.TempDir(), t.TempDir()
	script := filepath.Join(inside, "write.ps1")
	const writeEach = `foreach ($item in $input) {
		New-Item ([Text.Encoding]::UTF8.GetString([Convert]::FromBase64String($item))) -ea Ignore | Out-Null; ''
	}`
	if err := os.WriteFile(script, []byte(writeEach), 0o644); err != nil {
		t.Fatal(err)
	}
	files := []string{filepath.Join(inside, "a"), filepath.Join(outside, "a")}
	BatchWithin(t, inside, script, files)
	made := slices.DeleteFunc(slices.Clone(files), func(name string) bool { _, err := os.Stat(name); return err != nil })
	if !slices.Equal(made, files[:1]) {
		t.Errorf("the script made %q, want %q", made, files[:1])
	}
}
