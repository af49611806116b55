// Package toolargs reads the JSON arguments of a tool call. [Classify] says which of them are paths, URLs, SQL or
// command lines, and [Lookup] finds one by its name. The package reads no files and knows no rules.
package toolargs

import (
	"errors"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/pattern"
	"permhook/internal/shellquote"
	"permhook/internal/system"
	"permhook/internal/wordlist"
	"permhook/pathnorm"
	"permhook/rules"
)

// A Kind is what an argument is. The kinds are the values of the setting tool_args.
type Kind string

// The kinds.
const (
	CommandLine Kind = rules.Shell
	ReadPath    Kind = rules.Read
	EditPath    Kind = rules.Edit
	URL         Kind = rules.WebFetch
	SQL         Kind = config.SQLArgument
	text        Kind = config.TextArgument
)

// An Argument is one string among a tool's arguments, and what it stands for.
type Argument struct {
	// Name has dots for nesting.
	Name string
	// Value has "~" expanded and a file: URL decoded, if it is a path.
	Value string
	Kind  Kind
	// Guessed is set if the kind comes from the names of the tool and the argument, and not from the setting.
	Guessed bool
	// Removes is set for an EditPath if the tool's name says that it removes or moves files.
	Removes bool
	// Moves is set if that name says that it only moves them.
	Moves bool
}

// maxDepth is how deep a tool's arguments may nest.
const maxDepth = 64

// Classify returns the arguments of a call that are more than text, in order. Their kinds come from the setting
// tool_args, or are guessed for an MCP tool. If the arguments nest too deeply, it returns an error with those that it
// has read.
func Classify(call *hook.Call, declared []config.ToolArg, home string) ([]Argument, error) {
	if len(call.Requests) == 0 {
		return nil, nil
	}
	c := classifier{call: call, tool: call.Requests[0].Action, declared: declared, home: home}
	c.walk(gjson.Parse(call.Arguments), "", maxDepth)
	return c.found, c.err
}

// A classifier is the progress of [Classify].
type classifier struct {
	call *hook.Call
	// tool is the tool's action, which includes the name of its server.
	tool     string
	declared []config.ToolArg
	home     string

	found []Argument
	err   error
}

func (c *classifier) walk(value gjson.Result, name string, depth int) {
	switch {
	case value.Type == gjson.String:
		c.add(name, value.Str)
	case value.Type != gjson.JSON:
	case depth == 0:
		c.err = errors.New("the arguments are past the limit of 64 levels of nesting")
	case value.IsArray():
		if c.declaredKind(name) == CommandLine { // the list may be one command's words, or several lines
			c.add(name, asOneCommand(value.Array()))
		}
		for _, item := range value.ForEach {
			c.walk(item, name, depth-1)
		}
	default:
		for key, member := range value.ForEach {
			c.walk(member, strings.TrimPrefix(name+"."+key.Str, "."), depth-1)
		}
	}
}

func asOneCommand(items []gjson.Result) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = item.String()
	}
	return shellquote.Join(words...)
}

func (c *classifier) add(name, value string) {
	a := Argument{Name: name, Value: value, Kind: c.declaredKind(name)}
	if a.Kind == "" && c.call.IsMCP() {
		a.Kind, a.Guessed = c.guessKind(name, value), true
	}
	if a.Kind == "" || a.Kind == text || value == "" {
		return
	}
	if a.Kind == ReadPath || a.Kind == EditPath {
		a.Value = pathnorm.Expand(asPath(value), c.home)
		a.Removes = a.Kind == EditPath && wordlist.AnyAmong(c.toolWords(), removeVerbs)
		a.Moves = a.Removes && wordlist.AnyAmong(c.toolWords(), "move rename mv")
	}
	c.found = append(c.found, a)
}

func (c *classifier) declaredKind(name string) Kind {
	for _, declared := range slices.Backward(c.declared) {
		if declared.Name == name && rules.Match(rules.Unpunctuated(declared.Tool), rules.Unpunctuated(c.tool)) {
			return Kind(declared.Is)
		}
	}
	return ""
}

// asPath returns the path that a value names, which may be a file: URL.
func asPath(value string) string {
	value = strings.ReplaceAll(value, rules.Unknown, "")
	if !hasScheme(value, "file:") {
		return value
	}
	name := value[len("file:"):]
	if strings.HasPrefix(name, "//localhost/") {
		name = strings.TrimPrefix(name, "//localhost")
	}
	if host, _, _ := strings.Cut(strings.TrimPrefix(name, "//"), "/"); system.IsWindows && len(host) > len("C:") {
		return pattern.Unescape(name) // file://host/share is a network path
	}
	return pattern.Unescape(strings.TrimPrefix(name, "//"))
}

func hasScheme(value, scheme string) bool {
	return len(value) >= len(scheme) && strings.EqualFold(value[:len(scheme)], scheme)
}
