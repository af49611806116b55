package config

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/risk"
	"permhook/rules"
)

// The keys of "when". In a [rules.Condition], that of a variable is followed by a dot and its name.
const (
	WhenBranch = "branch"
	WhenDir    = "dir"
	WhenEnv    = "env"
	WhenKube   = "kube"
	WhenHost   = "host"
	WhenMode   = "mode"
)

// WhenKeys lists the keys of "when".
var WhenKeys = []string{WhenBranch, WhenDir, WhenEnv, WhenKube, WhenHost, WhenMode}

// maxNesting is how deep the objects in "args" may nest.
const maxNesting = 16

// limits reads what narrows an entry besides its action and resource. They are nil if nothing does.
func (p *parser) limits(e *ruleEntry) (*rules.Limits, bool) {
	if e.unknownKey == "" && !e.has(keyRisk) && !e.has(keyWhen) && !e.has(keyArgs) {
		return nil, true
	}
	limits, before := &rules.Limits{UnknownKey: e.unknownKey}, p.faults
	if e.has(keyRisk) {
		limits.Risks = p.risks(e.values[keyRisk], e.severity)
	}
	if e.has(keyWhen) {
		limits.When = p.when(e.values[keyWhen], e.severity)
	}
	if e.has(keyArgs) {
		limits.Args = p.conditions("args", "", e.values[keyArgs], e.severity)
	}
	return limits, p.faults == before
}

func (p *parser) risks(value gjson.Result, severity Severity) []string {
	wildcards := p.wildcards("risk", value, severity)
	for _, wildcard := range wildcards {
		if risk.Named(wildcard) == 0 {
			p.report(severity, value, fmt.Sprintf("unknown risk %q", wildcard), meant(wildcard, "the risks", risk.All.Names()))
		}
	}
	return wildcards
}

// mayHaveRisk reports whether a rule's action takes in commands, and says so if it does not.
func (p *parser) mayHaveRisk(action string, e *ruleEntry) bool {
	isPolicy := e.severity == Fatal && isToolPolicy(action)
	if isPolicy || rules.Match(action, rules.Shell) {
		return true
	}
	p.report(e.severity, e.values[keyAction], fmt.Sprintf("the action %q has no risks", action), `write "shell"`)
	return false
}

func (p *parser) when(object gjson.Result, severity Severity) []rules.Condition {
	var all []rules.Condition
	for _, m := range p.distinctMembers("when", object, severity) {
		switch key := m.key.Str; {
		case key == WhenEnv:
			all = append(all, p.conditions(key, key+".", m.value, severity)...)
		case slices.Contains(WhenKeys, key):
			all = append(all, rules.Condition{Key: key, Wildcards: p.wildcards(key, m.value, severity)})
		default:
			p.report(severity, m.key, fmt.Sprintf("unknown condition %q", key), meant(key, "the conditions", WhenKeys))
		}
	}
	p.knownHosts(object.Get(WhenHost), severity)
	return all
}

// knownHosts reports a host's name that no host has, since the rule would never apply.
func (p *parser) knownHosts(value gjson.Result, severity Severity) {
	for _, name := range value.Array() {
		if _, err := hook.ParseHost(name.Str); err != nil && !strings.ContainsAny(name.Str, "*?") {
			p.report(severity, value, err.Error(), "write one of those")
		}
	}
}

// conditions reads an object from names to wildcards. An object within it gives names with dots.
func (p *parser) conditions(section, prefix string, object gjson.Result, severity Severity) []rules.Condition {
	var all []rules.Condition
	for _, m := range p.distinctMembers(section, object, severity) {
		key := prefix + m.key.Str
		if m.value.IsObject() && section != WhenEnv && strings.Count(key, ".") < maxNesting {
			all = append(all, p.conditions(section, key+".", m.value, severity)...)
		} else {
			all = append(all, rules.Condition{Key: key, Wildcards: p.wildcards(key, m.value, severity)})
		}
	}
	return all
}

// distinctMembers returns the members of an object that must have some, and none twice. It leaves out notes.
func (p *parser) distinctMembers(section string, object gjson.Result, severity Severity) []member {
	if !p.is(object.IsObject(), object, severity, section, "an object") {
		return nil
	}
	all := slices.DeleteFunc(members(object), func(m member) bool { return strings.HasPrefix(m.key.Str, "//") })
	if len(all) == 0 {
		p.report(severity, object, fmt.Sprintf("%q is empty", section), "add a key, or remove it")
	}
	seen := map[string]bool{}
	for _, m := range all {
		if seen[m.key.Str] {
			p.report(severity, m.key, fmt.Sprintf("%q appears twice", m.key.Str), "write one list")
		}
		seen[m.key.Str] = true
	}
	return all
}

// wildcards reads one wildcard or a list of them. A number or a boolean stands for its JSON text.
func (p *parser) wildcards(key string, value gjson.Result, severity Severity) []string {
	items := value.Array()
	if len(items) == 0 {
		p.report(severity, value, fmt.Sprintf("%q has no value", key), "write a wildcard, or a list of them")
	}
	var all []string
	for _, item := range items {
		switch {
		case item.Type == gjson.Number || item.IsBool():
			all = append(all, item.Raw)
		case item.Type != gjson.String || strings.Contains(item.Str, rules.Unknown):
			p.report(severity, value, fmt.Sprintf("%q is not text", key), "write a wildcard, or a list of them")
		case p.visible(item, severity):
			all = append(all, item.Str)
		}
	}
	return all
}
