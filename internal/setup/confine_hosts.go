package setup

import (
	"cmp"
	"path"
	"slices"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/places"
	"permhook/internal/setup/document"
	"permhook/internal/system"
	"permhook/pathnorm"
)

// A hostShell is how a host is told which program is to start its shell calls. The value is an absolute path.
type hostShell struct {
	// section is the object that holds the key. It is empty for the top of the file.
	section, key string
	// files lists the files of a scope that may hold the setting. The last overrules the others.
	files func(s *Site, scope Scope, hookFile string) []string
	// configs returns all that the host loads when it is started in s.Dir, weakest first.
	configs func(s *Site) []hostConfig
	// inForce returns the value for a call, and what gave it, as the hook finds them.
	inForce func(shell *hostShell, m places.Machine, startDir string) (value, source string)
	// flags come between the program and the line.
	flags []string
}

// Claude Code's prefix could have a flag after it, but MCP servers would then not start.
var claudeShell = hostShell{
	section: "env", key: confine.PrefixVariable,
	files: func(_ *Site, _ Scope, hookFile string) []string { return []string{hookFile} },
	configs: func(s *Site) []hostConfig {
		user, project, managed := s.claudeSettings()
		return readConfigs(slices.Concat(user, []string{s.Root + "/.claude/settings.json"}, project, managed)...)
	},
	inForce: func(shell *hostShell, m places.Machine, startDir string) (value, source string) {
		// The host's shell starts the prefix, and so runs unconfined.
		for _, variable := range []string{"CLAUDE_CODE_SHELL", "SHELL"} {
			if isProjects(m.Getenv(variable), startDir) {
				return "", "a program of the project's in " + variable
			}
		}
		return m.Getenv(shell.key), "a setting of " + shell.key
	},
}

func isProjects(program, dir string) bool {
	if !path.IsAbs(program) {
		return path.Base(program) != program && program != ""
	}
	_, inside := pathnorm.Within(realPath(dir), realPath(program))
	return inside
}

var openCodeShell = hostShell{
	key: "shell", flags: []string{confine.ShellFlag},
	files: func(s *Site, scope Scope, _ string) []string {
		dir := scope.pick(s.Machine.HostDir(hook.OpenCode), s.Root+"/.opencode", s.Machine.HostManagedDir(hook.OpenCode))
		if exists(dir + "/opencode.jsonc") {
			return []string{dir + "/opencode.json", dir + "/opencode.jsonc"}
		}
		return []string{dir + "/opencode.json"}
	},
	configs: func(s *Site) []hostConfig { return openCodeConfigs(s.Machine, s.Dir) },
	inForce: func(shell *hostShell, m places.Machine, startDir string) (value, source string) {
		value, source = shell.lastIn(openCodeConfigs(m, startDir))
		return value, cmp.Or(source, `the lack of a "shell" setting`)
	},
}

func openCodeConfigs(m places.Machine, dir string) []hostConfig {
	in := func(dir string) []hostConfig {
		return readConfigs(path.Join(dir, "opencode.json"), path.Join(dir, "opencode.jsonc"))
	}
	var beside, inFolder []hostConfig
	skipsProject := m.Getenv("OPENCODE_DISABLE_PROJECT_CONFIG")+m.Getenv("OPENCODE_CONFIG_PROJECT_DISABLE") != ""
	for below := ""; dir != below && !skipsProject; below, dir = dir, path.Dir(dir) {
		beside, inFolder = append(in(dir), beside...), append(in(dir+"/.opencode"), inFolder...)
	}
	inline := []hostConfig{{"OPENCODE_CONFIG_CONTENT", m.Getenv("OPENCODE_CONFIG_CONTENT")}}
	return slices.Concat(in(m.HostDir(hook.OpenCode)), readConfigs(m.Getenv("OPENCODE_CONFIG")), beside, inFolder,
		inline, in(m.HostManagedDir(hook.OpenCode)))
}

// CanConfine reports whether a host has a setting for the program that starts its shell calls.
func CanConfine(name hook.Host) bool {
	host := HostNamed(string(name))
	return host != nil && host.shell != nil
}

// Unconfined says why a host that [CanConfine] will run a shell call unconfined, or returns "" if it will start it
// through this binary. It is for a hook that was installed with confinement, which a project's settings can undo.
func Unconfined(m places.Machine, call *hook.Call) string {
	shell := HostNamed(string(call.Host)).shell
	value, source := shell.inForce(shell, m, call.StartDir)
	if binary, _ := system.Executable(); path.IsAbs(value) && sameFile(value, binary) {
		return ""
	}
	return "The command would run unconfined: " + source + " has switched confinement off"
}

// A hostConfig is the text of one layer of a host's settings, with the name of its file or variable.
type hostConfig struct{ name, text string }

func readConfigs(paths ...string) []hostConfig {
	var configs []hostConfig
	for _, path := range paths {
		if content, _ := read(path); content.Exists {
			configs = append(configs, hostConfig{path, content.Text})
		}
	}
	return configs
}

func (h *hostShell) find(root document.Node) document.Node {
	if h.section != "" {
		root = root.Get(h.section)
	}
	return root.Get(h.key)
}

// lastIn returns the value that the last of some configs gives the setting, and that config's name. One that cannot
// be parsed may say anything, so it counts as clearing the setting.
func (h *hostShell) lastIn(configs []hostConfig) (value, source string) {
	for _, config := range configs {
		root, err := document.ParseJSON(config.text)
		if found := h.find(root); found.Exists() || err != nil {
			value, source = found.Text(), config.name
		}
	}
	return value, source
}
