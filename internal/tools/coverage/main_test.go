package main

import (
	"path"
	"strings"
	"testing"

	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func TestRun(t *testing.T) {
	need.Program(t, "git") // its settings decide the push
	file := path.Join(testdisk.Dir(t), "commands.jsonl")
	var data string
	for _, command := range []string{"git status | head", "go test ./...", "git add -A", "git push origin main"} {
		data += `{"command": "` + command + `", "cwd": "/no/such/project"}` + "\n"
	}
	if err := system.WriteFile(file, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := run(&out, system.Native(file), false); err != nil {
		t.Fatal(err)
	}
	const want = "stopped by the starter: 1 of 4, 25.0%\nallowed by all presets: 3 of 4, 75.0%\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
