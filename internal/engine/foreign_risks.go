package engine

import (
	"path"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

// foreignRisks returns the risks of a line that cannot be followed: those that its likely commands have in a POSIX
// shell. One that is not even known may have any.
func foreignRisks(text string) (risk.Found, *risks) {
	var found risk.Found
	if !effects.Known(text) {
		return found, &risks{possible: func() risk.Set { return risk.All }}
	}
	for _, c := range newForeignLine(text).commands("") {
		found.Merge(catalog.Describe(path.Base(c.Words[0].Text), c.Words[1:]).Risks)
	}
	return found, &risks{found: found.Set}
}
