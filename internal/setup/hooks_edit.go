package setup

import (
	"slices"
	"strings"

	"permhook/internal/setup/document"
)

func (f hookFile) add(text string) (string, error) {
	root, err := document.ParseJSON(text)
	if err != nil {
		return "", err
	}
	if f.versioned && !root.Get("version").Exists() {
		root.Set("version", "1")
	}
	main := f.forMainEvent()
	lines := main.lines(root)
	if err := main.register(root, lines); err != nil {
		return "", err
	}
	for _, c := range f.companions {
		file := f.forCompanion(c)
		if err := file.register(root, file.program.updateAll(lines)); err != nil {
			return "", err
		}
	}
	return root.String(), nil
}

// forCompanion returns the editor of the entries under a companion's event.
func (f hookFile) forCompanion(c companion) hookFile {
	return hookFile{&hookFormat{event: c.event, grouped: f.grouped, fields: c.fields}, f.program.withFlags(c.flags)}
}

// lines returns the command lines that are to be registered: those that a file has, brought up to date, or a new one.
func (f hookFile) lines(root document.Node) []string {
	var lines []string
	for _, e := range f.entries(root, f.event) {
		lines = append(lines, e.command.text)
	}
	if len(lines) == 0 {
		lines = append(lines, f.program.word())
	}
	return f.program.updateAll(lines)
}

// register leaves, for each distinct line, one entry that sees every tool, and no other that starts permhook.
// An entry is updated in place, since Codex ties its trust in each hook to the hook's position.
func (f hookFile) register(root document.Node, lines []string) error {
	var kept []string
	isDue := func(line string) bool { return slices.Contains(lines, line) && !slices.Contains(kept, line) }
	// An edit invalidates the entries, so they are looked up afresh after each.
	for entries := f.entries(root, f.event); len(kept) < len(entries); entries = f.entries(root, f.event) {
		e := entries[len(kept)]
		line := f.program.updated(e.command)
		if e.seesEveryTool() && isDue(line) {
			f.update(e, line)
			kept = append(kept, line)
		} else {
			f.drop(e)
		}
	}
	list, err := f.list(root)
	if err != nil {
		return err
	}
	for _, line := range lines {
		if isDue(line) {
			list.Append(f.newEntry(line))
			kept = append(kept, line)
		}
	}
	return nil
}

// list returns the event's list of hooks, which it adds if it is missing.
func (f hookFile) list(root document.Node) (document.Node, error) {
	if f.bare {
		return root.List(f.event)
	}
	hooks, err := root.Object("hooks")
	if err != nil {
		return hooks, err
	}
	return hooks.List(f.event)
}

// fieldsFor returns the members of an entry that runs a command line.
func (f hookFile) fieldsFor(line string) []field {
	var fields []field
	for _, each := range slices.Concat(f.fields, f.program.fields) {
		switch {
		case each.value != "":
			fields = append(fields, each)
		case f.program.form == argumentList:
			words := parseCommand(line).words
			key := strings.Replace(each.key, "bash", "exec", 1)
			fields = append(fields, field{key, document.Quote(words[0])}, field{"args", quoteList(words[1:])})
		default:
			fields = append(fields, field{each.key, document.Quote(line)})
		}
	}
	return fields
}

// quoteList returns texts as a JSON list.
func quoteList(texts []string) string {
	quoted := make([]string, len(texts))
	for i, text := range texts {
		quoted[i] = document.Quote(text)
	}
	return "[" + strings.Join(quoted, ", ") + "]"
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

// update gives an entry the members that a new one has, and takes away those that would overrule them.
func (f hookFile) update(e *entry, line string) {
	overruling := []string{"exec", "args", "async"}
	if f.program.isForWindows() {
		overruling = append(overruling, "bash", "powershell", "command", "commandWindows", "shell")
	} else if e.node.Get("shell").Text() == "powershell" {
		overruling = append(overruling, "shell")
	}
	for _, field := range f.fieldsFor(line) {
		e.node.Set(field.key, field.value)
		overruling = slices.DeleteFunc(overruling, func(key string) bool { return key == field.key })
	}
	for _, key := range overruling {
		e.node.Get(key).Remove()
	}
}

// drop removes an entry, and its group if no other hook is in it.
func (f hookFile) drop(e *entry) {
	list := e.node.Parent()
	e.node.Remove()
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
			removeIfEmpty(f.table(root).Get(event))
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
