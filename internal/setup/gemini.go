package setup

import (
	"cmp"
	"errors"
	pathpkg "path"
	"slices"

	"permhook/hook"
	"permhook/internal/setup/document"
)

var geminiHook = hookFormat{
	event: "BeforeTool", grouped: true, waitTimeout: field{"timeout", "660000"},
	fields: geminiFields, companions: []companion{afterCall("AfterTool", geminiFields)},
}

var geminiFields = []field{{"type", `"command"`}, {"name", `"permhook"`}, {"command", ""}, {"timeout", "10000"}}

const geminiAdvice = "Gemini CLI runs no hooks in a folder that you have not trusted."

var gemini = Host{
	Name: "gemini", Title: "Gemini CLI", program: "gemini",
	targets: func(s *Site, scope Scope) []target {
		file := hookFile{&geminiHook, s.program("gemini", scope)}
		if scope == Managed {
			return []target{{s.geminiManagedFile(), geminiPinned{file}}}
		}
		dir := scope.pick(s.Machine.HostDir(hook.Gemini), s.Root+"/.gemini", "")
		return []target{{dir + "/settings.json", file}}
	},
	advice: advice{
		user: geminiAdvice, project: geminiAdvice, managed: geminiAdvice,
		managedOnWindows: "Gemini CLI skips this file if users may write to a folder above it, as they may to ProgramData. " +
			"Set GEMINI_CLI_SYSTEM_SETTINGS_PATH for every user to a file in Program Files, and install again.",
	},
	inspect: inspectGemini,
	probe: probe{
		`{"hook_event_name": "BeforeTool", "cwd": DIR,
			"tool_name": "run_shell_command", "tool_input": {"command": COMMAND}}`,
		[]string{"decision"},
	},
	maskProbe: probe{
		`{"hook_event_name": "AfterTool", "cwd": DIR, "tool_name": "run_shell_command",
			"tool_input": {"command": COMMAND}, "tool_response": {"llmContent": OUTPUT}}`,
		[]string{"reason"},
	},
}

// geminiManagedFile is the system-wide settings file that Gemini CLI reads.
func (s *Site) geminiManagedFile() string {
	if moved := s.inner(s.Machine.Getenv("GEMINI_CLI_SYSTEM_SETTINGS_PATH")); pathpkg.IsAbs(moved) {
		return s.Machine.System + pathpkg.Clean(moved)
	}
	return s.Machine.HostManagedDir(hook.Gemini) + "/settings.json"
}

func inspectGemini(in *inspection) {
	user, managed := in.Machine.HostDir(hook.Gemini)+"/settings.json", in.geminiManagedFile()
	project := []string{in.Root + "/.gemini/settings.json", in.Dir + "/.gemini/settings.json"}
	in.findHooks(&geminiHook, User, user)
	in.findHooks(&geminiHook, Project, project...)
	in.findHooks(&geminiHook, Managed, managed)
	settings := append([]string{pathpkg.Dir(managed) + "/system-defaults.json", user}, project...)
	if open := writableByOthers(managed, in.Machine.System); open != "" {
		text := "Gemini CLI skips " + in.native(managed) + ", since others may write to " + in.native(open)
		in.switchOff(text, restrictAdvice(open), Managed)
	} else {
		settings = append(settings, managed)
	}

	if on, path := in.setting(settings, "hooksConfig", "enabled"); on.Is(false) {
		in.switchedOffBy(`"hooksConfig.enabled": false`, path, User, Project, Managed)
	}
	for _, h := range in.hooks {
		name := cmp.Or(h.entry.node.Get("name").Text(), h.command.text)
		for _, path := range slices.Compact(settings) {
			if slices.Contains(in.file(path).Get("hooksConfig", "disabled").Texts(), name) {
				text := `"hooksConfig.disabled" in ` + in.native(path) + " switches the hook off"
				h.switchOff(text, "remove "+name+" from that list")
			}
		}
	}
	asks, _ := in.setting([]string{user, managed}, "security", "folderTrust", "enabled")
	if len(in.hooks) > 0 && !asks.Is(false) {
		checkGeminiTrust(in)
	}
}

// checkGeminiTrust applies the user's answers about folders, of which the one with the longest path counts.
func checkGeminiTrust(in *inspection) {
	const fix = "start `gemini` here and trust the folder, or type /permissions there"
	var longest, answer string
	for _, folder := range in.file(in.Machine.HostDir(hook.Gemini) + "/trustedFolders.json").Members() {
		path, level := in.inner(folder.Key), folder.Value
		dir := path
		if level.Text() == "TRUST_PARENT" {
			dir = pathpkg.Dir(path)
		}
		if holds(dir, in.Dir) && len(path) > len(longest) {
			longest, answer = path, level.Text()
		}
	}
	switch forced := in.Machine.Getenv("GEMINI_CLI_TRUST_WORKSPACE"); {
	case forced == "true":
	case forced == "false", answer == "DO_NOT_TRUST":
		const text = "this folder is marked as untrusted, and Gemini CLI runs no hooks there"
		in.switchOff(text, fix, User, Project, Managed)
	case answer == "":
		in.add(Note, fix, "Gemini CLI runs no hooks in this folder until it is trusted")
	}
}

// A geminiPinned is the [editor] of the system's settings. It also sets hooksConfig.enabled, which a project could
// otherwise clear.
type geminiPinned struct{ hookFile }

func (f geminiPinned) add(text string) (string, error) {
	text, err := f.hookFile.add(text)
	if err != nil {
		return "", err
	}
	root, err := document.ParseJSON(text)
	if err != nil {
		return "", err
	}
	config, err := root.Object("hooksConfig")
	if err != nil {
		return "", err
	}
	if config.Get("enabled").Is(false) {
		return "", errors.New("hooksConfig.enabled switches hooks off; set it to true or remove it")
	}
	config.Set("enabled", "true")
	return root.String(), nil
}

// remove leaves the pin if other hooks may depend on it.
func (f geminiPinned) remove(text string) (string, error) {
	rest, err := f.hookFile.remove(text)
	if err != nil || rest == text {
		return rest, err
	}
	root, err := document.ParseJSON(rest)
	pin := root.Get("hooksConfig", "enabled")
	if root.Get("hooks").Exists() || !pin.Is(true) {
		return rest, err
	}
	pin.Remove()
	removeIfEmpty(root.Get("hooksConfig"))
	return textOrNothing(root), nil
}
