package config

import (
	"cmp"

	"permhook/rules"
)

// A Preset is a built-in list of rules. It either only allows or only restricts, and a restricting preset's ask
// never lifts a deny that comes before it.
type Preset struct {
	Name string
	// Summary says in a line what the preset does.
	Summary string
	// Vouched is set if the preset's shell rule matches only the forms that the program table gives to it.
	Vouched bool
	// Outside is set if the preset's rules match only paths outside the project and the home directory.
	Outside bool
	// Except holds wildcards for absolute paths that the preset's rules do not match.
	Except []string

	entries []presetEntry
}

// A presetEntry is one rule for each of its actions on each of its resources.
type presetEntry struct {
	effect    rules.Effect
	actions   []string
	resources []string
	reason    string
}

// PresetNamed returns a preset, or nil if there is none of that name.
func PresetNamed(name string) *Preset {
	for i := range presets {
		if presets[i].Name == name {
			return &presets[i]
		}
	}
	return nil
}

// PresetOf returns the preset that a rule comes from, or nil.
func PresetOf(rule *rules.Rule) *Preset {
	if rule.Origin == nil || rule.Origin.Name == "" {
		return nil
	}
	return PresetNamed(rule.Origin.Name)
}

// PresetNames lists the presets.
func PresetNames() []string {
	names := make([]string, len(presets))
	for i := range presets {
		names[i] = presets[i].Name
	}
	return names
}

// appendRules appends the preset's rules, each with the origin and position of at, and its reason if it has one.
func (p *Preset) appendRules(list []rules.Rule, at rules.Rule) []rules.Rule {
	for _, entry := range p.entries {
		rule := at
		rule.Effect, rule.Reason = entry.effect, cmp.Or(at.Reason, entry.reason)
		for _, rule.Action = range entry.actions {
			for _, rule.Resource = range entry.resources {
				list = append(list, rule)
			}
		}
	}
	return list
}
