package config_test

import (
	"testing"

	"permhook/internal/config"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func hashOf(text string) string { return parse("c", config.Project, text).Hash() }

// A key that is added to a rule must be given two entries here that differ only in it.
func TestHashHoldsEveryRuleKey(t *testing.T) {
	const start, deny = `{"action": "shell", `, `"resource": "a", "effect": "deny"`
	pairs := map[string][][2]string{
		"action":   {{`{"action": "read", ` + deny, start + deny}},
		"resource": {{start + `"resource": "b", "effect": "deny"`, start + deny}},
		"effect": {
			{start + `"resource": "a", "effect": "allow"`, start + deny},
			{`{"preset": "dangerous", "effect": "deny"`, `{"preset": "dangerous"`},
			{`{"preset": "secrets", "effect": "ask"`, `{"preset": "secrets"`},
		},
		"glob": {{start + `"glob": "a", "effect": "deny"`, start + deny}},
		"risk": {{start + `"risk": "git.*", "effect": "allow"`, start + `"risk": "publish", "effect": "allow"`}},
		"when": {
			{start + deny + `, "when": {"branch": "a"}`, start + deny},
			{start + deny + `, "when": {"branch": "a"}`, start + deny + `, "when": {"dir": "a"}`},
			{`{"preset": "dev", "when": {"branch": "a"}`, `{"preset": "dev"`},
		},
		"args":     {{start + deny + `, "args": {"x": ["a", "b"]}`, start + deny + `, "args": {"x": "a,b"}`}},
		"preset":   {{`{"preset": "dev"`, `{"preset": "read-only"`}},
		"include":  {{`{"include": "a.json"`, `{"include": "b.json"`}},
		"optional": {}, // a missing file adds no rules, and one that is there counts as any include
		"reason":   {}, // it changes no outcome
	}
	t.Chdir(system.Native(testdisk.Dir(t)))
	for name, effect := range map[string]string{"a.json": "ask", "b.json": "allow"} {
		if err := system.WriteFile(name, []byte(`{"permission": "`+effect+`"}`), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	for _, key := range config.RuleKeys {
		if pairs[key] == nil {
			t.Errorf("nothing shows that %q is in the hash", key)
		}
		for _, pair := range pairs[key] {
			one := parse("c", config.Project, permissions(pair[0]+"}"))
			if len(one.Problems) > 0 || one.Hash() == hashOf(permissions(pair[1]+"}")) {
				t.Errorf("%s} has the hash of %s}, or the problems %v", pair[0], pair[1], one.Problems)
			}
		}
	}
}

func TestHashTellsListsApart(t *testing.T) {
	const policy = `"policies": [{"action": "permission", "resource": "shell:*", "effect": "allow"}]`
	seen := map[string]string{}
	for _, text := range []string{
		`{"permission": {"bash": "allow"}}`,
		`{"agent": {"a": {"permission": {"bash": "allow"}}}}`,
		`{"agent": {"b": {"permission": {"bash": "allow"}}}}`,
		`{` + policy + `}`,
		`{"agents": {"a": {` + policy + `}}}`,
	} {
		if other, clash := seen[hashOf(text)]; clash {
			t.Errorf("%s has the hash of %s", text, other)
		}
		seen[hashOf(text)] = text
	}
}

func TestHashIgnoresHowRulesAreWritten(t *testing.T) {
	text := "// note\n" + `{"tests": [], "permissions": [
		{"action": "shell", "resource": "*", "effect": "ask", "reason": "r", "comment": "c"}]}`
	if hashOf(text) != hashOf(`{"permission": {"bash": "ask"}}`) {
		t.Error("the hashes differ")
	}
}

// Stored pins hold hashes that release e32e133 made.
func TestHashIsAsReleased(t *testing.T) {
	const text = `{"permissions": [{"preset": "dangerous"}, {"preset": "secrets"},
		{"action": "edit", "glob": "a", "effect": "allow", "except": "b"}],
		"agents": {"plan": {"permissions": [{"preset": "dev"}]}},
		"policies": [{"action": "mcp.use", "resource": "My-db.x", "effect": "deny"}]}`
	if got := hashOf(text); got != "fa3169a1e961b90bc9af21e6a8448e03fbadf93f4ddd749cab64b9ba6865edae" {
		t.Errorf("got %s", got)
	}
}

func TestHashOfTheRulesInForce(t *testing.T) {
	hash := func(text string) string {
		_, options := site(t, map[string]string{"h/.config/permhook/config.jsonc": text})
		return config.Load(options).Hash()
	}
	plain := `{"permissions": [` + ask("a") + `]}`
	if hash(plain) != hash("// on another machine\n"+plain) {
		t.Error("a path or a comment changes the hash")
	}
	seen := map[string]string{}
	for _, text := range []string{
		plain, `{}`, `{`, `{"base": false}`, `{"guard": false}`, `{"production": ["live"]}`,
		`{"permissions": [` + ask("b") + `]}`, `{"permissions": [{"preset": "dev"}]}`,
	} {
		sum := hash(text)
		if other, ok := seen[sum]; ok {
			t.Errorf("%s has the hash of %s", text, other)
		}
		seen[sum] = text
	}
}

// The hook hashes the rules on every call, so compare that with loading them.
func BenchmarkHashBesideParse(b *testing.B) {
	text := permissions(`{"preset": "read-only"}, {"preset": "dangerous"}, {"preset": "secrets"}, ` + ask("a"))
	b.Run("parse", func(b *testing.B) {
		for b.Loop() {
			parse("c", config.User, text)
		}
	})
	loaded := config.Config{Files: []*config.File{parse("c", config.User, text)}}
	b.Run("hash", func(b *testing.B) {
		for b.Loop() {
			loaded.Hash()
		}
	})
}
