package places

import (
	"slices"
	"strings"
	"testing"

	"permhook/hook"
	"permhook/internal/need"
	"permhook/internal/system"
)

func machine(env map[string]string) Machine {
	return Machine{Home: "/home/u", System: "/sys", Getenv: func(name string) string { return env[name] }}
}

func TestCurrentNeedsAnAbsoluteHome(t *testing.T) {
	for home, want := range map[string]string{"": "", "u": "", "/home//u/": "/home/u"} {
		t.Setenv(system.HomeVariable, home)
		if m, err := Current(); m.Home != want || (err == nil) != (want != "") {
			t.Errorf("HOME=%q: got %q, %v; want %q", home, m.Home, err, want)
		}
	}
}

func TestOnlyAnAbsoluteVariableMovesAPlace(t *testing.T) {
	for value, want := range map[string]string{
		"":        "/home/u/.config/permhook",
		".config": "/home/u/.config/permhook",
		"/x/y/":   "/x/y/permhook",
	} {
		if got := machine(map[string]string{"XDG_CONFIG_HOME": value}).ConfigDir(); got != want {
			t.Errorf("XDG_CONFIG_HOME=%q: got %q, want %q", value, got, want)
		}
	}
}

func TestGuardedListsMovedAndDefaultPlaces(t *testing.T) {
	need.Unix(t, "state and managed files are in other places")
	paths := machine(map[string]string{
		"XDG_CONFIG_HOME": "/xdg", "XDG_STATE_HOME": "/state", "CLAUDE_CONFIG_DIR": "/claude", "CODEX_HOME": "/codex",
		"GEMINI_CLI_HOME": "/gemini", "COPILOT_HOME": "/copilot",
		"OPENCODE_CONFIG_DIR": "/oc", "OPENCODE_CONFIG": "/oc.json",
	}).Guarded("/p", "/")
	for _, want := range []string{
		"/xdg/permhook", "/home/u/.config/permhook", "/state/permhook", "/home/u/.local/state/permhook",
		"/sys/etc/permhook", "/sys/etc/codex",
		"/claude/settings.json", "/home/u/.claude/settings.json",
		"/codex/config.toml", "/home/u/.codex/hooks.json",
		"/gemini/.gemini/settings.json", "/home/u/.gemini/trustedFolders.json",
		"/copilot/hooks", "/home/u/.copilot/config.json", "/home/u/.cursor/hooks.json",
		"/oc/plugins", "/xdg/opencode/opencode.json", "/home/u/.config/opencode/plugins", "/oc.json",
		"/home/u/.claude.json", "/claude/.claude.json", "/codex/.env", "/home/u/.gemini/.env",
		"/p/.permhook.local.jsonc", "/p/.gemini/.env",
		"/p/.permhook.jsonc", "/p/.github/hooks", "/.permhook.json",
	} {
		if !slices.Contains(paths, want) {
			t.Errorf("%s is not guarded", want)
		}
	}
	if unique := slices.Compact(slices.Sorted(slices.Values(paths))); len(unique) != len(paths) {
		t.Errorf("a path is listed twice: %q", paths)
	}
}

func TestGuardedName(t *testing.T) {
	for path, want := range map[string]bool{
		"/.permhook.json":                    true,
		"/p/sub/.permhook.jsonc":             true,
		"/p/.Claude/SETTINGS.local.json":     true,
		"/p/.claude/ſettings.json":           true,
		"/p/.github/hooks":                   true,
		"/p/.github/hooks/a/b.json":          true,
		"/p/.claude/w/.claude/settings.json": true,
		"/":                                  false,
		"/p/.claude":                         false,
		"/p/.claude/commands/settings.json":  false,
		"/p/.github/hooks.md":                false,
		"/p/.github/workflows/ci.yml":        false,
		"/p/my-opencode.json":                false,
	} {
		if got := GuardedName(path); got != want {
			t.Errorf("GuardedName(%q) = %v, want %v", path, got, want)
		}
	}
}

func TestGuardedByName(t *testing.T) {
	m := machine(map[string]string{"CODEX_HOME": "/codex"})
	for _, c := range []struct {
		path   string
		caller hook.Host
		want   bool
	}{
		{"/home/u/.codex/work.config.toml", hook.Claude, true},
		{"/codex/Work.CONFIG.toml", "", true},
		{"/p/a/.gemini/.env", hook.Claude, true},
		{"/p/a/.env", hook.Gemini, true},
		{"/p/a/.env", hook.Claude, false},
		{"/p/.env.example", hook.Gemini, false},
		{"/p/work.config.toml", hook.Codex, false},
		{"/codex/skills/config.toml", hook.Codex, false},
		{"/", "", false},
	} {
		if got := m.GuardedByName(c.path, c.caller); got != c.want {
			t.Errorf("%s for %q: got %v", c.path, c.caller, got)
		}
	}
}

func TestGuardedIn(t *testing.T) {
	for dir, want := range map[string][]string{
		"/p/a/.Claude":       {"/p/a/.Claude/settings.json", "/p/a/.Claude/settings.local.json"},
		"/p/.github/copilot": {"/p/.github/copilot/settings.json", "/p/.github/copilot/settings.local.json"},
		"/p/my.claude":       nil,
		"/p/copilot":         nil,
	} {
		if got := GuardedIn(dir); !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", dir, got, want)
		}
	}
}

func TestGuardFilterKeepsEveryGuardedName(t *testing.T) {
	machine, filter := Machine{Home: "/h"}.WithoutVariables(), NewGuardFilter()
	for _, name := range machine.Guarded("/project") {
		if machine.GuardedByName(name, "") && !filter.MayMatch(strings.ToUpper(name)) {
			t.Errorf("the filter rules out %s", name)
		}
	}
	if filter.MayMatch("/project/src/config.json") {
		t.Error("an ordinary file gets through the filter, so it saves no time")
	}
}
