package places

import (
	"path/filepath"
	"runtime"
)

// ClaudeDir holds the user's settings for Claude Code.
func (m Machine) ClaudeDir() string { return m.dir("CLAUDE_CONFIG_DIR", ".claude") }

// CodexDir holds the user's config.toml and hooks.json for Codex.
func (m Machine) CodexDir() string { return m.dir("CODEX_HOME", ".codex") }

// GeminiDir holds the user's settings for Gemini CLI.
func (m Machine) GeminiDir() string { return filepath.Join(m.dir("GEMINI_CLI_HOME", ""), ".gemini") }

// CopilotDir holds the user's settings and hooks for Copilot CLI.
func (m Machine) CopilotDir() string { return m.dir("COPILOT_HOME", ".copilot") }

// CursorDir holds the user's hooks.json for Cursor.
func (m Machine) CursorDir() string { return filepath.Join(m.Home, ".cursor") }

// OpenCodeActiveDir is where OpenCode looks for the user's plugins and config: [Machine.OpenCodeDir], unless
// OPENCODE_CONFIG_DIR moves it. A repository can set that variable for a hook, so no rules are read from here.
func (m Machine) OpenCodeActiveDir() string {
	return m.named("OPENCODE_CONFIG_DIR", m.OpenCodeDir())
}

// ClaudeManagedDir holds the administrator's settings for Claude Code.
func (m Machine) ClaudeManagedDir() string { return m.systemDir("claude-code", "ClaudeCode") }

// CodexManagedDir holds the administrator's requirements.toml and hooks.json for Codex.
func (m Machine) CodexManagedDir() string { return m.System + "/etc/codex" }

// GeminiManagedDir holds the administrator's settings for Gemini CLI.
func (m Machine) GeminiManagedDir() string { return m.systemDir("gemini-cli", "GeminiCli") }

// GeminiManagedFile is the system-wide settings file that Gemini CLI reads.
func (m Machine) GeminiManagedFile() string {
	if moved := m.named("GEMINI_CLI_SYSTEM_SETTINGS_PATH", ""); moved != "" {
		return m.System + moved
	}
	return m.GeminiManagedDir() + "/settings.json"
}

// CopilotManagedDir holds the administrator's hook files for Copilot CLI.
func (m Machine) CopilotManagedDir() string { return m.System + "/etc/github-copilot/policy.d" }

// CursorManagedDir holds the administrator's hooks.json for Cursor.
func (m Machine) CursorManagedDir() string { return m.systemDir("cursor", "Cursor") }

// OpenCodeManagedDir holds the administrator's opencode.json.
func (m Machine) OpenCodeManagedDir() string { return m.systemDir("opencode", "opencode") }

// systemDir returns a host's system-wide directory, given its name on Linux and on macOS.
func (m Machine) systemDir(linux, mac string) string {
	if runtime.GOOS == "darwin" {
		return m.System + "/Library/Application Support/" + mac
	}
	return m.System + "/etc/" + linux
}
