package state

import (
	"errors"
	"io"
	"io/fs"
	"os"
	pathpkg "path"
	"syscall"
	"time"

	"permhook/internal/system"
)

// maxFileSize is more than any file but the journal comes to in use.
const maxFileSize = 4 << 20

// A file is an open regular file.
type file struct {
	path string
	system.RawFile
}

// openFile opens a regular file, and never blocks on anything else. With O_CREATE it makes missing directories too.
func openFile(path string, flags int) (*file, error) {
	raw, err := system.OpenRaw(path, flags)
	if os.IsNotExist(err) && flags&os.O_CREATE != 0 {
		if err := system.MkdirAll(pathpkg.Dir(path), 0o700); err != nil {
			return nil, err
		}
		raw, err = system.OpenRaw(path, flags)
	}
	f := &file{path, raw}
	if err != nil {
		return nil, f.failed("open", err)
	}
	return f, nil
}

// failed adds the operation and the path to err, unless it is nil.
func (f *file) failed(operation string, err error) error {
	if err == nil {
		return nil
	}
	return &fs.PathError{Op: operation, Path: system.Native(f.path), Err: err}
}

// read returns the file's first bytes, up to size of them.
func (f *file) read(size int64) (string, error) {
	buffer := make([]byte, size)
	n, err := f.ReadStart(buffer)
	return string(buffer[:max(n, 0)]), f.failed("read", err)
}

// write writes text in one system call, so that appends by several processes do not mix.
func (f *file) write(text string) error {
	n, err := f.WriteOnce([]byte(text))
	if err == nil && n < len(text) {
		err = io.ErrShortWrite
	}
	return f.failed("write", err)
}

// lock takes the file's lock, unless the store has waited for locks too long.
func (s *Store) lock(f *file) error {
	for {
		if err := f.TryLock(); !errors.Is(err, system.ErrLocked) {
			return f.failed("lock", err)
		}
		if s.lockWait <= 0 {
			return f.failed("lock", system.ErrLocked)
		}
		start := time.Now()
		time.Sleep(time.Millisecond)
		s.lockWait -= time.Since(start)
	}
}

// readFile returns a file's text. A missing file is empty.
func readFile(path string) (string, error) {
	f, err := openFile(path, os.O_RDONLY)
	if os.IsNotExist(err) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	defer f.Close()
	if f.Size() > maxFileSize {
		return "", f.failed("read", syscall.EFBIG)
	}
	return f.read(f.Size())
}

// readOrEmpty returns a file's text, or nothing if it cannot be read.
func readOrEmpty(path string) string {
	text, _ := readFile(path)
	return text
}

// overwrite gives a file the text that change makes of its first size bytes. It works in place under the file's own
// lock, which is quick enough for the hook. A failure may damage the file.
func (s *Store) overwrite(path string, size int64, change func(old string) (string, error)) error {
	f, err := openFile(path, os.O_RDWR|os.O_CREATE)
	if err != nil {
		return err
	}
	defer f.Close()
	if err := s.lock(f); err != nil {
		return err
	}
	old, err := f.read(size)
	if err != nil {
		return err
	}
	text, err := change(old)
	if err != nil || text == old {
		return f.failed("change", err)
	}
	if err := f.write(text); err != nil {
		return err
	}
	if len(text) >= len(old) {
		return nil
	}
	return f.failed("truncate", f.Truncate(int64(len(text))))
}

// locked does some work under the store's own lock. That is too slow for each call of the hook.
func (s *Store) locked(work func() error) error {
	lock, err := openFile(s.dir+"/lock", os.O_RDWR|os.O_CREATE)
	if err != nil {
		return err
	}
	defer lock.Close()
	if err := s.lock(lock); err != nil {
		return err
	}
	return work()
}

// replace is [rewrite] under the store's lock.
func (s *Store) replace(path string, change func(old string) string) error {
	return s.locked(func() error { return rewrite(path, change) })
}

// rewrite gives a file the text that change makes of its present one, whole or not at all. An empty text removes
// the file. The caller holds the store's lock.
func rewrite(path string, change func(old string) string) error {
	old, err := readFile(path)
	if err != nil {
		return err
	}
	if holdsNewer(old) {
		return &fs.PathError{Op: "change", Path: path, Err: ErrNewer}
	}
	switch text := change(old); text {
	case old:
		return nil
	case "":
		return system.Remove(path)
	default:
		return writeWhole(path, text)
	}
}

// writeWhole writes a draft and renames it to path. The caller holds the store's lock, so one name serves all drafts.
func writeWhole(path, text string) error {
	draft, err := openFile(pathpkg.Dir(path)+"/.draft", os.O_WRONLY|os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return err
	}
	err = draft.write(text)
	draft.Close()
	if err != nil {
		return err
	}
	return system.Rename(draft.path, path)
}
