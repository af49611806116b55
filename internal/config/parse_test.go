package config_test

import (
	"fmt"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/rules"
)

func parse(path string, layer config.Layer, text string) *config.File {
	return config.Parse(
		path,
		[]byte(text),
		layer,
		func(name string) string { return map[string]string{"DIR": "/d"}[name] },
	)
}

func show(list []rules.Rule) string {
	var lines []string
	for _, rule := range list {
		lines = append(lines, fmt.Sprintf("%s %s %s", rule.Effect, rule.Action, rule.Resource))
	}
	return strings.Join(lines, "; ")
}

var ruleForms = []struct{ text, want string }{
	{``, ""},
	{"// nothing yet", ""},
	{`{"permissions": [{"action": "Bash", "resource": ["a", "b"], "effect": "DENY"},
		{"action": "write", "glob": "*.{c,h}", "effect": "pass"}]}`, "deny shell a; deny shell b; pass edit *.{c,h}"},
	{`{"permission": {"read": {"a\u00a0b": "deny"}}}`, "deny read a\u00a0b"},
	{`{"permission": "ask", "//": "a note", "description": "another"}`, "ask * *"},
	{`{"permission": {"edit": "deny", "bash": {"*": "ask", "ls *": "allow"}}}`,
		"deny edit *; ask shell *; allow shell ls *"},
	{`{"permission": {"bash": {"a": "ask", "b": "deny", "a": "allow"}}}`, "allow shell a; deny shell b"},
	{`{"permissions": [{"action": "c", "resource": "*", "effect": "ask"}], "permission": {"b": "ask"},
		"tools": {"a": false, "z": true}}`, "deny a *; allow z *; ask b *; ask c *"},
	{`{"permission": {"read": {"{env:DIR}/*": "deny"}}}`, "deny read {env:DIR}/*"},
	{`{"$schema": "https://opencode.ai/config.json", "model": 1, "permission": {"read": {"{env:DIR}/*": "deny"}}}`,
		"deny read /d/*"},
	{`{"permission": {"webfetch": {"https://a/*/b//c": "deny", "\u00e9\"": "ask",},},} /* end */`,
		`deny webfetch https://a/*/b//c; ask webfetch é"`},
	{`{"permissions": [{"action": "a_*", "args": {"n": 1}, "effect": "ask", "comment": "why"}]}`, "ask a_* *"},
}

func TestRuleForms(t *testing.T) {
	for _, form := range ruleForms {
		text, want := form.text, form.want
		if file := parse("c", config.User, text); show(file.Rules) != want || len(file.Problems) > 0 {
			t.Errorf("%s:\n got %s %v\nwant %s", text, show(file.Rules), file.Problems, want)
		}
	}
}

func TestAgentForms(t *testing.T) {
	for want, text := range map[string]string{
		"ask edit a": `{"agents": {"Plan": {"mode": "primary",
			"permissions": [{"action": "edit", "resource": "a", "effect": "ask"}]}}}`,
		"deny shell *; ask edit *": `{"agent": {"plan": {"permission": {"edit": "ask"}, "tools": {"bash": false}}}}`,
		"deny * *":                 `{"mode": {"plan": {"permission": "deny"}}}`,
		"":                         `{"agent": {"build": {"permission": "deny"}}}`,
	} {
		if file := parse("c", config.User, text); show(file.Agent("plan").Rules) != want || len(file.Problems) > 0 {
			t.Errorf("%s:\n got %s %v\nwant %s", text, show(file.Agent("plan").Rules), file.Problems, want)
		}
	}
}

func TestPolicyForms(t *testing.T) {
	for _, test := range [][3]string{
		{"permission", "Bash:sudo *", "deny shell sudo *"},
		{"tool.use", "webfetch:https://a/*", "deny webfetch https://a/*"},
		{"permission", "*", "deny * *"},
		{"permission", "github_*", "deny github_* *"},
		{"permission", "*.env", "deny * *.env"},
		{"mcp.use", "My-Server", "deny mcp.use my_server"},
		{"integration.use", "skill:deploy", "deny skill.use deploy"},
		{"provider.use", "amazon-bedrock", "deny provider.use amazon-bedrock"},
	} {
		list := fmt.Sprintf(`{"policies": [{"action": %q, "resource": %q, "effect": "deny"}]}`, test[0], test[1])
		for _, text := range []string{list, `{"experimental": ` + list + `}`} {
			if file := parse("c", config.User, text); show(file.Policies) != test[2] || len(file.Problems) > 0 {
				t.Errorf("%s:\n got %s %v\nwant %s", text, show(file.Policies), file.Problems, test[2])
			}
		}
	}
}

func TestPresetStandsAtItsPlace(t *testing.T) {
	file := parse("c", config.User, `{"permissions": [{"action": "a", "resource": "*", "effect": "ask"},
		{"preset": "Dangerous", "reason": "mine"}, {"action": "z", "resource": "*", "effect": "ask"}]}`)
	last := len(file.Rules) - 1
	if last < 2 || file.Rules[0].Action != "a" || file.Rules[last].Action != "z" {
		t.Fatalf("got %s", show(file.Rules))
	}
	for _, rule := range file.Rules[1:last] {
		if rule.Source() != "c:2 (preset dangerous)" || rule.Reason != "mine" {
			t.Errorf("%s is from %s, with the reason %q", &rule, rule.Source(), rule.Reason)
		}
	}
}

func TestTests(t *testing.T) {
	file := parse("c", config.User, `{"tests": [{"action": "Bash", "resource": "ls", "expect": "allow"},
{"action": "a-b_c", "agent": "Plan", "expect": "deny"}]}`)
	const want = "[{shell ls    [] allow c 1 12} {a_b_c * plan   [] deny c 2 1}] []"
	if got := fmt.Sprint(file.Tests, file.Problems); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

// However a file is saved, it gives the same rules at the same places.
func TestSavedForms(t *testing.T) {
	const clean = "// é\n{\"agent\": {\"a\": {\"permission\": \"ask\", \"tools\": {\"é\": false}}},\n" +
		"\t\"permission\": { // b\n\"é\": \"ask\", \"b\": \"deny\"},\n\"tools\": {\"c\": true}}\n"
	for name, text := range map[string]string{
		"clean": clean, "BOM": "\ufeff" + clean, "no final newline": strings.TrimSpace(clean),
		"CRLF": strings.ReplaceAll(clean, "\n", "\r\n"), "CR": strings.ReplaceAll(clean, "\n", "\r"),
		"Latin-1 comment": strings.Replace(clean, "é", "\xe9", 1),
	} {
		file := parse("c", config.User, text)
		got := fmt.Sprint(file.Problems)
		for _, rule := range append(file.Rules, file.Agent("a").Rules...) {
			got += fmt.Sprintf(" %s@%d:%d", rule.Action, rule.Line, rule.Column)
		}
		if want := "[] c@5:11 é@4:1 b@4:13 é@2:49 *@2:32"; got != want {
			t.Errorf("%s: got %s, want %s", name, got, want)
		}
	}
}
