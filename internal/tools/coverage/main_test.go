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
	for _, command := range []string{"git status | head", "go test ./...", "git add -A", "git push"} {
		data += `{"command": "` + command + `", "cwd": "/no/such/project"}` + "\n"
	}
	if err := os.WriteFile(file, []byte(data), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	if err := run(&out, file, ""); err != nil {
		t.Fatal(err)
	}
	if want := "read-only: 1 of 4 allowed, 25.0%\nread-only,dev,git-local: 3 of 4 allowed, 75.0%\n"; out.String() != want {
		t.Errorf("got %q, want %q", out.String(), want)
	}
}
