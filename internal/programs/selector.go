package programs

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A Selector says how a family of programs picks its account, workspace or database when no argument does. Lists are
// space-separated.
type Selector struct {
	// Name is what a person calls the thing that is picked.
	Name string
	// Variables pick it.
	Variables string
	// File holds the current choice. It starts from "~/" or from the command's directory. If the variable FolderVariable
	// is set, it replaces the file's folder. If Key is set, the file is JSON and only that gjson path counts.
	File, FolderVariable, Key string
	// Switches holds the operands by which one of the programs changes the choice.
	Switches string
}

// IsSwitchedBy reports whether a command of a program that has the selector may change its choice.
func (s *Selector) IsSwitchedBy(use *effects.Use) bool {
	return slices.ContainsFunc(use.Operands, func(o effects.Operand) bool { return wordlist.Among(o.Text, s.Switches) })
}
