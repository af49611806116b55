package config

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strconv"

	"permhook/rules"
)

// Hash identifies what trusting f would trust: its rules, agents and policies as they were parsed, those of the files
// that it includes too. Comments, layout, reasons and unknown keys do not change it.
//
// Stored pins hold this hash, so a file that uses no new key must keep the one that it has.
func (f *File) Hash() string {
	sum := sha256.Sum256(f.appendRules(nil))
	return hex.EncodeToString(sum[:])
}

// Hash identifies the rules in force, in 16 hex digits: each file's rules with its layer, trust and problems, and the
// settings that bear on a decision. Paths of files, comments and saved approvals do not change it.
func (c *Config) Hash() string {
	s := &c.Settings
	text := make([]byte, 0, 1024)
	text = appendLine(text, s.Fallback.String(), strconv.FormatBool(s.Base), strconv.FormatBool(s.Guard))
	text = appendLimit(text, "wrappers", s.Wrappers)
	text = appendLimit(text, "safe env", s.SafeEnv)
	text = appendLimit(text, "production", s.Production)
	if len(s.ToolArgs) > 0 {
		text = fmt.Appendln(text, s.ToolArgs)
	}
	for _, f := range c.Files {
		start := len(text)
		text = f.appendRules(text)
		for _, problem := range f.Problems {
			text = appendLine(text, "problem", problem.Effect().String())
		}
		if len(text) > start {
			text = appendLine(text, "file", string(f.Layer), strconv.FormatBool(f.Trusted))
		}
	}
	sum := sha256.Sum256(text)
	return hex.EncodeToString(sum[:8])
}

func (f *File) appendRules(text []byte) []byte {
	text = f.appendList(text, "rules", f.Rules)
	text = f.appendList(text, "policies", f.Policies)
	for _, agent := range f.Agents {
		text = f.appendList(text, "agent "+agent.Name, agent.Rules)
		text = f.appendList(text, "policies of "+agent.Name, agent.Policies)
	}
	return text
}

func (f *File) appendList(text []byte, name string, list []rules.Rule) []byte {
	for i := range list {
		switch rule := &list[i]; {
		case rule.Kind() != rules.Preset:
			text = appendLine(text, name, rule.Effect.String(), rule.Action, rule.Resource, strconv.FormatBool(rule.Glob))
			text = appendLimit(text, "risk", rule.Risks())
			text = appendConditions(text, rule.Limits)
		case i == 0 || rule.Origin != list[i-1].Origin: // a preset counts by name, so that an upgrade keeps the trust
			text = appendLine(text, name, "preset", rule.Origin.Name)
			text = appendConditions(text, rule.Limits)
			if slices.Contains(f.givenEffect, rule.Origin) {
				text = appendLine(text, "effect", rule.Effect.String())
			}
		}
	}
	return text
}

func appendConditions(text []byte, limits *rules.Limits) []byte {
	if limits == nil {
		return text
	}
	for _, c := range limits.When {
		text = appendLimit(text, "when "+c.Key, c.Wildcards)
	}
	for _, c := range limits.Args {
		text = appendLimit(text, "args "+c.Key, c.Wildcards)
	}
	return text
}

func appendLimit(text []byte, name string, wildcards []string) []byte {
	if wildcards == nil {
		return text
	}
	return appendLine(text, append([]string{name}, wildcards...)...)
}

// appendLine appends fields, each after its length, so that no two lists of fields give the same text.
func appendLine(text []byte, fields ...string) []byte {
	for _, field := range fields {
		text = strconv.AppendInt(text, int64(len(field)), 10)
		text = append(text, ':')
		text = append(text, field...)
	}
	return append(text, '\n')
}
