package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/winpath"
)

// This file covers the Windows programs that a host in WSL starts.

// seenFromLinux returns the path on Linux for one that a Windows program is given. A drive is under /mnt if WSL has it
// there. Any other drive, a network path and a path from the root of the current drive start at an unknown place.
// A path that starts with one forward slash is taken for a Linux path.
func (w *Walk) seenFromLinux(typed string) string {
	text := strings.ReplaceAll(typed, `\`, "/")
	for _, prefix := range [...]string{"//?/", "//./", "/??/"} {
		if rest, ok := strings.CutPrefix(text, prefix); ok && winpath.HasDrive(rest) {
			text = rest
		}
	}
	switch {
	case winpath.HasDrive(text):
		return w.driveRoot(text) + "/" + withoutShortNames(strings.TrimPrefix(text[2:], "/"))
	case strings.HasPrefix(typed, `\`), strings.HasPrefix(text, "//"):
		return effects.Hole + "/" + withoutShortNames(strings.TrimLeft(text, "/"))
	}
	return withoutShortNames(text)
}

// driveRoot returns where a path that has a drive starts. Without a slash, that is the drive's own working directory.
func (w *Walk) driveRoot(text string) string {
	if mount := "/mnt/" + strings.ToLower(text[:1]); strings.HasPrefix(text[2:], "/") && w.isDir("/", mount) {
		return mount
	}
	return effects.Hole
}

// withoutShortNames drops from each name in a path what Windows ignores. A short name such as PROGRA~1, which Linux
// cannot look up, stands for an unknown one.
func withoutShortNames(text string) string {
	parts := strings.Split(text, "/")
	for i, name := range parts {
		if name == "." || name == ".." {
			continue
		}
		name = winpath.PlainName(name)
		parts[i] = name
		if start, number, _ := strings.Cut(strings.TrimSuffix(name, path.Ext(name)), "~"); start != "" &&
			ascii.IsNumber(number) {
			parts[i] = effects.Hole
		}
	}
	return strings.Join(parts, "/")
}

// SpelledOnDisk returns a slash path with each name in the case that it has on the disk, since Windows ignores case.
// On Windows itself, resolving a path does that.
func (w *Walk) SpelledOnDisk(dir, name string) string {
	if w.Windows {
		return name
	}
	w.StartWord()
	parts := strings.Split(name, "/")
	for i, part := range parts {
		if strings.Trim(part, ".") == "" {
			continue
		}
		names, _ := w.List(dir, strings.Join(append(parts[:i:i], "."), "/"))
		at := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, part) })
		if at < 0 {
			break
		}
		if !slices.Contains(names, part) {
			parts[i] = names[at]
		}
	}
	return strings.Join(parts, "/")
}

// leavingWSL returns a child as it starts on Windows, where it has other variables. The user's home stands in for
// the profile there, so that the same files in it are protected.
func (w *Walk) leavingWSL(child Child) Child {
	run := *child.Run
	run.Reset, child.Run = true, &run
	if !w.Remote {
		child.Provided = append(slices.Clip(child.Provided), "HOME="+w.Home, "USERPROFILE="+w.Home)
	}
	return child
}

// addProfileRead has the read of a hidden file in a Windows profile, such as /mnt/c/Users/dev/.aws/credentials, judged
// as a read of that file in the user's home too. That can only tighten the outcome.
func (w *Walk) addProfileRead(f effects.File) {
	if f.Access != effects.Read {
		return
	}
	drive, rest, _ := strings.Cut(disk.Absolute(f.Dir, f.Path), "/Users/")
	_, name, _ := strings.Cut(rest, "/")
	isDrive := strings.HasSuffix(drive, effects.Hole) || path.Dir(drive) == "/mnt"
	if isDrive && strings.HasPrefix(name, ".") && !strings.HasPrefix(name, "..") {
		f.Path, f.Reach = w.Home+"/"+name, max(f.Reach, effects.Inside)
		w.line.Files = append(w.line.Files, f)
	}
}
