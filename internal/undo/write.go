package undo

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"permhook/internal/system"
)

// store writes the content that the store lacks, and then the manifest. The caller holds the lock.
func (k *keeper) store() (*Copy, error) {
	absent := k.absentContent()
	room, err := k.reserve(absent)
	if err != nil {
		return nil, err
	}
	for i := range k.items {
		it := &k.items[i]
		if _, isAbsent := absent[it.Hash]; isAbsent {
			if err := k.writeContent(it, &room); err != nil {
				k.skip(it.Path, err)
				continue
			}
			delete(absent, it.Hash)
		}
		k.copy.Entries = append(k.copy.Entries, it.Entry)
	}
	if len(k.copy.Entries) == 0 {
		return nil, k.failure()
	}
	if err := k.writeManifest(); err != nil {
		_, _ = k.prune(prunePlan{goal: math.MaxInt64, spared: k.restoring, until: k.until}) // frees the new content
		return nil, errors.New(system.Cause(err))
	}
	return &k.copy, k.failure()
}

// absentContent returns the sizes, by hash, of the items' content that the store lacks.
func (k *keeper) absentContent() map[string]int64 {
	absent := map[string]int64{}
	for i := range k.items {
		// A power cut can leave a file of the right size with the wrong bytes, so the bytes are compared.
		if e := &k.items[i].Entry; e.Hash != "" && !k.holds(k.contentPath(e.Hash), e) {
			absent[e.Hash] = e.Size
		}
	}
	return absent
}

func (k *keeper) writeContent(it *item, room *int64) error {
	if it.Kind != Staged && k.isLate() {
		return errLate
	}
	if onDisk(it.Size) > *room {
		return errors.New("it is past the limit for all copies")
	}
	*room -= onDisk(it.Size)
	return k.writeWhole(k.restoring != nil, func(draft io.Writer) (string, error) {
		if it.Kind == Staged {
			_, err := io.Copy(draft, strings.NewReader(it.text))
			return k.contentPath(it.Hash), err
		}
		hash, _, err := k.copyFile(draft, string(it.Path), it.Size)
		if err == nil && hash != it.Hash {
			err = errChanged
		}
		return k.contentPath(it.Hash), err
	})
}

func (k *keeper) writeManifest() error {
	if err := k.failure(); err != nil {
		k.copy.Missing = err.Error()
	}
	slices.SortStableFunc(k.copy.Entries, func(a, b Entry) int { return cmp.Compare(a.Path, b.Path) })
	k.copy.ID = k.chooseID()
	k.copy.Time = k.now().UTC()
	return k.writeWhole(k.restoring != nil, func(draft io.Writer) (string, error) {
		return k.manifestPath(k.copy.ID), json.NewEncoder(draft).Encode(&k.copy)
	})
}

// chooseID derives the id from what is kept, so that a call that is tried again gets the same one.
func (k *keeper) chooseID() string {
	sum := sha256.New()
	_, _ = fmt.Fprint(sum, k.copy.Origin, k.copy.Entries)
	for {
		id := hex.EncodeToString(sum.Sum(nil))[:idLength]
		if _, err := system.Lstat(k.manifestPath(id)); err != nil {
			return id
		}
		other, err := k.Find(id)
		if err == nil && other.Origin == k.copy.Origin && slices.Equal(other.Entries, k.copy.Entries) {
			return id
		}
		_, _ = io.WriteString(sum, id)
	}
}
