package catalog

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs/tag"
)

// destination splits the operands of a program like cp into its sources and where they go.
func splitDestination(c *command) (sources []effects.Word, target effects.Word, into effects.Into) {
	operands := c.Positional
	if c.Spilled {
		c.Apply(effects.AnyWords, tag.Read|tag.Edit)
	}
	if dirs := c.Values("--target-directory"); len(dirs) > 0 {
		return operands, dirs[len(dirs)-1], effects.AlwaysInto
	}
	last := len(operands) - 1
	switch {
	case last < 0:
		return nil, target, effects.AsNamed
	case operands[last].Split:
		return operands, operands[last], effects.IfDir
	case c.Has("--no-target-directory"):
		return operands[:last], operands[last], effects.AsNamed
	}
	return operands[:last], operands[last], effects.IfDir
}

// place records that a source arrives at its destination, and the backup that this may make.
func placeAtDestination(c *command, f effects.NamedFile, source effects.Word) {
	f.Access, f.Purpose, f.From = effects.Edit, effects.Relocate, &source
	c.Add(f)
	if c.Has("--no-clobber") && !c.Has("--force --interactive --update --backup -u -b") {
		c.Facts |= effects.KeepsExisting
	}
	if c.Has("-b --backup --suffix") {
		c.Apply(f.Path.Plus(effects.Hole), tag.Edit)
	}
}

func copyFiles(c *command) {
	sources, target, into := splitDestination(c)
	tree, follow := c.Tags.Has(tag.Recursive), c.Tags.Has(tag.Follow)
	for _, source := range sources {
		c.Add(effects.NamedFile{
			Path: source, Access: effects.Read, Purpose: effects.Relocate, Tree: tree, FollowLinks: follow,
		})
		if c.Has("--link") {
			c.Add(effects.NamedFile{Path: source, Access: effects.Edit, Purpose: effects.Relocate, Tree: tree})
		}
		result := effects.NamedFile{
			Path: target, Into: into, Tree: tree, FollowLinks: follow, Symlink: c.Has("--symbolic-link"),
		}
		if c.Has("--parents") {
			result.Path, result.Into = target.Plus("/"+source.Text), effects.AsNamed
		}
		placeAtDestination(c, result, source)
		if tree && result.Into == effects.IfDir && strings.HasSuffix(source.Text, "/") && c.BSD {
			result.Into = effects.AsNamed // BSD copies what is in the directory
			placeAtDestination(c, result, source)
		}
	}
	overwritesDisks(c)
}

func moveFiles(c *command) {
	sources, target, into := splitDestination(c)
	for _, source := range sources {
		c.Add(effects.NamedFile{Path: source, Access: effects.Edit, Purpose: effects.Relocate, Tree: true, Entry: true})
		// It can be read under its new name.
		c.Add(effects.NamedFile{Path: source, Access: effects.MayRead, Purpose: effects.Relocate, Tree: true, Entry: true})
		placeAtDestination(c, effects.NamedFile{Path: target, Into: into, Tree: true}, source)
	}
	if c.Has("--exchange") {
		c.Apply(target, tag.Edit|tag.Tree)
	}
}

func linkFiles(c *command) {
	sources, target, into := splitDestination(c)
	makeLinks(c, sources, target, into)
	// With one operand the link is made here, and an unknown word may come to no operand at all.
	if into == effects.IfDir && !slices.ContainsFunc(sources, func(w effects.Word) bool { return !w.Split }) {
		makeLinks(c, []effects.Word{target}, effects.Word{Text: "."}, effects.AlwaysInto)
	}
}

func makeLinks(c *command, sources []effects.Word, target effects.Word, into effects.Into) {
	symbolic := c.Has("--symbolic")
	for _, source := range sources {
		if !symbolic {
			c.Add(effects.NamedFile{Path: source, Access: effects.Edit, Purpose: effects.Relocate})
			c.Add(effects.NamedFile{Path: source, Access: effects.MayRead, Purpose: effects.Relocate})
		}
		placeAtDestination(c, effects.NamedFile{Path: target, Into: into, Entry: true, Symlink: symbolic}, source)
		if into == effects.IfDir && c.Has("--no-dereference") && c.Has("--force -i -b --backup --suffix") {
			// A link to a directory is replaced.
			c.Add(effects.NamedFile{Path: target, Access: effects.Edit, Entry: true, Symlink: symbolic})
		}
	}
}

func installFiles(c *command) {
	if !c.Has("--directory") {
		copyFiles(c)
		return
	}
	for _, dir := range c.Positional {
		c.Apply(dir, tag.Edit)
	}
}

// dashMode covers a mode that looks like an option, as in chmod -x FILE: the first operand is then a file too.
func dashMode(c *command) {
	if c.Unlisted && len(c.Positional) > 0 && !c.Tags.Has(tag.Script) {
		c.ApplyOperand(c.Positional[0], c.Adjust(tag.Edit|tag.Mode))
	}
}

func ddFiles(c *command) {
	for _, word := range c.Positional {
		key, value, _ := strings.Cut(word.Text, "=")
		switch {
		case word.Split || strings.Contains(key, effects.Hole):
			c.Apply(effects.AnyWord, tag.Read|tag.Edit)
		case key == "if":
			c.Apply(effects.Word{Text: value}, tag.Read)
		case key == "of":
			c.Apply(effects.Word{Text: value}, tag.Edit)
		}
	}
	overwritesDisks(c)
}

// splitFiles records the pieces that split and csplit write, whose names start with a prefix.
func splitFiles(c *command) {
	prefix := effects.Word{Text: "x"}
	if prefixes := c.Values("--prefix"); len(prefixes) > 0 {
		prefix = prefixes[len(prefixes)-1]
	} else if c.Name == "split" && len(c.Positional) > 1 {
		prefix = c.Positional[1]
	}
	writeBeside(c, prefix)
}

// writeBeside records a write to an unknown name in the directory that holds a path.
func writeBeside(c *command, word effects.Word) {
	dir, _ := path.Split(word.Text)
	if word.Known() {
		c.Apply(effects.Word{Text: cmp.Or(dir, ".")}, tag.Edit|tag.Below)
	} else {
		c.Apply(word.Plus(effects.Hole), tag.Edit)
	}
}

// makeTemporary records where mktemp creates its file, unless that is the system's temporary directory.
func makeTemporary(c *command) {
	dirs := c.Values("-p --tmpdir")
	var places []effects.Word
	switch {
	case len(dirs) > 0:
		places = []effects.Word{dirs[len(dirs)-1].Plus("/")}
	case !c.Has("-t --tmpdir") || c.BSD:
		places = c.Positional
	}
	if !slices.ContainsFunc(places, func(place effects.Word) bool { return !isInTemporaryDirectory(place) }) {
		c.Prints = effects.TempPath
	}
	switch {
	case c.Has("--dry-run"):
	case len(dirs) > 0:
		c.Apply(dirs[len(dirs)-1], tag.Edit|tag.Below)
	default:
		for _, template := range places {
			writeBeside(c, template)
		}
	}
	for i := range c.Files {
		c.Files[i].Temporary = c.Files[i].Below
	}
}

// patchFiles records what patch changes: the file named, or else those that the patch names.
func patchFiles(c *command) {
	if c.Has("--ed") {
		c.RunUnknown("a patch that is an ed script")
	}
	if len(c.Positional) > 0 {
		c.Apply(c.Positional[0], tag.Read)
	}
	if c.Dry() {
		return
	}
	if c.Has("--prefix --basename-prefix") {
		c.Apply(effects.AnyWord, tag.Edit)
	}
	if len(c.Positional) == 0 {
		c.Apply(effects.Word{Text: "."}, tag.Edit|tag.Below)
		return
	}
	if !c.Has("--output") {
		c.Apply(c.Positional[0], tag.Edit)
	}
	// It keeps the original, and what it could not apply, beside the file.
	for _, file := range append(c.Values("--output"), c.Positional[0]) {
		if c.Has("--backup --suffix --version-control") {
			c.Apply(file.Plus(effects.Hole), tag.Edit)
		}
		c.Apply(file.Plus(".orig"), tag.Edit)
		c.Apply(file.Plus(".rej"), tag.Edit)
	}
}

func tee(c *command) {
	if c.Has("--append") {
		c.Facts |= effects.Appends
	}
	overwritesDisks(c)
}

// isInTemporaryDirectory reports whether a word names a temporary directory, or a path below one.
func isInTemporaryDirectory(word effects.Word) bool {
	const maxParts = 8 // more than any of them has
	parts := strings.SplitN(path.Clean(word.Text), "/", maxParts)
	for i := range parts {
		if names.IsTempDir(strings.Join(parts[:i+1], "/")) {
			return word.Known()
		}
	}
	return false
}

// OpensTreeToAll reports whether a command is a recursive chmod that lets every user write.
func OpensTreeToAll(name string, use *effects.Use) bool {
	if name != "chmod" || !use.HasOption("--recursive") || len(use.Operands) == 0 {
		return false
	}
	mode := use.Operands[0].Text
	if bits, err := strconv.ParseUint(mode, 8, 16); err == nil {
		return bits&0o002 != 0
	}
	return slices.ContainsFunc(strings.Split(mode, ","), func(clause string) bool {
		at := strings.IndexAny(clause, "+=")
		return at > 0 && strings.ContainsAny(clause[:at], "ao") && strings.Contains(clause[at:], "w")
	})
}
