package state

import (
	"errors"
	"os"

	"permhook/internal/system"
)

// A watcher and a waiting hook each show that they are alive by holding a lock, which ends with the process.

// ErrWatched means that another process is watching.
var ErrWatched = errors.New("another `permhook approve --watch` is running")

// Watch tells hooks that a person is there to answer, until stop is called.
func (s *Store) Watch() (stop func(), err error) {
	f, err := openFile(s.watcherPath(), os.O_RDWR|os.O_CREATE)
	if err != nil {
		return nil, err
	}
	if err := s.lock(f); err != nil {
		f.Close()
		if errors.Is(err, system.ErrLocked) {
			return nil, ErrWatched
		}
		return nil, err
	}
	return f.Close, nil
}

// IsWatched reports whether some process has called [Store.Watch] and is still watching.
func (s *Store) IsWatched() bool { return isLocked(s.watcherPath()) }

// Await notes that a hook waits for the answer to an ask, until stop is called. The note is only for display, so a
// failure is ignored.
func (s *Store) Await(about Subject) (stop func()) {
	f, err := openFile(s.waiterPath(about), os.O_RDWR|os.O_CREATE)
	if err != nil {
		return func() {}
	}
	if s.lock(f) != nil { // a hook for the same call has the note
		return f.Close
	}
	return func() {
		_ = system.Remove(f.path)
		f.Close()
	}
}

// IsAwaited reports whether a hook waits for the answer to an ask.
func (s *Store) IsAwaited(about Subject) bool { return isLocked(s.waiterPath(about)) }

// IsSettled reports whether an ask that was raised is no longer pending.
func (s *Store) IsSettled(about Subject) bool {
	_, err := system.Lstat(s.askPath(about))
	return errors.Is(err, os.ErrNotExist)
}

func (s *Store) watcherPath() string { return s.dir + "/watcher" }

func (s *Store) waiterPath(about Subject) string {
	return s.path(waitingHooks, KeyOf(string(about.Origin), string(about.Question)))
}

func isLocked(path string) bool {
	f, err := openFile(path, os.O_RDONLY)
	if err != nil {
		return false
	}
	defer f.Close()
	return f.IsLocked()
}
