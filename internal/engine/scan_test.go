package engine_test

import (
	"encoding/json"
	"go/build"
	"testing"

	"permhook/hook"
	"permhook/internal/engine"
	"permhook/internal/scene"
	"permhook/internal/system"
)

// BenchmarkWideScans judges lines that reach the whole machine. They must end well before the hook's deadline.
func BenchmarkWideScans(b *testing.B) {
	s := scene.New(b)
	presets := `{"permissions": [{"action": "*", "resource": "*.none", "effect": "deny"},
		{"preset": "dangerous"}, {"preset": "secrets"}]}`
	s.Config("~/.config/permhook/config.jsonc", json.RawMessage(presets))
	for _, line := range []string{"rm -rf /", "rm -rf /*", "grep -r x /", "chmod -R 777 /"} {
		b.Run(line, func(b *testing.B) {
			for b.Loop() {
				s.Judge(hook.Request{Action: "shell", Resource: line})
			}
		})
	}
}

// BenchmarkPlainSearch judges a plain search of this repository, and of Go's source.
func BenchmarkPlainSearch(b *testing.B) {
	here, _ := system.Abs("../..")
	s := scene.New(b)
	s.Config("~/.config/permhook/config.jsonc", json.RawMessage(`{"permissions": [{"preset": "secrets"}]}`))
	for name, dir := range map[string]string{"repository": here, "GOROOT": build.Default.GOROOT + "/src"} {
		b.Run(name, func(b *testing.B) {
			call := &hook.Call{Dir: dir, Requests: []hook.Request{{Action: "shell", Resource: "rg Reader"}}}
			for b.Loop() {
				engine.Load(s.Options, dir, dir).Judge(call)
			}
		})
	}
}
