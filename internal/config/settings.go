package config

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"permhook/rules"
)

// Settings are what user and managed files say besides rules.
type Settings struct {
	// Fallback is the effect of the first rule of the base, which matches everything.
	Fallback rules.Effect
	// Base keeps the base's asks and the built-in agents' rules. Guard keeps the guard, and Log the journal.
	Base, Guard, Log bool
	// OpenCode says which of OpenCode's files are read: "project", "all" or "none".
	OpenCode string
	// Trust holds patterns for the project roots whose files are trusted.
	Trust []string
	// Wrappers names programs that only run the command that follows them.
	Wrappers []string
	// SafeEnv holds wildcards for the names of harmless variables.
	SafeEnv []string
	// Production holds wildcards for further names of production targets.
	Production []string
	// ToolArgs says what some arguments of MCP tools are. Of two that speak of one argument, the later holds.
	ToolArgs []ToolArg
	// Undo limits the copies of what calls destroy.
	Undo Undo
}

// A ToolArg says what an argument of some tools is.
type ToolArg struct {
	// Tool is a wildcard over actions. Name has dots for nesting.
	Tool, Name string
	// Is is one of [ArgumentKinds].
	Is string
}

// What an argument can be, other than the resource of an action.
const (
	SQLArgument = "sql"
	// TextArgument means nothing to permhook.
	TextArgument = "text"
)

// ArgumentKinds lists what an argument can be.
var ArgumentKinds = []string{rules.Shell, rules.Read, rules.Edit, rules.WebFetch, SQLArgument, TextArgument}

// SettingKeys lists the top-level keys that are settings.
var SettingKeys = []string{
	"fallback", "base", "guard", "log", "opencode", "trust", "wrappers", "safe_env", "tool_args", "undo", "production",
}

// settingsOf applies the settings of files in order, over the defaults.
func settingsOf(files []*File) Settings {
	settings := Settings{Fallback: rules.Pass, Base: true, Guard: true, Log: true, OpenCode: "project"}
	settings.Undo = DefaultUndo()
	for _, file := range files {
		for _, apply := range file.settings {
			apply(&settings)
		}
	}
	return settings
}

func (p *parser) setting(m member) {
	key, value := m.key.Str, m.value
	if p.file.Layer == Project {
		p.report(Ignored, m.key, fmt.Sprintf("%q has no effect in a project's file", key), "move it to the user's config")
		return
	}
	if p.includer != nil {
		p.report(Ignored, m.key, fmt.Sprintf("%q has no effect in an included file", key), "move it to the user's config")
		return
	}
	set := func(ok bool, apply func(*Settings)) {
		if ok {
			p.file.settings = append(p.file.settings, apply)
		}
	}
	flag := func() bool { return p.is(value.IsBool(), value, BadRule, key, "true or false") }
	switch key {
	case "fallback":
		effect, ok := p.effect(value, value, key, BadRule)
		set(ok, func(s *Settings) { s.Fallback = effect })
	case "base":
		set(flag(), func(s *Settings) { s.Base = value.Bool() })
	case "guard":
		set(flag(), func(s *Settings) { s.Guard = value.Bool() })
	case "log":
		set(flag(), func(s *Settings) { s.Log = value.Bool() })
	case "opencode":
		known := slices.Contains([]string{"project", "all", "none"}, value.Str)
		ok := p.is(known, value, BadRule, key, `"project", "all" or "none"`)
		set(ok, func(s *Settings) { s.OpenCode = value.Str })
	case "trust":
		list, ok := p.strings(value, key)
		set(ok, func(s *Settings) { s.Trust = list })
	case "wrappers":
		list, ok := p.strings(value, key)
		set(ok, func(s *Settings) { s.Wrappers = list })
	case "safe_env":
		list, ok := p.strings(value, key)
		set(ok, func(s *Settings) { s.SafeEnv = list })
	case "production":
		list, ok := p.strings(value, key)
		set(ok, func(s *Settings) { s.Production = append(s.Production, list...) })
	case "undo":
		set(true, p.undo(value))
	case "tool_args":
		list := p.toolArgs(value)
		set(true, func(s *Settings) { s.ToolArgs = append(s.ToolArgs, list...) })
	}
}

func (p *parser) strings(value gjson.Result, key string) ([]string, bool) {
	if !p.is(value.IsArray(), value, BadRule, key, "a list of strings") {
		return nil, false
	}
	var list []string
	for _, element := range value.ForEach {
		text, ok := p.text(value, element, key, BadRule)
		if !ok {
			return nil, false
		}
		list = append(list, text)
	}
	return list, true
}

func (p *parser) toolArgs(value gjson.Result) []ToolArg {
	if !p.is(value.IsObject(), value, BadRule, "tool_args", `a map such as { "ops_run": { "line": "shell" } }`) {
		return nil
	}
	var list []ToolArg
	for tool, arguments := range value.ForEach {
		for _, m := range p.distinctMembers(tool.Str, arguments, BadRule) {
			kind := rules.Action(m.value.Str)
			if slices.Contains(ArgumentKinds, kind) {
				list = append(list, ToolArg{Tool: rules.Action(tool.Str), Name: m.key.Str, Is: kind})
			} else {
				p.report(BadRule, m.value, "an argument cannot be "+m.value.Raw, meant(kind, "the kinds", ArgumentKinds))
			}
		}
	}
	return list
}
