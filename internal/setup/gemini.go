package setup

import (
	"cmp"
	"errors"

	"permhook/internal/places"
	"permhook/internal/setup/document"
)

func geminiHook() hookFormat {
	return hookFormat{
		event: "BeforeTool", grouped: true,
		fields: []field{{"type", `"command"`}, {"name", `"permhook"`}, {"command", ""}, {"timeout", "10000"}},
	}
}

func gemini() Host {
	const trust = "Gemini CLI runs no hooks in a folder that you have not trusted."
	return Host{
		Name: "gemini", Title: "Gemini CLI", program: "gemini", userDir: places.Machine.GeminiDir,
		targets: func(s Site, scope Scope) []target {
			file := hookFile{geminiHook(), s.program("gemini", scope)}
			if scope == Managed {
				return []target{{s.Machine.GeminiManagedFile(), geminiPinned{file}}}
			}
			return []target{{scope.pick(s.Machine.GeminiDir(), s.Root+"/.gemini", "") + "/settings.json", file}}
		},
		advice: map[Scope]string{User: trust, Project: trust, Managed: trust},
	}
}

// A geminiPinned is the [editor] of the system's settings. It also sets hooksConfig.enabled, which a project could
// otherwise clear.
type geminiPinned struct{ hookFile }

func (f geminiPinned) add(text string) (string, error) {
	text, err := f.hookFile.add(text)
	root, parseErr := document.ParseJSON(text)
	if err := cmp.Or(err, parseErr); err != nil {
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
	root, parseErr := document.ParseJSON(rest)
	pin := root.Get("hooksConfig", "enabled")
	if err := cmp.Or(err, parseErr); err != nil || rest == text || root.Get("hooks").Exists() || !pin.Is(true) {
		return rest, err
	}
	pin.Remove()
	removeIfEmpty(root.Get("hooksConfig"))
	return textOrNothing(root), nil
}
