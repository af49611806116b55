package programs

import (
	"strings"

	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

// A Table holds the entries of all known programs.
type Table struct {
	// Families is searched in order.
	Families [][]Entry
	// BSD holds a second entry for each program whose BSD form reads its arguments in another way. Its options come
	// before those of the main entry, and its traits are added.
	BSD []Entry
	// Cmdlets holds PowerShell's cmdlets, by family. [Table.Lookup] does not search them.
	Cmdlets [][]Cmdlet
}

// Lookup returns the entry of a program, by its name without a directory. It is never nil: see [Entry.IsUnlisted].
func (t *Table) Lookup(name string) *Entry {
	for _, family := range t.Families {
		if entry := Find(family, name); entry != nil {
			return entry
		}
	}
	if plain := strings.TrimRight(name, "0123456789."); plain != name {
		if entry := t.Lookup(plain); entry.Traits&trait.HasVersionedNames != 0 {
			return entry
		}
	}
	return &unlisted
}

// Find returns the entry that has a name, or nil.
func Find(entries []Entry, name string) *Entry {
	for i := range entries {
		if wordlist.Among(name, entries[i].Names) {
			return &entries[i]
		}
	}
	return nil
}
