package undo

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"permhook/internal/config"
	"permhook/internal/git"
	"permhook/internal/need"
	"permhook/internal/system"
	"permhook/internal/testdisk"
)

// A world is a store and a project in a temporary directory.
type world struct {
	*Store
	tb      testing.TB
	project string
}

func newWorld(tb testing.TB) *world {
	home := testdisk.Dir(tb)
	return worldIn(tb, home)
}

func worldIn(tb testing.TB, home string) *world {
	check(tb, system.MkdirAll(home+"/project", 0o755))
	getenv := func(name string) string { return map[string]string{"PATH": os.Getenv("PATH")}[name] }
	runner := &git.Runner{Home: home, Getenv: getenv, Timeout: time.Minute}
	return &world{Open(home+"/undo", config.DefaultUndo(), runner), tb, home + "/project"}
}

func check(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func (w *world) path(name string) string { return path.Join(w.project, name) }

func (w *world) write(name, text string) {
	check(w.tb, system.MkdirAll(path.Dir(w.path(name)), 0o755))
	check(w.tb, system.WriteFile(w.path(name), []byte(text), 0o644))
}

func (w *world) wantText(name, want string) {
	w.tb.Helper()
	if got, err := system.ReadFile(w.path(name)); string(got) != want {
		w.tb.Errorf("%s holds %q (error: %v), want %q", name, got, err, want)
	}
}

func (w *world) request(names ...string) Request {
	r := Request{Origin: Origin{Project: Name(w.project), Call: "rm"}, Until: time.Now().Add(time.Minute)}
	for _, name := range names {
		r.Paths = append(r.Paths, w.path(name))
	}
	return r
}

// keep returns the copy as it is read back from the disk.
func (w *world) keep(r Request) *Copy {
	w.tb.Helper()
	c, err := w.Keep(r)
	check(w.tb, err)
	c, err = w.Find(c.ID)
	check(w.tb, err)
	return c
}

func (w *world) restore(c *Copy, failures int) *Result {
	w.tb.Helper()
	result, err := w.Restore(c, c.Entries)
	check(w.tb, err)
	if len(result.Failed) != failures {
		w.tb.Fatalf("want %d failures, got %+v", failures, result.Failed)
	}
	return result
}

// wantSound checks that every copy is whole, and that the store is private and within its limit.
func (w *world) wantSound() []*Copy {
	w.tb.Helper()
	copies, unread, err := w.List()
	if err != nil || len(unread) > 0 {
		w.tb.Fatalf("cannot read %v: %v", unread, err)
	}
	for _, c := range copies {
		for _, e := range c.Entries {
			if e.Hash != "" && !new(copier).holds(w.contentPath(e.Hash), &e) {
				w.tb.Errorf("copy %s lacks the content of %s", c.ID, e.Path)
			}
		}
	}
	used := sizeOfAll(w.contentDir()) + sizeOfAll(w.copiesDir())
	if u := w.readUsage(); used > w.limits.TotalBytes || !u.Pruned.IsZero() && used > u.Bytes {
		w.tb.Errorf("the store takes %d bytes; it counts %d, and may take %d", used, u.Bytes, w.limits.TotalBytes)
	}
	w.wantPrivate()
	return copies
}

func (w *world) wantPrivate() {
	if !system.HasModes {
		return
	}
	check(w.tb, filepath.Walk(w.dir, func(path string, info fs.FileInfo, err error) error {
		if err == nil && info.Mode().Perm()&0o077 != 0 {
			w.tb.Errorf("%s has the mode %v", path, info.Mode())
		}
		return err
	}))
}

// snapshot describes everything in the project.
func (w *world) snapshot() map[string]string {
	all := map[string]string{}
	check(w.tb, filepath.Walk(system.Native(w.project), func(path string, info fs.FileInfo, err error) error {
		if err == nil {
			target, _ := system.Readlink(path)
			text, _ := system.ReadFile(path)
			all[strings.TrimPrefix(system.Inner(path), w.project)] = fmt.Sprint(info.Mode(), target, string(text))
		}
		return err
	}))
	return all
}

func noise(seed uint64, size int) string {
	var text bytes.Buffer
	_, _ = io.CopyN(&text, rand.NewChaCha8([32]byte{byte(seed), byte(seed >> 8), byte(seed >> 16)}), int64(size))
	return text.String()
}

func TestRoundTrip(t *testing.T) {
	need.Unix(t, "it has names and modes that Windows refuses")
	w := newWorld(t)
	names := []string{"a", "private/deep/b", "-rf", "new\nline", "100%41", "é \"q\"", strings.Repeat("n", 255)}
	if system.WriteFile(w.path("bad\xff"), nil, 0o600) == nil { // macOS refuses the name
		names = append(names, "bad\xff")
	}
	for i, name := range names {
		w.write(name, noise(uint64(i), i<<19))
	}
	check(t, errors.Join(
		system.Chmod(w.path("a"), 0o750), system.Chmod(w.path("-rf"), 0o400), system.Chmod(w.path("private"), 0o710),
		testdisk.Symlink("a", w.path("link")), testdisk.Symlink("no/%where", w.path("broken")),
		system.MkdirAll(w.path("empty"), 0o751),
	))
	before := w.snapshot()
	c := w.keep(w.request(append(names, "link", "broken", "empty", "missing", "a")...))
	check(t, system.RemoveAll(w.project))
	if result := w.restore(c, 0); result.Replaced != "" || !maps.Equal(w.snapshot(), before) {
		t.Errorf("the project differs after %+v", result)
	}
	if result := w.restore(c, 0); len(result.Restored) > 0 {
		t.Errorf("a second restore changed %+v", result.Restored)
	}
	w.wantSound()
}

func TestRestoreCanBeTakenBack(t *testing.T) {
	w := newWorld(t)
	w.write("a", "old")
	c := w.keep(w.request("a"))
	w.write("a", noise(1, 50_000))
	w.limits.CallBytes, w.limits.TotalBytes = 10, 10 // no limit may cost the file
	replaced, err := w.Find(w.restore(c, 0).Replaced)
	check(t, err)
	w.wantText("a", "old")
	w.restore(replaced, 0)
	w.wantText("a", noise(1, 50_000))
}

func TestRestoreLeavesWhatHasAppeared(t *testing.T) {
	need.VisibleLinks(t)
	w := newWorld(t)
	names := []string{"linked/f", "link", "dir", "file/f", "empty"}
	for _, name := range names {
		w.write(name, "old")
	}
	c := w.keep(w.request(names...))
	check(t, system.RemoveAll(w.project))
	for _, name := range []string{"other/f", "dir/f", "file"} {
		w.write(name, "new")
	}
	check(t, errors.Join(
		testdisk.Symlink("other", w.path("linked")), testdisk.Symlink("other/f", w.path("link")),
		system.MkdirAll(w.path("empty"), 0o755),
	))
	replaced, err := w.Find(w.restore(c, 3).Replaced)
	check(t, err)
	for name, want := range map[string]string{
		"other/f": "new", "dir/f": "new", "file": "new", "link": "old", "empty": "old",
	} {
		w.wantText(name, want)
	}
	if e := replaced.Entries; len(e) != 1 || e[0].Target != "other/f" {
		t.Errorf("the link was not kept: %+v", e)
	}
}

func TestDamagedContentIsNotRestored(t *testing.T) {
	w := newWorld(t)
	w.write("a", "old")
	c := w.keep(w.request("a"))
	check(t, system.WriteFile(w.contentPath(c.Entries[0].Hash), []byte("odd"), 0o600))
	w.write("a", "new")
	w.restore(c, 1)
	w.wantText("a", "new")
	w.write("b", "old")
	w.keep(w.request("b")) // the same content repairs it
	w.restore(c, 0)
	w.wantText("a", "old")
}

func TestEqualContentIsStoredOnce(t *testing.T) {
	w := newWorld(t)
	w.write("a", "same")
	w.write("b", "same")
	for range 3 {
		w.keep(w.request("a", "b"))
	}
	w.keep(w.request("a"))
	if content, _ := system.ReadDir(w.contentDir()); len(content) != 1 || len(w.wantSound()) != 2 {
		t.Errorf("got %d files of content and %d copies", len(content), len(w.wantSound()))
	}
}

func TestLimitsOnOneCall(t *testing.T) {
	for name, limit := range map[string]func(*config.Undo){
		"bytes": func(u *config.Undo) { u.CallBytes = 10 }, "files": func(u *config.Undo) { u.CallFiles = 1 },
	} {
		w := newWorld(t)
		limit(&w.limits)
		w.write("large", noise(1, 100))
		w.write("small", "x")
		c, err := w.Keep(w.request("large", "small"))
		if err == nil || !strings.Contains(c.Missing, "large") || len(c.Entries) != 1 {
			t.Errorf("%s: got %+v and the error %v", name, c, err)
		}
	}
}

func TestLateCopyFails(t *testing.T) {
	w := newWorld(t)
	w.write("a", "x")
	w.write("dir/b", "x")
	r := w.request("a", "dir") // a directory has no content, but is not even looked at
	r.Until = time.Now().Add(-time.Second)
	if c, err := w.Keep(r); c != nil || err == nil || !strings.Contains(err.Error(), system.Native(r.Paths[0])) {
		t.Errorf("got %+v and the error %v", c, err)
	}
}

func TestOldestCopiesGoFirst(t *testing.T) {
	w := newWorld(t)
	w.limits.TotalBytes = 1 << 20
	var last *Copy
	for i := range 30 {
		w.write("a", noise(uint64(i), 100_000))
		last = w.keep(w.request("a"))
		if copies := w.wantSound(); copies[0].ID != last.ID || len(copies) < min(i+1, 8) {
			t.Fatalf("after %d copies there are %d", i+1, len(copies))
		}
	}
	w.now = func() time.Time { return time.Now().Add(w.limits.Life + time.Hour) }
	w.write("a", "later")
	last = w.keep(w.request("a"))
	if content, _ := system.ReadDir(w.contentDir()); len(content) != 1 || len(w.wantSound()) != 1 {
		t.Errorf("%d files of content outlived their copies", len(content))
	}
	check(t, w.Forget(last.ID))
	if left := sizeOfAll(w.contentDir()) + sizeOfAll(w.copiesDir()); left != 0 {
		t.Errorf("%d bytes are left", left)
	}
}

// TestFirstFormat reads a manifest as the first release with copies wrote it.
func TestFirstFormat(t *testing.T) {
	const hash = "2cf24dba5fb0a30e26e83b2ac5b9e29e1b161e5c1fa7425e73043362938b9824"
	w := newWorld(t)
	w.write("../undo/content/"+hash, "hello")
	manifest := `{"v":1,"id":"0123abcd","time":"2999-01-01T00:00:00Z","project":"P","host":"claude","call":"rm",
		"entries":[{"kind":"file","path":"P/50%25","mode":420,"sha256":"` + hash + `","size":5}],"parents":{"P":493}}`
	manifest = strings.ReplaceAll(manifest, `"P`, `"`+w.project)
	w.write("../undo/copies/0123abcd.json", manifest)
	w.write("../undo/copies/0000000a.json", strings.Replace(manifest, `"v":1`, `"v":2`, 1))
	w.write("../undo/copies/0000000b.json", manifest[:100])
	for id, want := range map[string]error{"0000000a": ErrNewer, "0000000b": ErrDamaged, "../usage": ErrNotFound} {
		if _, err := w.Find(id); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", id, err, want)
		}
	}
	c, err := w.Find("0123abcd")
	check(t, err)
	w.restore(c, 0)
	w.wantText("50%", "hello")
	check(t, w.Forget(c.ID))
	w.wantText("../undo/content/"+hash, "hello") // the newer copy needs it
}

func TestParallelCopies(t *testing.T) {
	w := newWorld(t)
	w.limits.TotalBytes = 1 << 20
	var hooks sync.WaitGroup
	for i := range 8 {
		hooks.Go(func() {
			own := worldIn(t, path.Dir(w.project))
			own.limits = w.limits
			for n := range 10 {
				own.write(strconv.Itoa(i), noise(uint64(n+i*5), 60_000))
				if _, err := own.Keep(own.request(strconv.Itoa(i))); err != nil {
					t.Error(err)
				}
			}
		})
	}
	hooks.Wait()
	if copies := w.wantSound(); len(copies) < 8 {
		t.Errorf("there are only %d copies", len(copies))
	}
}

// A failingDraft calls fail once more bytes are written than the disk has left.
type failingDraft struct {
	draftFile
	left *int
	fail func() error
}

func (d failingDraft) Write(p []byte) (int, error) {
	n, err := d.draftFile.Write(p[:min(len(p), *d.left)])
	if *d.left -= n; n < len(p) {
		return n, d.fail()
	}
	return n, err
}

func (w *world) failAfter(left int, fail func() error) {
	w.create = func(name string) (draftFile, error) {
		file, err := createPrivate(name)
		return failingDraft{file, &left, fail}, err
	}
}

// faultPoints are counts of bytes that fall in the usage, in each of two files of 1,000 bytes, and in the manifest.
var faultPoints = []int{0, 20, 500, 1500, 2100, 2300}

func TestFullDisk(t *testing.T) {
	for _, left := range faultPoints {
		w := newWorld(t)
		w.write("a", "first")
		first := w.keep(w.request("a"))
		w.write("a", noise(1, 1000))
		w.write("b", noise(2, 1000))
		w.failAfter(left, func() error { return syscall.ENOSPC })
		if _, err := w.Keep(w.request("a", "b")); err == nil || !strings.Contains(err.Error(), "no space") {
			t.Errorf("with %d bytes left: got the error %v", left, err)
		}
		if content, _ := system.ReadDir(w.contentDir()); len(content) != 1 || len(w.wantSound()) != 1 {
			t.Errorf("with %d bytes left: the failed copy left something", left)
		}
		if _, err := w.Restore(first, first.Entries); err == nil {
			t.Errorf("with %d bytes left: a restore went on without a copy", left)
		}
		w.wantText("a", noise(1, 1000))
	}
}

// TestKilledCopies runs itself as a child, which kills itself in the middle of a write.
func TestKilledCopies(t *testing.T) {
	if home := os.Getenv("UNDO_TEST_HOME"); home != "" {
		w := worldIn(t, home)
		left, _ := strconv.Atoi(os.Getenv("UNDO_TEST_BYTES"))
		self, _ := os.FindProcess(os.Getpid())
		w.failAfter(left, func() error { _ = self.Kill(); select {} })
		w.keep(w.request("a", "b"))
		return
	}
	w := newWorld(t)
	for i, left := range faultPoints {
		w.write("a", noise(uint64(2*i), 1000))
		w.write("b", noise(uint64(2*i+1), 1000))
		child := exec.Command(os.Args[0], "-test.run=^TestKilledCopies$")
		child.Env = []string{"UNDO_TEST_HOME=" + path.Dir(w.project), "UNDO_TEST_BYTES=" + strconv.Itoa(left)}
		// A child that failed has said why. Windows does not tell a kill from an exit.
		if output, err := child.CombinedOutput(); err == nil || len(output) > 0 {
			t.Fatalf("the child was not killed after %d bytes: %s", left, output)
		}
		if copies := w.wantSound(); len(copies) != i {
			t.Fatalf("a kill after %d bytes left %d copies, want %d", left, len(copies), i)
		}
		w.keep(w.request("a", "b"))
	}
}

func BenchmarkKeepOneFile(b *testing.B) {
	w := newWorld(b)
	for i := 0; b.Loop(); i++ {
		w.write("a", strconv.Itoa(i))
		_, err := w.Keep(w.request("a"))
		check(b, err)
	}
}
