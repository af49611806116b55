package system

import (
	"errors"
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// A RawFile is an open regular file, which others may still rename or remove. Its errors name no path.
type RawFile struct {
	handle  windows.Handle
	appends bool
	info    windows.ByHandleFileInformation // as it was when opened
}

// OpenRaw opens a regular file with the flags of package os, and never blocks on anything else.
func OpenRaw(name string, flags int) (f RawFile, err error) {
	if name, err = local("open", name); err != nil {
		return f, errors.Unwrap(err)
	}
	if f.handle, err = openHandle(name, flags); err != nil {
		return f, err
	}
	f.appends = flags&os.O_APPEND != 0
	err = windows.GetFileInformationByHandle(f.handle, &f.info)
	if err == nil && f.info.FileAttributes&windows.FILE_ATTRIBUTE_DIRECTORY != 0 {
		err = ErrNotRegular
	}
	if err != nil {
		f.Close()
	}
	return f, err
}

// Close also gives up the file's lock.
func (f *RawFile) Close() {
	unlock(f.handle, lockByte) // closing alone may give it up late
	_ = windows.CloseHandle(f.handle)
}

// Size returns the size that the file had when it was opened.
func (f *RawFile) Size() int64 { return int64(f.info.FileSizeHigh)<<32 | int64(f.info.FileSizeLow) }

// ReadStart reads the file's first bytes, and leaves the file's position where it is.
func (f *RawFile) ReadStart(buffer []byte) (int, error) {
	position, err := windows.Seek(f.handle, 0, io.SeekCurrent)
	if err == nil {
		_, err = windows.Seek(f.handle, 0, io.SeekStart)
	}
	if err != nil {
		return 0, err
	}
	n, readErr := f.ReadNext(buffer)
	_, err = windows.Seek(f.handle, position, io.SeekStart)
	return n, errors.Join(readErr, err)
}

// ReadNext reads from the file's position. It returns no bytes and no error at the end.
func (f *RawFile) ReadNext(buffer []byte) (int, error) { return windows.Read(f.handle, buffer) }

// WriteOnce writes in one system call. Appends take turns, since not every file system keeps them from mixing.
func (f *RawFile) WriteOnce(data []byte) (int, error) {
	turn := &windows.Overlapped{OffsetHigh: turnByte}
	if f.appends && windows.LockFileEx(f.handle, windows.LOCKFILE_EXCLUSIVE_LOCK, 0, 1, 0, turn) == nil {
		defer unlock(f.handle, turnByte)
	}
	return windows.Write(f.handle, data)
}

// Truncate sets the file's size.
func (f *RawFile) Truncate(size int64) error { return windows.Ftruncate(f.handle, size) }

// IsAt reports whether a path names this very file.
func (f *RawFile) IsAt(name string) bool {
	other, err := identify(name, 0)
	return err == nil && other.VolumeSerialNumber == f.info.VolumeSerialNumber &&
		other.FileIndexHigh == f.info.FileIndexHigh && other.FileIndexLow == f.info.FileIndexLow
}

// TryLock takes the file's lock, which ends with the process. It returns [ErrLocked] if another holds it.
func (f *RawFile) TryLock() error { return lock(f.handle, windows.LOCKFILE_EXCLUSIVE_LOCK) }

// IsLocked tries a shared lock, so that those who only look do not take each other for the holder.
func (f *RawFile) IsLocked() bool { return errors.Is(lock(f.handle, 0), ErrLocked) }

// TryLock is [RawFile.TryLock] for an ordinary file.
func TryLock(file *os.File) error {
	return lock(windows.Handle(file.Fd()), windows.LOCKFILE_EXCLUSIVE_LOCK)
}

// The bytes that are locked lie far past the end of any file, since Windows keeps others from reading and writing them.
// These are the upper halves of their offsets.
const (
	lockByte = 1<<30 + iota
	turnByte
)

func lock(handle windows.Handle, kind uint32) error {
	kind |= windows.LOCKFILE_FAIL_IMMEDIATELY
	err := windows.LockFileEx(handle, kind, 0, 1, 0, &windows.Overlapped{OffsetHigh: lockByte})
	if errors.Is(err, windows.ERROR_LOCK_VIOLATION) {
		return ErrLocked
	}
	return err
}

func unlock(handle windows.Handle, at uint32) {
	_ = windows.UnlockFileEx(handle, 0, 1, 0, &windows.Overlapped{OffsetHigh: at})
}
