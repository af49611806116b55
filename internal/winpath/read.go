package winpath

import (
	"cmp"
	"path"
	"strings"
)

// unknown stands for a part of a path that cannot be known, as it does in package rules.
const unknown = "\x00"

// A Reader reads paths as one program does. The zero value reads them as PowerShell, cmd and most programs do.
type Reader struct {
	// Dir is the inner path of the working directory. Without it, \x is "/x", and C:x is C:\x.
	Dir string
	// SlashDrives is set if /c/x is C:\x, as it is to Git Bash and to some hosts. To most programs it is \c\x, but not
	// to those that come with Git. Without SlashDrives it is still read as C:\x, in the form [SlashDrive].
	SlashDrives bool
	// Temp, if set, is the inner path that /tmp stands for, as in Git Bash.
	Temp string
}

// Read returns the inner path that a program would open, and the form of its spelling. It drops what Windows drops:
// "x/..", the dots and spaces that end a name, and the name of a stream. A relative path stays relative where it can,
// and keeps a leading "./" and a final slash.
func (r Reader) Read(typed string) (string, Form) {
	text := strings.ReplaceAll(typed, `\`, "/")
	switch {
	case isNull(text):
		return Null, Plain
	case strings.HasPrefix(text, "/??/"), strings.HasPrefix(text, "//?/"), strings.HasPrefix(text, "//./"):
		return readDevice(text[len("//./"):])
	case strings.HasPrefix(text, "//") && strings.Trim(text, "/") != "":
		return readNetwork(text)
	case HasDrive(text):
		return r.readDrive(text)
	case strings.HasPrefix(text, "/") && HasDrive(text[1:]): // as in a URL
		return r.readDrive(text[1:])
	case strings.HasPrefix(typed, "/") && r.SlashDrives:
		return r.readSlashed(text)
	case Drive(typed) != "":
		name, form := r.readSlashed(text)
		return name, max(form, SlashDrive)
	case strings.HasPrefix(text, "/"):
		return below(r.root(), text)
	}
	return r.readRelative(text)
}

func isNull(text string) bool { return strings.EqualFold(strings.TrimRight(text, ":. "), "nul") }

// root returns where a path starts that has a leading slash and no drive.
func (r Reader) root() string {
	if root := Root(r.Dir); root != "" || r.Dir == "" {
		return root
	}
	return unknown
}

// readDevice reads what follows \\.\ or \\?\. There ".." can climb from one drive to another.
func readDevice(text string) (string, Form) {
	clean := path.Clean("/" + text)[1:]
	if strings.Contains(text, unknown) {
		clean = text
	}
	first, rest, _ := strings.Cut(clean, "/")
	switch {
	case isNull(clean):
		return Null, Plain
	case strings.EqualFold(first, "unc"):
		return readNetwork(rest)
	case len(first) == 2 && HasDrive(first) && (rest != "" || strings.HasSuffix(text, "/")):
		return below("/"+strings.ToLower(first[:1]), rest)
	}
	return deviceDir + clean, Device
}

func readNetwork(text string) (string, Form) {
	host, rest, _ := strings.Cut(strings.TrimLeft(text, "/"), "/")
	share, rest, _ := strings.Cut(strings.TrimLeft(rest, "/"), "/")
	// Dots must not lead a later cleaning out of the network's directory.
	visible := func(name string) string {
		if strings.Trim(name, ".") == "" {
			return "_" + name
		}
		return name
	}
	root := networkDir + visible(host)
	if share != "" {
		root += "/" + visible(share)
	}
	name, _ := below(root, rest)
	return name, Network
}

func (r Reader) readDrive(text string) (string, Form) {
	drive, rest := "/"+strings.ToLower(text[:1]), text[2:]
	if strings.HasPrefix(rest, "/") {
		return below(drive, rest)
	}
	if Drive(r.Dir) == drive {
		rest = r.Dir[len(drive):] + "/" + rest
	}
	name, form := below(drive, rest)
	return name, max(form, DriveRelative)
}

// readSlashed reads a path that starts with one forward slash, in which a first name of one letter is a drive.
func (r Reader) readSlashed(text string) (string, Form) {
	text, form := plainNames(text)
	for _, mounts := range [...]string{"/cygdrive", "/proc/cygdrive", "/mnt"} {
		if rest, ok := strings.CutPrefix(text, mounts); ok && Drive(rest) != "" {
			text = rest
		}
	}
	if drive := Drive(text); drive != "" {
		text = strings.ToLower(drive) + text[len(drive):]
	} else if r.Temp != "" && strings.HasPrefix(strings.ToLower(text)+"/", "/tmp/") {
		text = r.Temp + text[len("/tmp"):]
	}
	return text, max(form, FormOf(text))
}

func (r Reader) readRelative(text string) (string, Form) {
	name, form := plainNames(text)
	root := Root(r.Dir)
	if root == "" || !strings.Contains(name, "..") || strings.Contains(r.Dir+name, unknown) {
		return name, max(form, FormOf(name))
	}
	if joined := Join(r.Dir, name); joined != path.Join(r.Dir, name) { // it climbs above the root
		name = joined
	}
	return name, max(form, FormOf(name))
}

// below returns a path below a root, from which ".." cannot climb.
func below(root, text string) (string, Form) {
	rest, form := plainNames("/" + text)
	if rest == "/" && root != "" {
		rest = ""
	}
	return root + rest, max(form, FormOf(root+rest))
}

// PlainName drops from one name in a path what Windows ignores: the name of a stream, and final dots and spaces.
func PlainName(name string) string {
	name, _, _ = strings.Cut(name, ":")
	return strings.TrimRight(name, ". ")
}

// plainNames drops "x/..", repeated slashes, and what Windows ignores in each name.
func plainNames(text string) (string, Form) {
	var names []string
	form, rooted := Plain, strings.HasPrefix(text, "/")
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '/' }) {
		if name == ".." {
			names = climb(names, rooted)
			continue
		}
		_, stream, isStream := strings.Cut(name, ":")
		if isStream {
			form = Stream
		}
		if name = PlainName(name); strings.Contains(stream, unknown) { // it may hold slashes
			name += unknown
		}
		names = append(names, cmp.Or(name, "."))
	}
	return joinNames(names, text), form
}

// climb applies ".." to the names of a path.
func climb(names []string, rooted bool) []string {
	for len(names) > 0 && names[len(names)-1] == "." {
		names = names[:len(names)-1]
	}
	last := len(names) - 1
	switch {
	case last < 0 && rooted:
		return names
	case last < 0, names[last] == "..", strings.Contains(names[last], unknown),
		last == 0 && !rooted && mayBeHome(names[0]):
		return append(names, "..")
	case last == 0 && !rooted:
		return append(names[:0], ".")
	}
	return names[:last]
}

// mayBeHome reports whether the first name of a path may yet be expanded, as ~ and $HOME are.
func mayBeHome(name string) bool { return name == "~" || name == "$HOME" || name == "${HOME}" }

// joinNames joins the names of a path, with the slashes that it had at its ends.
func joinNames(names []string, text string) string {
	joined := strings.Join(names, "/")
	if strings.HasSuffix(text, "/") && joined != "" {
		joined += "/"
	}
	if strings.HasPrefix(text, "/") {
		return "/" + joined
	}
	return joined
}
