package setup

import (
	"strings"

	"permhook/internal/shellquote"
)

func findPlugins(in *inspection) {
	for _, scope := range []Scope{User, Project, Managed} {
		findPlugin(in, scope)
	}
}

// findPlugin registers the plugin of one scope, if it is there, and checks that the host can load it.
func findPlugin(in *inspection, scope Scope) {
	targets := in.host.targets(in.Site, scope)
	path := targets[0].path
	content, err := read(path)
	if err != nil {
		in.add(Fault, "fix the file", "%s cannot be read: %v", in.native(path), err)
	}
	words := pluginWords(content.Text)
	if len(words) == 0 || in.hasHookIn(path) {
		return
	}
	line := shellquote.Readable(append(words[1:], "--host", in.host.Name)...)
	started := program{path: words[0]}
	if rest, ok := strings.CutPrefix(words[0], "~/"); ok {
		started.inHome = rest
	}
	h := &registered{scope: scope, path: path, command: parseCommand(started.word() + " " + line)}
	in.hooks = append(in.hooks, h)

	file, _ := targets[0].editor.(pluginFile)
	receipt := readReceipt(in.receiptPath(path, scope))
	switch {
	case strings.ReplaceAll(content.Text, "\r\n", "\n") == file.textFor(words):
		h.after = &registered{scope: scope, path: path, command: parseCommand(h.command.text + " " + AfterFlag)}
	case receipt.isFor(content) && !strings.Contains(content.Text, AfterFlag):
		in.add(Note, in.run("install", scope), "%s is the plugin of an older release: %s", in.native(path), unmasked)
	case receipt.isFor(content):
		in.add(Note, in.run("install", scope), "%s is the plugin of another release", in.native(path))
	default:
		text := "the plugin differs from the one that this release writes, and " + in.host.Title + " may not load it"
		h.switchOff(text, in.run("install", scope))
	}
	for _, listing := range targets[1:] {
		config, _ := read(listing.path)
		if listed, err := listing.add(config.Text); err != nil || listed != config.Text {
			h.switchOff(in.native(listing.path)+" does not name the plugin", in.run("install", scope))
		}
	}
}
