// Package winpath converts between the spellings of a path on Windows and the inner form, which the rest of permhook
// handles with package path. It works on text alone, and does the same on every system.
//
//	C:\Users\dev      /c/Users/dev
//	\\host\share\x    /unc/host/share/x
//	\\.\COM1          /dev/COM1
//	NUL               /dev/null
//
// Any other absolute inner path, such as "/" or "/etc", names nothing on Windows. Case and 8.3 names are left for
// package pathnorm, which asks the disk.
//
// Use [Inner] for a path from the environment or from another program, and a [Reader] for one that an agent wrote.
// Use [Local] to reach the disk, and [Native] to show a path.
package winpath

import (
	"path"
	"strings"

	"permhook/internal/ascii"
)

// The directories of the inner form that are not drives, and the device that discards what is written to it.
const (
	networkDir = "/unc/"
	deviceDir  = "/dev/"
	Null       = "/dev/null"
)

// Inner returns the inner form of a native path. A relative path stays relative, and an inner path stays as it is.
func Inner(native string) string {
	name, _ := Reader{SlashDrives: true}.Read(native)
	return name
}

// Native returns an inner path as Windows spells it. A relative path only gets backslashes.
func Native(name string) string {
	switch {
	case name == Null:
		return "NUL"
	case Drive(name) != "":
		name = strings.ToUpper(name[1:2]) + ":/" + strings.TrimPrefix(name[2:], "/")
	case strings.HasPrefix(name, networkDir):
		name = "//" + name[len(networkDir):]
	case strings.HasPrefix(name, deviceDir):
		name = "//./" + name[len(deviceDir):]
	}
	return strings.ReplaceAll(name, "/", `\`)
}

// Local returns the native path by which a file may be opened, given an inner or a native one. It refuses a network
// path, a device other than NUL, and an absolute path that is on no drive.
func Local(name string) (native string, ok bool) {
	name, form := Reader{SlashDrives: true}.Read(name)
	if form == Network || form == Device || path.IsAbs(name) && Drive(name) == "" && name != Null {
		return "", false
	}
	return Native(name), true
}

// Drive returns the root of the drive that an inner path is on, such as "/c", or "" if it is on none.
func Drive(name string) string {
	if len(name) >= 2 && name[0] == '/' && ascii.IsLetter(rune(name[1])) && (len(name) == 2 || name[2] == '/') {
		return name[:2]
	}
	return ""
}

// Root returns the start of an inner path, above which ".." does not lead: its drive or its share. Otherwise it is "".
func Root(name string) string {
	rest, isNetwork := strings.CutPrefix(name, networkDir)
	if !isNetwork {
		return Drive(name)
	}
	parts := strings.SplitN(rest, "/", 3)
	return networkDir + strings.Join(parts[:min(len(parts), 2)], "/")
}

// Join returns the clean inner path for an inner name that starts from dir, unless it is absolute.
func Join(dir, name string) string {
	if !path.IsAbs(name) {
		name = dir + "/" + name
	}
	root := Root(name)
	return path.Clean(root + path.Clean("/"+name[len(root):]))
}

// IsRooted reports whether a native path does not start from the working directory: it has a drive or a leading slash.
func IsRooted(native string) bool { return HasDrive(native) || strings.IndexAny(native, `/\`) == 0 }

// HasDrive reports whether a native path starts with a letter and a colon.
func HasDrive(native string) bool {
	return len(native) >= 2 && native[1] == ':' && ascii.IsLetter(rune(native[0]))
}
