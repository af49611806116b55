package setup

import (
	"slices"
	"strings"

	"permhook/internal/setup/document"
	"permhook/internal/shellquote"
)

// A hookFormat is how a host's JSON file lists hooks: as entries under "hooks", by event.
type hookFormat struct {
	// event is where the hook is registered. An entry that a person put under one of otherEvents is only ever removed.
	event       string
	otherEvents []string
	// grouped is set where an event lists groups, each with a "matcher" and its own "hooks".
	grouped bool
	// bare is set where the events are at the top of the file, and not under "hooks".
	bare bool
	// failsOpen is set where the host runs a call after the hook has failed, and no field can change that.
	failsOpen bool
	// versioned is set where the file needs "version": 1.
	versioned bool
	// noComments and noBOM are set where the host ignores a file that has them. Trailing commas go with comments.
	noComments, noBOM bool
	// fields are the members of permhook's entry. The one with no value takes the command line.
	fields []field
	// waitTimeout is set where the hook may wait for an answer. It replaces the field with its key, for the main event.
	waitTimeout field
	// companions are further events for which the hook is registered.
	companions []companion
}

// A companion is an event that gets a copy of each command that is registered for the main one.
type companion struct {
	event  string
	fields []field
	// flags are added to the command.
	flags []string
	// without says what goes wrong if the event is not registered.
	without string
	// optional is set if the event enforces nothing, so that a change of settings may do without it.
	optional bool
}

// events lists every event under which an entry may stand.
func (f *hookFormat) events() []string {
	events := append([]string{f.event}, f.otherEvents...)
	for _, c := range f.companions {
		events = append(events, c.event)
	}
	return events
}

// table returns the object of a file that lists hooks by event.
func (f *hookFormat) table(root document.Node) document.Node {
	if f.bare {
		return root
	}
	return root.Get("hooks")
}

// ignored says why the host would pass over a JSON file that permhook can read. It is empty if it would not.
func (f *hookFormat) ignored(text string) string {
	root, err := document.ParseJSON(text)
	if err == nil && f.noComments && !root.Standard() {
		return "the host ignores a file with comments or trailing commas, and so the hook in it"
	}
	if f.noBOM && strings.HasPrefix(text, "\ufeff") {
		return "the host ignores a file that starts with a byte order mark, and so the hook in it"
	}
	return ""
}

// A field is a key with its value as JSON.
type field struct{ key, value string }

// An entry is one of a file's hooks that starts permhook.
type entry struct {
	node    document.Node
	command *commandLine
	// matcher selects the tools that the hook sees.
	matcher document.Node
	// group and index place the entry among the event's hooks.
	group, index int
}

// seesEveryTool reports whether no matcher narrows the entry.
func (e *entry) seesEveryTool() bool {
	return slices.Contains([]string{"", "*", ".*"}, e.matcher.Text())
}

// A hookFile is the [editor] of a file in a hookFormat.
type hookFile struct {
	*hookFormat
	program *program
}

// entries returns the hooks of an event that start permhook.
func (f hookFile) entries(root document.Node, event string) []*entry {
	var found []*entry
	for group, holder := range f.table(root).Get(event).Elements() {
		hooks := []document.Node{holder}
		if f.grouped {
			hooks = holder.Get("hooks").Elements()
		}
		for index, hook := range hooks {
			if command := f.program.commandOf(hook); f.program.startedBy(command) {
				found = append(found, &entry{hook, command, holder.Get("matcher"), group, index})
			}
		}
	}
	return found
}

// commandOf returns a hook's command as a line for a shell, in whichever way it is written.
func (p *program) commandOf(hook document.Node) *commandLine {
	text := hook.Get(p.commandKey(hook)).Text()
	if hasArgumentList(hook) {
		text = shellquote.Readable(append([]string{text}, hook.Get("args").Texts()...)...)
	}
	return parseCommand(text)
}

func hasArgumentList(hook document.Node) bool {
	return hook.Get("args").Exists() || hook.Get("exec").Exists()
}
