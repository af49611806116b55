package config

import (
	"fmt"
	"slices"

	"github.com/tidwall/gjson"

	"permhook/internal/system"
	"permhook/rules"
)

// The keys of a test, in the order of testKeys.
const (
	testAction = iota
	testResource
	testExpect
	testAgent
	testArgs
	testWhen
	testShell
)

var testKeys = [...]string{"action", "resource", "expect", "agent", "args", "when", "shell"}

// tests reads a "tests" list.
func (p *parser) tests(value gjson.Result) {
	if !p.is(value.IsArray(), value, BadTest, "tests", "a list of tests") {
		return
	}
	for _, entry := range value.ForEach {
		var values [len(testKeys)]gjson.Result
		if _, ok := p.fields(entry, BadTest, testKeys[:], values[:]); !ok {
			continue
		}
		before := p.faults
		if test := p.test(entry, values[:]); p.faults == before {
			p.file.Tests = append(p.file.Tests, test)
		}
	}
}

// test reads one test. With no resource it is on "*", as for an MCP tool.
func (p *parser) test(entry gjson.Result, values []gjson.Result) Test {
	text := func(key int) string {
		text, _ := p.text(entry, values[key], testKeys[key], BadTest)
		return text
	}
	test := Test{File: system.Native(p.file.Path), Resource: "*"}
	test.Line, test.Column = p.source.position(entry.Index)
	test.Action = rules.Action(text(testAction))
	if values[testResource].Exists() {
		test.Resource = text(testResource)
	}
	test.Expect, _ = p.effect(entry, values[testExpect], "expect", BadTest)
	if values[testAgent].Exists() {
		test.Agent = rules.Agent(text(testAgent))
	}
	if values[testShell].Exists() {
		test.Shell = text(testShell)
		p.checkTestShell(test, values[testShell])
	}
	if args := values[testArgs]; args.Exists() && p.is(args.IsObject(), args, BadTest, "args", "an object") {
		test.Args = args.Raw
	}
	if values[testWhen].Exists() {
		test.When = p.when(values[testWhen], BadTest)
	}
	if slices.ContainsFunc(test.When, func(c rules.Condition) bool { return len(c.Wildcards) > 1 }) {
		p.report(BadTest, values[testWhen], `in a test, "when" takes no list`, "write one test for each value")
	}
	return test
}

func (p *parser) checkTestShell(test Test, value gjson.Result) {
	switch {
	case test.Shell == "": // it is no text, which has been reported
	case test.Shell != "bash" && test.Shell != "powershell" && test.Shell != "any":
		p.report(BadTest, value, fmt.Sprintf("unknown shell %q", test.Shell), `write "bash", "powershell" or "any"`)
	case test.Action != rules.Shell:
		p.report(BadTest, value, `only a test of the action "shell" takes a shell`, `remove "shell"`)
	}
}
