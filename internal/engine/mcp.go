package engine

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/query"
	"permhook/pathnorm"
	"permhook/rules"
)

// An argument of an MCP tool meets the other rules if the setting tool_args, or else its name, says that it is a path,
// a URL, SQL or a command line. Such a check only tightens.

// maxArgumentDepth is how deep a tool's arguments may nest.
const maxArgumentDepth = 64

// A toolArgument is one text among a tool's arguments.
type toolArgument struct {
	// name has dots for nesting.
	name, value string
	// declared is set if the setting says what it is.
	declared bool
}

// toolArguments makes the checks for what the tool's arguments stand for.
func (j *judge) toolArguments() {
	if len(j.call.Requests) > 0 {
		j.implied = true
		j.walkArguments(gjson.Parse(j.call.Arguments), "", maxArgumentDepth)
		j.implied = false
	}
}

func (j *judge) walkArguments(value gjson.Result, name string, depth int) {
	switch {
	case value.Type == gjson.String:
		j.toolArgument(toolArgument{name: name, value: value.Str})
	case value.Type != gjson.JSON:
	case depth == 0:
		j.fail(rules.Ask, j.toolName(), "", "the arguments are past the limit of 64 levels of nesting")
	case value.IsArray():
		if j.declaredKind(name) == "shell" {
			j.toolArgument(toolArgument{name: name, value: asOneCommand(value.Array())})
		}
		for _, item := range value.ForEach {
			j.walkArguments(item, name, depth-1)
		}
	default:
		for _, m := range membersOf(value) {
			j.walkArguments(m.value, strings.TrimPrefix(name+"."+m.key, "."), depth-1)
		}
	}
}

// asOneCommand reads a list as a program and its arguments, where it might also be several lines.
func asOneCommand(items []gjson.Result) string {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = "'" + strings.ReplaceAll(item.String(), "'", `'\''`) + "'"
	}
	return strings.Join(words, " ")
}

func (j *judge) toolArgument(a toolArgument) {
	kind := j.declaredKind(a.name)
	a.declared = kind != ""
	if !a.declared && j.call.IsMCP() {
		kind = j.guessKind(a)
	}
	if kind == "" || kind == "text" || a.value == "" {
		return
	}
	j.noteArgument(a.name)
	switch kind {
	case "shell":
		j.commandLine(a.value)
	case "webfetch":
		j.impliedURL(a.value, nil)
	case "sql":
		j.sqlArgument(a.value)
	default:
		j.pathArgument(a, kind)
	}
}

func (j *judge) toolName() string { return j.call.Requests[0].Action }

func (j *judge) declaredKind(name string) string {
	for _, declared := range slices.Backward(j.Config.Settings.ToolArgs) {
		if declared.Name == name && rules.Match(rules.Unpunctuated(declared.Tool), rules.Unpunctuated(j.toolName())) {
			return declared.Is
		}
	}
	return ""
}

func (j *judge) asPath(value string) string {
	value = strings.ReplaceAll(value, rules.Unknown, "")
	if !hasScheme(value, "file:") {
		return pathnorm.Expand(value, j.Machine.Home)
	}
	name := value[len("file:"):]
	if strings.HasPrefix(name, "//localhost/") {
		name = strings.TrimPrefix(name, "//localhost")
	}
	return pathnorm.Expand(pattern.Unescape(strings.TrimPrefix(name, "//")), j.Machine.Home)
}

func hasScheme(value, scheme string) bool {
	return len(value) >= len(scheme) && strings.EqualFold(value[:len(scheme)], scheme)
}

func (j *judge) pathArgument(a toolArgument, action string) {
	t := touch{File: effects.File{Dir: j.call.Dir, Path: j.asPath(a.value), Access: effects.Read}, quiet: !a.declared}
	if action == "edit" {
		t.Access = effects.Edit
		if hasAny(j.toolWords(), removeVerbs) {
			t.Tree = &effects.Tree{}
		}
	}
	j.touch(t)
}

// sqlArgument checks the risks of SQL, as it would those of a command that runs it.
func (j *judge) sqlArgument(text string) {
	found := query.SQL(text)
	if found.Set == 0 {
		return
	}
	s := &subject{judge: j, resource: pattern.Names{}, risks: &risks{found: found.Set, exact: true}}
	c := Check{Action: "shell", Resource: j.toolName(), Implied: true}
	c.Verdict = j.set.Decide(rules.Check{Action: "shell", Subject: s, Implied: true})
	c.Possible = c.Effect == rules.Ask // no saved rule could name it
	c.setRisks(found)
	j.add(c)
}
