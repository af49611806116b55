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
	if c.Use.Is(effects.DeletesUnnamedKeys) && w.hasListedEveryKey() {
		c.Risks.AddWorded(risk.DataDestroy, risk.Words{Does: "deletes every key of the database"})
	}
	for _, code := range c.Use.Code {
		if code.Language.IsQuery() && code.Text == nil {
			w.weighQueries(c, code.Language, w.contentOfCode(c, code))
		}
	}
}

// weighQueries adds the risks of what a client is given.
func (w *Walk) weighQueries(c *Command, language effects.Language, given content) {
	for _, text := range given.allTexts() {
		if w.Spend(len(text)) {
			c.Risks.Merge(query.Risks(language, text))
		}
	}
	for _, file := range given.stored {
		w.weighQueryFile(c, language, file)
	}
}

// hasListedEveryKey reports whether an earlier command of the line is like redis-cli --scan.
func (w *Walk) hasListedEveryKey() bool {
	return w.Spend(len(w.commands)) && slices.ContainsFunc(w.commands, func(c *Command) bool {
		return len(c.Words) > 0 && c.Use.Is(effects.ListsEveryKey)
	})
}

// weighQueryFile adds the risks of a file that a client runs. What cannot be read shows no risk.
func (w *Walk) weighQueryFile(c *Command, language effects.Language, file storedFile) {
	if !effects.KnownPath(file.dir, file.name) {
		return
	}
	name := disk.Absolute(file.dir, file.name)
	if text, err := w.Disk.ReadFile(name); err == nil && w.Spend(len(text)/PriceOfNode) {
		w.noteOpened(c, name, text)
		c.Risks.Merge(query.Risks(language, text))
	}
}
