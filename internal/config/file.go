// Package config finds, reads and layers the config files, and holds the presets.
//
// [Load] gives all that applies in a directory, and [Config.Set] the rules for one agent. [Read] and [Parse] give
// a single file. None of them returns an error: what is wrong with a file is a [Problem] in it.
package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strconv"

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

	settings []func(*Settings)
}

// An Agent is the rules that a file gives one agent.
type Agent struct {
	// Name is in the form that [rules.Agent] returns.
	Name  string
	Rules []rules.Rule
}

// AgentRules returns the rules that f gives an agent, if any.
func (f *File) AgentRules(name string) []rules.Rule {
	for _, agent := range f.Agents {
		if agent.Name == name {
			return agent.Rules
		}
	}
	return nil
}

// Hash identifies what trusting f would trust: its rules, agents and policies as they were parsed. Comments,
// layout and other keys do not change it.
func (f *File) Hash() string {
	hash := sha256.New()
	var line []byte
	add := func(list string, all []rules.Rule) {
		for i := range all {
			switch rule := &all[i]; {
			case rule.Origin.Name == "":
				line = appendFields(line[:0], list, rule.Effect.String(), rule.Action, rule.Resource, strconv.FormatBool(rule.Glob))
			case i == 0 || rule.Origin != all[i-1].Origin: // a preset counts by name, so that an upgrade keeps the trust
				line = appendFields(line[:0], list, "preset", rule.Origin.Name)
			default:
				continue
			}
			hash.Write(line)
		}
	}
	add("rules", f.Rules)
	add("policies", f.Policies)
	for _, agent := range f.Agents {
		add("agent "+agent.Name, agent.Rules)
	}
	return hex.EncodeToString(hash.Sum(nil))
}

func appendFields(line []byte, fields ...string) []byte {
	for _, field := range fields {
		line = append(append(strconv.AppendInt(line, int64(len(field)), 10), ':'), field...)
	}
	return append(line, '\n')
}

// A Test is one entry of a file's "tests" list.
type Test struct {
	Action, Resource string
	// Agent is empty for the default agent.
	Agent        string
	Expect       rules.Effect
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
	// Text says what is wrong, and Hint how to mend it.
	Text, Hint string
}

// Error gives the problem as "file:line:column: what is wrong; how to mend it".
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
