// Package system is the one edge between permhook's paths and the operating system.
//
// Inside the program a path has one form, with forward slashes, and package path handles it. On Unix that is the
// system's own form, and each function here is the plain call. On Windows, C:\Users\dev is /c/Users/dev inside. The
// functions here take that inner form, a relative path or a native one, and return the inner form. They refuse a
// network path or a device without touching it. Use [Inner] for a path that comes in, and [Native] for one that goes
// out.
package system

import (
	"errors"
	"io/fs"
	"os"
	"time"
)

// The errors that are particular to this package.
var (
	// ErrNotLocal is the cause of every failure on a network path or a device on Windows.
	ErrNotLocal = errors.New("permhook does not open network paths or devices")
	// ErrLocked means that another process holds a file's lock.
	ErrLocked = errors.New("locked by another process")
	// ErrNotRegular means that a name leads to a directory, a pipe or a device.
	ErrNotRegular = errors.New("not a regular file")
)

// Stat is [os.Stat].
func Stat(name string) (fs.FileInfo, error) {
	name, err := local("stat", name)
	if err != nil {
		return nil, err
	}
	return stat(name)
}

// Lstat is [os.Lstat]. A junction on Windows counts as a symlink.
func Lstat(name string) (fs.FileInfo, error) {
	name, err := local("lstat", name)
	if err != nil {
		return nil, err
	}
	return lstat(name)
}

// Open is [os.Open].
func Open(name string) (*os.File, error) { return OpenFile(name, os.O_RDONLY, 0) }

// OpenFile is [os.OpenFile]. The flags may include [NoFollow] and [NonBlock].
func OpenFile(name string, flags int, mode fs.FileMode) (*os.File, error) {
	name, err := local("open", name)
	if err != nil {
		return nil, err
	}
	return openFile(name, flags, mode)
}

// OpenRoot is [os.OpenRoot].
func OpenRoot(dir string) (*os.Root, error) {
	dir, err := local("open", dir)
	if err != nil {
		return nil, err
	}
	return os.OpenRoot(dir)
}

// ReadFile is [os.ReadFile].
func ReadFile(name string) ([]byte, error) {
	name, err := local("open", name)
	if err != nil {
		return nil, err
	}
	return os.ReadFile(name)
}

// WriteFile is [os.WriteFile].
func WriteFile(name string, data []byte, mode fs.FileMode) error {
	name, err := local("open", name)
	if err != nil {
		return err
	}
	return os.WriteFile(name, data, mode)
}

// ReadDir is [os.ReadDir].
func ReadDir(dir string) ([]fs.DirEntry, error) { return FirstEntries(dir, 0) }

// Readlink is [os.Readlink].
func Readlink(name string) (string, error) {
	name, err := local("readlink", name)
	if err != nil {
		return "", err
	}
	target, err := os.Readlink(name)
	return Inner(target), err
}

// MkdirAll is [os.MkdirAll].
func MkdirAll(dir string, mode fs.FileMode) error {
	dir, err := local("mkdir", dir)
	if err != nil {
		return err
	}
	return os.MkdirAll(dir, mode)
}

// MkdirTemp is [os.MkdirTemp].
func MkdirTemp(dir, pattern string) (string, error) {
	dir, err := local("mkdir", dir)
	if err != nil {
		return "", err
	}
	made, err := os.MkdirTemp(dir, pattern)
	return Inner(made), err
}

// CreateTemp is [os.CreateTemp]. The file's name is native.
func CreateTemp(dir, pattern string) (*os.File, error) {
	dir, err := local("open", dir)
	if err != nil {
		return nil, err
	}
	return os.CreateTemp(dir, pattern)
}

// Remove is [os.Remove].
func Remove(name string) error {
	name, err := local("remove", name)
	if err != nil {
		return err
	}
	return os.Remove(name)
}

// RemoveAll is [os.RemoveAll].
func RemoveAll(name string) error {
	name, err := local("remove", name)
	if err != nil {
		return err
	}
	return os.RemoveAll(name)
}

// Rename is [os.Rename]. Of several processes that rename one file, only one succeeds.
func Rename(from, to string) error {
	from, err := local("rename", from)
	if err != nil {
		return err
	}
	if to, err = local("rename", to); err != nil {
		return err
	}
	return rename(from, to)
}

// Chmod is [os.Chmod].
func Chmod(name string, mode fs.FileMode) error {
	name, err := local("chmod", name)
	if err != nil {
		return err
	}
	return os.Chmod(name, mode)
}

// Chtimes is [os.Chtimes].
func Chtimes(name string, accessed, modified time.Time) error {
	name, err := local("chtimes", name)
	if err != nil {
		return err
	}
	return os.Chtimes(name, accessed, modified)
}
