package config

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/rules"
)

func (p *parser) experimental(value gjson.Result) {
	if !p.is(value.IsObject(), value, BadRule, "experimental", "an object") {
		return
	}
	for key, section := range value.ForEach {
		if key.Str == "policies" {
			p.policies(section)
		} else if !p.file.OpenCode {
			p.unknownKey(key, true, []string{"policies"})
		}
	}
}

// policies reads a list of policy statements. Anything wrong with one is fatal, since a lost veto loosens.
func (p *parser) policies(value gjson.Result) {
	if !p.is(value.IsArray(), value, Fatal, "policies", "a list of statements") {
		return
	}
	for _, entry := range value.ForEach {
		var f ruleFields
		if !p.fields(entry, Fatal, ruleKeys[:keyPreset], f[:]) {
			continue
		}
		for _, statement := range p.rule(nil, entry, &f, Fatal) {
			if statement.Effect != rules.Allow && statement.Effect != rules.Deny {
				p.report(Fatal, f[keyEffect], "a policy cannot "+statement.Effect.String(), `write "deny" or "allow"`)
				break
			}
			p.statement(statement, &f)
		}
	}
}

func (p *parser) statement(s rules.Rule, f *ruleFields) {
	if kind, name, _ := strings.Cut(s.Resource, ":"); s.Action == "integration.use" && (kind == "mcp" || kind == "skill") {
		s.Action, s.Resource = kind+".use", name
	}
	switch s.Action {
	case "permission", "tool.use":
		p.toolStatement(s, f)
	case rules.MCPUse:
		s.Resource = ServerName(s.Resource)
		fallthrough
	case rules.ProviderUse, rules.SkillUse:
		p.file.Policies = append(p.file.Policies, s)
	case "websearch.use", "plugin.use", "integration.use", "integration.connect":
		p.report(Ignored, f[keyAction], fmt.Sprintf("a hook cannot enforce %q", s.Action), "it counts only inside OpenCode")
	default:
		p.report(Fatal, f[keyAction], fmt.Sprintf("unknown policy action %q", f[keyAction].Str),
			`write "permission" with a resource such as "shell:sudo *", or "provider.use", "mcp.use" or "skill.use"`)
	}
}

// toolStatement splits "action:resource". With no colon, a star may stand for it.
func (p *parser) toolStatement(s rules.Rule, f *ruleFields) {
	add := func(action, resource string) {
		split := s
		split.Action, split.Resource = rules.Action(action), resource
		p.file.Policies = append(p.file.Policies, split)
	}
	action, resource, found := strings.Cut(s.Resource, ":")
	named := found && action != "" && resource != "" && !strings.ContainsAny(action, " /") && !strings.HasPrefix(resource, "//")
	anyAction, anyResource := strings.HasPrefix(s.Resource, "*"), !strings.ContainsAny(s.Resource, ": /") && strings.HasSuffix(s.Resource, "*")
	switch {
	case named:
		add(action, resource)
	case s.Glob || !anyAction && !anyResource:
		p.report(Fatal, f[keyAction], fmt.Sprintf("the policy's resource %q is not ACTION:RESOURCE", s.Resource), `write it as in "shell:sudo *"`)
	default:
		if anyAction {
			add("*", s.Resource)
		}
		if anyResource && s.Resource != "*" {
			add(s.Resource, "*")
		}
	}
}

// ServerName returns the form in which MCP servers' names are compared. Hosts differ in how they spell them.
func ServerName(name string) string { return strings.ReplaceAll(strings.ToLower(name), "-", "_") }
