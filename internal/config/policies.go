package config

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/pattern"
	"permhook/rules"
)

func (p *parser) experimental(value gjson.Result) {
	if !p.is(value.IsObject(), value, BadRule, "experimental", "an object") {
		return
	}
	for key, section := range value.ForEach {
		if key.Str == "policies" {
			p.file.Policies = p.policies(p.file.Policies, section)
		} else if !p.file.OpenCode {
			p.unknownKey(key, BadRule, []string{"policies"})
		}
	}
}

// policies appends a list of policy statements. Anything wrong with one is fatal, since a lost veto loosens.
func (p *parser) policies(list []rules.Rule, value gjson.Result) []rules.Rule {
	if !p.is(value.IsArray(), value, Fatal, "policies", "a list of statements") {
		return list
	}
	var e ruleEntry
	for _, object := range value.ForEach {
		if !p.readEntry(&e, object, ruleKeys[:keyPreset], Fatal) {
			continue
		}
		for _, statement := range p.rule(nil, &e) {
			if statement.Effect != rules.Allow && statement.Effect != rules.Deny {
				p.report(Fatal, e.values[keyEffect], "a policy cannot "+statement.Effect.String(), `write "deny" or "allow"`)
				break
			}
			list = append(list, p.statement(statement, e.values[keyAction])...)
		}
	}
	return list
}

func isToolPolicy(action string) bool { return action == "permission" || action == "tool.use" }

// statement returns the rules that a policy statement stands for, each with the action and resource that it vetoes.
func (p *parser) statement(s rules.Rule, action gjson.Result) []rules.Rule {
	kind, name, _ := strings.Cut(s.Resource, ":")
	if s.Action == "integration.use" && (kind == "mcp" || kind == "skill") {
		s.Action, s.Resource = kind+".use", name
	}
	switch {
	case s.Risks() != nil:
		s.Action = rules.Shell
		return []rules.Rule{s}
	case isToolPolicy(s.Action):
		return p.toolStatement(s, action)
	}
	switch s.Action {
	case rules.MCPUse:
		s.Resource = pattern.ServerName(s.Resource)
		return []rules.Rule{s}
	case rules.ProviderUse, rules.SkillUse:
		return []rules.Rule{s}
	case "websearch.use", "plugin.use", "integration.use", "integration.connect":
		p.report(Ignored, action, fmt.Sprintf("a hook cannot enforce %q", s.Action), "it counts only inside OpenCode")
	default:
		p.report(Fatal, action, fmt.Sprintf("unknown policy action %q", action.Str),
			`write "permission" with a resource such as "shell:sudo *", or "provider.use", "mcp.use" or "skill.use"`)
	}
	return nil
}

// toolStatement splits "action:resource". With no colon, a star may stand for it.
func (p *parser) toolStatement(s rules.Rule, at gjson.Result) []rules.Rule {
	on := func(action, resource string) rules.Rule {
		split := s
		split.Action, split.Resource = rules.Action(action), resource
		return split
	}
	if action, resource, ok := splitTool(s.Resource); ok {
		return []rules.Rule{on(action, resource)}
	}
	var split []rules.Rule
	if !s.Glob && strings.HasPrefix(s.Resource, "*") {
		split = append(split, on("*", s.Resource))
	}
	if !s.Glob && isToolWildcard(s.Resource) {
		split = append(split, on(s.Resource, "*"))
	}
	if split == nil {
		text := fmt.Sprintf("the policy's resource %q is not ACTION:RESOURCE", s.Resource)
		p.report(Fatal, at, text, `write it as in "shell:sudo *"`)
	}
	return split
}

// splitTool cuts a text at its colon, unless that is the colon of a URL or of a command's argument.
func splitTool(text string) (action, resource string, ok bool) {
	action, resource, _ = strings.Cut(text, ":")
	isAction := action != "" && !strings.ContainsAny(action, " /")
	isResource := resource != "" && !strings.HasPrefix(resource, "//")
	return action, resource, isAction && isResource
}

// isToolWildcard reports whether a text may stand for some tools with any resource, as "github_*" does.
func isToolWildcard(text string) bool {
	return text != "*" && strings.HasSuffix(text, "*") && !strings.ContainsAny(text, ": /")
}
