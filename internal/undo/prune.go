package undo

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path"
	"slices"
	"strings"
	"time"

	"permhook/internal/system"
)

const (
	// blockSize is the least room that a file takes. Counting it bounds the number of files too.
	blockSize = 4096
	// pruneEvery is how often a store that has room is pruned for old copies.
	pruneEvery = time.Hour
)

// onDisk returns the room that a file of some size takes.
func onDisk(size int64) int64 { return (size/blockSize + 1) * blockSize }

// A usage spares most calls a look at the whole store. Bytes grows before anything is written, so it is never too low.
type usage struct {
	Bytes  int64     `json:"bytes"`
	Pruned time.Time `json:"swept"`
}

func (s *Store) usagePath() string { return path.Join(s.dir, "usage") }

// readUsage returns the zero value, which is due for pruning, if the file is missing or damaged.
func (s *Store) readUsage() usage {
	var u usage
	if text, err := system.ReadFile(s.usagePath()); err != nil || json.Unmarshal(text, &u) != nil {
		return usage{}
	}
	return u
}

func (s *Store) writeUsage(u usage) error {
	// Some file systems wait for the disk when a rename replaces a file. Without the file, the next call prunes.
	_ = system.Remove(s.usagePath())
	return s.writeWhole(false, func(draft io.Writer) (string, error) {
		return s.usagePath(), json.NewEncoder(draft).Encode(u)
	})
}

// reserve makes room for the manifest and for some content, and returns how much of the content fits.
func (k *keeper) reserve(absent map[string]int64) (room int64, err error) {
	for _, size := range absent {
		room += onDisk(size)
	}
	manifest, limit, u := k.manifestBound(), k.limits.TotalBytes, k.readUsage()
	if manifest > limit && k.restoring == nil {
		return 0, errors.New("the list of files is past the limit for all copies")
	}
	plan := prunePlan{goal: limit - manifest - room, spared: k.restoring, wanted: k.items, until: k.until}
	if u.Bytes > plan.goal || k.now().Sub(u.Pruned).Abs() > pruneEvery {
		plan.slack = limit / 10
		if u, err = k.prune(plan); err != nil {
			return 0, err
		}
	}
	if k.restoring == nil { // a restore must keep what it overwrites, whatever the limits
		if room = min(room, limit-manifest-u.Bytes); room < 0 {
			return 0, errors.New("the copies are at their limit")
		}
	}
	u.Bytes += manifest + room
	if err := k.writeUsage(u); err != nil {
		return 0, errors.New(system.Cause(err))
	}
	return room, nil
}

// manifestBound returns the most room that the manifest can take.
func (k *keeper) manifestBound() int64 {
	c := k.copy
	for i := range k.items {
		c.Entries = append(c.Entries, k.items[i].Entry)
	}
	text, _ := json.Marshal(&c)
	return onDisk(int64(len(text))) + blockSize // for the id, the time and what is missing
}

// A prunePlan says what pruning is to achieve.
type prunePlan struct {
	// goal is the most that may remain. If copies must go for that, more go until slack is free as well, so that the
	// next call need not prune again.
	goal, slack int64
	// spared is a copy that stays whatever its age, and wanted holds items whose content stays.
	spared *Copy
	wanted []item
	until  time.Time
}

// A tally adds up the room that copies take, counting shared content once.
type tally struct {
	bytes  int64
	hashes map[string]bool
}

func (t *tally) addContent(e *Entry) {
	if e.Hash != "" && !t.hashes[e.Hash] {
		t.hashes[e.Hash] = true
		t.bytes += onDisk(e.Size)
	}
}

func (s *Store) addCopy(t *tally, c *Copy) {
	t.bytes += sizeOf(s.manifestPath(c.ID))
	for i := range c.Entries {
		t.addContent(&c.Entries[i])
	}
}

func sizeOf(path string) int64 {
	info, err := system.Lstat(path)
	if err != nil {
		return 0
	}
	return onDisk(info.Size())
}

// prune removes the copies that are too old, the oldest of those that do not fit, and the content that none of the
// rest needs. It returns the usage after that. The caller holds the lock.
func (s *Store) prune(plan prunePlan) (usage, error) {
	copies, unread, err := s.List()
	if err != nil {
		return usage{}, err
	}
	staying := s.choose(copies, plan)
	needed := tally{hashes: map[string]bool{}}
	for _, c := range copies {
		if slices.Contains(staying, c) || system.Remove(s.manifestPath(c.ID)) != nil {
			s.addCopy(&needed, c)
		}
	}
	for _, id := range unread {
		s.pruneUnread(id, &needed)
	}
	for i := range plan.wanted {
		needed.hashes[plan.wanted[i].Hash] = true
	}
	content, err := s.pruneContent(needed.hashes, plan.until)
	return usage{Bytes: content + sizeOfAll(s.copiesDir()), Pruned: s.now()}, err
}

// choose returns the copies that stay, of a list that has the newest first.
func (s *Store) choose(copies []*Copy, plan prunePlan) []*Copy {
	kept := tally{hashes: map[string]bool{}}
	var staying []*Copy
	if i := slices.IndexFunc(copies, func(c *Copy) bool { return plan.spared != nil && c.ID == plan.spared.ID }); i >= 0 {
		staying = append(staying, copies[i])
		s.addCopy(&kept, copies[i])
	}
	withSlack := len(staying)
	for _, c := range copies {
		if s.now().Sub(c.Time) > s.limits.Life {
			break
		}
		if s.addCopy(&kept, c); kept.bytes > plan.goal {
			return staying[:withSlack]
		}
		if staying = append(staying, c); kept.bytes <= plan.goal-plan.slack {
			withSlack = len(staying)
		}
	}
	return staying
}

// pruneUnread removes a manifest that is damaged or of a newer format once it is too old. Until then, the content
// stays that any of its texts may name.
func (s *Store) pruneUnread(id string, needed *tally) {
	path := s.manifestPath(id)
	if info, err := system.Lstat(path); err == nil && s.now().Sub(info.ModTime()) > s.limits.Life {
		_ = system.Remove(path)
	}
	text, _ := system.ReadFile(path)
	for quoted := range strings.SplitSeq(string(text), `"`) {
		if isHex(quoted, hashLength) {
			needed.hashes[quoted] = true
		}
	}
}

// pruneContent removes the content that is not needed, and returns the room that the rest takes.
func (s *Store) pruneContent(needed map[string]bool, until time.Time) (bytes int64, err error) {
	files, err := system.ReadDir(s.contentDir())
	clock := copier{until: until}
	for _, file := range files {
		if clock.isLate() {
			return 0, errLate
		}
		if path := s.contentPath(file.Name()); needed[file.Name()] || system.Remove(path) != nil {
			bytes += sizeOf(path)
		}
	}
	return bytes, err
}

func sizeOfAll(dir string) (bytes int64) {
	files, _ := system.ReadDir(dir)
	for _, file := range files {
		bytes += sizeOf(path.Join(dir, file.Name()))
	}
	return bytes
}

// Forget deletes copies, and the content that no other copy needs.
func (s *Store) Forget(ids ...string) error {
	lock, err := s.lock(time.Now().Add(commandWait))
	if err != nil {
		return err
	}
	defer func() { _ = lock.Close() }()
	for _, id := range ids {
		if !isHex(id, idLength) || sizeOf(s.manifestPath(id)) == 0 {
			return fmt.Errorf("%s: %w", id, ErrNotFound)
		}
	}
	for _, id := range ids {
		if err := system.Remove(s.manifestPath(id)); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	_ = system.Remove(s.usagePath()) // the next copy then counts again
	_, err = s.prune(prunePlan{goal: math.MaxInt64})
	return err
}
