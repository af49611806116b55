// Package undo keeps copies of what calls would destroy, and restores them. Start at [Open], then [Store.Keep] and
// [Store.Restore]. It decides nothing: the engine says what would be lost.
//
// The store is one directory, which only the user can read:
//
//	copies/ID.json   one manifest per copy; see [Copy]
//	content/HASH     the bytes of a file, named by their SHA-256 in hexadecimal, and so stored once
//	usage            an upper bound on the store's size, and the time of the last pruning
//	.ignore          keeps ripgrep out, when it searches a project that holds the store
//	lock, draft      the lock that every writer holds, and the file that it is writing
//
// A file gets its name only when it is whole, and a manifest is written after its content. A process may therefore be
// killed at any moment. Later releases must keep reading the first two of these as they are.
package undo

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"time"

	"permhook/internal/config"
	"permhook/internal/git"
	"permhook/internal/system"
)

// commandWait is how long a command that a person runs waits for the lock.
const commandWait = 30 * time.Second

var (
	errLocked = errors.New("another process is using the copies")
	errLate   = errors.New("copying took too long")
)

// A Store holds one user's copies. It is for one goroutine, but any number of processes may share its directory.
type Store struct {
	dir    string
	limits config.Undo
	git    *git.Runner
	now    func() time.Time
	// create makes the draft. Tests replace it to fill the disk.
	create func(name string) (draftFile, error)
}

// A draftFile is a file that is being written.
type draftFile interface {
	io.WriteCloser
	Sync() error
}

// Open returns the store in a directory. It does not touch the disk.
func Open(dir string, limits config.Undo, runner *git.Runner) *Store {
	return &Store{dir: dir, limits: limits, git: runner, now: time.Now, create: createPrivate}
}

func createPrivate(name string) (draftFile, error) {
	return system.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
}

func (s *Store) copiesDir() string              { return path.Join(s.dir, "copies") }
func (s *Store) contentDir() string             { return path.Join(s.dir, "content") }
func (s *Store) draftPath() string              { return path.Join(s.dir, "draft") }
func (s *Store) manifestPath(id string) string  { return path.Join(s.copiesDir(), id+".json") }
func (s *Store) contentPath(hash string) string { return path.Join(s.contentDir(), hash) }

// lock makes the store if it is missing, and takes its lock. Closing the result gives the lock up.
func (s *Store) lock(until time.Time) (io.Closer, error) {
	for _, dir := range []string{s.dir, s.copiesDir(), s.contentDir()} {
		if err := makePrivateDir(dir); err != nil {
			return nil, err
		}
	}
	file, err := system.OpenFile(path.Join(s.dir, "lock"), os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	err = system.TryLock(file)
	for ; errors.Is(err, system.ErrLocked) && time.Now().Before(until); err = system.TryLock(file) {
		time.Sleep(time.Millisecond)
	}
	if errors.Is(err, system.ErrLocked) {
		err = errLocked
	}
	if err != nil {
		_ = file.Close()
		return nil, err
	}
	_ = system.Remove(s.draftPath()) // a killed process leaves one
	ignore := path.Join(s.dir, ".ignore")
	if info, err := system.Lstat(ignore); err != nil || info.Size() == 0 {
		_ = system.WriteFile(ignore, []byte("*\n"), 0o600)
	}
	return file, nil
}

// makePrivateDir refuses a link, since the guard would not cover its target.
func makePrivateDir(dir string) error {
	info, err := system.Lstat(dir)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return system.MkdirAll(dir, 0o700)
	case err != nil:
		return err
	case !info.IsDir():
		return fmt.Errorf("%s is not a plain directory", system.Native(dir))
	case system.HasModes && info.Mode().Perm() != 0o700:
		return system.Chmod(dir, 0o700)
	}
	return nil
}

// writeWhole has fill write a draft, and gives the draft the path that fill returns. With durable, the bytes are on the
// disk by then. The caller holds the lock.
func (s *Store) writeWhole(durable bool, fill func(io.Writer) (path string, err error)) error {
	draft, err := s.create(s.draftPath())
	if err != nil {
		return err
	}
	path, err := fill(draft)
	if err == nil && durable {
		err = draft.Sync()
	}
	if closeErr := draft.Close(); err == nil {
		err = closeErr
	}
	if err == nil {
		err = system.Rename(s.draftPath(), path)
	}
	if err != nil {
		_ = system.Remove(s.draftPath())
	}
	return err
}
