package setup

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/setup/document"
)

// A hookFormat is how a host's JSON file lists hooks: as entries under "hooks", by event.
type hookFormat struct {
	// event is where the hook is registered. An entry that a person put under one of otherEvents is only ever removed.
	event       string
	otherEvents []string
	// grouped is set where an event lists groups, each with a "matcher" and its own "hooks".
	grouped bool
	// versioned is set where the file needs "version": 1.
	versioned bool
	// fields are the members of permhook's entry. The one with no value takes the command line.
	fields []field
}

func (f hookFormat) events() []string { return append([]string{f.event}, f.otherEvents...) }

// A field is a key with its value as JSON.
type field struct{ key, value string }

// An entry is one of a file's hooks that starts permhook.
type entry struct {
	document.Node
	command commandLine
	// matcher selects the tools that the hook sees.
	matcher document.Node
	// group and index place the entry among the event's hooks.
	group, index int
}

// seesEveryTool reports whether no matcher narrows the entry.
func (e entry) seesEveryTool() bool {
	return slices.Contains([]string{"", "*", ".*"}, e.matcher.Text())
}

// A hookFile is the [editor] of a file in a hookFormat.
type hookFile struct {
	hookFormat
	program program
}

// entries returns the hooks of an event that start permhook.
func (f hookFile) entries(root document.Node, event string) []entry {
	var found []entry
	for group, holder := range root.Get("hooks", event).Elements() {
		hooks := []document.Node{holder}
		if f.grouped {
			hooks = holder.Get("hooks").Elements()
		}
		for index, hook := range hooks {
			if command := commandOf(hook); f.program.startedBy(command) {
				found = append(found, entry{hook, command, holder.Get("matcher"), group, index})
			}
		}
	}
	return found
}

// commandOf returns a hook's command as a line for a shell, in whichever way it is written.
func commandOf(hook document.Node) commandLine {
	text := cmp.Or(hook.Get("bash").Text(), hook.Get("exec").Text(), hook.Get("command").Text())
	if args := hook.Get("args"); args.Exists() || hook.Get("exec").Exists() {
		text = shellLine(append([]string{text}, args.Texts()...)...)
	}
	return parseCommand(text)
}

func (f hookFile) add(text string) (string, error) {
	root, err := document.ParseJSON(text)
	if err != nil {
		return "", err
	}
	if f.versioned && !root.Get("version").Exists() {
		root.Set("version", "1")
	}
	if err := f.register(root, f.event); err != nil {
		return "", err
	}
	return root.String(), nil
}

// register leaves one entry that sees every tool for each distinct command line that starts permhook, and at least
// one. An entry is mended where it stands, since Codex ties its trust in each hook to the hook's position.
func (f hookFile) register(root document.Node, event string) error {
	var lines, kept []string
	for _, e := range f.entries(root, event) {
		lines = append(lines, f.program.updated(e.command))
	}
	if len(lines) == 0 {
		lines = append(lines, f.program.line())
	}
	for entries := f.entries(root, event); len(kept) < len(entries); entries = f.entries(root, event) {
		e := entries[len(kept)]
		if line := f.program.updated(e.command); e.seesEveryTool() && !slices.Contains(kept, line) {
			f.mend(e, line)
			kept = append(kept, line)
		} else {
			f.drop(e)
		}
	}
	hooks, err := root.Object("hooks")
	if err != nil {
		return err
	}
	list, err := hooks.List(event)
	for _, line := range lines {
		if err == nil && !slices.Contains(kept, line) {
			list.Append(f.newEntry(line))
			kept = append(kept, line)
		}
	}
	return err
}

// fieldsFor returns the members of an entry that runs a command line.
func (f hookFile) fieldsFor(line string) []field {
	fields := slices.Clone(f.fields)
	for i := range fields {
		fields[i].value = cmp.Or(fields[i].value, document.Quote(line))
	}
	return fields
}

func (f hookFile) newEntry(line string) string {
	var members []string
	for _, field := range f.fieldsFor(line) {
		members = append(members, document.Quote(field.key)+": "+field.value)
	}
	object := "{" + strings.Join(members, ", ") + "}"
	if f.grouped {
		return `{"matcher": "*", "hooks": [` + object + "]}"
	}
	return object
}

// mend gives an entry the members that a new one has, and takes away those that would overrule them.
func (f hookFile) mend(e entry, line string) {
	for _, field := range f.fieldsFor(line) {
		e.Set(field.key, field.value)
	}
	for _, key := range []string{"exec", "args", "async"} {
		e.Get(key).Remove()
	}
}

// drop removes an entry, and its group if no other hook is in it.
func (f hookFile) drop(e entry) {
	list := e.Parent()
	e.Remove()
	if f.grouped && list.Empty() {
		list.Parent().Remove()
	}
}

func (f hookFile) remove(text string) (string, error) {
	root, err := document.ParseJSON(text)
	if err != nil {
		return "", err
	}
	found := false
	for _, event := range f.events() {
		for entries := f.entries(root, event); len(entries) > 0; entries = f.entries(root, event) {
			f.drop(entries[0])
			removeIfEmpty(root.Get("hooks", event))
			found = true
		}
	}
	if !found {
		return text, nil
	}
	removeIfEmpty(root.Get("hooks"))
	return textOrNothing(root), nil
}

func removeIfEmpty(n document.Node) {
	if n.Empty() {
		n.Remove()
	}
}

// textOrNothing returns a document's text, or "" if it says nothing any more.
func textOrNothing(root document.Node) string {
	text := root.String()
	if bare := strings.Join(strings.Fields(text), ""); bare == "{}" || bare == `{"version":1}` {
		return ""
	}
	return text
}
