package config_test

import (
	"errors"
	"path"
	"strings"
	"testing"

	"permhook/internal/config"
	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
	"permhook/rules"
)

func permissions(entries string) string { return "{\"permissions\": [\n" + entries + "]}" }
func policies(entries string) string    { return "{\"policies\": [\n" + entries + "]}" }

func denyWith(keys string) string {
	return permissions(`{"action": "shell", "effect": "deny", ` + keys + "}")
}

// problemCases holds files with one problem each. In want, "…" stands for any text.
var problemCases = []struct {
	text     string
	severity config.Severity
	want     string
}{
	{"{\n\"base\": true\n\"log\": true}", config.Fatal, "3:1: …missing comma"},
	{`{"permissions": [`, config.Fatal, "1:17: unexpected end"},
	{`{} {}`, config.Fatal, "1:4: "},
	{`{"é": “a”}`, config.Fatal, `1:7: unexpected character '\u201c'; use plain quotes`},
	{"{\"a\xe9\": 1}", config.Fatal, "1:4: the text is not UTF-8"},
	{"\xff\xfe{\x00}\x00", config.Fatal, "1:1: the file is UTF-16…save it as UTF-8"},
	{"/* off\n" + `{"permission": "deny"}`, config.Fatal, "1:1: "},
	{`{"permission": "deny"} /* open`, config.Fatal, "1:24: "},
	{`[]`, config.Fatal, "1:1: the config is not a JSON object"},
	{` null`, config.Fatal, "1:2: the config is not a JSON object"},
	{strings.Repeat("[", 1<<20), config.Fatal, "…exceeded max depth"},

	{`{"permisions": []}`, config.BadRule, `1:2: unknown key "permisions"; did you mean "permissions"?`},
	{`{"log": true, "log": true}`, config.BadRule, `1:15: "log" appears twice`},
	{`{"permissions": {"deny": ["Bash"]}}`, config.BadRule, "1:17: …Claude Code's format…permhook import"},
	{`{"permissions": {"bash": "deny"}}`, config.BadRule, `1:17: …name the key "permission"`},
	{`{"permission": []}`, config.BadRule, `1:16: …name the key "permissions"`},
	{`{"permission": {"bash": {"a": true}}}`, config.BadRule, `1:31: "effect" is not text`},
	{`{"tools": {"bash": "no"}}`, config.BadRule, "1:20: …true or false"},
	{`{"agents": {"a": {"permission": "deny"}}}`, config.BadRule, `1:19: "permission" has no effect under "agents"`},
	{`{"agent": {"a": {"permission": "deny"}}, "agents": {"A": {}}}`, config.BadRule, "1:53: this entry replaces"},
	{permissions(`"Bash(ls)"`), config.BadRule, "2:1: the entry is not an object"},
	{permissions(`{"action": "a", "effect": "ask"}`), config.BadRule, `2:1: the entry has no "resource"`},
	{permissions(`{"action": "a", "resource": "", "effect": "ask"}`), config.BadRule, `2:29: "resource" is empty`},
	{
		permissions(`{"action": "a", "resource": "\u0000", "effect": "ask"}`),
		config.BadRule,
		`2:29: "resource" is not text`,
	},
	{permissions(`{"action": "a", "resource": [], "effect": "ask"}`), config.BadRule, "2:29: …empty list"},
	{
		permissions(`{"action": "a", "resource": "*", "effect": "block"}`),
		config.BadRule,
		`2:44: unknown effect "block"; write "allow"`,
	},
	{
		permissions(`{"action": "a", "resource": "*", "effect": "deny", "effect": "allow"}`),
		config.BadRule,
		`2:52: "effect" appears twice`,
	},
	{
		permissions(`{"action": "a", "resource": "*", "glob": "*", "effect": "ask"}`),
		config.BadRule,
		"2:1: the rule has both",
	},
	{permissions(`{"action": "a", "glob": "[a", "effect": "ask"}`), config.BadRule, "2:25: …malformed"},
	{
		permissions(`{"action": " edit", "resource": "*", "effect": "deny"}`),
		config.BadRule,
		`2:12: the action " edit" is not a tool's name`,
	},
	{permissions(`{"action": "ｅdit", "resource": "*", "effect": "deny"}`), config.BadRule, `2:12: the action "\uff45dit"`},
	{
		"{\"permission\": {\"bash\": {\"git\u00a0push\": \"deny\"}}}",
		config.BadRule,
		`1:26: …U+00A0…write \u00a0 if you mean it`,
	},
	{permissions(`{"preset": "nope"}`), config.BadRule, "2:12: unknown preset…read-only"},
	{
		permissions(`{"preset": "dev", "effect": "deny"}`),
		config.BadRule,
		`2:29: a preset that does not restrict takes no "effect"`,
	},
	{permissions(`{"preset": "secrets", "effect": "allow"}`), config.BadRule, "2:33: the preset secrets cannot allow"},
	{denyWith(`"risk": "git.discrad"`), config.BadRule, `2:47: unknown risk…did you mean "git.discard"?`},
	{denyWith(`"risk": []`), config.BadRule, `2:47: "risk" has no value`},
	{denyWith(`"risk": "publish", "glob": "a"`), config.BadRule, `2:66: a rule with a "risk" takes no "glob"`},
	{permissions(`{"action": "edit", "risk": "*", "effect": "deny"}`), config.BadRule, `2:12: …has no risks`},
	{denyWith(`"glob": "a", "when": {"brnach": "a"}`), config.BadRule, `2:61: unknown condition…"branch"?`},
	{denyWith(`"glob": "a", "when": {"host": "claud"}`), config.BadRule, `2:69: unknown host`},
	{denyWith(`"glob": "a", "when": {"env": "CI"}`), config.BadRule, `2:68: "env" has the wrong type`},
	{denyWith(`"glob": "a", "when": {"dir": "a", "dir": "b"}`), config.BadRule, `2:73: "dir" appears twice`},
	{denyWith(`"args": {}`), config.BadRule, `2:47: "args" is empty`},
	{denyWith(`"args": {"a": null}`), config.BadRule, `2:53: "a" has no value`},
	{`{"include": "a"}`, config.BadRule, `1:2: "include" is not a top-level key`},
	{`{"tool_args": {"a": {"b": "shel"}}}`, config.BadRule, `1:27: an argument cannot be…"shell"?`},
	{`{"fallback": "maybe"}`, config.BadRule, "1:14: unknown effect"},
	{`{"guard": "false"}`, config.BadRule, "1:11: …true or false"},
	{`{"trust": "~/code/*"}`, config.BadRule, "1:11: …a list of strings"},
	{`{"opencode": "user"}`, config.BadRule, `1:14: …"project", "all" or "none"`},

	{
		permissions(`{"action": "a", "glob": "` + strings.Repeat("{a,b}", 9) + `", "effect": "ask"}`),
		config.Fatal,
		"2:25: …limit of 256",
	},
	{permissions(strings.Repeat("{\"preset\": \"dev\"},\n", 1100)), config.Fatal, "1002:12: …limit of 1,000"},
	{`{"policies": {}}`, config.Fatal, "1:14: …a list of statements"},
	{`{"experimental": [{"policies": []}]}`, config.BadRule, "1:18: …an object"},
	{
		policies(`{"action": "permission", "resource": "shell:x", "effect": "ask"}`),
		config.Fatal,
		"2:59: a policy cannot ask",
	},
	{policies(`{"action": "shell", "resource": "x", "effect": "deny"}`), config.Fatal, "2:12: unknown policy action"},
	{
		policies(`{"action": "permission", "resource": "sudo *", "effect": "deny"}`),
		config.Fatal,
		"2:…is not ACTION:RESOURCE",
	},

	{`{"tests": [{"action": "shell"}]}`, config.BadTest, `1:12: the entry has no "expect"`},
	{
		permissions(`{"action": "a", "resource": "*", "effect": "ask", "reson": ""}`),
		config.Ignored,
		`2:51: …did you mean "reason"?`,
	},
	{
		policies(`{"action": "plugin.use", "resource": "x", "effect": "deny"}`),
		config.Ignored,
		"2:12: a hook cannot enforce",
	},
}

func TestProblems(t *testing.T) {
	for _, test := range problemCases {
		file := parse("c", config.User, test.text)
		if len(file.Problems) != 1 {
			t.Errorf("%.90q: got %.300v, want one problem", test.text, file.Problems)
			continue
		}
		problem := file.Problems[0]
		if !rules.Match("c:"+strings.ReplaceAll(test.want, "…", "*")+"*", problem.Error()) ||
			problem.Severity != test.severity {
			t.Errorf("%.90q:\n got %d %v\nwant %d %s", test.text, problem.Severity, problem, test.severity, test.want)
		}
	}
}

func TestSeverityDependsOnTheFile(t *testing.T) {
	for _, test := range []struct {
		path  string
		layer config.Layer
		text  string
		want  rules.Effect
	}{
		{"c", config.User, `{"permission": "nope"}`, rules.Ask},
		{"c", config.Managed, `{"permission": "nope"}`, rules.Deny},
		{"c", config.Project, `{"future": 1}`, rules.Ask},
		{"c", config.Managed, `{"future": 1}`, rules.Allow},
		{"opencode.jsonc", config.Project, `{"future": 1, "log": 2}`, rules.Allow},
		{"c", config.Project, `{"guard": false}`, rules.Allow},
		{"c", config.User, permissions(strings.Repeat("1,", 500))[:1018] + `], "policies": 1}`, rules.Deny},
	} {
		if got := loosest(parse(test.path, test.layer, test.text)); got != test.want {
			t.Errorf("%.80s in the %s file %s: at best %s, want %s", test.text, test.layer, test.path, got, test.want)
		}
	}
}

// loosest is the best answer that a file's problems leave.
func loosest(file *config.File) rules.Effect {
	effect := rules.Allow
	for _, problem := range file.Problems {
		effect = min(effect, problem.Effect())
	}
	return effect
}

func TestBadRuleLeavesTheRest(t *testing.T) {
	file := parse("c", config.User, permissions(`{"action": "a", "resource": ["x", 1], "effect": "deny"},
		{"action": "b", "resource": ["x", 1], "effect": "allow"}, 7, {"action": "c", "resource": "x", "effect": "allow"}`))
	if got, want := show(file.Rules), "deny a x; allow c x"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestUnreadable(t *testing.T) {
	dir := testdisk.Dir(t)
	err := errors.Join(need.NamedPipe(t, dir+"/pipe"), system.WriteFile(dir+"/large", make([]byte, 4<<20+1), 0o600))
	if err != nil {
		t.Fatal(err)
	}
	causes := map[string]string{
		"missing": "no such file",
		".":       "not a regular file",
		"pipe":    "not a regular file",
		"large":   "limit of 4 MiB",
	}
	for name, want := range causes {
		file := config.Read(path.Join(dir, name), config.User, nil)
		if loosest(file) != rules.Deny || !strings.Contains(file.Problems[0].Text, want) {
			t.Errorf("%s: got %v, want %q", name, file.Problems, want)
		}
	}
}
