package setup

import "permhook/internal/places"

func copilotHook() hookFormat {
	return hookFormat{
		event: "preToolUse", otherEvents: []string{"PreToolUse"}, versioned: true,
		fields: []field{{"type", `"command"`}, {"bash", ""}, {"timeoutSec", "10"}},
	}
}

func copilot() Host {
	return Host{
		Name: "copilot", Title: "Copilot CLI", program: "copilot", userDir: places.Machine.CopilotDir,
		targets: func(s Site, scope Scope) []target {
			return []target{{s.copilotHookDir(scope) + "/permhook.json", hookFile{copilotHook(), s.program("copilot", scope)}}}
		},
		advice: map[Scope]string{Project: "Copilot CLI skips a repository's hooks until you trust the folder."},
	}
}

func (s Site) copilotHookDir(scope Scope) string {
	return scope.pick(s.Machine.CopilotDir()+"/hooks", s.Root+"/.github/hooks", s.Machine.CopilotManagedDir())
}
