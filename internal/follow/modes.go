package follow

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

// followModes adds the risk of making all of the project or of the home directory writable, as chmod -R 777 . does.
// The old modes are lost, and any user can then plant code there.
func (w *Walk) followModes(c *Command) {
	if !catalog.OpensTreeToAll(c.baseName(), &c.Use) || w.Remote {
		return
	}
	isWhole := func(f effects.NamedFile) bool {
		target, ok := w.resolve(c.Dir, f.Path.Text)
		return ok && w.holdsWork(target) || w.emptiesWork(c.Dir, f.Path.Text)
	}
	if slices.ContainsFunc(c.Use.Files, isWhole) {
		c.Risks.AddWorded(risk.SystemPrivilege, risk.Words{
			Does:    "lets every user of this machine change all of the project",
			Instead: "Change the mode of only the files that need it",
		})
	}
}
