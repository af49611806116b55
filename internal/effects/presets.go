package effects

import (
	"slices"
	"strings"
)

// Presets is a set of the presets that allow commands. Each constant is the set of that one preset.
type Presets uint8

// The presets that allow commands.
const (
	ReadOnly Presets = 1 << iota
	Dev
	GitLocal
	CloudRead
	FileEdits
)

// The names of those presets in a config.
const (
	ReadOnlyName  = "read-only"
	DevName       = "dev"
	GitLocalName  = "git-local"
	CloudReadName = "cloud-read"
	FileEditsName = "file-edits"
)

var presetNames = [...]string{ReadOnlyName, DevName, GitLocalName, CloudReadName, FileEditsName}

// PresetNamed returns the preset that has a name, or the empty set.
func PresetNamed(name string) Presets {
	if i := slices.Index(presetNames[:], name); i >= 0 {
		return 1 << i
	}
	return 0
}

// Has reports whether the set holds any of some presets.
func (p Presets) Has(some Presets) bool { return p&some != 0 }

// String gives the space-separated names.
func (p Presets) String() string {
	var names []string
	for i, name := range presetNames {
		if p.Has(1 << i) {
			names = append(names, name)
		}
	}
	return strings.Join(names, " ")
}

// WithdrawPresets keeps every preset from allowing the command.
func (u *Use) WithdrawPresets() { u.Presets, u.PresetsIfAbsent = 0, 0 }
