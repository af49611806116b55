package setup

import (
	pathpkg "path"
	"slices"

	"permhook/hook"
)

var qwenHook = hookFormat{
	event: "PreToolUse", grouped: true, failsOpen: true,
	fields: qwenFields, companions: []companion{afterCall("PostToolUse", qwenFields)},
}

var qwenFields = []field{{"type", `"command"`}, {"name", `"permhook"`}, {"command", ""}, {"timeout", "10"}}

var qwen = Host{
	Name: "qwen", Title: "Qwen Code", program: "qwen",
	targets: func(s *Site, scope Scope) []target {
		return []target{{s.qwenSettings(scope), hookFile{&qwenHook, s.program("qwen", scope).failingClosed()}}}
	},
	advice:  advice{project: "Qwen Code reads this file only when it is started at the top of the project."},
	inspect: inspectQwen,
	probe: probe{
		`{"hook_event_name": "PreToolUse", "timestamp": "doctor", "tool_call_id": "doctor", "cwd": DIR,
			"tool_name": "run_shell_command", "tool_input": {"command": COMMAND}}`,
		[]string{"hookSpecificOutput", "permissionDecision"},
	},
	maskProbe: probe{
		`{"hook_event_name": "PostToolUse", "timestamp": "doctor", "tool_call_id": "doctor", "cwd": DIR,
			"tool_name": "run_shell_command", "tool_input": {"command": COMMAND},
			"tool_response": {"llmContent": OUTPUT}}`,
		[]string{"stopReason"},
	},
}

// qwenSettings returns Qwen Code's settings file for a scope.
func (s *Site) qwenSettings(scope Scope) string {
	moved := s.inner(s.Machine.Getenv("QWEN_CODE_SYSTEM_SETTINGS_PATH"))
	if scope == Managed && pathpkg.IsAbs(moved) {
		return s.Machine.System + pathpkg.Clean(moved)
	}
	return scope.pick(s.Machine.HostDir(hook.Qwen), s.Root+"/.qwen", s.Machine.HostManagedDir(hook.Qwen)) +
		"/settings.json"
}

func inspectQwen(in *inspection) {
	user, managed := in.qwenSettings(User), in.qwenSettings(Managed)
	here := in.Dir + "/.qwen/settings.json"
	in.findHooks(&qwenHook, User, user)
	in.findHooks(&qwenHook, Project, slices.Compact([]string{in.qwenSettings(Project), here})...)
	in.findHooks(&qwenHook, Managed, managed)
	settings := []string{pathpkg.Dir(managed) + "/system-defaults.json", user, here, managed}
	if off, path := in.setting(settings, "disableAllHooks"); off.Is(true) {
		in.switchedOffBy(`"disableAllHooks"`, path, User, Project, Managed)
	}
}
