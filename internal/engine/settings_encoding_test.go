package engine_test

import (
	"encoding/json"
	"testing"

	"permhook/hook"
	"permhook/internal/scene"
)

func TestSettingsSavedAsUTF16HoldCredentials(t *testing.T) {
	s := scene.New(t)
	s.Config("~/.config/permhook/config.jsonc", json.RawMessage(`{"permissions": [{"preset": "secrets"}]}`))
	for text, want := range map[string]bool{`password = "Vb3nM8qW1zX5cK7jH2gF"`: true, `region = "eu-west-1"`: false} {
		saved := "\xff\xfe"
		for _, r := range text + "\r\n" {
			saved += string(r) + "\x00"
		}
		s.Write("a.tfvars", saved)
		if got := s.Judge(hook.Request{Action: "shell", Resource: "cat a.tfvars"}).Effect.Restricts(); got != want {
			t.Errorf("%s: stopped is %v, want %v", text, got, want)
		}
	}
}
