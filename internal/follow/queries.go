package follow

import (
	"slices"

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
	if catalog.DeletesUnnamedKeys(c.baseName(), &c.Use) && w.hasListedEveryKey() {
		c.Risks.AddWorded(risk.DataDestroy, risk.Words{Does: "deletes every key of the database"})
	}
	for _, code := range c.Use.Code {
		if !code.Language.IsQuery() || code.Text != nil {
			continue
		}
		given := w.contentOfCode(c, code)
		for _, text := range given.allTexts() {
			w.weighQuery(c, code.Language, text)
		}
		for _, file := range given.stored {
			w.weighQueryFile(c, code.Language, file)
		}
	}
}

// hasListedEveryKey reports whether an earlier command of the line is like redis-cli --scan.
func (w *Walk) hasListedEveryKey() bool {
	return w.Spend(len(w.commands)) && slices.ContainsFunc(w.commands, func(c *Command) bool {
		return len(c.Words) > 0 && catalog.ListsEveryKey(c.baseName(), &c.Use)
	})
}

func (w *Walk) weighQuery(c *Command, language effects.Language, text string) {
	if w.Spend(len(text) / PriceOfNode) {
		c.Risks.Merge(query.Risks(language, text))
	}
}

// weighQueryFile adds the risks of a file that a client runs. What cannot be read shows no risk.
func (w *Walk) weighQueryFile(c *Command, language effects.Language, file storedFile) {
	if !effects.KnownPath(file.dir, file.name) {
		return
	}
	name := disk.Absolute(file.dir, file.name)
	if text, err := w.Disk.ReadFile(name); err == nil {
		w.noteOpened(c, name, text)
		w.weighQuery(c, language, text)
	}
}
