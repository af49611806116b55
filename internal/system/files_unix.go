//go:build unix

package system

import (
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/unix"
)

// The flags of [OpenFile] that package os lacks.
const (
	// NoFollow fails if the name is a link.
	NoFollow = syscall.O_NOFOLLOW
	// NonBlock does not wait if the name is a pipe.
	NonBlock = syscall.O_NONBLOCK
)

// HasModes says whether a file's mode tells who may use it.
const HasModes = true

func stat(name string) (fs.FileInfo, error)  { return os.Stat(name) }
func lstat(name string) (fs.FileInfo, error) { return os.Lstat(name) }
func rename(from, to string) error           { return os.Rename(from, to) }

func openFile(name string, flags int, mode fs.FileMode) (*os.File, error) {
	return os.OpenFile(name, flags, mode)
}

func readDir(dir string, count int) ([]fs.DirEntry, error) {
	// os.Open would spend five more system calls on finding that a directory cannot be polled.
	const flags = syscall.O_RDONLY | syscall.O_DIRECTORY | syscall.O_CLOEXEC
	fd, err := syscall.Open(dir, flags, 0)
	for err == syscall.EINTR {
		fd, err = syscall.Open(dir, flags, 0)
	}
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: err}
	}
	file := os.NewFile(uintptr(fd), dir)
	defer file.Close()
	return file.ReadDir(count)
}

// SameFile is [os.SameFile].
func SameFile(a, b fs.FileInfo) bool { return os.SameFile(a, b) }

// IsAbsent reports whether there surely is no entry at a path. Unlike [Lstat], it leaves nothing on the heap.
func IsAbsent(name string) bool {
	switch err := syscall.Lstat(name, new(syscall.Stat_t)); err {
	case syscall.EINTR:
		return IsAbsent(name)
	case syscall.ENOENT, syscall.ENOTDIR:
		return true
	}
	return false
}

// Unlink removes a file. Of several processes that remove one file, only one succeeds.
func Unlink(name string) error { return syscall.Unlink(name) }

// RemoveDir removes an empty directory, and nothing else.
func RemoveDir(dir string) error { return syscall.Rmdir(dir) }

// CheckReadable returns the error that opening a file to read it would give.
func CheckReadable(name string) error { return unix.Access(name, unix.R_OK) }

// CheckWritable returns the error that opening a file to write it would give.
func CheckWritable(name string) error { return unix.Access(name, unix.W_OK) }

// IsOwnFile reports whether a file, as [Lstat] described it, belongs to this user and has no other name.
func IsOwnFile(_ string, info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && stat.Nlink == 1 && int(stat.Uid) == os.Geteuid()
}

// CopyOwner gives a file the owner of another. Only root may do that, so a failure is ignored.
func CopyOwner(to *os.File, from fs.FileInfo) {
	if owner, ok := from.Sys().(*syscall.Stat_t); ok {
		_ = to.Chown(int(owner.Uid), int(owner.Gid))
	}
}

// MkdirForAll makes a directory and those above it for every user to read, whatever the umask.
func MkdirForAll(dir string) error {
	defer syscall.Umask(syscall.Umask(0o022))
	return os.MkdirAll(dir, 0o755)
}
