package config

import (
	"cmp"
	"slices"

	"permhook/internal/effects"
	"permhook/rules"
)

// A View says whose rules to put together.
type View struct {
	// Agent is in the form that [rules.Agent] returns.
	Agent string
	// ShellSearch is set for a host that searches through the shell, where explore needs the read-only preset.
	ShellSearch bool
	// ExploreTools names the further actions that the host gives to explore.
	ExploreTools []string
	// InOpenCode is set if the host applies OpenCode's files itself, so that their allows only pass.
	InOpenCode bool
	// TrustAll treats every file as trusted, to show what trusting them would change.
	TrustAll bool
}

// Set layers the files' rules and policies. Approvals are left to the caller.
func (c *Config) Set(view View) rules.Set {
	var set rules.Set
	var agentRules, managedAgentRules, projectPolicies [][]rules.Rule
	set.Rules = append(set.Rules, c.builtin(view))
	for _, file := range c.Files {
		own := file.Agent(view.Agent)
		top, agent, policies := file.Rules, own.Rules, append(slices.Clip(file.Policies), own.Policies...)
		if view.InOpenCode && file.OpenCode {
			top, agent = passOnly(top), passOnly(agent)
		}
		switch {
		case file.Layer == Managed:
			set.Managed, managedAgentRules = append(set.Managed, top), append(managedAgentRules, agent)
		case !file.Trusted && !view.TrustAll:
			set.Untrusted = append(set.Untrusted, rules.Untrusted{Rules: [][]rules.Rule{top, agent}, Policies: policies})
			continue
		default:
			set.Rules, agentRules = append(set.Rules, top), append(agentRules, agent)
		}
		if file.Layer == Project {
			projectPolicies = slices.Insert(projectPolicies, 0, policies)
		} else {
			set.Policies = append(set.Policies, policies)
		}
	}
	set.Rules = append(set.Rules, agentRules...)
	set.Managed = append(set.Managed, managedAgentRules...)
	set.Policies = append(projectPolicies, set.Policies...)
	return set
}

func (c *Config) builtin(view View) []rules.Rule {
	list := rules.Builtin(view.Agent, c.Settings.Fallback, c.Settings.Base)
	if view.Agent == "explore" && view.ShellSearch && c.Settings.Base {
		at := rules.Rule{Origin: &rules.Origin{Name: effects.ReadOnlyName, Kind: rules.Preset}}
		list = append(list, passOnly(PresetNamed(effects.ReadOnlyName).appendRules(nil, at))...)
	}
	if view.Agent == "explore" && c.Settings.Base {
		origin := &rules.Origin{Name: "agent explore", Kind: rules.Base}
		for _, action := range view.ExploreTools {
			list = append(list, rules.Rule{Action: action, Resource: "*", Effect: rules.Pass, Origin: origin})
		}
	}
	return list
}

// passOnly returns a copy of list in which each allow only passes.
func passOnly(list []rules.Rule) []rules.Rule {
	list = slices.Clone(list)
	for i := range list {
		list[i].Effect = min(list[i].Effect, rules.Pass)
	}
	return list
}

// Problems returns what is wrong in all the files, gravest first.
func (c *Config) Problems() []Problem {
	var all []Problem
	for _, file := range c.Files {
		all = append(all, file.Problems...)
	}
	slices.SortStableFunc(all, func(a, b Problem) int { return cmp.Compare(a.Severity, b.Severity) })
	return all
}
