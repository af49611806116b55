package shells_test

import (
	"encoding/binary"
	"errors"
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/need"
	"permhook/internal/shells"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func optionsIn(dir string) follow.Options {
	return follow.Options{Dir: dir, Home: dir, Getenv: func(string) string { return "" }, Disk: new(disk.View)}
}

func TestScriptSavedAsUTF16(t *testing.T) {
	dir := testdisk.Dir(t)
	var data []byte
	for _, r := range "\ufeff# \u00e9\r\ngit push\r\n" {
		data = binary.LittleEndian.AppendUint16(data, uint16(r))
	}
	if err := system.WriteFile(path.Join(dir, "a.ps1"), data, 0o600); err != nil {
		t.Fatal(err)
	}
	line, err := shells.Walk("pwsh a.ps1", effects.Bash, shells.Options{Options: optionsIn(dir)})
	pushes := func(c *effects.Command) bool { return c.Spelling() == "git push" }
	if err != nil || !slices.ContainsFunc(line.Commands, pushes) {
		t.Errorf("the push is not found: %v", err)
	}
}

func TestDepthIsLimitedAcrossShells(t *testing.T) {
	text := "pwsh -c " + strings.Repeat("cmd /c wsl ", 40) + "git push"
	_, err := shells.Walk(text, effects.Bash, shells.Options{Options: optionsIn(testdisk.Dir(t))})
	if !errors.Is(err, follow.ErrTooDeep) {
		t.Errorf("got %v", err)
	}
}

func TestWindowsPath(t *testing.T) {
	need.Unix(t, "on Windows a drive is a known place")
	w := &follow.Walk{Options: optionsIn(testdisk.Dir(t)), Scope: new(follow.Scope)}
	for typed, want := range map[string]string{
		`docs\a.md`: "docs/a.md", `..\a. .`: "../a", `ab::$DATA`: "ab", `/home/a`: "/home/a",
		`Q:\a`: "…/a", `Q:a`: "…/a", `\\?\Q:\a`: "…/a", `\a`: "…/a", `\\host\a`: "…/host/a", `PROGRA~1\a`: "…/a",
	} {
		if got := strings.ReplaceAll(w.WindowsPath(w.Dir, typed), effects.Hole, "…"); got != want {
			t.Errorf("%s gives %s, want %s", typed, got, want)
		}
	}
}
