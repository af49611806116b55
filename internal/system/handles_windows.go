package system

import (
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"strconv"
	"strings"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// Package os opens a file so that nobody can rename or remove it. That would make a hook get in the way of other hooks
// and of the user's programs, so files are opened here.

const shareAll = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE

// patience is how long an operation is tried again while another process, such as a virus scanner, holds the file.
const patience = 500 * time.Millisecond

// patiently repeats an operation while it fails with one of some errors.
func patiently(operation func() error, passing ...error) error {
	for start := time.Now(); ; time.Sleep(time.Millisecond) {
		err, mayPass := operation(), false
		for _, each := range passing {
			mayPass = mayPass || errors.Is(err, each)
		}
		if !mayPass || time.Since(start) > patience {
			return err
		}
	}
}

// wide returns a native path for the Windows API. A long one needs a prefix, unless the system is set to do without.
func wide(name string) ([]uint16, error) {
	const longest = 247
	if len(name) > longest {
		if full, err := windows.FullPath(name); err == nil && !strings.HasPrefix(full, `\\`) {
			name = `\\?\` + full
		}
	}
	return windows.UTF16FromString(name)
}

// createFile opens a file or a directory by its native path.
func createFile(name string, access, share, creation, options uint32) (windows.Handle, error) {
	text, err := wide(name)
	if err != nil {
		return windows.InvalidHandle, err
	}
	return windows.CreateFile(&text[0], access, share, nil, creation, options|windows.FILE_FLAG_BACKUP_SEMANTICS, 0)
}

// openHandle opens a native path with the flags of [OpenFile].
func openHandle(name string, flags int) (windows.Handle, error) {
	var options uint32
	if flags&NoFollow != 0 {
		if info, err := lstat(name); err == nil && info.Mode()&fs.ModeSymlink != 0 {
			return windows.InvalidHandle, ErrNotRegular
		}
	}
	if flags&os.O_EXCL != 0 {
		options = windows.FILE_FLAG_OPEN_REPARSE_POINT
	}
	return createFile(name, accessFor(flags), shareAll, creationFor(flags), options)
}

func accessFor(flags int) uint32 {
	switch {
	case flags&os.O_APPEND != 0: // a lock needs the right to read
		return windows.GENERIC_READ | windows.FILE_GENERIC_WRITE&^windows.FILE_WRITE_DATA
	case flags&(os.O_WRONLY|os.O_RDWR) != 0:
		return windows.GENERIC_READ | windows.GENERIC_WRITE
	}
	return windows.GENERIC_READ
}

func creationFor(flags int) uint32 {
	switch flags & (os.O_CREATE | os.O_EXCL | os.O_TRUNC) {
	case os.O_CREATE | os.O_EXCL, os.O_CREATE | os.O_EXCL | os.O_TRUNC:
		return windows.CREATE_NEW
	case os.O_CREATE | os.O_TRUNC:
		return windows.CREATE_ALWAYS
	case os.O_CREATE:
		return windows.OPEN_ALWAYS
	case os.O_TRUNC:
		return windows.TRUNCATE_EXISTING
	}
	return windows.OPEN_EXISTING
}

// identify returns what tells a file from all others, and the number of its names.
func identify(name string, options uint32) (info windows.ByHandleFileInformation, err error) {
	if name, err = local("stat", name); err != nil {
		return info, err
	}
	handle, err := createFile(name, 0, shareAll, windows.OPEN_EXISTING, options)
	if err != nil {
		return info, err
	}
	defer windows.CloseHandle(handle)
	return info, windows.GetFileInformationByHandle(handle, &info)
}

// claim opens a file to rename or remove it. No other process can claim it until the handle is closed, and by then the
// name is gone. Two plain deletions of one file can both succeed.
func claim(name string) (handle windows.Handle, err error) {
	err = patiently(func() error {
		handle, err = createFile(name, windows.DELETE, shareAll&^windows.FILE_SHARE_DELETE, windows.OPEN_EXISTING,
			windows.FILE_FLAG_OPEN_REPARSE_POINT)
		return err
	}, windows.ERROR_SHARING_VIOLATION)
	return handle, err
}

// Unlink removes a file. Of several processes that remove one file, only one succeeds.
func Unlink(name string) error {
	name, err := local("remove", name)
	if err != nil {
		return err
	}
	handle, err := claim(name)
	if err != nil {
		return err
	}
	defer windows.CloseHandle(handle)
	// A removed file keeps its name while a reader has it open.
	if err := renameHandle(handle, name+".removed-"+strconv.FormatUint(rand.Uint64(), 36)); err != nil {
		return err
	}
	remove := byte(1)
	return windows.SetFileInformationByHandle(handle, windows.FileDispositionInfo, &remove, 1)
}

func rename(from, to string) error {
	handle, err := claim(from)
	if err == nil {
		defer windows.CloseHandle(handle)
		err = patiently(func() error { return renameHandle(handle, to) },
			windows.ERROR_ACCESS_DENIED, windows.ERROR_SHARING_VIOLATION)
	}
	if err != nil {
		return &os.LinkError{Op: "rename", Old: from, New: to, Err: err}
	}
	return nil
}

// renameInfo is FILE_RENAME_INFO, with room for the longest path.
type renameInfo struct {
	flags  uint32
	root   windows.Handle
	length uint32
	name   [windows.MAX_LONG_PATH]uint16
}

// renameHandle replaces even a file that is open, if the file system can do that.
func renameHandle(handle windows.Handle, to string) error {
	to, err := windows.FullPath(to)
	if err != nil {
		return err
	}
	text, err := wide(to)
	if err != nil {
		return err
	}
	info := &renameInfo{flags: windows.FILE_RENAME_REPLACE_IF_EXISTS | windows.FILE_RENAME_POSIX_SEMANTICS}
	info.length = 2 * uint32(copy(info.name[:], text)-1)
	data, size := (*byte)(unsafe.Pointer(info)), uint32(unsafe.Sizeof(*info))
	if windows.SetFileInformationByHandle(handle, windows.FileRenameInfoEx, data, size) == nil {
		return nil
	}
	info.flags = windows.FILE_RENAME_REPLACE_IF_EXISTS
	return windows.SetFileInformationByHandle(handle, windows.FileRenameInfo, data, size)
}
