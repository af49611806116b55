package undo

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	pathpkg "path"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"permhook/internal/git"
	"permhook/internal/system"
	"permhook/pathnorm"
)

const (
	// formatVersion changes only when an older reader would restore a manifest wrongly. New keys do not change it.
	formatVersion = 1
	idLength      = 8
	hashLength    = 64
)

// The errors of [Store.Find].
var (
	ErrNotFound = errors.New("there is no such copy")
	ErrNewer    = errors.New("a newer permhook wrote this copy")
	ErrDamaged  = errors.New("the copy is damaged")
)

// A Copy is what was kept before one call. Its JSON is the manifest, which docs/undo.md describes.
type Copy struct {
	Version int       `json:"v"`
	ID      string    `json:"id"`
	Time    time.Time `json:"time"`
	Origin
	Entries []Entry `json:"entries"`
	// Parents holds the modes of the directories above the entries, for when they have to be made again.
	Parents map[Name]fs.FileMode `json:"parents,omitempty"`
	// Missing says what was not kept, and why. It is empty if the copy is whole.
	Missing string `json:"missing,omitempty"`
}

// An Origin says which call a copy was made for.
type Origin struct {
	Project Name   `json:"project"`
	Host    string `json:"host"`
	// Call is a short description, without credentials.
	Call string `json:"call"`
}

// A Kind is what an entry holds.
type Kind string

// The kinds.
const (
	File   Kind = "file"
	Link   Kind = "link"
	Dir    Kind = "dir"
	Staged Kind = "staged"
	Ref    Kind = "ref"
)

// An Entry is one thing that was kept.
type Entry struct {
	Kind Kind `json:"kind"`
	// Path is absolute, and no directory in it is a link. For a Ref it is the full name, such as "refs/heads/topic".
	Path Name `json:"path"`
	// Mode holds the permission bits. For Staged it is git's mode, such as 0o100644.
	Mode fs.FileMode `json:"mode,omitempty"`
	// Hash and Size describe the content of a File or of Staged.
	Hash string `json:"sha256,omitempty"`
	Size int64  `json:"size,omitempty"`
	// Target is the text of a Link.
	Target Name `json:"target,omitempty"`
	// Top and GitDir are the repository of Staged or a Ref, and Object is git's id of the blob or the commit.
	Top    Name   `json:"top,omitempty"`
	GitDir Name   `json:"git_dir,omitempty"`
	Object string `json:"object,omitempty"`
}

func (e *Entry) repository() git.Repository {
	return git.Repository{Top: string(e.Top), GitDir: string(e.GitDir)}
}

// IsIn reports whether the entry is at or below an absolute path. A Ref is where its repository is.
func (e *Entry) IsIn(dir string) bool {
	path := e.Path
	if e.Kind == Ref {
		path = e.Top
	}
	_, inside := pathnorm.Within(dir, string(path))
	return inside
}

func (e *Entry) isValid() bool {
	path := string(e.Path)
	isClean := pathpkg.IsAbs(path) && pathpkg.Clean(path) == path
	switch e.Kind {
	case File:
		return isClean && isHex(e.Hash, hashLength)
	case Link, Dir:
		return isClean
	case Staged:
		return isClean && isHex(e.Hash, hashLength) && e.IsIn(string(e.Top))
	case Ref:
		return strings.HasPrefix(path, "refs/") && isObjectID(e.Object)
	}
	return false
}

func isHex(text string, length int) bool {
	return len(text) == length && strings.Trim(text, "0123456789abcdef") == ""
}

// isObjectID reports whether a text is one of git's ids, by SHA-1 or by SHA-256.
func isObjectID(text string) bool { return isHex(text, 40) || isHex(text, hashLength) }

// A Name is a text that may hold any bytes. JSON cannot, so "%" and bytes that are not UTF-8 are written as %XX.
type Name string

// MarshalText escapes the name.
func (n Name) MarshalText() ([]byte, error) {
	text := make([]byte, 0, len(n))
	for rest := string(n); rest != ""; {
		r, size := utf8.DecodeRuneInString(rest)
		if r == '%' || r == utf8.RuneError && size == 1 {
			text = fmt.Appendf(text, "%%%02X", rest[0])
		} else {
			text = append(text, rest[:size]...)
		}
		rest = rest[size:]
	}
	return text, nil
}

// UnmarshalText reads an escaped name.
func (n *Name) UnmarshalText(text []byte) error {
	name, err := url.PathUnescape(string(text))
	*n = Name(name)
	return err
}

// Size returns the bytes in the copy's files and staged content.
func (c *Copy) Size() (bytes int64) {
	for i := range c.Entries {
		bytes += c.Entries[i].Size
	}
	return bytes
}

// Find returns the copy with an id.
func (s *Store) Find(id string) (*Copy, error) {
	if !isHex(id, idLength) {
		return nil, ErrNotFound
	}
	text, err := system.ReadFile(s.manifestPath(id))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, ErrNotFound
	} else if err != nil {
		return nil, err
	}
	var c Copy
	err = json.Unmarshal(text, &c)
	isInvalid := func(e Entry) bool { return !e.isValid() }
	switch {
	case c.Version > formatVersion:
		return nil, ErrNewer
	case err != nil || c.Version != formatVersion || c.ID != id || slices.ContainsFunc(c.Entries, isInvalid):
		return nil, ErrDamaged
	}
	return &c, nil
}

// List returns all copies, the newest first, and the ids of those that cannot be read.
func (s *Store) List() (copies []*Copy, unread []string, err error) {
	files, err := system.ReadDir(s.copiesDir())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	for _, file := range files {
		id := strings.TrimSuffix(file.Name(), ".json")
		if c, err := s.Find(id); err == nil {
			copies = append(copies, c)
		} else if !errors.Is(err, ErrNotFound) {
			unread = append(unread, id)
		}
	}
	slices.SortStableFunc(copies, func(a, b *Copy) int { return b.Time.Compare(a.Time) })
	return copies, unread, nil
}
