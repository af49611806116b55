package hook_test

import (
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/disk"
)

// The payloads were recorded from the hosts under wine.
func TestRecordedWindowsPaths(t *testing.T) {
	const top = "/c/users/dev/proj"
	want := []string{
		top + "/a.txt", top + "/b.txt", top, top + "/a.txt", top + "/a.txt", "/c/tmp/a.txt", top + "/a.txt",
		top + "/src/a.txt", top + "/src/g.txt", top + "/a.txt", top + "/a.txt",
	}
	data, err := os.ReadFile("testdata/windows-paths.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for line := range strings.Lines(string(data)) {
		var recorded struct {
			Host    hook.Host
			Payload json.RawMessage
		}
		if err := json.Unmarshal([]byte(line), &recorded); err != nil {
			t.Fatal(err)
		}
		call, err := hook.Parse(recorded.Payload, hook.Options{Host: recorded.Host, Dir: `C:\`, Home: `C:\users\dev`})
		if err != nil {
			t.Fatal(err)
		}
		got = append(got, path.Clean(disk.Absolute(call.Dir, call.Requests[len(call.Requests)-1].Resource)))
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
