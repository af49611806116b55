package effects

import (
	"slices"
	"strings"

	"permhook/internal/wordlist"
)

// FindsByName reports whether the command is a search for files that have some name, as find -name is.
func (u *Use) FindsByName() bool { return u.HasOption("-name -iname -path -ipath") }

// SoughtNames returns the words that may name the files whose paths the command prints: .env for
// `find . -name .env`, `echo .env` and `grep '\.env$'`. A command that leaves names out has none.
func (u *Use) SoughtNames() []string {
	if u.HasOption("--invert-match") {
		return nil
	}
	var names []string
	for i, option := range u.Options {
		if option.Valued && wordlist.Among(option.Names[0], "-name -iname -path -ipath --include -g -e") && !u.isNegated(i) {
			names = append(names, option.Value)
		}
	}
	for _, operand := range u.Operands {
		names = append(names, strings.Trim(strings.ReplaceAll(operand.Text, `\.`, "."), "^$"))
	}
	return slices.DeleteFunc(names, func(name string) bool { return strings.HasPrefix(name, "!") })
}

// isNegated reports whether one of find's tests leaves files out.
func (u *Use) isNegated(option int) bool {
	before := option > 0 && wordlist.Among(u.Options[option-1].Names[0], "! -not")
	after := option+1 < len(u.Options) && u.Options[option+1].Names[0] == "-prune"
	return before || after
}
