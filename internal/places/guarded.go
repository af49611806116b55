package places

import (
	"path/filepath"
	"slices"
	"strings"
)

// projectNames are the files and directories of a project that hold rules, or register or disable hooks.
var projectNames = [...]string{
	".permhook.jsonc", ".permhook.json",
	"opencode.json", "opencode.jsonc",
	".opencode/opencode.json", ".opencode/opencode.jsonc", ".opencode/plugins", ".opencode/plugin",
	".claude/settings.json", ".claude/settings.local.json",
	".codex/config.toml", ".codex/hooks.json",
	".gemini/settings.json",
	".github/hooks", ".github/copilot/settings.json", ".github/copilot/settings.local.json",
	".cursor/hooks.json",
}

// Guarded returns the absolute paths of everything whose change or removal could loosen permhook: its config and
// state, the hosts' files that register or disable hooks, and the project's own such files in each of projectDirs.
// A place that a variable moves is listed both where it is now and where it is by default.
// A directory stands for all that is in it. The paths need not exist, and the disk is not read.
func (m Machine) Guarded(projectDirs ...string) []string {
	paths := m.userPaths()
	byDefault := Machine{Home: m.Home, Getenv: func(string) string { return "" }}
	for _, path := range byDefault.userPaths() {
		if !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	for _, variable := range [...]string{"OPENCODE_CONFIG", "GEMINI_CLI_SYSTEM_SETTINGS_PATH"} {
		if file := m.named(variable, ""); file != "" {
			paths = append(paths, file)
		}
	}
	paths = append(paths, m.ManagedDir(), m.ClaudeManagedDir(), m.CodexManagedDir(), m.GeminiManagedDir(),
		m.CopilotManagedDir(), m.CursorManagedDir(), m.OpenCodeManagedDir())
	for _, dir := range projectDirs {
		paths = appendIn(paths, filepath.Clean(dir), projectNames[:]...)
	}
	return paths
}

// userPaths lists the guarded places that belong to the user.
func (m Machine) userPaths() []string {
	paths := append(make([]string, 0, 64), m.ConfigDir(), m.StateDir())
	paths = appendIn(paths, m.ClaudeDir(), "settings.json", "settings.local.json")
	paths = appendIn(paths, m.CodexDir(), "config.toml", "hooks.json")
	paths = appendIn(paths, m.GeminiDir(), "settings.json", "trustedFolders.json")
	paths = appendIn(paths, m.CopilotDir(), "hooks", "settings.json", "config.json")
	paths = appendIn(paths, m.CursorDir(), "hooks.json")
	for _, dir := range slices.Compact([]string{m.OpenCodeDir(), m.OpenCodeActiveDir()}) {
		paths = appendIn(paths, dir, "opencode.json", "opencode.jsonc", "config.json", "plugins", "plugin")
	}
	return paths
}

// appendIn appends the path of each name in the clean directory dir.
func appendIn(paths []string, dir string, names ...string) []string {
	dir = strings.TrimSuffix(dir, "/")
	for _, name := range names {
		paths = append(paths, dir+"/"+name)
	}
	return paths
}

// GuardedName reports whether an absolute, clean path is, or is inside, one of the project files that
// [Machine.Guarded] lists, in any directory at all. Case is ignored.
// GuardedName("/a/b/.github/hooks/x.json") is true, and GuardedName("/a/b/.github") is false.
func GuardedName(path string) bool {
	for rest, more := path, true; more; _, rest, more = strings.Cut(rest, "/") {
		if slices.ContainsFunc(projectNames[:], func(name string) bool { return startsWith(rest, name) }) {
			return true
		}
	}
	return false
}

// startsWith reports whether the first segments of path are those of name, in any case.
func startsWith(path, name string) bool {
	for segment := range strings.SplitSeq(name, "/") {
		var first string
		if first, path, _ = strings.Cut(path, "/"); !strings.EqualFold(first, segment) {
			return false
		}
	}
	return true
}
