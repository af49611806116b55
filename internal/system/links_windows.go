package system

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"syscall"

	"golang.org/x/sys/windows"

	"permhook/internal/winpath"
)

// maxLinks is as many as Windows follows in one path.
const maxLinks = 63

// Links finds real paths, and remembers what it has seen. The zero value is ready.
//
// It opens one name at a time and follows each link itself, since Windows would follow a link to another machine and
// log in there. Case and 8.3 names are left to Windows.
type Links struct {
	seen map[string]entry
}

// An entry is what is at a path whose directory is real. The zero value stands for nothing.
type entry struct {
	// own is its own real path, and target is where it leads if it is a link or a drive that stands for another place.
	own, target string
}

// RealPath returns where a clean, absolute inner path leads. Names that do not exist are kept, and so is all that
// follows the start of a network path.
func (l *Links) RealPath(name string) (string, error) {
	for range maxLinks {
		next, isReal := l.toFirstLink(name)
		if isReal {
			return next, nil
		}
		name = next
	}
	return "", &fs.PathError{Op: "resolve", Path: Native(name), Err: syscall.ELOOP}
}

// toFirstLink returns a path with its first link replaced by the target. If it has no link, it returns the real path.
func (l *Links) toFirstLink(name string) (next string, isReal bool) {
	done := winpath.Drive(name)
	if done == "" {
		return name, true
	}
	for rest := name[len(done):]; ; {
		switch found := l.look(done); {
		case found.target != "":
			return found.target + rest, false
		case found.own == "":
			return done + rest, true
		case rest == "":
			return found.own, true
		default:
			element, _, _ := strings.Cut(rest[1:], "/")
			done, rest = found.own+"/"+element, rest[1+len(element):]
		}
	}
}

func (l *Links) look(name string) entry {
	found, seen := l.seen[name]
	if seen {
		return found
	}
	if name == winpath.Drive(name) {
		found = entry{own: name, target: driveTarget(name)}
	} else {
		found = readEntry(name)
	}
	if l.seen == nil {
		l.seen = map[string]entry{}
	}
	l.seen[name] = found
	return found
}

// driveTarget returns the place that subst or net use has given a drive's letter, or "". It opens nothing.
func driveTarget(drive string) string {
	var buffer [2 * windows.MAX_PATH]uint16
	letter := [...]uint16{uint16(drive[1]), ':', 0}
	if _, err := windows.QueryDosDevice(&letter[0], &buffer[0], uint32(len(buffer))); err != nil {
		return ""
	}
	device := windows.UTF16ToString(buffer[:])
	if target := Inner(device); strings.HasPrefix(device, `\??\`) && winpath.Root(target) != "" {
		return path.Clean(target)
	}
	// A share is \Device\LanmanRedirector\;Z:0000000000012345\host\share, or much like it.
	if at := strings.LastIndex(device, `\;`); at >= 0 {
		_, share, _ := strings.Cut(device[at+1:], `\`)
		return path.Clean(Inner(`\\` + share))
	}
	return ""
}

func readEntry(name string) entry {
	if winpath.Drive(name) == "" {
		return entry{}
	}
	native := `\\?\` + Native(name) // with this prefix, CON is a name like any other
	handle, err := createFile(native, 0, shareAll, windows.OPEN_EXISTING, windows.FILE_FLAG_OPEN_REPARSE_POINT)
	if err != nil {
		return unopenedEntry(name, native)
	}
	defer windows.CloseHandle(handle)
	var info windows.ByHandleFileInformation
	if windows.GetFileInformationByHandle(handle, &info) == nil && isReparsePoint(info.FileAttributes) {
		if target := linkTarget(name, native); target != "" {
			return entry{target: target}
		}
	}
	if final := Inner(finalPath(handle)); winpath.Drive(final) != "" {
		return entry{own: final}
	}
	return entry{own: path.Dir(name) + "/" + TrueName(path.Dir(name), path.Base(name))}
}

// unopenedEntry describes what cannot be opened. It may still be listed in its directory.
func unopenedEntry(name, native string) entry {
	data, found := findEntry(native)
	if !found {
		return entry{}
	}
	own := path.Dir(name) + "/" + windows.UTF16ToString(data.FileName[:])
	return entry{own: own, target: linkTarget(name, native)}
}

func isReparsePoint(attributes uint32) bool {
	return attributes&windows.FILE_ATTRIBUTE_REPARSE_POINT != 0
}

// linkTarget returns where a symlink or a junction leads, or "". A volume that is mounted on a folder is no link.
func linkTarget(name, native string) string {
	target, err := os.Readlink(native)
	if err != nil || strings.HasPrefix(target, `\\?\Volume{`) && strings.HasSuffix(target, `}\`) {
		return ""
	}
	dir := path.Dir(name)
	target, _ = winpath.Reader{Dir: dir}.Read(target)
	return winpath.Join(dir, target)
}

// finalPath returns the native path of an open file, or "" if it is on no drive.
func finalPath(handle windows.Handle) string {
	buffer := make([]uint16, windows.MAX_PATH)
	length, err := windows.GetFinalPathNameByHandle(handle, &buffer[0], uint32(len(buffer)), 0)
	if err == nil && int(length) >= len(buffer) {
		buffer = make([]uint16, length+1)
		_, err = windows.GetFinalPathNameByHandle(handle, &buffer[0], uint32(len(buffer)), 0)
	}
	if err != nil {
		return ""
	}
	return windows.UTF16ToString(buffer)
}

// TrueName returns the long name, in its true case, of an entry in a real directory. It does not follow a link. A name
// that is not there stays as it is.
func TrueName(dir, name string) string {
	if winpath.Drive(dir) != "" {
		if data, found := findEntry(`\\?\` + Native(dir+"/"+name)); found {
			return windows.UTF16ToString(data.FileName[:])
		}
	}
	return name
}

// findEntry reads what a directory says of one name. The native path starts with \\?\.
func findEntry(native string) (data windows.Win32finddata, found bool) {
	text, err := windows.UTF16PtrFromString(native)
	isWildcard := strings.ContainsAny(native[len(`\\?\`):], `*?<>"`)
	if err != nil || isWildcard || strings.HasSuffix(native, ".") || strings.HasSuffix(native, `\`) {
		return data, false
	}
	handle, err := windows.FindFirstFile(text, &data)
	if err != nil {
		return data, false
	}
	return data, windows.FindClose(handle) == nil
}
