package system

import (
	"errors"
	"io/fs"
	"os"
	"syscall"

	"golang.org/x/sys/windows"
)

// The flags of [OpenFile] that package os lacks.
const (
	// NoFollow fails if the name is a link.
	NoFollow = windows.FILE_FLAG_OPEN_REPARSE_POINT
	// NonBlock is needless, since no pipe has a path on a drive.
	NonBlock = 0
)

// HasModes says whether a file's mode tells who may use it. On Windows it only tells whether the file is read-only.
const HasModes = false

func stat(name string) (fs.FileInfo, error) {
	info, err := os.Stat(name)
	return retyped(name, info), missingIfInvalid(err)
}

func lstat(name string) (fs.FileInfo, error) {
	info, err := os.Lstat(name)
	return retyped(name, info), missingIfInvalid(err)
}

// missingIfInvalid takes a name that no file can have, such as one with a star, for that of a missing file.
func missingIfInvalid(err error) error {
	if failed, ok := errors.AsType[*fs.PathError](err); ok && errors.Is(err, windows.ERROR_INVALID_NAME) {
		failed.Err = windows.ERROR_FILE_NOT_FOUND
	}
	return err
}

// A retypedInfo describes a reparse point, which package os calls irregular, as what it is to a user.
type retypedInfo struct {
	fs.FileInfo
	mode fs.FileMode
}

func (i retypedInfo) Mode() fs.FileMode { return i.mode }
func (i retypedInfo) IsDir() bool       { return i.mode.IsDir() }

// retyped makes a link of a junction, and a plain file or directory of one that OneDrive or the like manages.
func retyped(name string, info fs.FileInfo) fs.FileInfo {
	if info == nil || info.Mode()&fs.ModeIrregular == 0 {
		return info
	}
	if _, err := os.Readlink(name); err == nil {
		return retypedInfo{info, info.Mode().Perm() | fs.ModeSymlink}
	}
	return retypedInfo{info, info.Mode() &^ fs.ModeIrregular}
}

// SameFile is [os.SameFile].
func SameFile(a, b fs.FileInfo) bool {
	if info, ok := a.(retypedInfo); ok {
		a = info.FileInfo
	}
	if info, ok := b.(retypedInfo); ok {
		b = info.FileInfo
	}
	return os.SameFile(a, b)
}

func openFile(name string, flags int, _ fs.FileMode) (*os.File, error) {
	handle, err := openHandle(name, flags)
	if err != nil {
		return nil, missingIfInvalid(&fs.PathError{Op: "open", Path: name, Err: err})
	}
	return os.NewFile(uintptr(handle), name), nil
}

func readDir(dir string, count int) ([]fs.DirEntry, error) {
	file, err := openFile(dir, os.O_RDONLY, 0)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	if info, err := file.Stat(); err == nil && !info.IsDir() {
		return nil, &fs.PathError{Op: "open", Path: dir, Err: syscall.ENOTDIR}
	}
	entries, err := file.ReadDir(count)
	for i, entry := range entries {
		if info, err := entry.Info(); err == nil && entry.Type()&fs.ModeIrregular != 0 {
			entries[i] = fs.FileInfoToDirEntry(retyped(dir+`\`+entry.Name(), info))
		}
	}
	return entries, err
}

// IsAbsent reports whether there surely is no entry at a path.
func IsAbsent(name string) bool {
	_, err := Lstat(name)
	return errors.Is(err, fs.ErrNotExist)
}

// RemoveDir removes an empty directory, and nothing else.
func RemoveDir(dir string) error {
	if info, err := Lstat(dir); err == nil && !info.IsDir() {
		return syscall.ENOTDIR
	}
	return Remove(dir)
}

// CheckReadable returns the error that opening a file to read it would give.
func CheckReadable(name string) error { return checkOpen(name, os.O_RDONLY) }

// CheckWritable returns the error that opening a file to write it would give.
func CheckWritable(name string) error { return checkOpen(name, os.O_WRONLY) }

func checkOpen(name string, flags int) error {
	file, err := OpenFile(name, flags, 0)
	if err != nil {
		return errors.Unwrap(err)
	}
	return file.Close()
}

// IsOwnFile reports whether a file has no other name. Its access list keeps another user's file from being changed.
func IsOwnFile(name string, _ fs.FileInfo) bool {
	info, err := identify(name, windows.FILE_FLAG_OPEN_REPARSE_POINT)
	return err == nil && info.NumberOfLinks == 1
}

// CopyOwner does nothing, since a new file takes its access list from its directory.
func CopyOwner(*os.File, fs.FileInfo) {}

// MkdirForAll makes a directory and those above it. They take their access lists from the directory that holds them.
func MkdirForAll(dir string) error { return MkdirAll(dir, 0o755) }
