package setup

import (
	"slices"

	"permhook/hook"
	"permhook/internal/system"
)

var copilotHook = hookFormat{
	event: "preToolUse", otherEvents: []string{"PreToolUse"}, versioned: true, noComments: true, noBOM: true,
	fields: copilotFields,
	companions: []companion{
		afterCall("postToolUse", copilotFields),
		{event: "postToolUseFailure", fields: copilotFields, without: unclosed, optional: true},
	},
}

var copilotFields = []field{{"type", `"command"`}, {"bash", ""}, {"timeoutSec", "10"}}

var copilot = Host{
	Name: "copilot", Title: "Copilot CLI", program: "copilot",
	targets: func(s *Site, scope Scope) []target {
		return []target{{s.copilotHookDir(scope) + "/permhook.json", hookFile{&copilotHook, s.program("copilot", scope)}}}
	},
	advice:  advice{project: "Copilot CLI skips a repository's hooks until you trust the folder.", untilTrusted: true},
	inspect: inspectCopilot,
	probe: probe{
		`{"sessionId": "doctor", "cwd": DIR, "toolName": "bash", "toolArgs": {"command": COMMAND}}`,
		[]string{"permissionDecision"},
	},
	maskProbe: probe{
		`{"sessionId": "doctor", "cwd": DIR, "toolName": "bash", "toolArgs": {"command": COMMAND},
			"toolResult": {"textResultForLlm": OUTPUT}}`,
		[]string{"modifiedResult", "textResultForLlm"},
	},
}

func (s *Site) copilotHookDir(scope Scope) string {
	user, managed := s.Machine.HostDir(hook.Copilot), s.Machine.HostManagedDir(hook.Copilot)
	return scope.pick(user+"/hooks", s.Root+"/.github/hooks", managed)
}

func inspectCopilot(in *inspection) {
	userDir := in.Machine.HostDir(hook.Copilot)
	user := []string{userDir + "/config.json", userDir + "/settings.json"}
	claudeFiles := []string{in.Root + "/.claude/settings.json", in.Root + "/.claude/settings.local.json"}
	project := []string{in.Root + "/.github/copilot/settings.json", in.Root + "/.github/copilot/settings.local.json"}
	for _, scope := range []Scope{User, Project, Managed} {
		in.findHooks(&copilotHook, scope, jsonFilesIn(in.copilotHookDir(scope))...)
	}
	inSettings := copilotHook
	inSettings.noComments, inSettings.noBOM = false, false
	in.findHooks(&inSettings, User, user...)
	in.findHooks(&inSettings, Project, project...)
	if len(in.hooks) == 0 {
		return
	}

	if in.Root == realPath(in.Machine.Home) {
		claudeFiles = nil // these are the user's, which Copilot CLI does not read
	}
	if off, path := in.setting(slices.Concat(user, claudeFiles, project), "disableAllHooks"); off.Is(true) {
		in.switchedOffBy(`"disableAllHooks"`, path, User, Project)
	}
	trusted, _ := in.setting(user, "trustedFolders")
	if !slices.ContainsFunc(trusted.Texts(), func(dir string) bool { return holds(dir, in.Dir) }) {
		const fix = "start `copilot` here and trust the folder"
		in.switchOff("this folder is not trusted, so Copilot CLI skips its hooks silently", fix, Project)
	}
	for _, h := range in.hooks {
		if h.scope == Managed && system.HasModes && othersMayWrite(h.path) {
			h.switchOff("Copilot CLI skips "+h.path+", since others may write to it", restrictAdvice(h.path))
		}
	}
}
