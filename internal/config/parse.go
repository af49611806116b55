package config

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
	"permhook/rules"
)

// maxProblems bounds the report on one file. A fatal problem is always kept.
const maxProblems = 100

// Read reads and parses one file. getenv gives the home, and serves the {env:NAME} forms in OpenCode's files.
func Read(path string, layer Layer, getenv func(string) string) *File {
	path = system.Inner(path)
	data, err := readFile(path)
	if err != nil {
		hint := "fix or remove it"
		if errors.Is(err, system.ErrNotLocal) {
			hint = "keep the project and your config on a local drive"
		}
		problem := newProblem(path, 1, 1, Fatal, "the file cannot be read: "+system.Cause(err), hint)
		return &File{Path: path, Layer: layer, Problems: []Problem{problem}}
	}
	return Parse(path, data, layer, getenv)
}

// Parse parses data as the content of the file at path. That is not opened, but the files that it includes are.
func Parse(path string, data []byte, layer Layer, getenv func(string) string) *File {
	p := newParser(system.Inner(path), layer, getenv)
	p.parse(data)
	return p.file
}

type parser struct {
	file   *File
	source *source
	origin *rules.Origin
	getenv func(string) string
	// presets counts the uses of presets so far, and faults the problems that keep an entry from applying.
	presets, faults int
	// includer is reading the file that includes this one, if any does.
	includer *parser
	// includes counts the includes below the top file.
	includes       int
	includedAgents []Agent
}

func newParser(path string, layer Layer, getenv func(string) string) *parser {
	p := &parser{
		file:   &File{Path: path, Layer: layer, Trusted: layer != Project},
		origin: &rules.Origin{File: system.Native(path)},
		getenv: getenv,
	}
	if layer == Project {
		p.origin.Dir = p.file.Dir()
	}
	return p
}

func (p *parser) parse(data []byte) {
	var bad *syntaxError
	p.source, bad = newSource(data)
	switch top := gjson.Parse(p.source.json); {
	case bad != nil:
		p.report(Fatal, gjson.Result{Index: bad.offset}, bad.text, bad.hint)
	case top.IsObject():
		p.top(members(top))
	case top.Exists():
		p.report(Fatal, top, "the config is not a JSON object", `write { "permissions": [ … ] }`)
	}
}

// report records a problem at a value. A bad rule in a managed file is fatal.
func (p *parser) report(severity Severity, at gjson.Result, text, hint string) {
	if severity == BadRule && p.file.Layer == Managed {
		severity = Fatal
	}
	p.faults++
	known := p.file.Problems
	if len(known) >= maxProblems && slices.ContainsFunc(known, func(q Problem) bool { return q.Severity <= severity }) {
		return
	}
	line, column := p.source.position(at.Index)
	p.file.Problems = append(p.file.Problems, newProblem(p.file.Path, line, column, severity, text, hint))
}

// Keys lists the top-level keys that a config may have, except for settings. The sections are in the order that they
// apply.
var Keys = []string{
	"$schema", "tools", "permission", "permissions", "agent", "mode", "agents", "experimental", "policies", "tests",
}

// top reads the sections in the order that they apply, whatever order they are written in.
func (p *parser) top(all []member) {
	p.file.OpenCode = strings.HasPrefix(path.Base(p.file.Path), "opencode.json")
	for schema := range valuesOf(all, "$schema") {
		p.file.OpenCode = p.file.OpenCode || strings.Contains(schema.Str, "opencode.ai/")
	}
	p.topKeys(all)
	for _, key := range Keys {
		for value := range valuesOf(all, key) {
			p.section(key, value)
		}
	}
	p.mergeIncludedAgents()
}

func (p *parser) section(key string, value gjson.Result) {
	switch f := p.file; key {
	case "tools":
		f.Rules = p.actionMap(f.Rules, p.tools(value))
	case "permission":
		f.Rules = p.actionMap(f.Rules, p.permission(value))
	case "permissions":
		f.Rules = p.ruleList(f.Rules, value)
	case "agent", "mode", "agents":
		p.agents(key, value)
	case "experimental":
		p.experimental(value)
	case "policies":
		f.Policies = p.policies(f.Policies, value)
	case "tests":
		p.tests(value)
	}
}

// topKeys reads the settings, and reports keys that are unknown or repeated.
func (p *parser) topKeys(all []member) {
	var seen []string
	for _, m := range all {
		key := m.key.Str
		isSetting := !p.file.OpenCode && slices.Contains(SettingKeys, key)
		switch {
		case !isSetting && !slices.Contains(Keys, key):
			p.unknownTopKey(m.key)
		case slices.Contains(seen, key):
			p.report(BadRule, m.key, fmt.Sprintf("%q appears twice", key), "merge the two into one")
		default:
			seen = append(seen, key)
		}
		if isSetting {
			p.setting(m)
		}
	}
}

// unknownTopKey reports a key that may be a misspelt section. A managed file may be written for a later release, and
// so is not refused for one.
func (p *parser) unknownTopKey(key gjson.Result) {
	switch known := slices.Concat(Keys, SettingKeys); {
	case p.file.OpenCode || isNote(key.Str):
	case p.file.Layer == Managed:
		p.unknownKey(key, Ignored, known)
		p.file.Problems[len(p.file.Problems)-1].TopKey = true
	case key.Str == "include":
		p.report(BadRule, key, `"include" is not a top-level key`, `write { "include": FILE } in the list "permissions"`)
	default:
		p.unknownKey(key, BadRule, known)
	}
}
