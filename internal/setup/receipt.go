package setup

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	pathpkg "path"

	"permhook/internal/system"
)

const receiptVersion = 1

// A receipt records that a file was installed into, and how to get back what it was. The file alone cannot tell
// whether it, or an empty "hooks" in it, was there before; nor can a missing file tell that it was ever there.
type receipt struct {
	Version int    `json:"v"`
	Path    string `json:"path"`
	// Hash is that of the text that was written.
	Hash string `json:"hash"`
	// The original is the first Head bytes of that text, then Middle, then its last Tail bytes.
	// Only what differs is kept, since a host's settings can hold keys.
	Head    uint   `json:"head"`
	Middle  []byte `json:"middle,omitempty"`
	Tail    uint   `json:"tail"`
	Existed bool   `json:"existed"`
	MadeDir string `json:"made_dir,omitempty"`
}

// receiptPath returns where the receipt for a file is kept. A managed one is the machine's, whoever ran sudo.
func (s *Site) receiptPath(path string, scope Scope) string {
	state := s.Machine.StateDir()
	return pathpkg.Join(scope.pick(state, state, s.Machine.ManagedDir()), "installed", hashOf(path)[:32])
}

func newReceipt(path string, written, original Content, madeDir string) *receipt {
	a, b := written.Text, original.Text
	head, tail := 0, 0
	for head < min(len(a), len(b)) && a[head] == b[head] {
		head++
	}
	for head+tail < min(len(a), len(b)) && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	return &receipt{
		Version: receiptVersion, Path: path, Hash: hashOf(a),
		Head: uint(head), Middle: []byte(b[head : len(b)-tail]), Tail: uint(tail),
		Existed: original.Exists, MadeDir: madeDir,
	}
}

// readReceipt returns a receipt that is for nothing if the file is missing or damaged.
func readReceipt(path string) receipt {
	var r receipt
	if stored, err := read(path); err != nil || json.Unmarshal([]byte(stored.Text), &r) != nil {
		return receipt{}
	}
	return r
}

// isFor reports whether a file is still as it was written.
func (r *receipt) isFor(now Content) bool {
	size := uint(len(now.Text))
	fits := r.Head <= size && r.Tail <= size-r.Head
	return r.Version == receiptVersion && r.Hash == hashOf(now.Text) && fits
}

func (r *receipt) original(now Content) Content {
	return Content{now.Text[:r.Head] + string(r.Middle) + now.Text[uint(len(now.Text))-r.Tail:], r.Existed}
}

// save writes the receipt, or removes the stored one if r is nil.
func (r *receipt) save(path string, scope Scope) error {
	dir := pathpkg.Dir(path)
	if r == nil {
		defer removeEmptyDirs(dir, pathpkg.Dir(dir))
		return system.Remove(path)
	}
	data, err := json.Marshal(r)
	if err != nil {
		return err
	}
	if err := makeDirs(dir, scope); err != nil {
		return err
	}
	return system.WriteFile(path, append(data, '\n'), 0o600)
}

func hashOf(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:])
}
