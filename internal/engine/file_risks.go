package engine

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/risk"
	"permhook/rules"
)

// checkFileTool checks the risks of the edits that a file tool is asked to make.
func (j *judge) checkFileTool() {
	var edits []effects.File
	var deleted lazy[map[string]bool]
	for _, r := range j.call.Requests {
		if r.Action != rules.Edit || r.Unknown || !effects.Known(r.Resource) {
			continue
		}
		edit := effects.File{Dir: j.call.Dir, Path: j.requestedPath(r), Access: effects.Edit}
		if deleted.get(j.deletedByPatch)[r.Resource] {
			edit.Purpose = effects.Remove
		}
		edits = append(edits, edit)
	}
	j.checkEditRisks(risk.All, edits...)
}

// deletedByPatch returns the names of the files that a patch among the call's arguments deletes.
func (j *judge) deletedByPatch() map[string]bool {
	names := map[string]bool{}
	for _, rest := range strings.Split(j.call.Arguments, "*** Delete File: ")[1:] {
		name, _, _ := strings.Cut(rest, `\n`) // the arguments are JSON
		names[name] = true
	}
	return names
}

// checkEditRisks checks a tool's edits as it would a command's, if they have any of some risks.
func (j *judge) checkEditRisks(among risk.Set, edits ...effects.File) {
	if len(edits) == 0 {
		return
	}
	found := follow.RisksOfEdits(edits, follow.Options{
		Dir: j.call.Dir, Home: j.Machine.Home, Root: j.Config.Root, Getenv: j.Machine.Getenv, Disk: &j.Disk,
	})
	if found.Has(among) {
		j.checkToolRisks(found)
	}
}
