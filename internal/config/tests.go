package config

import (
	"github.com/tidwall/gjson"

	"permhook/rules"
)

var testKeys = [...]string{"action", "resource", "expect", "agent"}

// tests reads a "tests" list. A test with no resource is on "*", as for an MCP tool.
func (p *parser) tests(value gjson.Result) {
	if !p.is(value.IsArray(), value, BadTest, "tests", "a list of tests") {
		return
	}
	for _, entry := range value.ForEach {
		var f [len(testKeys)]gjson.Result
		if !p.fields(entry, BadTest, testKeys[:], f[:]) {
			continue
		}
		optional := func(value gjson.Result, key, fallback string) (string, bool) {
			if !value.Exists() {
				return fallback, true
			}
			return p.text(entry, value, key, BadTest)
		}
		line, column := p.source.position(entry.Index)
		action, hasAction := p.text(entry, f[0], "action", BadTest)
		resource, hasResource := optional(f[1], "resource", "*")
		expect, hasExpect := p.effect(entry, f[2], "expect", BadTest)
		agent, hasAgent := optional(f[3], "agent", "")
		if hasAction && hasResource && hasExpect && hasAgent {
			p.file.Tests = append(p.file.Tests, Test{rules.Action(action), resource, rules.Agent(agent), expect, line, column})
		}
	}
}
