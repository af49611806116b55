package winpath

import (
	"path"
	"strings"

	"permhook/internal/ascii"
)

// A Form is a kind of path. Only a plain one can be allowed, since the others do not say for sure which file is meant.
type Form uint8

// The forms.
const (
	Plain         Form = iota
	Stream             // f:note, f::$DATA
	DriveRelative      // C:x
	SlashDrive         // /c/x, to a program that may take it for \c\x
	Device             // COM1, \\.\PhysicalDrive0
	Network            // \\host\share\x
)

// String describes the form, for a reason.
func (f Form) String() string {
	return [...]string{
		Plain:         "a plain path",
		Stream:        "a stream of a file",
		DriveRelative: "a path from a drive's own current folder",
		SlashDrive:    "a path that programs read in different ways",
		Device:        "a device",
		Network:       "a network path",
	}[f]
}

// FormOf returns the form that an inner path still shows: [Network], [Device] or [Plain]. [Null] is plain.
func FormOf(name string) Form {
	switch {
	case strings.HasPrefix(name, networkDir):
		return Network
	case name != Null && (strings.HasPrefix(name, deviceDir) || isReserved(path.Base(name))):
		return Device
	}
	return Plain
}

// IsDisk reports whether an inner path is a whole disk or volume, as \\.\PhysicalDrive0 and \\.\C: are.
func IsDisk(name string) bool {
	device, isDevice := strings.CutPrefix(strings.ToLower(name), deviceDir)
	isNamedSo := strings.HasPrefix(device, "physicaldrive") || strings.HasPrefix(device, "harddisk") ||
		strings.HasPrefix(device, "volume{") || HasDrive(device)
	return isDevice && isNamedSo && !strings.Contains(device, "/")
}

// isReserved reports whether a file name may stand for a device. Before Windows 11, an extension makes no difference.
func isReserved(name string) bool {
	name, _, _ = strings.Cut(name, ".")
	if name = strings.TrimRight(name, " "); len(name) < len("con") || len(name) > len("conout$") {
		return false
	}
	switch name = strings.ToLower(name); name {
	case "con", "prn", "aux", "nul", "conin$", "conout$":
		return true
	}
	number := []rune(name[3:])
	return (name[:3] == "com" || name[:3] == "lpt") && len(number) == 1 && strings.ContainsRune("123456789¹²³", number[0])
}

// OnDrive returns the path on a drive that a network path or a device may be another name for, or "" if it shows none.
// The share may be this machine's own: \\host\C$\x gives C:\x, and so does \\?\GLOBALROOT\??\C:\x.
func OnDrive(name string) string {
	root := Root(name)
	share := path.Base(root)
	if strings.HasPrefix(name, networkDir) && len(share) == 2 && ascii.IsLetter(rune(share[0])) && share[1] == '$' {
		return "/" + strings.ToLower(share[:1]) + name[len(root):]
	}
	if at := strings.Index(name+"/", ":/"); strings.HasPrefix(name, deviceDir) && at > 0 && name[at-2] == '/' {
		return Inner(name[at-1:] + "/")
	}
	return ""
}
