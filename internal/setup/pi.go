package setup

import (
	_ "embed"
	"path"
	"slices"
	"strings"

	"permhook/hook"
)

//go:embed pi.js
var piHooks string

const piAdvice = "pi loads extensions when it starts: restart it, or type /reload."

var pi = Host{
	Name: "pi", Title: "pi", program: "pi",
	targets: func(s *Site, scope Scope) []target {
		if scope == Managed {
			return nil
		}
		dir := scope.pick(s.Machine.HostDir(hook.Pi), s.Root+"/.pi", "")
		return []target{{dir + "/extensions/permhook.js", pluginFile{s.program("pi", scope), hook.Pi, piHooks}}}
	},
	advice:  advice{user: piAdvice, project: piAdvice + " It loads this one only in a project that you trust."},
	inspect: inspectPi,
	probe: probe{
		`{"host": "pi", "directory": DIR, "event": {"toolName": "bash", "input": {"command": COMMAND}}}`,
		[]string{"decision"},
	},
	maskProbe: probe{
		`{"host": "pi", "directory": DIR, "event": {"toolName": "bash", "input": {"command": COMMAND}},
			"output": {"structuredContent": OUTPUT}}`,
		[]string{"output", "structuredContent"},
	},
}

func inspectPi(in *inspection) {
	findPlugin(in, User)
	findPlugin(in, Project)
	for _, h := range in.hooks {
		dir := path.Dir(path.Dir(h.path))
		settings := dir + "/settings.json"
		for _, entry := range in.file(settings).Get("extensions").Texts() {
			if piExcludes(entry, dir) {
				h.switchOff(`"`+entry+`" under "extensions" in `+in.native(settings)+" excludes it", "remove that entry")
			}
		}
	}
}

// piExcludes reports whether an entry of the settings in dir keeps permhook's extension from being loaded.
// Such an entry is "-PATH" or "!GLOB".
func piExcludes(entry, dir string) bool {
	if !strings.HasPrefix(entry, "-") && !strings.HasPrefix(entry, "!") {
		return false
	}
	pattern := strings.TrimPrefix(path.Clean(entry[1:]), "**/")
	names := []string{"extensions/permhook.js", dir + "/extensions/permhook.js"}
	if entry[0] == '-' {
		return slices.Contains(names, pattern)
	}
	return slices.ContainsFunc(append(names, "permhook.js"), func(name string) bool {
		matches, _ := path.Match(pattern, name)
		return matches
	})
}
