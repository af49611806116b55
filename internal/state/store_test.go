package state

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"permhook/internal/need"
	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

func openIn(home string) *Store {
	return Open(places.Machine{Home: home, Getenv: func(string) string { return "" }})
}

func newStore(t testing.TB) *Store { return openIn(testdisk.Dir(t)) }

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func appendText(t testing.TB, path, text string) {
	t.Helper()
	must(t, system.WriteFile(path, []byte(readOrEmpty(path)+text), 0o600))
}

func TestKeyKeepsTextsApart(t *testing.T) {
	seen := map[Key][]string{}
	for _, texts := range [][]string{{}, {""}, {"", ""}, {"ab"}, {"a", "b"}, {"ab", ""}, {"a\x00b"}} {
		key := KeyOf(texts...)
		if other, ok := seen[key]; ok {
			t.Errorf("%q and %q have one key", texts, other)
		}
		seen[key] = texts
	}
}

// inParallel runs work 64 times at once, each with a store of its own on one home, as hooks do.
func inParallel(home string, work func(i int, s *Store)) {
	var group sync.WaitGroup
	for i := range 64 {
		group.Go(func() { work(i, openIn(home)) })
	}
	group.Wait()
}

// fill writes one of everything, and returns the subjects that it approved and rejected.
func fill(t *testing.T, s *Store) (approved, rejected Subject) {
	t.Helper()
	must(t, s.Trust("/p/a", "h"))
	_, err := s.Save("/p", []Grant{{Action: "shell", Resource: "ls *"}, limitedGrant()})
	must(t, err)
	must(t, s.Log(&Entry{Decision: "pass"}))
	s.Repeats(KeyOf("agent"), KeyOf("call"), "")
	yes, no := raise(t, s, "s1", "yes"), raise(t, s, "s2", "no")
	raise(t, s, "s3", "waiting")
	must(t, s.ApproveOnce(yes))
	_, err = s.Reject(no)
	must(t, err)
	return yes.Subject, no.Subject
}

func eachFile(t *testing.T, s *Store, visit func(path string, info fs.FileInfo)) {
	t.Helper()
	must(t, filepath.Walk(system.Native(s.dir), func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			visit(system.Inner(path), info)
		}
		return err
	}))
}

func TestOnlyTheUserHasAccess(t *testing.T) {
	need.Unix(t, "a mode does not tell who has access")
	s := newStore(t)
	fill(t, s)
	eachFile(t, s, func(path string, info fs.FileInfo) {
		if mode := info.Mode(); mode != 0o600 && mode != fs.ModeDir|0o700 {
			t.Errorf("%s has mode %v", path, mode)
		}
	})
}

func TestReadingMakesNoFile(t *testing.T) {
	s := newStore(t)
	checkEmpty(t, s, subject("s", "c"), subject("s", "c"))
	if _, err := system.Stat(s.dir); err == nil {
		t.Error("the store's directory was made")
	}
}

func checkEmpty(t *testing.T, s *Store, approved, rejected Subject) {
	t.Helper()
	_, spent := s.Spend(approved)
	_, refused := s.Rejected(rejected)
	for what, held := range map[string]bool{
		"a one-time approval": spent, "a rejection": refused, "a pin": s.Trusted("/p/a", "h"),
		"a saved approval": s.Saved("/p") != nil, "an ask": s.Pending() != nil, "an entry": readAll(s) != nil,
	} {
		if held {
			t.Errorf("the store holds %s", what)
		}
	}
}

func TestUnreadableFilesAreAbsent(t *testing.T) {
	for name, spoil := range map[string]func(path, text string) error{
		"empty":     func(path, _ string) error { return system.WriteFile(path, nil, 0o600) },
		"cut short": func(path, text string) error { return system.WriteFile(path, []byte(text[:len(text)-2]), 0o600) },
		"zeroes":    func(path, _ string) error { return system.WriteFile(path, make([]byte, 5000), 0o600) },
		"FIFO":      func(path, _ string) error { return need.NamedPipe(t, path) },
		"directory": func(path, _ string) error { return system.MkdirAll(path, 0o700) },
		"device":    func(path, _ string) error { return testdisk.Symlink("/dev/zero", path) },
		"newer":     func(path, text string) error { return system.WriteFile(path, []byte(newer(text)), 0o600) },
	} {
		t.Run(name, func(t *testing.T) {
			if name == "FIFO" || name == "device" {
				need.Unix(t, "it has no such files")
			}
			s := newStore(t)
			approved, rejected := fill(t, s)
			eachFile(t, s, func(path string, _ fs.FileInfo) {
				if text := readOrEmpty(path); text != "" {
					must(t, system.Remove(path))
					must(t, spoil(path, text))
				}
			})
			checkEmpty(t, s, approved, rejected)
			if n := s.Repeats(KeyOf("agent"), KeyOf("call"), ""); n != 1 {
				t.Errorf("count %d, want 1", n)
			}
			_ = s.Log(&Entry{}) // must not block
		})
	}
}

func newer(text string) string { return strings.ReplaceAll(text, `{"v":1`, `{"v":2`) }

func TestNewerFilesAreLeftAlone(t *testing.T) {
	s := newStore(t)
	fill(t, s)
	before := map[string]string{}
	eachFile(t, s, func(path string, _ fs.FileInfo) {
		if text := newer(readOrEmpty(path)); text != "" {
			before[path] = text
			must(t, system.WriteFile(path, []byte(text), 0o600))
		}
	})

	_, untrustErr := s.Untrust("/p/a")
	_, saveErr := s.Save("/p", []Grant{{Action: "shell", Resource: "pwd"}})
	raiseErr := s.Raise(&Ask{Subject: subject("s3", "waiting")})
	for i, err := range []error{s.Trust("/p/a", "h2"), untrustErr, saveErr, raiseErr} {
		if !errors.Is(err, ErrNewer) {
			t.Errorf("change %d: error %v, want ErrNewer", i, err)
		}
	}
	advance(s, 2*sessionLife)
	s.prune()
	for path, want := range before {
		if got := readOrEmpty(path); got != want {
			t.Errorf("%s became %q", path, got)
		}
	}
}

func advance(s *Store, d time.Duration) {
	later := s.now().Add(d)
	s.now = func() time.Time { return later }
}

func TestWaitingIsSharedByAllLocks(t *testing.T) {
	s := newStore(t)
	about := raise(t, s, "s", "c").Subject
	holder, err := openFile(s.askPath(about), os.O_RDWR)
	must(t, err)
	defer holder.Close()
	must(t, s.lock(holder))

	s.lockWait = 5 * time.Millisecond
	if err := s.Raise(&Ask{Subject: about}); !errors.Is(err, system.ErrLocked) {
		t.Fatalf("error %v, want system.ErrLocked", err)
	}
	left := s.lockWait
	if err := s.Raise(&Ask{Subject: about}); !errors.Is(err, system.ErrLocked) || left > 0 || s.lockWait != left {
		t.Errorf("waited again: error %v, lockWait %v and then %v", err, left, s.lockWait)
	}
}
