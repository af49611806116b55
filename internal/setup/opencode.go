package setup

import (
	_ "embed"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/setup/document"
)

//go:embed opencode.js
var openCodeHooks string

const openCodeAdvice = "OpenCode loads plugins when it starts: restart it, after `opencode service stop` on version 2."

var openCode = Host{
	Name: "opencode", Title: "OpenCode", program: "opencode", shell: &openCodeShell,
	targets: func(s *Site, scope Scope) []target { return s.openCodeTargets(hook.OpenCode, scope) },
	advice:  advice{user: openCodeAdvice, project: openCodeAdvice, managed: openCodeAdvice},
	inspect: inspectOpenCode,
	probe: probe{
		`{"directory": DIR, "sessionID": "doctor", "tool": "shell", "input": {"command": COMMAND}}`,
		[]string{"decision"},
	},
	maskProbe: probe{
		`{"directory": DIR, "sessionID": "doctor", "tool": "shell", "input": {"command": COMMAND},
			"status": "completed", "result": {"output": OUTPUT}}`,
		[]string{"output", "output"},
	},
}

// openCodeTargets lists the files of OpenCode or Kilo, each of which names them after itself.
func (s *Site) openCodeTargets(host hook.Host, scope Scope) []target {
	name := string(host)
	file := pluginFile{s.program(name, scope), host, openCodeHooks}
	if scope != Managed {
		dir := scope.pick(s.Machine.HostDir(host), s.Root+"/."+name, "")
		return []target{{dir + "/plugins/permhook.js", file}}
	}
	// No plugin is discovered in the managed directory, and OpenCode 2 takes only a directory by name.
	dir := s.Machine.HostManagedDir(host)
	listed := pluginList{s.native(strings.TrimPrefix(dir, s.Machine.System) + "/permhook")}
	return []target{{dir + "/permhook/index.js", file}, {dir + "/" + name + ".json", listed}}
}

// A pluginList is the [editor] of an opencode.json that is to name the plugin's directory.
type pluginList struct{ dir string }

// pluginKey returns the key under which a config lists plugins. Version 2 also reads the key of version 1.
func pluginKey(root document.Node) string {
	if root.Get("plugins").Exists() && !root.Get("plugin").Exists() {
		return "plugins"
	}
	return "plugin"
}

func (l pluginList) add(text string) (string, error) {
	root, err := document.ParseJSON(text)
	if err != nil {
		return "", err
	}
	list, err := root.List(pluginKey(root))
	if err == nil && !slices.Contains(list.Texts(), l.dir) {
		list.Append(document.Quote(l.dir))
	}
	return root.String(), err
}

func (l pluginList) remove(text string) (string, error) {
	root, err := document.ParseJSON(text)
	list := root.Get(pluginKey(root))
	i := slices.Index(list.Texts(), l.dir)
	if i < 0 {
		return text, err
	}
	list.Elements()[i].Remove()
	removeIfEmpty(list)
	return textOrNothing(root), nil
}
