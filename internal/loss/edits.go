package loss

import (
	"os"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/pathnorm"
)

// A move says that what is at one real path now is reached through another, later in the line.
type move struct{ from, to string }

// Edit adds what is lost by a tool's edit. [Finder.Settle] must follow.
func (f *Finder) Edit(file *effects.File) { f.edit(file, nil, nil) }

func (f *Finder) lineEdit(line *effects.Line, file *effects.File) {
	by, appends := writerOf(line, file)
	if !appends && destroys(file) {
		f.edit(file, by, f.revertedBy(line, file, by))
	}
	f.noteMove(file)
}

// writerOf returns the command that edits a file, if there is one, and whether it only adds to the end.
func writerOf(line *effects.Line, file *effects.File) (by *effects.Command, appends bool) {
	if file.By != nil {
		return file.By, file.By.Use.Is(effects.Appends)
	}
	for _, c := range line.Commands {
		if slices.Contains(c.Redirects, effects.Redirect{Op: ">", Dir: file.Dir, Path: file.Path}) {
			return c, false
		}
		appends = appends || slices.Contains(c.Redirects, effects.Redirect{Op: ">>", Dir: file.Dir, Path: file.Path})
	}
	return nil, appends
}

// destroys reports whether an edit can lose what is at its path. What git discards is found by other means.
func destroys(file *effects.File) bool {
	switch {
	case file.Purpose == effects.SetMode, file.Purpose == effects.Format, file.IfMissing, file.Temporary:
		return false
	case file.By == nil:
		return true
	case file.By.Use.Is(effects.SparesIgnored), file.By.Use.Git != nil && file.By.Use.Git.Loses != nil:
		return false
	case file.Purpose == effects.Relocate:
		return !isSource(file) && !file.By.Use.KeepsExistingFiles()
	}
	return true
}

// isSource reports whether a file is what its command moves or links to, and not where that ends up.
func isSource(file *effects.File) bool {
	if file.Source != "" {
		return false
	}
	return slices.ContainsFunc(file.By.Use.Files, func(named effects.NamedFile) bool {
		isSearched := named.Path.Found != nil && file.Tree != nil && file.Tree.Searched
		return named.From == nil && named.Access == effects.Edit && (named.Path.Text == file.Path || isSearched)
	})
}

// noteMove remembers where a file is moved or linked to, since a later command may destroy it there.
func (f *Finder) noteMove(file *effects.File) {
	if file.Source == "" || file.By == nil || !file.Known() || !effects.KnownPath(file.Dir, file.Source) {
		return
	}
	const mostMoves = 1000
	isMoved := func(named effects.NamedFile) bool { return named.Access == effects.Edit && named.From == nil }
	if len(f.moves) == mostMoves || !file.Link && !slices.ContainsFunc(file.By.Use.Files, isMoved) {
		return
	}
	to, dir := f.entry(file.Dir, file.Path), file.Dir
	if file.Link {
		dir = path.Dir(to)
	}
	from := f.entry(dir, file.Source)
	for _, earlier := range f.moves {
		if rel, inside := pathnorm.Within(earlier.to, from); inside && len(f.moves) < mostMoves-1 {
			f.moves = append(f.moves, move{path.Join(earlier.from, rel), to})
		}
	}
	f.moves = append(f.moves, move{from, to})
}

// entry returns the real path of a name, without following a link at its end.
func (f *Finder) entry(dir, name string) string {
	if above, base := path.Split(name); strings.Trim(base, ".") != "" {
		return path.Join(f.resolve(dir, above), base)
	}
	return f.resolve(dir, name)
}

func (f *Finder) resolve(dir, name string) string {
	resolved, err := f.Disk.Resolve(dir, name)
	if err != nil {
		return path.Clean(disk.Absolute(dir, name))
	}
	return resolved
}

func (f *Finder) edit(file *effects.File, by *effects.Command, reverts func(string) bool) {
	if !file.Known() {
		f.partOf(by).Unknown = unknownPaths
		return
	}
	name := f.entry(file.Dir, file.Path)
	if !f.Disk.Exists(name) && len(f.moves) == 0 {
		return
	}
	t := threat{part: f.partOf(by), removes: file.Purpose == effects.Remove, reverts: reverts}
	t.possible = file.Reach == effects.InScript || file.Below
	f.editAt(t, name, file)
	if target := f.resolve(file.Dir, file.Path); target != name && !file.EntryOnly() {
		f.editAt(t, target, file)
	}
	for _, m := range f.moves {
		if rel, inside := pathnorm.Within(m.to, name); inside {
			f.editAt(t, path.Join(m.from, rel), file)
		} else if disk.IsWithin(name, m.to) && file.Tree != nil && file.Tree.From == "" {
			f.editAt(t, m.from, &effects.File{Tree: &effects.Tree{}, Purpose: effects.Remove})
		}
	}
}

// editAt gathers the files that an edit reaches at or below a real path.
func (f *Finder) editAt(t threat, name string, file *effects.File) {
	info, err := os.Lstat(name)
	if err != nil || info.IsDir() && file.Tree == nil && !file.Below {
		return
	}
	w := walk{Finder: f, threat: t, tree: file.Tree}
	w.root = name
	switch tree := file.Tree; {
	case !info.IsDir() || tree == nil:
	case tree.From != "":
		w.source = f.resolve(file.Dir, tree.From)
		if !effects.KnownPath(file.Dir, tree.From) || !f.Disk.Exists(w.source) {
			w.source, w.possible = "", true
		}
	case !tree.Searched && !t.removes:
		w.possible = true
	}
	w.start(info)
}

// revertedBy returns a test of whether an edit gives a file git's own version, or nil if it surely does not.
func (f *Finder) revertedBy(line *effects.Line, file *effects.File, by *effects.Command) func(string) bool {
	printer := gitFeeding(line, file, by)
	if printer == nil {
		return nil
	}
	return func(name string) bool {
		return !file.Below || slices.ContainsFunc(printer.Use.Git.Prints, func(pathspec effects.Word) bool {
			isPattern := strings.ContainsAny(pathspec.Text, "*?[:"+effects.Hole)
			return isPattern || disk.IsWithin(path.Join(f.resolve(file.Dir, file.Path), pathspec.Text), name)
		})
	}
}

// gitFeeding returns the git command whose output an edit writes: by a redirect, a pipe or a copy of a file.
func gitFeeding(line *effects.Line, file *effects.File, by *effects.Command) *effects.Command {
	if by == nil || file.Purpose == effects.Remove {
		return nil
	}
	for _, c := range line.Commands {
		if c.Use.Git != nil && c.Use.Git.Prints != nil {
			isSaved := slices.Contains(c.Redirects, effects.Redirect{Op: ">", Dir: file.Dir, Path: file.Source})
			if c == by || isSaved || c.Pipeline != nil && c.Pipeline == by.Pipeline {
				return c
			}
		}
		if c == by {
			break
		}
	}
	return nil
}
