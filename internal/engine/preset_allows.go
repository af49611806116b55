package engine

import (
	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/rules"
)

// presetAllows reports whether a preset allows the command. Nothing else decides that: the catalog only says to which
// presets the command's own words belong, and a [config.Preset] says what else it requires.
func (c *commandResource) presetAllows(preset *config.Preset, effect rules.Effect) bool {
	// The line can add a risk to words that have none, as in `echo $API_KEY`.
	if c.Unknown != "" || len(c.Words) == 0 || c.Tainted() || c.Risks.Set != 0 {
		return false
	}
	isRealProgram := effects.IsSystemProgram(c.Words[0].Text) || preset.ProjectPrograms && c.RunsFromProject()
	edits := c.Edits || c.judge.line.StrayEdit
	forms := preset.Forms
	if edits {
		forms |= preset.FormsWithEdits
	}
	if effect == rules.Pass && c.Use.Is(effects.ListsPackages) { // the agent explore, whose reading only passes
		forms |= effects.Dev
	}
	if !isRealProgram || !c.Use.Presets.Has(forms) {
		return false
	}
	if edits && c.judge.decision.Loss.IsFinal() {
		return false
	}
	switch preset.Edits {
	case config.NoEdits:
		return !edits
	case config.OrdinaryEdits:
		return c.all.ordinaryEdits.get(c.judge.hasOnlyOrdinaryEdits)
	case config.AnyEdits:
	}
	return true
}
