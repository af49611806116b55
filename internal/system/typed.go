package system

import (
	"path"

	"permhook/internal/winpath"
)

// IsRoot reports whether ".." leads nowhere from a clean path: it is "/", or on Windows the root of a drive or a share.
func IsRoot(name string) bool {
	return name == path.Dir(name) || IsWindows && name == winpath.Root(name)
}

// IsAbs is [path.IsAbs] for a path that may be native.
func IsAbs(name string) bool { return path.IsAbs(name) || IsWindows && winpath.IsRooted(name) }

// InnerFrom is [Inner] for a program that works in an inner directory. On Windows, \x and C:x depend on that.
func InnerFrom(dir, name string) string {
	if IsWindows {
		name, _ = winpath.Reader{Dir: dir, SlashDrives: true}.Read(name)
	}
	return name
}

// Shown returns an inner path as a person knows it. Only an absolute one on Windows changes.
func Shown(name string) string {
	if IsWindows && (winpath.Root(name) != "" || winpath.FormOf(name) == winpath.Device && path.IsAbs(name)) {
		return winpath.Native(name)
	}
	return name
}
