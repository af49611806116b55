package setup

import "permhook/hook"

const kiloAdvice = "Kilo loads plugins when it starts: restart it."

var kilo = Host{
	Name: "kilo", Title: "Kilo", program: "kilo",
	targets: func(s *Site, scope Scope) []target { return s.openCodeTargets(hook.Kilo, scope) },
	advice:  advice{user: kiloAdvice, project: kiloAdvice, managed: kiloAdvice},
	inspect: findPlugins,
	probe: probe{
		`{"host": "kilo", "directory": DIR, "input": {"tool": "bash"}, "output": {"args": {"command": COMMAND}}}`,
		[]string{"decision"},
	},
	maskProbe: probe{
		`{"host": "kilo", "directory": DIR, "input": {"tool": "bash", "args": {"command": COMMAND}},
			"output": {"output": OUTPUT}}`,
		[]string{"output", "output"},
	},
}
