package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestRun(t *testing.T) {
	file := filepath.Join(t.TempDir(), "commands.jsonl")
	var data string
	for _, command := range []string{"git status | head", "go test ./...", "git add -A", "git push origin main"} {
		data += `{"command": "` + command + `", "cwd": "/no/such/project"}` + "\n"
	}
	if err := os.WriteFile(file, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := run(&out, file, false); err != nil {
		t.Fatal(err)
	}
	const want = "stopped by the starter: 1 of 4, 25.0%\nallowed by all presets: 3 of 4, 75.0%\n"
	if out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
