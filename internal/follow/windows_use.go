package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/winpath"
	"permhook/rules"
)

// This file rewrites the paths in the use of a Windows program.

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
