package loss

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
)

// refs lists the refs that are deleted or overwritten. For a name that is not known, that is every branch.
func (d *discard) refs() {
	if len(d.Refs) == 0 || len(d.Refs) == 1 && d.lacksBranch(d.Refs[0]) {
		return
	}
	isUnknown := slices.ContainsFunc(d.Refs, func(name string) bool { return !effects.Known(name) })
	args := []string{"for-each-ref", "--format=%(objectname) %(refname)", "--"}
	if isUnknown {
		args = append(args, "refs/heads")
	} else {
		args = append(args, d.Refs...)
	}
	output, err := d.Git.Output(d.in.Place(), args...)
	if err != nil {
		d.part.Unknown = gitFailed
	}
	for line := range strings.Lines(output) {
		commit, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if isUnknown || slices.Contains(d.Refs, name) {
			d.part.Refs = append(d.part.Refs, Ref{Repo: d.in.Place(), Name: name, Commit: commit})
		}
	}
}

func (d *discard) lacksBranch(ref string) bool {
	branch, isBranch := strings.CutPrefix(ref, "refs/heads/")
	return isBranch && effects.Known(branch) && d.in.LacksBranch(branch)
}

// stashes lists those that are dropped. After another stash command of the line the numbers have shifted, so then
// it lists them all.
func (d *discard) stashes() {
	if d.Stash == "" {
		return
	}
	output, err := d.Git.Output(d.in.Place(),
		"log", "--no-show-signature", "--walk-reflogs", "--ignore-missing", "--format=%H", Stash, "--")
	if err != nil {
		d.part.Unknown = gitFailed
	}
	wanted, err := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(d.Stash, "stash@{"), "}"))
	all := err != nil || d.stashesShifted
	for number, commit := range strings.Fields(output) {
		if all || number == wanted {
			d.part.Refs = append(d.part.Refs, Ref{Repo: d.in.Place(), Name: Stash, Commit: commit})
		}
	}
	d.stashesShifted = true
}
