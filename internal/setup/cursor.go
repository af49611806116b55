package setup

import "permhook/internal/places"

// cursorHook registers the one event that every tool raises. With a second, a call would be delivered twice, and
// an approval for once would be spent on the first.
func cursorHook() hookFormat {
	return hookFormat{
		event: "preToolUse", versioned: true,
		otherEvents: []string{"beforeShellExecution", "beforeMCPExecution", "beforeReadFile", "subagentStart"},
		fields:      []field{{"command", ""}, {"timeout", "10"}, {"failClosed", "true"}},
	}
}

func cursor() Host {
	const untested = "Support for Cursor follows its documentation and is untested."
	return Host{
		Name: "cursor", Title: "Cursor", program: "cursor-agent", userDir: places.Machine.CursorDir,
		targets: func(s Site, scope Scope) []target {
			dir := scope.pick(s.Machine.CursorDir(), s.Root+"/.cursor", s.Machine.CursorManagedDir())
			return []target{{dir + "/hooks.json", hookFile{cursorHook(), s.program("cursor", scope)}}}
		},
		advice: map[Scope]string{User: untested, Project: untested + " It reads this file only in a trusted workspace.", Managed: untested},
		examine: func(e *exam) {
			for _, scope := range []Scope{User, Project, Managed} {
				e.findHooks(cursorHook(), scope, e.host.targets(e.Site, scope)[0].path)
			}
		},
		probe: probe{
			`{"hook_event_name": "preToolUse", "workspace_roots": [DIR], "cwd": DIR, "tool_name": "Shell", "tool_input": {"command": COMMAND}}`,
			[]string{"permission"},
		},
	}
}
