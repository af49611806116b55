package setup

import (
	"slices"

	"permhook/hook"
)

// KeepFlag marks the entry that install makes for changes of settings. It tells the hook that it is registered in a
// settings file, and so that a change after which no file has it is a removal.
const KeepFlag = "--keep-registered"

// KeepAfterFlag tells the same entry that the after-call event is registered too. An older registration lacks both.
const KeepAfterFlag = "--keep-after"

var claudeHook = hookFormat{
	event: "PreToolUse", grouped: true, noComments: true,
	fields: claudeFields,
	companions: []companion{
		{event: "PreSkillShellCommand", fields: claudeFields, without: "the shell lines of skills are not checked"},
		{
			// It has no "onFailure": with the binary gone, a change of settings is how a person gets going again.
			event: "ConfigChange", fields: []field{{"type", `"command"`}, {"command", ""}, {"timeout", "10"}},
			flags:   []string{KeepFlag, KeepAfterFlag},
			without: "a change of settings can switch the hook off in mid-session",
		},
		afterCall("PostToolUse", claudeFields),
		{event: "PostToolUseFailure", fields: claudeFields, without: unclosed, optional: true},
	},
}

var claudeFields = []field{{"type", `"command"`}, {"command", ""}, {"timeout", "10"}, {"onFailure", `"block"`}}

var claude = Host{
	Name: "claude", Title: "Claude Code", program: "claude", shell: &claudeShell,
	targets: func(s *Site, scope Scope) []target {
		path := scope.pick(
			s.Machine.HostDir(hook.Claude)+"/settings.json",
			s.Root+"/.claude/settings.json",
			s.Machine.HostManagedDir(hook.Claude)+"/managed-settings.d/permhook.json")
		return []target{{path, hookFile{&claudeHook, s.program("claude", scope)}}}
	},
	advice:  advice{project: "Claude Code reads this file only when it is started at the top of the project."},
	Removed: "A session that is running keeps the hook until you restart it.",
	inspect: inspectClaude,
	probe: probe{
		`{"hook_event_name": "PreToolUse", "prompt_id": "doctor", "cwd": DIR,
			"tool_name": "Bash", "tool_input": {"command": COMMAND}}`,
		[]string{"hookSpecificOutput", "permissionDecision"},
	},
	maskProbe: probe{
		`{"hook_event_name": "PostToolUse", "prompt_id": "doctor", "cwd": DIR,
			"tool_name": "Bash", "tool_input": {"command": COMMAND}, "tool_response": {"stdout": OUTPUT}}`,
		[]string{"hookSpecificOutput", "updatedToolOutput", "stdout"},
	},
}

// claudeSettings returns the files that Claude Code reads when it is started in s.Dir, each list weakest first.
func (s *Site) claudeSettings() (user, project, managed []string) {
	dir := s.Machine.HostManagedDir(hook.Claude)
	user = []string{s.Machine.HostDir(hook.Claude) + "/settings.json"}
	project = []string{s.Dir + "/.claude/settings.json", s.Root + "/.claude/settings.local.json"}
	managed = append([]string{dir + "/managed-settings.json"}, jsonFilesIn(dir+"/managed-settings.d")...)
	return user, project, managed
}

func inspectClaude(in *inspection) {
	user, project, managed := in.claudeSettings()
	atTop := in.Root + "/.claude/settings.json"
	in.findClaudeHooks(user, append([]string{atTop}, project...), managed)
	for _, h := range in.hooks {
		if h.scope == Project && h.path == atTop && in.Dir != in.Root {
			fix := "start it there, or " + in.run("install", User)
			in.add(Note, fix, "%s is read only when Claude Code starts in %s", in.native(h.path), in.native(in.Root))
		}
	}
}

// findClaudeHooks collects the hooks in some files of each scope, and what in those files switches them off.
func (in *inspection) findClaudeHooks(user, project, managed []string) {
	in.findHooks(&claudeHook, User, user...)
	in.findHooks(&claudeHook, Project, project...)
	in.findHooks(&claudeHook, Managed, managed...)
	if off, path := in.setting(slices.Concat(user, project, managed), "disableAllHooks"); off.Is(true) {
		scopes := []Scope{User, Project}
		if slices.Contains(managed, path) {
			scopes = append(scopes, Managed)
		}
		in.switchedOffBy(`"disableAllHooks"`, path, scopes...)
	}
	if only, path := in.setting(managed, "allowManagedHooksOnly"); only.Is(true) {
		in.onlyManagedBy(`"allowManagedHooksOnly"`, path)
	}
}
