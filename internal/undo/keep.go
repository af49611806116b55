package undo

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	pathpkg "path"
	"slices"
	"strconv"
	"strings"
	"time"

	"permhook/internal/loss"
	"permhook/internal/system"
)

var errTooMuch = errors.New("it is past the limit for one call")

// A Request says what to keep.
type Request struct {
	Origin
	// Paths are the absolute paths of files, links and directories. A directory stands only for itself, and a link is
	// not followed. A path that does not exist is left out.
	Paths []string
	// Git holds entries of the kinds Staged and Ref, without Hash and Size. Stashes come oldest first.
	Git []Entry
	// Missing says what the caller already knows that it cannot list. It may be empty.
	Missing string
	// Until is when to give up.
	Until time.Time
}

// RequestFor returns the request to keep what a call would lose.
func RequestFor(lost *loss.Loss) Request {
	r := Request{Missing: lost.Incomplete()}
	for _, file := range lost.Files() {
		r.Paths = append(r.Paths, file.Path)
	}
	for _, part := range lost.Parts {
		r.Paths = append(r.Paths, part.Dirs...)
	}
	for _, staged := range lost.Staged() {
		mode, _ := strconv.ParseUint(staged.Mode, 8, 32)
		r.Git = append(r.Git, Entry{
			Kind: Staged, Path: Name(pathpkg.Join(staged.Repo.Top, staged.Path)), Mode: fs.FileMode(mode),
			Top: Name(staged.Repo.Top), GitDir: Name(staged.Repo.GitDir), Object: staged.Blob,
		})
	}
	for _, ref := range slices.Backward(lost.Refs()) {
		r.Git = append(r.Git, Entry{
			Kind: Ref, Path: Name(ref.Name),
			Top: Name(ref.Repo.Top), GitDir: Name(ref.Repo.GitDir), Object: ref.Commit,
		})
	}
	return r
}

// Keep makes a copy, or returns nil if there is nothing to keep. If it cannot keep everything, it keeps what it can,
// and the error says what is missing. Keeping the same again only renews the earlier copy.
func (s *Store) Keep(r Request) (*Copy, error) {
	k := s.newKeeper(r.Origin)
	k.until, k.filesLeft = r.Until, s.limits.CallFiles
	k.bytesLeft = min(s.limits.CallBytes, s.limits.TotalBytes)
	k.copy.Missing = r.Missing
	k.gather(r.Paths, r.Git)
	if len(k.items) == 0 {
		return nil, k.failure()
	}
	lock, err := s.lock(r.Until)
	if err != nil {
		return nil, err
	}
	defer func() { _ = lock.Close() }()
	return k.store()
}

// A keeper makes one copy. It first gathers and hashes the items, which needs no lock, and then stores them.
type keeper struct {
	*Store
	copier
	copy  Copy
	items []item
	// bytesLeft and filesLeft are what the limits on one call still allow.
	bytesLeft int64
	filesLeft int
	// restoring is the copy that is about to overwrite the items, if any. Each write then waits for the disk.
	restoring *Copy
	// realDirs caches the real paths of directories.
	realDirs map[string]string
	// skipped counts the items that could not be kept, and firstSkipped names one with its cause.
	skipped      int
	firstSkipped string
}

// An item is an entry on its way into the store.
type item struct {
	Entry
	// text is the content of Staged.
	text string
}

func (s *Store) newKeeper(origin Origin) *keeper {
	c := Copy{Version: formatVersion, Origin: origin, Parents: map[Name]fs.FileMode{}}
	return &keeper{Store: s, copy: c, realDirs: map[string]string{}}
}

func (k *keeper) skip(path Name, err error) {
	k.skipped++
	quoted := strconv.Quote(system.Shown(string(path)))
	if system.IsWindows { // a backslash there is always a separator
		quoted = strings.ReplaceAll(quoted, `\\`, `\`)
	}
	k.firstSkipped = cmp.Or(k.firstSkipped, quoted+": "+system.Cause(err))
}

// failure says what is missing from the copy. It is nil if nothing is.
func (k *keeper) failure() error {
	switch {
	case k.skipped > 1:
		return fmt.Errorf("%s (and %d more)", k.firstSkipped, k.skipped-1)
	case k.skipped == 1:
		return errors.New(k.firstSkipped)
	case k.copy.Missing != "":
		return errors.New(k.copy.Missing)
	}
	return nil
}

// spend takes an item's share of the limits, or skips the item.
func (k *keeper) spend(e *Entry) bool {
	if e.Size > k.bytesLeft || k.filesLeft == 0 {
		k.skip(e.Path, errTooMuch)
		return false
	}
	k.bytesLeft -= e.Size
	k.filesLeft--
	return true
}

// gather finds the items. Small files come first, so that a limit leaves out as few as it can.
func (k *keeper) gather(paths []string, inGit []Entry) {
	var found []Entry
	for _, path := range paths {
		if e, err := k.describe(path); err == nil {
			found = append(found, e)
		} else if !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errNotRegular) {
			k.skip(Name(path), err)
		}
	}
	slices.SortFunc(found, func(a, b Entry) int {
		return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.Path, b.Path))
	})
	for _, e := range slices.Compact(found) {
		if e.Kind == Dir || k.spend(&e) && k.hash(&e) {
			k.items = append(k.items, item{Entry: e})
		}
	}
	k.gatherFromGit(inGit)
}

// describe returns the entry for a path, without its hash.
func (k *keeper) describe(path string) (Entry, error) {
	if k.isLate() {
		return Entry{}, errLate
	}
	info, err := system.Lstat(path)
	if err != nil {
		return Entry{}, err
	}
	dir, err := k.realDir(pathpkg.Dir(path))
	if err != nil {
		return Entry{}, err
	}
	return entryOf(pathpkg.Join(dir, pathpkg.Base(path)), info)
}

func entryOf(path string, info fs.FileInfo) (Entry, error) {
	switch mode := info.Mode(); {
	case mode.IsRegular():
		return Entry{Kind: File, Path: Name(path), Mode: mode.Perm(), Size: info.Size()}, nil
	case mode.IsDir():
		return Entry{Kind: Dir, Path: Name(path), Mode: mode.Perm()}, nil
	case mode&fs.ModeSymlink != 0:
		target, err := system.Readlink(path)
		return Entry{Kind: Link, Path: Name(path), Target: Name(target)}, err
	}
	return Entry{}, errNotRegular
}

// realDir resolves a directory's links, and notes its mode and those of the directories above it.
func (k *keeper) realDir(dir string) (string, error) {
	if resolved, ok := k.realDirs[dir]; ok {
		return resolved, nil
	}
	resolved, err := system.EvalSymlinks(dir)
	if err != nil {
		return "", err
	}
	k.realDirs[dir] = resolved
	for up := resolved; up != pathpkg.Dir(up) && k.copy.Parents[Name(up)] == 0; up = pathpkg.Dir(up) {
		if info, err := system.Lstat(up); err == nil {
			k.copy.Parents[Name(up)] = info.Mode().Perm()
		}
	}
	return resolved, nil
}

// hash fills in the hash of a file, or skips the file.
func (k *keeper) hash(e *Entry) bool {
	var err error
	if e.Kind == File {
		e.Hash, e.Size, err = k.copyFile(io.Discard, string(e.Path), e.Size)
	}
	if err != nil {
		k.skip(e.Path, err)
	}
	return err == nil
}
