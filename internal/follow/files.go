package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/risk"
)

// Touch adds a file to the line, and reports whether it is one: a device is not, nor is a path on another machine.
func (w *Walk) Touch(f *effects.File) bool {
	notedAlready := w.InRepeatedForm && f.Access != effects.Edit && !f.Known()
	if f.Path == "" || notedAlready || !w.Spend(PriceOfNode) {
		return false
	}
	f.Path = w.innerPath(f.Dir, f.Path)
	if name, isDevice := w.device(f.Dir, f.Path); isDevice && !f.Entry {
		w.descriptors.noteUse(name, f.Access)
		return false
	}
	if name := w.writtenDisk(f); name != "" && f.By != nil {
		f.By.Risks.AddWorded(risk.SystemDisk, overwritesDisk(name))
	}
	if w.Remote {
		if f.Access == effects.Read && w.reach == effects.Elsewhere && w.Parent != nil {
			w.Parent.Use.RemoteReads = append(w.Parent.Use.RemoteReads, *f)
		}
		return false
	}
	f.Reach = w.reach
	w.line.Files = append(w.line.Files, w.completed(*f))
	w.addReplacedLink(*f)
	w.addProfileRead(*f)
	w.noteEnvFile(f)
	if f.Access == effects.Edit && f.By != nil {
		f.By.Edits = true
		w.line.StrayEdit = w.line.StrayEdit || f.By.Quiet
	}
	return true
}

// addReplacedLink adds the real name of an edited symlink that is reached through another. mv and sed -i replace the
// link, and rules would otherwise see only the path as it is written, and where it leads.
func (w *Walk) addReplacedLink(f effects.File) {
	if f.Access != effects.Edit || f.Entry || f.Below {
		return
	}
	entry, ok := w.entry(f.Dir, f.Path)
	if !ok || entry == path.Clean(disk.Absolute(f.Dir, f.Path)) {
		return
	}
	if target, _ := w.resolve(f.Dir, f.Path); target != entry {
		f.Path = entry
		w.line.Files = append(w.line.Files, f)
	}
}

// completed returns a file with what the present scope says of its path.
func (w *Walk) completed(f effects.File) effects.File {
	if w.belowDescriptor(f.Dir, f.Path) {
		f.Path = effects.Hole
		return f
	}
	if f.Known() {
		f.Globbed = w.globbed[f.Path] != "" && (f.By == nil || !isNamedBy(f.By, f.Path))
		return f
	}
	f.Temporary = f.Temporary || w.isFromMktemp(f.Dir, f.Path)
	if w.reach == effects.InLine && !f.Temporary {
		f.Limit = w.limitMet()
	}
	return f
}

// isNamedBy reports whether a path is written among the words of a command, or of those that run it.
func isNamedBy(c *effects.Command, name string) bool {
	const maxWritten = 100 // to stay fast, a longer command counts as naming all
	for c.Unquoted == nil && c.Parent != nil {
		c = c.Parent
	}
	return len(c.Unquoted) > maxWritten || slices.Contains(c.Unquoted, name)
}

// operands adds the files that a command's arguments name.
func (w *Walk) operands(c *Command) {
	if !c.Use.Known {
		w.possibleOperands(c)
	}
	allAbsent, first := true, len(w.line.Files)
	for i := range c.Use.Files {
		named := &c.Use.Files[i]
		f := w.fileOf(c, named)
		if named.IfExists && w.isAbsent(&f) {
			continue
		}
		allAbsent = allAbsent && !named.IfExists
		w.touchOperand(f, named)
	}
	w.markPlainSearch(c, first)
	if allAbsent && c.Use.PresetsIfAbsent != 0 { // the only place where this package gives a command a preset
		c.Use.Presets = c.Use.PresetsIfAbsent
	}
}

// possibleOperands adds each argument of a program that the catalog lacks as a file that it may read.
func (w *Walk) possibleOperands(c *Command) {
	if w.Remote {
		return
	}
	for i, arg := range c.Words[1:] {
		text := arg.Text
		if _, value, ok := strings.Cut(text, "="); ok && strings.HasPrefix(text, "-") {
			text = value
		}
		if !effects.Known(text) || strings.HasPrefix(text, "-") || strings.Contains(text, "\n") {
			continue
		}
		f := effects.File{
			Dir: c.Dir, Path: strings.TrimPrefix(text, "@"), Access: effects.MayRead, By: &c.Command, Reach: w.reach,
			Globbed: w.globbed[text] != "" && !isNamedBy(&c.Command, text),
		}
		if w.Windows {
			f.Path = w.GuessedPath(c.Dir, f.Path)
		}
		if c.Words[i].Text == "--env-file" || strings.HasPrefix(arg.Text, "--env-file=") {
			f.Purpose = effects.Load
			w.noteEnvFile(&f)
		}
		w.line.Files = append(w.line.Files, f)
	}
}

// fileOf turns the catalog's file into the line's.
func (w *Walk) fileOf(c *Command, named *effects.NamedFile) effects.File {
	f := effects.File{
		Dir: c.Dir, Path: named.Path.Text, By: &c.Command,
		Access: named.Access, Purpose: named.Purpose, Search: named.Search,
		Entry: named.Entry, Below: named.Below, Link: named.Symlink,
		Appends: c.Use.Is(effects.Appends) && c.Use.IsWhollyKnown(),
	}
	f.Temporary = named.Temporary && f.Known()
	if f.Access == effects.Edit && f.Path == effects.Hole && named.Path.Found == nil {
		f.Likely = w.likelyResults()
	}
	if named.FromTop {
		f.Dir = w.topOfRepository(c.Dir)
	}
	if named.Tree {
		f.Tree = &effects.Tree{
			Include: named.Include, Exclude: named.Exclude, ExcludeDirs: named.ExcludeDirs,
			FollowLinks: named.FollowLinks,
		}
	}
	return f
}

// isAbsent reports whether nothing is at a path, for certain.
func (w *Walk) isAbsent(f *effects.File) bool {
	return f.Known() && !w.MayExist(f.Dir, f.Path) && !w.disturbed(f.Dir, f.Path)
}

// touchOperand adds the paths that one of the catalog's files stands for.
func (w *Walk) touchOperand(f effects.File, named *effects.NamedFile) {
	switch {
	case named.Path.Found != nil:
		w.found(f, named.Path.Found, named.From != nil)
	case named.Path.Split:
		f.Temporary = w.isFromMktemp(f.Dir, f.Path)
		f.Path, f.Unsplit = effects.Hole, f.Path // what is known of it may end up in another word
		w.Touch(&f)
	case named.From != nil:
		w.destination(f, *named.From, named.Into)
	default:
		w.Touch(&f)
	}
}

// found adds the files that a search hands to a command. With receives, the command copies or moves others to them.
func (w *Walk) found(f effects.File, search *effects.Found, receives bool) {
	whole := f.Tree != nil
	f.Tree = nil
	if f.Access != effects.List {
		f.Tree = &effects.Tree{Found: search.Names, Whole: whole, OnlyBelow: len(search.Names) > 0, Searched: true}
		f.Tree.FollowLinks = search.FollowsLinks
		if search.SkipsHidden && !whole {
			f.Tree.Exclude, f.Tree.ExcludeDirs = []string{".*"}, []string{".*"}
		}
	}
	for _, root := range search.Roots {
		f.Path = root
		w.Touch(&f)
		if receives {
			w.Touch(&effects.File{Dir: f.Dir, Path: root, Access: f.Access, Purpose: f.Purpose, Below: true, By: f.By})
		}
	}
}

// destination adds the place that a source is copied, moved or linked to.
func (w *Walk) destination(f effects.File, from effects.Word, into effects.Into) {
	if f.Entry || f.Tree != nil || effects.Known(from.Text) {
		f.Source = from.Text
	}
	if f.Tree != nil {
		f.Tree.From = from.Text
	}
	asNamed, inside := w.placesOf(&f, into)
	if asNamed {
		w.Touch(&f)
	}
	if !inside {
		return
	}
	switch base := path.Base(from.Text); {
	case !effects.Known(base) || from.Split:
		f.Below, f.Tree = true, nil
	case base != ".." && base != ".":
		f.Path = strings.TrimSuffix(f.Path, "/") + "/" + base
	}
	w.Touch(&f)
}

// placesOf reports whether the result of a copy may be the destination itself, and whether it may be inside that.
func (w *Walk) placesOf(f *effects.File, into effects.Into) (asNamed, inside bool) {
	switch {
	case into != effects.IfDir:
		return into == effects.AsNamed, into == effects.AlwaysInto
	case !f.Known(), w.disturbed(f.Dir, f.Path), !w.exists(f.Dir, f.Path) && w.MayExist(f.Dir, f.Path):
		return true, true
	}
	isDir := w.isDir(f.Dir, f.Path)
	return !isDir, isDir || strings.HasSuffix(f.Path, "/")
}

// NamesOnlyFiles reports whether each path among a command's arguments is, and still will be, no directory.
func (w *Walk) NamesOnlyFiles(c *Command) bool {
	w.DiskVersion()
	return !slices.ContainsFunc(c.Use.Files, func(f effects.NamedFile) bool { return !w.staysFile(c.Dir, f.Path.Text) })
}
