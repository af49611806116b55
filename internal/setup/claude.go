package setup

import "permhook/internal/places"

// commandHook is the entry that Claude Code and Codex both take. Codex's trust in a hook ends when any part of its
// entry changes, so this must stay the same in every release.
func commandHook() hookFormat {
	return hookFormat{
		event: "PreToolUse", grouped: true,
		fields: []field{{"type", `"command"`}, {"command", ""}, {"timeout", "10"}, {"onFailure", `"block"`}},
	}
}

func claude() Host {
	return Host{
		Name: "claude", Title: "Claude Code", program: "claude", userDir: places.Machine.ClaudeDir,
		targets: func(s Site, scope Scope) []target {
			path := scope.pick(
				s.Machine.ClaudeDir()+"/settings.json",
				s.Root+"/.claude/settings.json",
				s.Machine.ClaudeManagedDir()+"/managed-settings.d/permhook.json")
			return []target{{path, hookFile{commandHook(), s.program("claude", scope)}}}
		},
		advice: map[Scope]string{Project: "Claude Code reads this file only when it is started at the top of the project."},
	}
}
