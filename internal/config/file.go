// Package config finds, reads and layers the config files, and holds the presets.
//
// [Load] gives all that applies in a directory, and [Config.Set] the rules for one agent. [Read] and [Parse] give
// a single file. None of them returns an error: what is wrong with a file is a [Problem] in it.
package config

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"permhook/internal/system"
	"permhook/rules"
)

// A Layer says whose file it is.
type Layer string

// The layers.
const (
	User    Layer = "user"
	Project Layer = "project"
	Managed Layer = "managed"
)

// A File is one config file, parsed.
type File struct {
	Path  string
	Layer Layer
	// OpenCode marks one of OpenCode's own files, by its name or its $schema.
	OpenCode bool
	// Trusted is false for a project file that may only tighten.
	Trusted bool

	// Rules, and each agent's, are in the order of evaluation, with presets expanded.
	Rules  []rules.Rule
	Agents []Agent
	// Policies have the action and resource of what they veto: "shell:sudo *" is the action "shell" on "sudo *".
	Policies []rules.Rule
	Tests    []Test
	Problems []Problem
	// Included holds the paths of the files that it includes, at any depth, or would include if they were there.
	Included []string

	settings []func(*Settings)
	// givenEffect holds the origins of the presets that are given an effect.
	givenEffect []*rules.Origin
}

// Dir returns the directory that a project file speaks for.
func (f *File) Dir() string { return strings.TrimSuffix(path.Dir(f.Path), "/.opencode") }

// Holds reports whether a rule is written in f, or in a file that it includes.
func (f *File) Holds(rule *rules.Rule) bool {
	if rule.Origin == nil {
		return false
	}
	file := system.Inner(rule.Origin.File)
	return file == f.Path || slices.Contains(f.Included, file)
}

// An Agent is the rules and policies that a file gives one agent.
type Agent struct {
	// Name is in the form that [rules.Agent] returns.
	Name            string
	Rules, Policies []rules.Rule
}

// Agent returns what f gives an agent, which may be nothing.
func (f *File) Agent(name string) Agent {
	for _, agent := range f.Agents {
		if agent.Name == name {
			return agent
		}
	}
	return Agent{Name: name}
}

// A Test is one entry of a file's "tests" list.
type Test struct {
	Action, Resource string
	// Agent is empty for the default agent.
	Agent string
	// Shell is the language of a command line: "bash", "powershell", "any", or empty for the default.
	Shell string
	// Args is the tool's arguments as a JSON object, or empty.
	Args string
	// When holds what is assumed of the call's surroundings, each with one value.
	When         []rules.Condition
	Expect       rules.Effect
	File         string
	Line, Column int32
}

// A Severity says what a problem does to the answers.
type Severity uint8

// The severities, gravest first.
const (
	Fatal   Severity = iota // every call is denied
	BadRule                 // the entry is left out, and every answer is at least ask
	BadTest                 // a test is left out; no answer changes
	Ignored                 // the entry has no effect; no answer changes
)

// A Problem is something wrong in a file.
type Problem struct {
	File         string
	Line, Column int32
	Severity     Severity
	// Text says what is wrong, and Hint how to fix it.
	Text, Hint string
	// TopKey is set for an unknown key at the top of a managed file, which may be a misspelt section.
	TopKey bool
}

func newProblem(file string, line, column int32, severity Severity, text, hint string) Problem {
	return Problem{File: system.Native(file), Line: line, Column: column, Severity: severity, Text: text, Hint: hint}
}

// Error gives the problem as "file:line:column: what is wrong; how to fix it".
func (p Problem) Error() string {
	return fmt.Sprintf("%s:%d:%d: %s; %s", p.File, p.Line, p.Column, p.Text, p.Hint)
}

// Effect is the loosest answer that a call can get while the problem stands.
func (p Problem) Effect() rules.Effect {
	switch p.Severity {
	case Fatal:
		return rules.Deny
	case BadRule:
		return rules.Ask
	default:
		return rules.Allow
	}
}
