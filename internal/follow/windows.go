package follow

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"permhook/internal/ascii"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// This file turns the paths that a Windows program is given into those that the rest of this package works with.

// WindowsPath returns the slash path for one that a Windows program is given. A drive is under /mnt if WSL has it
// there. Any other drive, a network path and a path from the root of the current drive start at an unknown place.
// A path that starts with one forward slash is taken for a Linux path.
func (w *Walk) WindowsPath(typed string) string {
	text := strings.ReplaceAll(typed, `\`, "/")
	for _, prefix := range [...]string{"//?/", "//./", "/??/"} {
		if rest, ok := strings.CutPrefix(text, prefix); ok && hasDrive(rest) {
			text = rest
		}
	}
	switch {
	case hasDrive(text):
		return w.driveRoot(text) + "/" + plainNames(strings.TrimPrefix(text[2:], "/"))
	case strings.HasPrefix(typed, `\`), strings.HasPrefix(text, "//"):
		return effects.Hole + "/" + plainNames(strings.TrimLeft(text, "/"))
	}
	return plainNames(text)
}

func hasDrive(text string) bool {
	return len(text) >= 2 && text[1] == ':' && unicode.IsLetter(rune(text[0]))
}

// driveRoot returns where a path that has a drive starts. Without a slash, that is the drive's own working directory.
func (w *Walk) driveRoot(text string) string {
	if mount := "/mnt/" + strings.ToLower(text[:1]); strings.HasPrefix(text[2:], "/") && w.isDir("/", mount) {
		return mount
	}
	return effects.Hole
}

// plainNames drops from each name in a path what Windows ignores: the name of a stream, and final dots and spaces.
// A short name such as PROGRA~1 stands for an unknown one.
func plainNames(text string) string {
	parts := strings.Split(text, "/")
	for i, name := range parts {
		if name == "." || name == ".." {
			continue
		}
		name, _, _ = strings.Cut(name, ":")
		parts[i] = strings.TrimRight(name, ". ")
		if start, number, _ := strings.Cut(strings.TrimSuffix(name, path.Ext(name)), "~"); start != "" &&
			ascii.IsNumber(number) {
			parts[i] = effects.Hole
		}
	}
	return strings.Join(parts, "/")
}

// SpelledOnDisk returns a slash path with each name in the case that it has on the disk, since Windows ignores case.
func (w *Walk) SpelledOnDisk(dir, name string) string {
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

// programName returns the name under which the catalog has a command. On Windows, find is find.exe.
func (w *Walk) programName(c *Command) string {
	name := c.baseName()
	if !w.OnWindows {
		return name
	}
	for _, extension := range [...]string{".exe", ".com"} {
		if !catalog.Table.Lookup(strings.ToLower(name) + extension).IsUnlisted() {
			return name + extension
		}
	}
	return name
}

// PlaceWindowsPaths rewrites the paths in the use of a Windows program, and expands their wildcards as it would.
// [Walk.Describe] calls it.
func (w *Walk) PlaceWindowsPaths(c *Command) {
	use := &c.Use
	var files []effects.NamedFile
	for _, f := range use.Files {
		if strings.EqualFold(strings.TrimSuffix(f.Path.Text, ":"), "nul") {
			continue
		}
		files = append(files, w.windowsFiles(c, f)...)
	}
	if slices.ContainsFunc(c.Words, mayBeNetworkPath) {
		use.WithdrawPresets()
	}
	use.Files, use.Dir = files, w.WindowsPath(use.Dir)
	for i := range use.Runs {
		run := &use.Runs[i]
		run.Dir = w.WindowsPath(run.Dir)
		run.Windows = run.Windows || run.Dialect == effects.PowerShell
		if run.ScriptFile != nil {
			run.ScriptFile = &effects.Word{Text: w.WindowsPath(run.ScriptFile.Text)}
		}
	}
}

// mayBeNetworkPath reports whether Windows may log in to another machine just to look at a word.
func mayBeNetworkPath(word effects.Word) bool {
	text := strings.ReplaceAll(word.Text, `\`, "/")
	_, rest, found := strings.Cut(text, "//")
	return found && strings.Contains(rest, "/") || strings.Contains(text, "/??/") || !word.Known()
}

// windowsFiles returns the files that one stands for.
func (w *Walk) windowsFiles(c *Command, f effects.NamedFile) (files []effects.NamedFile) {
	for _, word := range w.windowsWords(c, f.Path) {
		f.Path = word
		if f.From == nil {
			files = append(files, f)
			continue
		}
		for _, from := range w.windowsWords(c, *f.From) {
			one := f
			one.From = &from
			files = append(files, one)
		}
	}
	return files
}

// windowsWords returns the paths that a word stands for. Git has its own way with wildcards.
func (w *Walk) windowsWords(c *Command, word effects.Word) []effects.Word {
	if word.Found != nil {
		found := effects.Found{Names: word.Found.Names}
		for _, root := range word.Found.Roots {
			found.Roots = append(found.Roots, w.WindowsPath(root))
		}
		word.Found = &found
		return []effects.Word{word}
	}
	word.Text = w.SpelledOnDisk(c.Dir, w.WindowsPath(word.Text))
	if !strings.ContainsAny(word.Text, "*?<>") || word.Split || c.Use.Git != nil {
		return []effects.Word{word}
	}
	return w.windowsMatches(c.Dir, word.Text)
}

// windowsMatches returns what a wildcard may match, or else the wildcard itself. Case does not count, a question mark
// may match nothing, and so may a final ".*".
func (w *Walk) windowsMatches(dir, wildcard string) (words []effects.Word) {
	w.StartWord()
	loose := strings.NewReplacer("?", "*", "<", "*", ">", "*").Replace(wildcard)
	parent, pattern := path.Split(loose)
	names, complete := w.List(dir, parent+".")
	if !complete || strings.Contains(parent, "*") || !effects.Known(pattern) {
		words = append(words, effects.Word{Text: strings.ReplaceAll(loose, "*", effects.Hole)})
	}
	pattern = strings.ToLower(pattern)
	names = slices.DeleteFunc(names, func(name string) bool {
		name = strings.ToLower(name)
		return !rules.Match(pattern, name) && !rules.Match(strings.TrimSuffix(pattern, ".*"), name)
	})
	for i := range names {
		names[i] = parent + names[i]
		words = append(words, effects.Word{Text: names[i]})
	}
	w.NoteMatches(loose, names)
	if words == nil {
		return []effects.Word{{Text: wildcard}}
	}
	return words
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
