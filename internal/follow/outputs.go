package follow

import "permhook/internal/effects"

// checkEmptiedFolders takes a tool out of dev if it first empties an output folder that may hold something of value,
// as pytest --output src does.
func (w *Walk) checkEmptiedFolders(c *Command) {
	for i := range c.Use.Files {
		named := &c.Use.Files[i]
		if !c.Use.Presets.Has(effects.Dev) || named.Purpose != effects.Remove {
			continue
		}
		if f := w.fileOf(c, named); !w.isAbsent(&f) && w.lossOf(c.Dir, named) != nothingOfValue {
			c.Use.WithdrawPresets()
		}
	}
}
