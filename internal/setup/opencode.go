package setup

import (
	_ "embed"
	"errors"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/setup/document"
)

//go:embed opencode.js
var plugin string

const (
	// pluginMark starts the plugin in every release, and pluginCommand starts the line that names the binary.
	pluginMark    = "// The permhook plugin"
	pluginCommand = "\nconst command = "
)

const openCodeAdvice = "OpenCode loads plugins when it starts: restart it, after `opencode service stop` on version 2."

var openCode = Host{
	Name: "opencode", Title: "OpenCode", program: "opencode", shell: &openCodeShell,
	targets: func(s *Site, scope Scope) []target {
		file := pluginFile{s.program("opencode", scope)}
		if scope != Managed {
			dir := scope.pick(s.Machine.HostDir(hook.OpenCode), s.Root+"/.opencode", "")
			return []target{{dir + "/plugins/permhook.js", file}}
		}
		// No plugin is discovered in the managed directory, and version 2 takes only a directory by name.
		dir := s.Machine.HostManagedDir(hook.OpenCode)
		listed := pluginList{strings.TrimPrefix(dir, s.Machine.System) + "/permhook"}
		return []target{{dir + "/permhook/index.js", file}, {dir + "/opencode.json", listed}}
	},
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

// A pluginFile is the [editor] of the plugin, which is permhook's as a whole.
type pluginFile struct{ program *program }

func isPlugin(text string) bool { return strings.Contains(text, pluginMark) }

// add keeps the flags that a person added to the command.
func (f pluginFile) add(text string) (string, error) {
	if strings.TrimSpace(text) != "" && !isPlugin(text) {
		return "", errors.New("it is not permhook's plugin; move it away")
	}
	words := []string{f.program.path}
	if f.program.inHome != "" {
		words[0] = "~/" + f.program.inHome
	}
	old := pluginWords(text)
	return pluginFor(append(words, f.program.updatedFlags(old[min(1, len(old)):])...)), nil
}

func (pluginFile) remove(text string) (string, error) {
	if isPlugin(text) {
		return "", nil
	}
	return text, nil
}

// pluginFor returns the plugin that runs a command.
func pluginFor(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = document.Quote(word)
	}
	before, rest, _ := strings.Cut(plugin, pluginCommand)
	_, after, _ := strings.Cut(rest, "\n")
	return before + pluginCommand + "[" + strings.Join(quoted, ", ") + "];\n" + after
}

// pluginWords returns the command that a plugin runs, or nothing if it cannot be found.
func pluginWords(text string) []string {
	_, rest, _ := strings.Cut(text, pluginCommand)
	list, _, _ := strings.Cut(rest, "\n")
	root, _ := document.ParseJSON(`{"command": ` + strings.TrimRight(list, ";\r") + "}")
	return root.Get("command").Texts()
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
