package config

import (
	"cmp"

	"permhook/internal/effects"
	"permhook/rules"
)

// A Preset is a built-in list of rules. It either only loosens or only restricts, and a restricting preset's ask
// never lifts a deny that comes before it.
type Preset struct {
	Name string
	// Summary says in a line what the preset does.
	Summary string

	// Forms is set for a preset that allows commands. Its rule matches only the forms of a command that the catalog
	// assigns to one of these presets. FormsWithEdits adds forms, for a command that also changes a file.
	Forms, FormsWithEdits effects.Presets
	// Edits says which changes to files such a command may come with.
	Edits EditLimit
	// ProjectPrograms is set if the project's own copy of a program counts as that program. That is safe only for a
	// preset that runs the project's code anyway.
	ProjectPrograms bool

	// OnlyLiftsAsks is set if the preset's rules only turn an ask into a pass, and not for a path that is changed.
	// Given the effect allow, they allow reading in ordinary places.
	OnlyLiftsAsks bool
	// Outside is set if the preset's rules match only paths outside the project and the home directory.
	Outside bool
	// Except holds wildcards for absolute paths that the preset's rules do not match.
	Except []string

	// rules has no origin or position yet.
	rules []rules.Rule
}

// An EditLimit says which changes to files a preset accepts along with a command that it allows.
type EditLimit uint8

// The limits.
const (
	// AnyEdits leaves the changes to the rules on files.
	AnyEdits EditLimit = iota
	// NoEdits accepts no change by the command, nor by a redirect that belongs to no command.
	NoEdits
	// OrdinaryEdits accepts a line that changes only known files that are neither hidden nor executable.
	OrdinaryEdits
)

// Restricts reports whether the preset asks or denies.
func (p *Preset) Restricts() bool { return p.rules[0].Effect.Restricts() }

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
	if rule.Kind() != rules.Preset {
		return nil
	}
	return PresetNamed(rule.Origin.Name)
}

// AllowsByForm reports whether a rule is that of a preset with [Preset.Forms]. Its pattern says nothing of what it
// allows.
func AllowsByForm(rule *rules.Rule) bool {
	preset := PresetOf(rule)
	return preset != nil && preset.Forms != 0
}

// PresetNames lists the presets.
func PresetNames() []string {
	names := make([]string, len(presets))
	for i := range presets {
		names[i] = presets[i].Name
	}
	return names
}

// appendRules appends the preset's rules, each with the origin, position and limits of at, and its reason if it
// has one.
func (p *Preset) appendRules(list []rules.Rule, at rules.Rule) []rules.Rule {
	for _, rule := range p.rules {
		rule.Origin, rule.Line, rule.Column = at.Origin, at.Line, at.Column
		rule.Reason = cmp.Or(at.Reason, rule.Reason)
		if at.Limits != nil {
			both := *at.Limits
			both.Risks = rule.Risks()
			rule.Limits = &both
		}
		list = append(list, rule)
	}
	return list
}
