package catalog

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

// destination splits the operands of a program like cp into its sources and where they go.
func (c *command) destination() (sources []effects.Word, target effects.Word, into effects.Into) {
	operands := c.operands
	if c.spilled {
		c.apply(anyWords, tagRead|tagEdit)
	}
	if dirs := c.values("--target-directory"); len(dirs) > 0 {
		return operands, dirs[len(dirs)-1], effects.AlwaysInto
	}
	last := len(operands) - 1
	switch {
	case last < 0:
		return nil, target, effects.AsNamed
	case operands[last].Split:
		return operands, operands[last], effects.IfDir
	case c.has("--no-target-directory"):
		return operands[:last], operands[last], effects.AsNamed
	}
	return operands[:last], operands[last], effects.IfDir
}

// place records that a source arrives at its destination, and the backup that this may make.
func (c *command) place(f effects.NamedFile, source effects.Word) {
	f.Access, f.Purpose, f.From = effects.Edit, effects.Relocate, &source
	c.add(f)
	if c.has("-b --backup --suffix") {
		c.apply(f.Path.Plus(effects.Hole), tagEdit)
	}
}

func copyFiles(c *command) {
	sources, target, into := c.destination()
	tree, follow := c.tags.has(tagRecursive), c.tags.has(tagFollow)
	for _, source := range sources {
		c.add(effects.NamedFile{Path: source, Access: effects.Read, Purpose: effects.Relocate, Tree: tree, FollowLinks: follow})
		if c.has("--link") {
			c.add(effects.NamedFile{Path: source, Access: effects.Edit, Purpose: effects.Relocate, Tree: tree})
		}
		result := effects.NamedFile{Path: target, Into: into, Tree: tree, FollowLinks: follow, Symlink: c.has("--symbolic-link")}
		if c.has("--parents") {
			result.Path, result.Into = target.Plus("/"+source.Text), effects.AsNamed
		}
		c.place(result, source)
		if tree && result.Into == effects.IfDir && strings.HasSuffix(source.Text, "/") && c.bsd != nil {
			result.Into = effects.AsNamed // BSD copies what is in the directory
			c.place(result, source)
		}
	}
	overwritesDisks(c)
}

func moveFiles(c *command) {
	sources, target, into := c.destination()
	for _, source := range sources {
		c.add(effects.NamedFile{Path: source, Access: effects.Edit, Purpose: effects.Relocate, Tree: true, Entry: true})
		// It can be read under its new name.
		c.add(effects.NamedFile{Path: source, Access: effects.MayRead, Purpose: effects.Relocate, Tree: true, Entry: true})
		c.place(effects.NamedFile{Path: target, Into: into, Tree: true}, source)
	}
	if c.has("--exchange") {
		c.apply(target, tagEdit|tagTree)
	}
}

func linkFiles(c *command) {
	sources, target, into := c.destination()
	c.link(sources, target, into)
	// With one operand the link is made here, and an unknown word may come to no operand at all.
	if into == effects.IfDir && !slices.ContainsFunc(sources, func(w effects.Word) bool { return !w.Split }) {
		c.link([]effects.Word{target}, effects.Word{Text: "."}, effects.AlwaysInto)
	}
}

func (c *command) link(sources []effects.Word, target effects.Word, into effects.Into) {
	symbolic := c.has("--symbolic")
	for _, source := range sources {
		if !symbolic {
			c.add(effects.NamedFile{Path: source, Access: effects.Edit, Purpose: effects.Relocate})
			c.add(effects.NamedFile{Path: source, Access: effects.MayRead, Purpose: effects.Relocate})
		}
		c.place(effects.NamedFile{Path: target, Into: into, Entry: true, Symlink: symbolic}, source)
		if into == effects.IfDir && c.has("--no-dereference") && c.has("--force -i -b --backup --suffix") {
			c.add(effects.NamedFile{Path: target, Access: effects.Edit, Entry: true, Symlink: symbolic}) // a link to a directory is replaced
		}
	}
}

func installFiles(c *command) {
	if !c.has("--directory") {
		copyFiles(c)
		return
	}
	for _, dir := range c.operands {
		c.apply(dir, tagEdit)
	}
}

// dashMode covers a mode that looks like an option, as in chmod -x FILE: the first operand is then a file too.
func dashMode(c *command) {
	if c.unlisted && len(c.operands) > 0 && !c.tags.has(tagScript) {
		c.applyOperand(c.operands[0], c.adjust(tagEdit|tagMode))
	}
}

func ddFiles(c *command) {
	for _, word := range c.operands {
		key, value, _ := strings.Cut(word.Text, "=")
		switch {
		case word.Split || strings.Contains(key, effects.Hole):
			c.apply(anyWord, tagRead|tagEdit)
		case key == "if":
			c.apply(effects.Word{Text: value}, tagRead)
		case key == "of":
			c.apply(effects.Word{Text: value}, tagEdit)
		}
	}
	overwritesDisks(c)
}

// splitFiles records the pieces that split and csplit write, whose names start with a prefix.
func splitFiles(c *command) {
	prefix := effects.Word{Text: "x"}
	if prefixes := c.values("--prefix"); len(prefixes) > 0 {
		prefix = prefixes[len(prefixes)-1]
	} else if c.name == "split" && len(c.operands) > 1 {
		prefix = c.operands[1]
	}
	c.writeBeside(prefix)
}

// writeBeside records a write to an unknown name in the directory that holds a path.
func (c *command) writeBeside(word effects.Word) {
	dir, _ := path.Split(word.Text)
	if word.Known() {
		c.apply(effects.Word{Text: cmp.Or(dir, ".")}, tagEdit|tagBelow)
	} else {
		c.apply(word.Plus(effects.Hole), tagEdit)
	}
}

// makeTemporary records where mktemp creates its file, unless that is the system's temporary directory.
func makeTemporary(c *command) {
	dirs := c.values("-p --tmpdir")
	var places []effects.Word
	switch {
	case len(dirs) > 0:
		places = []effects.Word{dirs[len(dirs)-1].Plus("/")}
	case !c.has("-t --tmpdir") || c.bsd != nil:
		places = c.operands
	}
	if !slices.ContainsFunc(places, func(place effects.Word) bool { return !isInTemporaryDirectory(place) }) {
		c.Prints = effects.TempPath
	}
	switch {
	case c.has("--dry-run"):
	case len(dirs) > 0:
		c.apply(dirs[len(dirs)-1], tagEdit|tagBelow)
	default:
		for _, template := range places {
			c.writeBeside(template)
		}
	}
}

// patchFiles records what patch changes: the file named, or else those that the patch names.
func patchFiles(c *command) {
	if c.has("--ed") {
		c.runUnknown("a patch that is an ed script")
	}
	if len(c.operands) > 0 {
		c.apply(c.operands[0], tagRead)
	}
	if c.dry() {
		return
	}
	if c.has("--prefix --basename-prefix") {
		c.apply(anyWord, tagEdit)
	}
	if len(c.operands) == 0 {
		c.apply(effects.Word{Text: "."}, tagEdit|tagBelow)
		return
	}
	if !c.has("--output") {
		c.apply(c.operands[0], tagEdit)
	}
	// It keeps the original, and what it could not apply, beside the file.
	for _, file := range append(c.values("--output"), c.operands[0]) {
		if c.has("--backup --suffix --version-control") {
			c.apply(file.Plus(effects.Hole), tagEdit)
		}
		c.apply(file.Plus(".orig"), tagEdit)
		c.apply(file.Plus(".rej"), tagEdit)
	}
}
