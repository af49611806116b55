package engine

import (
	"permhook/internal/follow"
	"permhook/internal/risk"
)

// checkFileRisks checks some of the risks of a tool's edit, as it would those of a command that overwrites the file.
func (j *judge) checkFileRisks(t *touch, among risk.Set) {
	if !t.edits() || !t.Known() {
		return
	}
	name, err := j.Disk.Resolve(t.Dir, t.Path)
	if err != nil {
		return
	}
	found := follow.RiskOfReplacing(name, follow.Options{
		Dir: j.call.Dir, Home: j.Machine.Home, Root: j.Config.Root, Getenv: j.Machine.Getenv, Disk: &j.Disk,
	})
	if found.Has(among) {
		j.checkToolRisks(found)
	}
}
