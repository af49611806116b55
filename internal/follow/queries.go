package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/query"
	"permhook/internal/risk"
)

// queries adds the risks that a command's words do not show to the catalog: those of the stage that its variables
// name, and of what a database client takes from its standard input or from a file.
func (w *Walk) queries(c *Command) {
	c.Risks = catalog.WithStage(c.Risks, c.baseName(), &c.Use, c.Getenv)
	if c.Use.Is(effects.OneDatabase) && c.Risks.Has(risk.DataDestroy) && w.isScratchDatabase(c) {
		c.Risks.Remove(risk.DataDestroy)
	}
	if c.Use.Is(effects.DeletesUnnamedKeys) && w.hasListedEveryKey() {
		c.Risks.AddWorded(risk.DataDestroy, risk.Words{Does: "deletes every key of the database"})
	}
	for _, code := range c.Use.Code {
		if code.Language.IsQuery() && code.Text == nil {
			w.assessQueries(c, code.Language, w.contentOfCode(c, code))
		}
	}
}

// assessQueries adds the risks of what a client is given.
func (w *Walk) assessQueries(c *Command, language effects.Language, given content) {
	for _, text := range given.allTexts() {
		if w.Spend(len(text)) {
			c.Risks.Merge(query.Risks(language, text))
			w.assessIncludes(c, language, text, c.Dir, map[string]bool{})
		}
	}
	for _, file := range given.stored {
		w.assessQueryFile(c, language, file, map[string]bool{})
	}
}

// hasListedEveryKey reports whether an earlier command of the line is like redis-cli --scan.
func (w *Walk) hasListedEveryKey() bool {
	return w.Spend(len(w.commands)) && slices.ContainsFunc(w.commands, func(c *Command) bool {
		return len(c.Words) > 0 && c.Use.Is(effects.ListsEveryKey)
	})
}

// assessQueryFile adds the risks of a file that a client runs, as far as it can be read, unless it is among those seen.
func (w *Walk) assessQueryFile(c *Command, language effects.Language, file storedFile, seen map[string]bool) {
	const mostFiles = 200
	name := disk.Absolute(file.dir, file.name)
	if !effects.KnownPath(file.dir, file.name) || seen[name] {
		return
	}
	if len(seen) >= mostFiles {
		c.Unread = "its SQL includes too many files"
		return
	}
	seen[name] = true
	text, cut, err := w.Disk.ReadStart(name)
	switch {
	case disk.IsMissing(err):
		return
	case err != nil || !w.Spend(len(text)/PriceOfNode):
		c.Unread = file.name + " could not be read"
		return
	case cut:
		c.Unread = file.name + " is larger than the limit of 1 MiB"
	}
	w.noteOpened(c, name, text)
	text = query.Decode(text)
	if end := strings.LastIndexByte(text, ';'); cut && end >= 0 {
		text = text[:end] // the statement that was cut may have lost its WHERE
	}
	c.Risks.Merge(query.Risks(language, text))
	w.assessIncludes(c, language, text, path.Dir(name), seen)
}

// assessIncludes adds the risks of the files that a script in scriptDir has its client run.
func (w *Walk) assessIncludes(c *Command, language effects.Language, text, scriptDir string, seen map[string]bool) {
	if language != effects.SQL {
		return
	}
	for _, include := range query.Includes(text) {
		file := storedFile{dir: c.Dir, name: include.Name}
		if include.BesideScript {
			file.dir = scriptDir
		}
		w.assessQueryFile(c, language, file, seen)
	}
}

// isScratchDatabase reports whether a client's first operand is a file in a temporary directory, which could be removed
// without a stop. A link that the line has made could lead anywhere.
func (w *Walk) isScratchDatabase(c *Command) bool {
	if len(c.Use.Operands) == 0 {
		return false
	}
	name := c.Use.Operands[0].Text
	isLink := func(f effects.File) bool { return f.Link }
	isPath := effects.KnownPath(c.Dir, name) && !strings.Contains(name, ":") // file:… and md:… are addresses
	if w.Remote || !isPath || slices.ContainsFunc(w.Files(), isLink) {
		return false
	}
	name = w.realPath(disk.Absolute(c.Dir, name))
	return w.isBelowTempDir(name) && w.isExpendable(name) && !w.holdsMovedWork(name)
}
