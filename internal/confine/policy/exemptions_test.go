//go:build unix

package policy

import (
	"testing"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/engine"
	"permhook/internal/scene"
)

func TestProgramsMayLoadTheirContainersSecrets(t *testing.T) {
	s := scene.New(t)
	s.Write("~/.config/permhook/config.jsonc", `{"permissions": [
		{"preset": "secrets"}, {"action": "read", "resource": "/run/secrets/admin", "effect": "deny"}]}`)
	e := engine.Load(s.Options, s.Project, s.Project)
	p, err := New(e, &hook.Call{Dir: s.Project}, nil, func(confine.Access, *engine.Decision) {})
	s.Check(err)
	for access, want := range map[confine.Access]bool{
		{Path: "/run/secrets/db"}:             true,
		{Path: "/run/secrets/tls.key"}:        true,
		{Path: "/run/secrets/db", Edit: true}: false,
		{Path: "/run/secrets/admin"}:          false,
	} {
		access.Kind, access.Written = confine.File, access.Path
		if got := p.Permits(access); got != want {
			t.Errorf("%+v: permitted is %t", access, got)
		}
	}
}
