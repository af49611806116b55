package setup

import (
	"errors"
	"slices"
	"strings"
	"time"

	"permhook/hook"
	"permhook/internal/setup/document"
)

// kimiHook has the fields of a [[hooks]] table. Their JSON values are also TOML.
var kimiHook = hookFormat{
	event: "PreToolUse", failsOpen: true, waitTimeout: field{"timeout", "600"},
	fields: []field{{"event", `"PreToolUse"`}, {"command", ""}, {"timeout", "10"}},
}

// kimiMaxWait ends a minute before the longest timeout that Kimi Code accepts.
const (
	kimiMaxWait  = 9 * time.Minute
	kimiWaitFlag = WaitFlag + "=9m"
)

var kimi = Host{
	Name: "kimi", Title: "Kimi Code", program: "kimi",
	targets: func(s *Site, scope Scope) []target {
		if scope != User {
			return nil
		}
		return []target{{s.kimiConfig(), s.kimiFile()}}
	},
	inspect: inspectKimi,
	probe: probe{
		`{"hook_event_name": "PreToolUse", "client_type": "kimi_code_cli", "cwd": DIR,
			"tool_name": "Bash", "tool_input": {"command": COMMAND}}`,
		[]string{"hookSpecificOutput", "permissionDecision"},
	},
}

func (s *Site) kimiConfig() string { return s.Machine.HostDir(hook.Kimi) + "/config.toml" }

func (s *Site) kimiFile() kimiFile {
	return kimiFile{hookFile{&kimiHook, s.program("kimi", User).failingClosed()}.forMainEvent()}
}

func inspectKimi(in *inspection) {
	path, file := in.kimiConfig(), in.kimiFile()
	for _, table := range in.file(path).Get("hooks").Elements() {
		e := file.entryOf(table)
		if e == nil {
			continue
		}
		h := &registered{scope: User, path: path, command: e.command, entry: e}
		in.hooks = append(in.hooks, h)
		in.checkEntry(h, &kimiHook)
		in.checkFields(h, &kimiHook)
		if e.matcher.Text() == "*" {
			h.switchOff(`the matcher "*" is not a regular expression, and matches no tool`, in.run("install", User))
		}
	}
}

// A kimiFile is the [editor] of config.toml. It changes only the lines of permhook's own tables.
type kimiFile struct{ format hookFile }

// entryOf returns a [[hooks]] table as an entry, or nil unless it starts permhook before a call.
func (f kimiFile) entryOf(table document.Node) *entry {
	command := f.format.program.commandOf(table)
	if table.Get("event").Text() != f.format.event || !f.format.program.startedBy(command) {
		return nil
	}
	return &entry{node: table, command: command, matcher: table.Get("matcher")}
}

// add leaves one table for each distinct command line, where the first such table stood.
func (f kimiFile) add(text string) (string, error) {
	newline := document.Newline(text)
	var kept []string
	text, err := f.rewrite(text, func(e *entry) string {
		line := f.updated(e.command)
		if slices.Contains(kept, line) {
			return ""
		}
		kept = append(kept, line)
		return f.newTable(line, newline)
	})
	if err != nil || len(kept) > 0 {
		return text, err
	}
	if text != "" {
		text = strings.TrimSuffix(text, newline) + newline + newline
	}
	text += f.newTable(f.updated(parseCommand(f.format.program.word())), newline)
	if _, err := document.ParseTOML(text); err != nil {
		return "", errors.New(`"hooks" is not written as [[hooks]] tables; write it that way, or remove it`)
	}
	return text, nil
}

func (f kimiFile) remove(text string) (string, error) {
	return f.rewrite(text, func(*entry) string { return "" })
}

// updated brings a command line up to date. It keeps a wait that fits in the timeout, and shortens any other.
func (f kimiFile) updated(command *commandLine) string {
	if wait := waitOf(command.words); wait == 0 || wait > kimiMaxWait {
		command = parseCommand(f.format.program.updated(command)).without(isWaitFlag)
		return command.text[:command.wordsEnd] + " " + kimiWaitFlag + command.text[command.wordsEnd:]
	}
	return f.format.program.updated(command)
}

func (f kimiFile) newTable(line, newline string) string {
	table := "[[hooks]]" + newline
	for _, field := range f.format.fieldsFor(line) {
		table += field.key + " = " + field.value + newline
	}
	return table
}

// rewrite replaces each of permhook's tables. One that is replaced by nothing takes the blank line before it along.
func (f kimiFile) rewrite(text string, replacement func(*entry) string) (string, error) {
	tables, err := document.ArrayTables(text, "hooks")
	if err != nil {
		return "", err
	}
	newline := document.Newline(text)
	result, done := "", 0
	for _, table := range tables {
		e := f.entryOf(table.Node)
		if e == nil {
			continue
		}
		result += text[done:table.Start]
		done = table.End
		if lines := replacement(e); lines != "" {
			result += lines
		} else if strings.HasSuffix(result, newline+newline) {
			result = strings.TrimSuffix(result, newline)
		}
	}
	return result + text[done:], nil
}
