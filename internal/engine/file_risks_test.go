package engine_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/scene"
	"permhook/rules"
)

func TestPatchThatDeletesManyFilesAsks(t *testing.T) {
	for count, want := range map[int]rules.Effect{10: rules.Pass, 11: rules.Ask} {
		s := scene.New(t)
		s.Config("~/.config/permhook/config.jsonc", json.RawMessage(`{"permissions": [{"preset": "dangerous"}]}`))
		call := &hook.Call{Dir: s.Project, Tool: "apply_patch"}
		for i := range count {
			name := fmt.Sprintf("docs/%d.md", i)
			s.Write(name, "text")
			call.Requests = append(call.Requests, hook.Request{Action: rules.Edit, Resource: name})
			call.Arguments += "*** Delete File: " + name + `\n`
		}
		if got := engine.Load(s.Options, s.Project, s.Project).Judge(call).Effect; got != want {
			t.Errorf("%d files: got %v, want %v", count, got, want)
		}
	}
}
