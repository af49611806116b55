package setup

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tidwall/jsonc"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/need"
	"permhook/internal/risk"
	"permhook/internal/setup/document"
	"permhook/internal/testdisk"
)

// everyForm uses every key that the loader knows.
const everyForm = `{
	"$schema": "./config.schema.json",
	"permissions": [
		{"action": "shell", "resource": "git *", "effect": "allow", "reason": "why"},
		{"action": "edit", "glob": ["docs/**"], "effect": "pass"},
		{"preset": "secrets", "effect": "ask", "reason": "why"},
		{"action": "shell", "risk": ["git.*", "publish"], "effect": "deny", "//": "a note",
			"when": {"branch": "main", "dir": "a", "env": {"A": "b"}, "kube": "c", "host": "codex", "mode": ["plan"]}},
		{"action": "github_*", "args": {"owner": "acme", "options": {"force": true}}, "effect": "ask"},
		{"include": "team.json"}
	],
	"policies": [{"action": "mcp.use", "resource": ["x"], "effect": "deny", "reason": "why"}],
	"experimental": {"policies": [{"action": "tool.use", "glob": "edit:**", "effect": "allow"}]},
	"agents": {"plan": {"permissions": [{"action": "*", "resource": "*", "effect": "ask"}],
		"policies": [{"action": "shell", "risk": "publish", "effect": "deny"}]}},
	"tests": [{"action": "read", "resource": "a", "agent": "plan", "args": {}, "when": {"mode": "a"}, "expect": "deny"}],
	"permission": {"bash": {"ls *": "allow"}, "edit": "ask"},
	"tools": {"write": false},
	"agent": {"a": {"permission": "deny", "tools": {"bash": true}}},
	"mode": {"b": {"permission": {"edit": "deny"}}},
	"fallback": "ask", "base": true, "guard": true, "log": false, "opencode": "all",
	"trust": ["~/code/*"], "wrappers": ["chronic"], "undo": {"call_mib": 1, "call_files": 2, "total_mib": 3, "days": 4},
	"safe_env": ["APP_*"], "production": ["shop-*"], "tool_args": {"ops_go": {"line": "shell"}}
}`

func validator(t *testing.T) func(text string) error {
	parsed, err := jsonschema.UnmarshalJSON(strings.NewReader(schema))
	must(t, err)
	compiler := jsonschema.NewCompiler()
	must(t, compiler.AddResource("schema.json", parsed))
	compiled, err := compiler.Compile("schema.json")
	must(t, err)
	return func(text string) error {
		var value any
		must(t, json.Unmarshal(jsonc.ToJSON([]byte(text)), &value))
		return compiled.Validate(value)
	}
}

func problemsIn(text string, layer config.Layer) []config.Problem {
	return config.Parse("/config.jsonc", []byte(text), layer, noVariables).Problems
}

func noVariables(string) string { return "" }

func parsed(t *testing.T, text string) document.Node {
	t.Helper()
	root, err := document.ParseJSON(text)
	must(t, err)
	return root
}

func keys(n document.Node) []string {
	var all []string
	for _, member := range n.Members() {
		all = append(all, member.Key)
	}
	slices.Sort(all)
	return all
}

func TestSchemaHasTheLoadersNames(t *testing.T) {
	root := parsed(t, schema)
	defined := root.Get("definitions")
	firstEnum := func(name string) []string { return defined.Get(name, "anyOf").Elements()[0].Get("enum").Texts() }
	topKeys := slices.Concat(config.Keys, config.SettingKeys)
	for _, c := range []struct {
		what      string
		got, want []string
	}{
		{"keys", keys(root.Get("properties")), topKeys},
		{"keys of everyForm", keys(parsed(t, everyForm)), topKeys},
		{"presets", defined.Get("rules", "items", "properties", "preset", "enum").Texts(), config.PresetNames()},
		{"conditions", keys(defined.Get("when", "properties")), config.WhenKeys},
		{"risks", firstEnum("riskName"), risk.All.Names()},
		{"hosts", firstEnum("host"), strings.Fields(strings.Trim(fmt.Sprint(hook.Hosts()), "[]"))},
		{"hosts that can be installed", HostNames(), firstEnum("host")},
		{
			"kinds of argument",
			root.Get("properties", "tool_args", "additionalProperties", "additionalProperties", "enum").Texts(),
			config.ArgumentKinds,
		},
	} {
		if !slices.Equal(slices.Sorted(slices.Values(c.got)), slices.Sorted(slices.Values(c.want))) {
			t.Errorf("the %s are %q, and should be %q", c.what, c.got, c.want)
		}
	}
}

// objectsIn returns the objects at and below n, in the order that they are written.
func objectsIn(n document.Node) []document.Node {
	var all []document.Node
	children := n.Elements()
	for _, child := range n.Members() {
		children = append(children, child.Value)
	}
	if len(n.Members()) > 0 {
		all = append(all, n)
	}
	for _, child := range children {
		all = append(all, objectsIn(child)...)
	}
	return all
}

// sections returns a config for each top-level key of everyForm, with that key alone.
func sections(t *testing.T) []string {
	var all []string
	for _, kept := range keys(parsed(t, everyForm)) {
		root := parsed(t, everyForm)
		for _, key := range keys(root) {
			if key != kept {
				root.Get(key).Remove()
			}
		}
		all = append(all, root.String())
	}
	return all
}

// variants returns a config with each key of each of its objects in turn removed, or set to each of a range of values.
func variants(t *testing.T, text string) []string {
	foreignKeys := []string{"glob", "effect", "preset", "risk", "permission", "permissions", "comment", "zzz"}
	values := []string{
		"", "null", "1", "true", `""`, `"deny"`, `"ask"`, `"dev"`, `"publish"`, "[]", `["a:b"]`, `[""]`, "[1]", "{}",
		`{"x": 1}`,
	}
	var all []string
	for i, object := range objectsIn(parsed(t, text)) {
		// The loader has no use for the first two, and so takes any value. The third has to name a file.
		own := slices.DeleteFunc(keys(object), func(key string) bool {
			return key == "reason" || key == "$schema" || key == "include"
		})
		for _, key := range append(own, foreignKeys...) {
			for _, value := range values {
				all = append(all, withValue(t, text, i, key, value))
			}
		}
	}
	return all
}

// withValue returns a config with a key of one object set, or removed if the value is empty.
func withValue(t *testing.T, text string, object int, key, value string) string {
	root := parsed(t, text)
	changed := objectsIn(root)[object]
	changed.Get(key).Remove()
	if value != "" {
		changed.Set(key, value)
	}
	return root.String()
}

func TestSchemaAndLoaderAgree(t *testing.T) {
	need.Time(t)
	dir := testdisk.Dir(t)
	put(t, dir+"/team.json", "{}")
	var all []string
	for _, section := range sections(t) {
		all = append(all, variants(t, section)...)
	}
	validate, accepted := validator(t), 0
	for _, text := range all {
		invalid := validate(text)
		problems := config.Parse(dir+"/config.jsonc", []byte(text), config.User, noVariables).Problems
		if (invalid == nil) != (len(problems) == 0) {
			t.Errorf("%s\nschema: %v\nloader: %v", text, invalid, problems)
		}
		if invalid == nil {
			accepted++
		}
	}
	if accepted < 100 || len(all)-accepted < 100 {
		t.Errorf("%d of %d configs are valid, which is too one-sided", accepted, len(all))
	}
}
