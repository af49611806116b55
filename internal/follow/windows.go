package follow

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/winpath"
	"permhook/pathnorm"
	"permhook/rules"
)

// This file turns the paths that a Windows program is given into those that the rest of this package works with.

// WindowsPath returns the slash path for one that a Windows program is given in dir. On Windows, any form but a plain
// one keeps the line from being allowed.
func (w *Walk) WindowsPath(dir, typed string) string {
	name, form := w.readWindowsPath(dir, typed)
	if w.Windows && form != winpath.Plain && (w.reach == effects.InLine || w.reach == effects.Inside) {
		w.LeaveUnread("the line names " + form.String())
	}
	if glob := w.globbed[typed]; glob != "" {
		w.globbed[name] = glob
	}
	return name
}

// GuessedPath is [Walk.WindowsPath] for a word that may not be a path at all. Its form does not count.
func (w *Walk) GuessedPath(dir, typed string) string {
	name, _ := w.readWindowsPath(dir, typed)
	return name
}

// HostPath is [Walk.WindowsPath] if the host runs on Windows. Otherwise it returns the path as it is.
func (w *Walk) HostPath(dir, typed string) string {
	if !w.Windows {
		return typed
	}
	return w.WindowsPath(dir, typed)
}

func (w *Walk) readWindowsPath(dir, typed string) (string, winpath.Form) {
	switch {
	case !w.Windows:
		return w.seenFromLinux(typed), winpath.Plain
	case w.Remote, pathnorm.IsDevice(typed):
		return typed, winpath.Plain
	case !w.OnWindows:
		return w.asGitBash(dir).Read(typed)
	}
	name, form := winpath.Reader{Dir: dir}.Read(typed)
	if form == winpath.SlashDrive && w.exists("/", winpath.Drive(dir)+typed[:2]) { // both readings may lead somewhere
		return effects.Hole + name[2:], form
	}
	return name, form
}

// asGitBash returns the reader of Git Bash's paths. It leaves an inner path as it is.
func (w *Walk) asGitBash(dir string) winpath.Reader {
	return winpath.Reader{Dir: dir, SlashDrives: true, Temp: w.tempOnWindows()}
}

// tempOnWindows returns the user's temporary directory.
func (w *Walk) tempOnWindows() string {
	return winpath.Inner(cmp.Or(w.Getenv("TEMP"), w.Home+"/AppData/Local/Temp"))
}

// innerPath returns the inner form of a path that may have it already.
func (w *Walk) innerPath(dir, name string) string {
	if w.Windows && !w.Remote {
		name, _ = w.asGitBash(dir).Read(name)
	}
	return name
}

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

// PlaceWindowsPaths rewrites the paths in the use of a program on Windows, and expands their wildcards as it would.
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
	if slices.ContainsFunc(c.Words, w.mayBeNetworkPath) {
		use.WithdrawPresets()
	}
	use.Files, use.Dir = files, w.WindowsPath(c.Dir, use.Dir)
	for i := range use.Runs {
		w.placeRun(c, &use.Runs[i])
	}
	if w.Windows {
		w.placeOtherPaths(c)
	}
}

func (w *Walk) placeRun(c *Command, run *effects.Run) {
	if !w.Windows || run.Scope != effects.Remote {
		run.Dir = w.WindowsPath(c.Dir, run.Dir)
	}
	run.Windows = run.Windows || run.Dialect == effects.PowerShell
	if run.ScriptFile != nil {
		run.ScriptFile = &effects.Word{Text: w.WindowsPath(c.Dir, run.ScriptFile.Text)}
	}
}

// placeOtherPaths rewrites the paths of code, of searches and of what git discards.
func (w *Walk) placeOtherPaths(c *Command) {
	for i, code := range c.Use.Code {
		if code.File != nil {
			c.Use.Code[i].File = &effects.Word{Text: w.WindowsPath(c.Dir, code.File.Text)}
		}
	}
	if c.Use.Finds != nil {
		c.Use.Finds = w.placedSearch(c.Dir, *c.Use.Finds)
	}
	if git := c.Use.Git; git != nil && git.Loses != nil {
		for i, pathspec := range git.Loses.Paths {
			git.Loses.Paths[i].Text = w.forGit(c.Dir, pathspec.Text)
		}
	}
}

// forGit returns a pathspec as git on Windows is to be given it. Git does not know Git Bash's /c/x.
func (w *Walk) forGit(dir, pathspec string) string {
	if winpath.IsRooted(pathspec) {
		pathspec = winpath.Native(w.GuessedPath(dir, pathspec))
	}
	return strings.ReplaceAll(pathspec, `\`, "/")
}

// placedSearch returns a search with slash paths. Its roots have them already if an earlier command has made it.
func (w *Walk) placedSearch(dir string, found effects.Found) *effects.Found {
	found.Roots = slices.Clone(found.Roots)
	for i, root := range found.Roots {
		if winpath.Drive(root) == "" || !w.Windows {
			found.Roots[i] = w.WindowsPath(dir, root)
		}
	}
	return &found
}

// mayBeNetworkPath reports whether Windows may log in to another machine just to look at a word. On Windows itself,
// that is one that starts as \\host\ does, after the name of an option if it has one.
func (w *Walk) mayBeNetworkPath(word effects.Word) bool {
	text := strings.ReplaceAll(word.Text, `\`, "/")
	before, rest, found := strings.Cut(text, "//")
	isNetwork := found && strings.Contains(rest, "/")
	if w.Windows {
		isOption := strings.HasPrefix(before, "-") && !strings.HasSuffix(before, ":") || strings.HasSuffix(before, "=")
		_, form := winpath.Reader{}.Read(text[len(before):])
		host, _, _ := strings.Cut(rest, "/")
		isNetwork = isNetwork && form != winpath.Plain && !strings.ContainsAny(host, " *+(){}|^") // as a pattern has
		return isNetwork && (before == "" || before == "@" || isOption)
	}
	return isNetwork || strings.Contains(text, "/??/") || !word.Known()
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
		word.Found = w.placedSearch(c.Dir, *word.Found)
		return []effects.Word{word}
	}
	word.Text = w.SpelledOnDisk(c.Dir, w.WindowsPath(c.Dir, word.Text))
	expands := w.OnWindows || c.Use.Is(effects.TakesWindowsPaths)
	if !expands || !strings.ContainsAny(word.Text, "*?<>") || word.Split || c.Use.Git != nil {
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
	matchesShortNames := w.Windows && strings.Contains(pattern, "~")
	if !complete || matchesShortNames || strings.Contains(parent, "*") || !effects.Known(pattern) {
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
