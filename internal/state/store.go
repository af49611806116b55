// Package state keeps what outlasts one call: the journal, loop counts, pending asks, approvals, rejections and
// trust pins. Start at [Open]. It stores and finds, and decides nothing.
//
// Every file is a list of records, one JSON object a line, each with the format's version in "v". A record that
// is damaged, or of another version, is skipped. Any number of processes may use one store at once, and any
// of them may be killed at any moment. What cannot be read is absent, so it never grants anything.
package state

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"strings"
	"time"

	"permhook/internal/places"
	"permhook/internal/system"
)

// A Store is one user's state, for use by one goroutine.
type Store struct {
	dir string
	// lockWait is how much longer the store may wait for locks, over all its operations.
	lockWait time.Duration
	now      func() time.Time
}

// Open returns the store of the machine's user. It does not touch the disk: files are made when first written.
func Open(m places.Machine) *Store {
	return &Store{dir: m.StateDir(), lockWait: 200 * time.Millisecond, now: time.Now}
}

// UndoDir returns the directory in which package undo keeps its copies.
func (s *Store) UndoDir() string { return s.dir + "/" + places.UndoName }

// A folder is a directory of the store. The files in it are named by keys.
type folder string

const (
	trustPins        folder = "trust"
	plainApprovals   folder = "approvals"
	limitedApprovals folder = "limited"
	loopCounts       folder = "loops"
	pendingAsks      folder = "pending"
	waitingHooks     folder = "waiting"
	onceApprovals    folder = "once"
	receipts         folder = "spent"
	rejections       folder = "rejected"
	generatedFiles   folder = "generated"
)

func (s *Store) folder(f folder) string { return s.dir + "/" + string(f) }

func (s *Store) path(f folder, name Key) string { return s.folder(f) + "/" + string(name) + ".jsonl" }

// files returns the paths of the record files in a folder.
func (s *Store) files(f folder) []string {
	entries, _ := system.ReadDir(s.folder(f))
	var paths []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".jsonl") {
			paths = append(paths, s.folder(f)+"/"+entry.Name())
		}
	}
	return paths
}

// A Key stands for a list of texts without revealing them. It is 64 hexadecimal digits.
type Key string

// KeyOf returns the key of a list of texts. KeyOf("a", "b") differs from KeyOf("ab").
func KeyOf(texts ...string) Key {
	hash := sha256.New()
	var buffer [512]byte // a text may be a whole file, too large to copy at once
	for _, text := range texts {
		hash.Write(binary.BigEndian.AppendUint64(buffer[:0], uint64(len(text))))
		for text != "" {
			n := copy(buffer[:], text)
			hash.Write(buffer[:n])
			text = text[n:]
		}
	}
	return Key(hex.EncodeToString(hash.Sum(buffer[:0])))
}

// short is enough of a key to tell apart the few that are compared in one file.
func (k Key) short() string { return string(k[:min(len(k), 16)]) }

// SessionKey stands for a host's session. Calls that name no session share one for each project.
func SessionKey(host, session, project string) Key { return KeyOf(host, cmp.Or(session, project)) }

// idLength is the length of the ids that people type.
const idLength = 8
