package setup

import (
	_ "embed"
	"errors"
	"strings"

	"permhook/hook"
	"permhook/internal/setup/document"
	"permhook/internal/winpath"
)

// pluginRelay is the part of every host's plugin that runs permhook.
//
//go:embed plugin.js
var pluginRelay string

const (
	// pluginMark starts the plugin in every release, and pluginCommand starts the line that names the binary.
	pluginMark    = "// The permhook plugin"
	pluginCommand = "\nconst command = "
)

// A pluginFile is the [editor] of the plugin, which is permhook's as a whole.
type pluginFile struct {
	program *program
	host    hook.Host
	// hooks is the host's own part of the plugin, which follows the relay.
	hooks string
}

func isPlugin(text string) bool { return strings.Contains(text, pluginMark) }

// add keeps the flags that a person added to the command.
func (f pluginFile) add(text string) (string, error) {
	if strings.TrimSpace(text) != "" && !isPlugin(text) {
		return "", errors.New("it is not permhook's plugin; move it away")
	}
	words := []string{f.program.path}
	if f.program.inHome != "" {
		words[0] = "~/" + f.program.inHome
	} else if f.program.isForWindows() {
		words[0] = winpath.Native(f.program.path)
	}
	old := pluginWords(text)
	return f.textFor(append(words, f.program.updatedFlags(old[min(1, len(old)):])...)), nil
}

func (pluginFile) remove(text string) (string, error) {
	if isPlugin(text) {
		return "", nil
	}
	return text, nil
}

// textFor returns the plugin that runs a command.
func (f pluginFile) textFor(words []string) string {
	relay := strings.Replace(pluginRelay, `"HOST"`, document.Quote(string(f.host)), 1)
	before, rest, _ := strings.Cut(relay+f.hooks, pluginCommand)
	_, after, _ := strings.Cut(rest, "\n")
	return before + pluginCommand + quoteList(words) + ";\n" + after
}

// pluginWords returns the command that a plugin runs, or nothing if it cannot be found.
func pluginWords(text string) []string {
	_, rest, _ := strings.Cut(text, pluginCommand)
	list, _, _ := strings.Cut(rest, "\n")
	root, _ := document.ParseJSON(`{"command": ` + strings.TrimRight(list, ";\r") + "}")
	return root.Get("command").Texts()
}
