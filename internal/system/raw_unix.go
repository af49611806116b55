//go:build unix

package system

import (
	"errors"
	"os"
	"syscall"
)

// A RawFile is an open regular file. An [os.File] would cost the hook several more system calls, to set up polling.
// Its errors name no path.
type RawFile struct {
	fd   int
	stat syscall.Stat_t // as it was when opened
}

// OpenRaw opens a regular file with the flags of package os, and never blocks on anything else. A new file is private.
func OpenRaw(name string, flags int) (f RawFile, err error) {
	if f.fd, err = syscall.Open(name, flags|syscall.O_CLOEXEC|syscall.O_NONBLOCK|syscall.O_NOCTTY, 0o600); err != nil {
		return f, err
	}
	if err = syscall.Fstat(f.fd, &f.stat); err == nil && f.stat.Mode&syscall.S_IFMT != syscall.S_IFREG {
		err = ErrNotRegular
	}
	if err != nil {
		f.Close()
	}
	return f, err
}

// Close also gives up the file's lock.
func (f *RawFile) Close() { _ = syscall.Close(f.fd) }

// Size returns the size that the file had when it was opened.
func (f *RawFile) Size() int64 { return f.stat.Size }

// ReadStart reads the file's first bytes, and leaves the file's position where it is.
func (f *RawFile) ReadStart(buffer []byte) (int, error) { return syscall.Pread(f.fd, buffer, 0) }

// ReadNext reads from the file's position. It returns no bytes and no error at the end.
func (f *RawFile) ReadNext(buffer []byte) (int, error) { return syscall.Read(f.fd, buffer) }

// WriteOnce writes in one system call, so that appends by several processes do not mix.
func (f *RawFile) WriteOnce(data []byte) (int, error) { return syscall.Write(f.fd, data) }

// Truncate sets the file's size.
func (f *RawFile) Truncate(size int64) error { return syscall.Ftruncate(f.fd, size) }

// IsAt reports whether a path names this very file.
func (f *RawFile) IsAt(name string) bool {
	var stat syscall.Stat_t
	return syscall.Stat(name, &stat) == nil && stat.Dev == f.stat.Dev && stat.Ino == f.stat.Ino
}

// TryLock takes the file's lock, which ends with the process. It returns [ErrLocked] if another holds it.
func (f *RawFile) TryLock() error { return flock(f.fd, syscall.LOCK_EX) }

// IsLocked tries a shared lock, so that those who only look do not take each other for the holder.
func (f *RawFile) IsLocked() bool { return errors.Is(flock(f.fd, syscall.LOCK_SH), ErrLocked) }

// TryLock is [RawFile.TryLock] for an ordinary file.
func TryLock(file *os.File) error { return flock(int(file.Fd()), syscall.LOCK_EX) }

func flock(fd, kind int) error {
	err := syscall.Flock(fd, kind|syscall.LOCK_NB)
	if err == syscall.EWOULDBLOCK || err == syscall.EINTR {
		return ErrLocked
	}
	return err
}
