package catalog

import (
	"permhook/internal/effects"
	"permhook/internal/programs"
)

// BSDSystem is [programs.BSDSystem].
const BSDSystem = programs.BSDSystem

// Echoed returns what a command most likely prints.
func Echoed(name string, args []effects.Word) (text string, ok bool) {
	text, certainty := Table.Output(name, args, effects.Hole)
	return text, certainty != programs.NotKnown
}

// DeletesUnnamedKeys is [effects.DeletesUnnamedKeys].
func DeletesUnnamedKeys(_ string, use *effects.Use) bool { return use.Is(effects.DeletesUnnamedKeys) }

// ListsEveryKey is [effects.ListsEveryKey].
func ListsEveryKey(_ string, use *effects.Use) bool { return use.Is(effects.ListsEveryKey) }
