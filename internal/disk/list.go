package disk

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"

	"permhook/internal/system"
)

// Each word of a line has a budget of directory entries, so that one large directory does not hide what the next
// word names. The call's budget keeps a line of many such words fast.
const (
	maxEntries       = 10_000
	maxEntriesLarge  = 50_000
	maxEntriesInCall = 200_000
)

// ErrTooMany is wrapped by the errors of listing past a limit. Each of those names its limit.
var ErrTooMany = errors.New("it is past the limit")

// A Budget counts the directory entries that have been read for one word of a line. The zero value is unspent.
type Budget struct {
	// Large is for a reader that spends little on each entry.
	Large   bool
	entries int
}

// StartCall renews the call's budget, for a caller that judges many calls on a disk that does not change.
func (v *View) StartCall() { v.listed = 0 }

// List returns the entries of a directory, sorted by name. They must not be changed. What is missing, or is no
// directory, has none. With an error there may be more: the directory cannot be read, or a budget is spent.
func (v *View) List(dir string, budget *Budget) ([]fs.DirEntry, error) {
	room, limit := v.room(budget)
	entries, err := v.entries(dir, room)
	if len(entries) > room {
		entries, err = entries[:room], fmt.Errorf("%w of %s", ErrTooMany, limit)
	}
	budget.entries += len(entries)
	v.listed += len(entries)
	return entries, err
}

// IsCrowded reports whether a directory has so many entries that listing it takes a large part of a budget.
func (v *View) IsCrowded(dir string) bool {
	const many = 500
	entries, _ := v.entries(dir, many) // List reports the error
	return len(entries) > many
}

// room returns how many more entries may be listed, and the limit that says so.
func (v *View) room(budget *Budget) (int, string) {
	room, limit := maxEntries-budget.entries, "10,000 directory entries"
	if budget.Large {
		room, limit = maxEntriesLarge-budget.entries, "50,000 directory entries"
	}
	if inCall := cmp.Or(v.Limits.Entries, maxEntriesInCall) - v.listed; inCall < room {
		return inCall, "200,000 directory entries in one call"
	}
	return room, limit
}

// entries returns all the entries of a directory, or more than limit of them.
func (v *View) entries(dir string, limit int) ([]fs.DirEntry, error) {
	if entries, seen := v.listings[dir]; seen {
		return entries, nil
	}
	entries, err := system.FirstEntries(dir, limit+1)
	switch {
	case IsMissing(err):
		return nil, nil
	case err != nil && !errors.Is(err, io.EOF):
		return entries, errors.New("the directory " + path.Clean(dir) + " cannot be listed")
	}
	if len(entries) <= limit {
		if v.listings == nil {
			v.listings = map[string][]fs.DirEntry{}
		}
		v.listings[dir] = entries
	}
	return entries, nil
}
