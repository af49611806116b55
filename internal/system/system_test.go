package system_test

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"permhook/internal/system"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openRaw(t *testing.T, name string, flags int) *system.RawFile {
	t.Helper()
	file, err := system.OpenRaw(name, flags)
	check(t, err)
	return &file
}

func wantText(t *testing.T, name, want string) {
	t.Helper()
	if got, err := system.ReadFile(name); string(got) != want || err != nil {
		t.Errorf("%s holds %q (%v), want %q", name, got, err, want)
	}
}

func TestPathsComeBackInTheInnerForm(t *testing.T) {
	dir, err := system.EvalSymlinks(t.TempDir())
	check(t, err)
	t.Chdir(system.Native(dir))
	working, _ := system.Getwd()
	absolute, _ := system.Abs(system.Native("a/../b/c"))
	rel, _ := system.Rel(dir, absolute)
	if !path.IsAbs(dir) || strings.Contains(dir, `\`) || working != dir || absolute != dir+"/b/c" || rel != "b/c" {
		t.Errorf("in %s: Getwd is %s, Abs %s and Rel %s", dir, working, absolute, rel)
	}
}

func TestLongPath(t *testing.T) {
	dir := system.Inner(t.TempDir()) + strings.Repeat("/"+strings.Repeat("n", 50), 7)
	check(t, system.MkdirAll(dir, 0o700))
	file := openRaw(t, dir+"/a", os.O_WRONLY|os.O_CREATE)
	_, err := file.WriteOnce([]byte("text"))
	file.Close()
	check(t, errors.Join(err, system.Rename(dir+"/a", dir+"/b")))
	wantText(t, dir+"/b", "text")
	if resolved, err := system.EvalSymlinks(dir + "/b"); err != nil || path.Base(resolved) != "b" {
		t.Errorf("got %s, %v", resolved, err)
	}
}

func TestLockKeepsOutOnlyOtherLocks(t *testing.T) {
	name := system.Inner(t.TempDir()) + "/lock"
	holder, other := openRaw(t, name, os.O_RDWR|os.O_CREATE), openRaw(t, name, os.O_WRONLY|os.O_APPEND)
	defer other.Close()
	check(t, holder.TryLock())
	if err := other.TryLock(); !errors.Is(err, system.ErrLocked) || !other.IsLocked() {
		t.Errorf("a second lock gave %v", err)
	}
	_, err := other.WriteOnce([]byte("text"))
	check(t, err)
	holder.Close()
	check(t, other.TryLock())
	if info, err := system.Stat(name); err != nil || info.Size() != 4 {
		t.Errorf("the write is lost: %v", err)
	}
}

func TestOpenFileMovesWithItsName(t *testing.T) {
	dir := system.Inner(t.TempDir())
	file := openRaw(t, dir+"/a", os.O_WRONLY|os.O_APPEND|os.O_CREATE)
	check(t, system.WriteFile(dir+"/b", []byte("old"), 0o600))
	check(t, system.Rename(dir+"/a", dir+"/b"))
	_, err := file.WriteOnce([]byte("new"))
	check(t, err)
	if file.IsAt(dir+"/a") || !file.IsAt(dir+"/b") || !system.IsAbsent(dir+"/a") {
		t.Error("the file is not at its new name alone")
	}
	file.Close()
	wantText(t, dir+"/b", "new")
}

func TestOnlyOneTakesAFile(t *testing.T) {
	name := system.Inner(t.TempDir()) + "/once"
	for round := range 20 {
		check(t, system.WriteFile(name, nil, 0o600))
		var winners atomic.Int32
		var group sync.WaitGroup
		for i := range 6 {
			group.Go(func() {
				if take(name, i) == nil {
					winners.Add(1)
				}
			})
		}
		if group.Wait(); winners.Load() != 1 {
			t.Fatalf("round %d has %d winners", round, winners.Load())
		}
	}
}

func take(name string, taker int) error {
	if taker%2 == 0 {
		return system.Unlink(name)
	}
	return system.Rename(name, name+strconv.Itoa(taker))
}

func TestKindsOfFiles(t *testing.T) {
	dir := system.Inner(t.TempDir())
	check(t, errors.Join(system.WriteFile(dir+"/b", nil, 0o600), system.MkdirAll(dir+"/a", 0o700)))
	if entries, err := system.ReadDir(dir); err != nil || len(entries) != 2 || !entries[0].IsDir() {
		t.Errorf("got %v, %v", entries, err)
	}
	if _, err := system.OpenRaw(dir+"/a", os.O_RDONLY); !errors.Is(err, system.ErrNotRegular) {
		t.Errorf("opening a directory gave %v", err)
	}
	if system.RemoveDir(dir+"/b") == nil || system.RemoveDir(dir+"/a") != nil {
		t.Error("RemoveDir must remove the directory and not the file")
	}
	for _, missing := range []string{"/a", "/b/below", "/*", "/a?"} {
		if !system.IsAbsent(dir + missing) {
			t.Errorf("%s is not absent", missing)
		}
	}
}

func TestFileWithASecondNameIsNotOwn(t *testing.T) {
	name := system.Inner(t.TempDir()) + "/a"
	isOwn := func() bool {
		info, err := system.Lstat(name)
		check(t, err)
		return system.IsOwnFile(name, info)
	}
	check(t, system.WriteFile(name, nil, fs.ModePerm))
	before := isOwn()
	check(t, os.Link(system.Native(name), system.Native(name+"2")))
	if after := isOwn(); !before || after {
		t.Errorf("got %t with one name and %t with two", before, after)
	}
}

func TestIsDiscarded(t *testing.T) {
	for name, want := range map[string]bool{os.DevNull: true, t.TempDir() + "/out": false} {
		file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE, 0o600)
		check(t, err)
		if got := system.IsDiscarded(file); got != want {
			t.Errorf("%s: got %t", name, got)
		}
		check(t, file.Close())
	}
}
