package setup

import (
	"permhook/hook"
	"permhook/internal/setup/document"
)

var droidFields = []field{{"type", `"command"`}, {"command", ""}, {"timeout", "10"}}

// Droid reads hooks from the top of hooks.json, and from under "hooks" in settings.json.
var (
	droidHook = hookFormat{
		event: "PreToolUse", grouped: true, failsOpen: true, bare: true,
		fields: droidFields, waitTimeout: field{"timeout", "660"},
	}
	droidSettingsHook = hookFormat{
		event: "PreToolUse", grouped: true, failsOpen: true,
		fields: droidFields, waitTimeout: field{"timeout", "660"},
	}
)

var droid = Host{
	Name: "droid", Title: "Factory Droid", program: "droid",
	targets: func(s *Site, scope Scope) []target {
		dir, program := s.droidDir(scope), s.program("droid", scope).failingClosed()
		hooks, settings := droidHooksFile(dir), dir+"/settings.json"
		// An event in the hooks file hides the same event in the settings, and would switch off the hooks there.
		if scope == Managed || listsHooks(settings, &droidSettingsHook) && !listsHooks(hooks, &droidHook) {
			return []target{{settings, hookFile{&droidSettingsHook, program}}}
		}
		return []target{{hooks, hookFile{&droidHook, program}}}
	},
	inspect: inspectDroid,
	probe: probe{
		`{"hook_event_name": "PreToolUse", "cwd": DIR, "tool_name": "Execute", "tool_input": {"command": COMMAND}}`,
		[]string{"hookSpecificOutput", "permissionDecision"},
	},
}

func (s *Site) droidDir(scope Scope) string {
	return scope.pick(s.Machine.HostDir(hook.Droid), s.Root+"/.factory", s.Machine.HostManagedDir(hook.Droid))
}

// droidHooksFile returns the hooks file that Droid reads in a directory. The older place counts while the newer is
// missing.
func droidHooksFile(dir string) string {
	if older := dir + "/hooks/hooks.json"; exists(older) && !exists(dir+"/hooks.json") {
		return older
	}
	return dir + "/hooks.json"
}

// listsHooks reports whether a JSON file has a list for the format's event.
func listsHooks(path string, format *hookFormat) bool {
	content, _ := read(path)
	root, err := document.ParseJSON(content.Text)
	return err == nil && format.table(root).Get(format.event).Exists()
}

func inspectDroid(in *inspection) {
	managed := in.droidDir(Managed) + "/settings.json"
	in.findDroidHooks(User)
	in.findDroidHooks(Project)
	in.findHooks(&droidSettingsHook, Managed, managed)

	var off document.Node
	var offPath string
	for _, scope := range []Scope{User, Project, Managed} {
		dir := in.droidDir(scope)
		if value, path := in.setting([]string{dir + "/settings.json"}, "hooks", "hooksDisabled"); value.Exists() {
			off, offPath = value, path
		}
		if value, path := in.setting([]string{droidHooksFile(dir)}, "hooksDisabled"); value.Exists() {
			off, offPath = value, path
		}
	}
	if off.Is(true) {
		in.switchedOffBy(`"hooksDisabled"`, offPath, User, Project, Managed)
	}
	if in.file(managed).Get("allowManagedHooksOnly").Is(true) {
		in.onlyManagedBy(`"allowManagedHooksOnly"`, managed)
	}
}

// findDroidHooks collects the hooks in the user's or the project's directory.
func (in *inspection) findDroidHooks(scope Scope) {
	hooks, settings := droidHooksFile(in.droidDir(scope)), in.droidDir(scope)+"/settings.json"
	in.findHooks(&droidHook, scope, hooks)
	in.findHooks(&droidSettingsHook, scope, settings)
	for _, h := range in.hooks {
		if h.path == settings && in.file(hooks).Get(droidHook.event).Exists() {
			h.switchOff(`"PreToolUse" in `+hooks+" hides the hook", in.run("install", scope))
		}
	}
}
