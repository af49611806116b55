package setup

import "permhook/internal/places"

const codexTrustStep = "start `codex` and trust the hook when it asks, or type /hooks there"

func codex() Host {
	return Host{
		Name: "codex", Title: "Codex", program: "codex", userDir: places.Machine.CodexDir,
		targets: func(s Site, scope Scope) []target {
			dir := scope.pick(s.Machine.CodexDir(), s.Root+"/.codex", s.Machine.CodexManagedDir())
			targets := []target{{dir + "/hooks.json", hookFile{commandHook(), s.program("codex", scope)}}}
			if scope == Managed {
				targets = append(targets, target{dir + "/requirements.toml", codexPin{}})
			}
			return targets
		},
		advice: map[Scope]string{
			User:    "Codex skips the hook in silence until you trust it: " + codexTrustStep + ".",
			Project: "Codex skips the hook in silence until you trust both it and the project: " + codexTrustStep + ".",
		},
	}
}
