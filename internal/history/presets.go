package history

import (
	"os"
	"slices"

	"permhook/internal/config"
	"permhook/internal/engine"
	"permhook/rules"
)

// A PresetSuggestion is a preset that the user's config lacks.
type PresetSuggestion struct {
	Preset  string `json:"preset"`
	Summary string `json:"summary"`
	// Count is how many prompts it would have saved by itself.
	Count int `json:"count"`
	// Before, if set, is the FILE:LINE of the first ask or deny that the preset has to come before.
	Before string `json:"before,omitempty"`
}

// presets returns the presets that would each have saved more than one prompt, most useful first.
func (s *survey) presets() []PresetSuggestion {
	const fewest = 2
	found := []PresetSuggestion{}
	for _, name := range config.PresetNames() {
		if suggestion := s.tryPreset(config.PresetNamed(name)); suggestion.Count >= fewest {
			found = append(found, suggestion)
		}
	}
	slices.SortStableFunc(found, func(a, b PresetSuggestion) int { return b.Count - a.Count })
	return found
}

// tryPreset counts the prompts that a preset would have saved. It counts none if the preset restricts, or would let
// through a call that a person has rejected.
func (s *survey) tryPreset(preset *config.Preset) PresetSuggestion {
	suggestion := PresetSuggestion{Preset: preset.Name, Summary: preset.Summary}
	text := `{"permissions": [{"preset": "` + preset.Name + `"}]}`
	file := config.Parse("suggested", []byte(text), config.User, os.Getenv)
	if slices.ContainsFunc(file.Rules, func(r rules.Rule) bool { return r.Effect.Restricts() }) {
		return suggestion
	}
	for _, call := range s.rejected {
		if with, _ := withPreset(s.engines.forCall(call), file); with.Judge(call).Effect == rules.Allow {
			return suggestion
		}
	}
	for _, p := range s.prompts {
		with, before := withPreset(s.engines.forCall(p.call), file)
		if d := with.Judge(p.call); d.Effect != rules.Deny && promptingChecks(p.call, d) == nil {
			suggestion.Count += p.count
			suggestion.Before = before
		}
	}
	return suggestion
}

// withPreset returns an engine whose user's file has a preset too, and the place of the rule that it has to precede.
func withPreset(e *engine.Engine, presetFile *config.File) (with *engine.Engine, before string) {
	changed, loaded := *e, *e.Config
	changed.Config, loaded.Files = &loaded, slices.Clone(loaded.Files)
	for i, file := range slices.Backward(loaded.Files) {
		if file.Layer != config.User {
			continue
		}
		edited, at := *file, placeFor(presetFile.Rules, file.Rules)
		edited.Rules = slices.Concat(file.Rules[:at], presetFile.Rules, file.Rules[at:])
		loaded.Files[i] = &edited
		if at < len(file.Rules) {
			before = file.Rules[at].Source()
		}
		return &changed, before
	}
	loaded.Files = slices.Insert(loaded.Files, 0, presetFile)
	return &changed, ""
}

// placeFor returns where in a list a preset's rules undo no deny, and no ask but one about everything.
func placeFor(added, list []rules.Rule) int {
	at := len(list)
	for i, rule := range slices.Backward(list) {
		sharesAction := slices.ContainsFunc(added, func(r rules.Rule) bool { return rules.Match(rule.Action, r.Action) })
		if !sharesAction || !rule.Effect.Restricts() {
			continue
		}
		if isCatchAll(&rule) {
			return at
		}
		at = i
	}
	return at
}

func isCatchAll(rule *rules.Rule) bool {
	return rule.Resource == "*" && rule.Limits == nil && rule.Kind() == rules.Own
}
