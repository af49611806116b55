package config

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/rules"
)

// maxProblems bounds the report on one file. A fatal problem is always kept.
const maxProblems = 100

// Read reads and parses one file. getenv serves the {env:NAME} forms in OpenCode's files.
func Read(path string, layer Layer, getenv func(string) string) *File {
	data, err := readFile(path)
	if err != nil {
		problem := Problem{path, 1, 1, Fatal, "the file cannot be read: " + cause(err), "mend or remove it"}
		return &File{Path: path, Layer: layer, Problems: []Problem{problem}}
	}
	return Parse(path, data, layer, getenv)
}

// Parse parses data as the content of the file at path, which is not opened.
func Parse(path string, data []byte, layer Layer, getenv func(string) string) *File {
	text, bad := newSource(data)
	p := parser{
		file:   &File{Path: path, Layer: layer, Trusted: layer != Project},
		source: text,
		origin: &rules.Origin{File: path},
		getenv: getenv,
	}
	if layer == Project {
		p.origin.Dir = strings.TrimSuffix(filepath.Dir(path), "/.opencode")
	}
	switch top := gjson.Parse(text.json); {
	case bad != nil:
		p.report(Fatal, gjson.Result{Index: bad.offset}, bad.text, bad.hint)
	case top.IsObject():
		p.top(top)
	case top.Exists():
		p.report(Fatal, top, "the config is not a JSON object", `write { "permissions": [ … ] }`)
	}
	return p.file
}

type parser struct {
	file   *File
	source *source
	origin *rules.Origin
	getenv func(string) string
	// presets counts the uses of presets so far.
	presets int
}

// report records a problem at a value. A bad rule in a managed file is fatal.
func (p *parser) report(severity Severity, at gjson.Result, text, hint string) {
	if severity == BadRule && p.file.Layer == Managed {
		severity = Fatal
	}
	known := p.file.Problems
	if len(known) >= maxProblems && slices.ContainsFunc(known, func(q Problem) bool { return q.Severity <= severity }) {
		return
	}
	line, column := p.source.position(at.Index)
	p.file.Problems = append(p.file.Problems, Problem{p.file.Path, line, column, severity, text, hint})
}

// A member is one key of an object, with its value.
type member struct{ key, value gjson.Result }

func members(object gjson.Result) []member {
	var all []member
	for key, value := range object.ForEach {
		all = append(all, member{key, value})
	}
	return all
}

// valuesOf yields the value of each member with the given key.
func valuesOf(all []member, key string) func(yield func(gjson.Result) bool) {
	return func(yield func(gjson.Result) bool) {
		for _, m := range all {
			if m.key.Str == key && !yield(m.value) {
				return
			}
		}
	}
}

// Keys lists the top-level keys that a config may have, settings apart.
var Keys = []string{"$schema", "permissions", "permission", "tools", "agents", "agent", "mode", "policies", "experimental", "tests"}

// top reads the sections in the order that they apply, whatever order they are written in.
func (p *parser) top(object gjson.Result) {
	all := members(object)
	p.file.OpenCode = strings.HasPrefix(filepath.Base(p.file.Path), "opencode.json")
	for schema := range valuesOf(all, "$schema") {
		p.file.OpenCode = p.file.OpenCode || strings.Contains(schema.Str, "opencode.ai/")
	}
	p.topKeys(all)

	for value := range valuesOf(all, "tools") {
		p.file.Rules = p.actionMap(p.file.Rules, p.tools(value))
	}
	for value := range valuesOf(all, "permission") {
		p.file.Rules = p.actionMap(p.file.Rules, p.permission(value))
	}
	for value := range valuesOf(all, "permissions") {
		p.file.Rules = p.ruleList(p.file.Rules, value)
	}
	for _, section := range []string{"agent", "mode", "agents"} {
		for value := range valuesOf(all, section) {
			p.agents(section, value)
		}
	}
	for value := range valuesOf(all, "experimental") {
		p.experimental(value)
	}
	for value := range valuesOf(all, "policies") {
		p.policies(value)
	}
	for value := range valuesOf(all, "tests") {
		p.tests(value)
	}
}

// topKeys reads the settings, and reports keys that are unknown or repeated.
func (p *parser) topKeys(all []member) {
	var seen []string
	for _, m := range all {
		key := m.key.Str
		isSetting := !p.file.OpenCode && slices.Contains(SettingKeys, key)
		if !isSetting && !slices.Contains(Keys, key) {
			if !p.file.OpenCode {
				p.unknownKey(m.key, p.file.Layer != Managed, slices.Concat(Keys, SettingKeys))
			}
			continue
		}
		if slices.Contains(seen, key) {
			p.report(BadRule, m.key, fmt.Sprintf("%q appears twice", key), "merge the two into one")
		} else {
			seen = append(seen, key)
		}
		if isSetting {
			p.setting(m)
		}
	}
}

// unknownKey reports a key that means nothing, as a bad rule if it matters.
func (p *parser) unknownKey(key gjson.Result, matters bool, known []string) {
	severity, hint := Ignored, "remove it; the keys here are "+strings.Join(known, ", ")
	if matters {
		severity = BadRule
	}
	if near := Nearest(key.Str, known); near != "" {
		hint = fmt.Sprintf("did you mean %q?", near)
	}
	p.report(severity, key, fmt.Sprintf("unknown key %q", key.Str), hint)
}

// fields puts the values of an entry's keys into values, by each key's place in names. It reports false for an
// entry that is not an object or that repeats a key.
func (p *parser) fields(entry gjson.Result, severity Severity, names []string, values []gjson.Result) bool {
	if !entry.IsObject() {
		p.report(severity, entry, "the entry is not an object", `write { "action": …, "resource": …, … }`)
		return false
	}
	ok := true
	for key, value := range entry.ForEach {
		switch i := slices.Index(names, key.Str); {
		case i < 0:
			p.unknownKey(key, false, names)
		case values[i].Exists():
			p.report(severity, key, fmt.Sprintf("%q appears twice", key.Str), "keep one")
			ok = false
		default:
			values[i] = value
		}
	}
	return ok
}

// text returns the value of a key that must be a string with something in it.
func (p *parser) text(entry, value gjson.Result, key string, severity Severity) (string, bool) {
	switch {
	case !value.Exists():
		p.report(severity, entry, fmt.Sprintf("the entry has no %q", key), "add it")
	case value.Type != gjson.String || strings.Contains(value.Str, rules.Unknown):
		p.report(severity, value, fmt.Sprintf("%q is not text", key), "write a string in double quotes")
	case value.Str == "":
		p.report(severity, value, fmt.Sprintf("%q is empty", key), `write "*" for everything`)
	default:
		return value.Str, true
	}
	return "", false
}

// effect returns the value of a key that must name an effect.
func (p *parser) effect(entry, value gjson.Result, key string, severity Severity) (effect rules.Effect, ok bool) {
	name, ok := p.text(entry, value, key, severity)
	if !ok {
		return rules.Deny, false
	}
	if err := effect.UnmarshalText([]byte(name)); err != nil {
		p.report(severity, value, err.Error(), `write "allow", "ask", "deny" or "pass"`)
		return rules.Deny, false
	}
	return effect, true
}

// is reports whether a section has the shape that it must, and says so if it does not.
func (p *parser) is(right bool, value gjson.Result, severity Severity, section, shape string) bool {
	if !right {
		p.report(severity, value, fmt.Sprintf("%q has the wrong type", section), "write "+shape)
	}
	return right
}
