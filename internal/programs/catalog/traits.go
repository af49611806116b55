package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

// HasTrait reports whether a command's program, or a listed subcommand of it, has any of some traits.
func HasTrait(use *effects.Use, some trait.Set) bool {
	entry := EntryOf(use)
	traits := entry.Traits
	for name := range strings.FieldsSeq(use.Subcommand) {
		i := slices.IndexFunc(entry.Subs, func(sub program) bool { return wordlist.Among(name, sub.Names) })
		if i < 0 {
			break
		}
		entry = &entry.Subs[i]
		traits |= entry.Traits
	}
	return traits&some != 0
}
