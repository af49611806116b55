package system

import (
	"io/fs"
	"path"
	"strings"

	"golang.org/x/sys/windows"

	"permhook/internal/winpath"
)

// IsWindows says which system the program was built for.
const IsWindows = true

// HomeVariable names the environment variable that holds the home directory.
const HomeVariable = "USERPROFILE"

// Inner returns the inner form of a path from the system, a person or a program. A relative path stays relative.
func Inner(native string) string { return winpath.Inner(native) }

// Native returns a path as the system's people and programs write it.
func Native(inner string) string { return winpath.Native(inner) }

// WindowsDir returns the directory that holds Windows. It reads no variable, since a repository can set those.
func WindowsDir() string {
	dir, err := windows.GetSystemWindowsDirectory()
	if err != nil {
		return "/c/Windows"
	}
	return Inner(dir)
}

// local returns the path to give to the system, or the error of an operation that must not be tried.
func local(operation, name string) (string, error) {
	native, ok := winpath.Local(name)
	name = Inner(name)
	followed := name
	if operation == "lstat" || operation == "readlink" || operation == "remove" || operation == "rename" {
		followed = name[:strings.LastIndexByte(name, '/')+1] // a link at the end is not followed
	}
	switch {
	case ok && !leavesMachine(followed):
		return native, nil
	case !ok && winpath.FormOf(name) == winpath.Plain: // it is on no drive
		return "", &fs.PathError{Op: operation, Path: name, Err: windows.ERROR_PATH_NOT_FOUND}
	}
	return "", &fs.PathError{Op: operation, Path: Native(name), Err: ErrNotLocal}
}

func abs(name string) (string, error) {
	dir, err := Getwd()
	name, _ = winpath.Reader{Dir: dir, SlashDrives: true}.Read(name)
	if path.IsAbs(name) {
		err = nil
	}
	return winpath.Join(dir, name), err
}

func evalSymlinks(name string) (string, error) {
	handle, err := createFile(name, 0, shareAll, windows.OPEN_EXISTING, 0)
	if err != nil {
		return "", missingIfInvalid(&fs.PathError{Op: "lstat", Path: name, Err: err})
	}
	defer windows.CloseHandle(handle)
	final := finalPath(handle)
	if final == "" { // a volume with no letter
		return abs(name)
	}
	return Inner(final), nil
}
