package main

import (
	"path"
	"slices"

	"permhook/internal/loss"
	"permhook/internal/system"
)

// shownStakes is what a call would destroy. Its paths are absolute.
type shownStakes struct {
	Unsaved []shownLoss `json:"unsaved"`
	Staged  []string    `json:"staged,omitempty"`
	Refs    []shownRef  `json:"refs,omitempty"`
	// Committed counts the removed files that git can give back.
	Committed int   `json:"committed"`
	Bytes     int64 `json:"bytes"`
	// Copy is set if the hook would keep a copy of all that is unsaved.
	Copy       bool   `json:"copy"`
	Incomplete string `json:"incomplete,omitempty"`
}

type shownLoss struct {
	Path     string `json:"path"`
	Size     int64  `json:"size"`
	Removed  bool   `json:"removed,omitempty"`
	Possible bool   `json:"possible,omitempty"`
}

type shownRef struct {
	Name   string `json:"name"`
	Commit string `json:"commit"`
}

// showStakes returns nil if the call destroys nothing.
func showStakes(lost *loss.Loss) *shownStakes {
	atStake := func(p *loss.Part) bool { return p.HasUnsaved() || p.Committed > 0 || p.Unknown != "" }
	if !slices.ContainsFunc(lost.Parts, atStake) {
		return nil
	}
	stakes := &shownStakes{Unsaved: []shownLoss{}, Incomplete: lost.Incomplete()}
	stakes.Copy = !lost.Limits.Off && !lost.IsFinal() && stakes.Incomplete == ""
	listed := map[string]bool{}
	for _, part := range lost.Parts {
		stakes.Committed += part.Committed
		for _, file := range part.Files {
			if !listed[file.Path] {
				listed[file.Path] = true
				shown := shownLoss{system.Native(file.Path), file.Size, file.Removed, file.Possible}
				stakes.Unsaved = append(stakes.Unsaved, shown)
				stakes.Bytes += file.Size
			}
		}
	}
	for _, staged := range lost.Staged() {
		stakes.Staged = append(stakes.Staged, system.Native(path.Join(staged.Repo.Top, staged.Path)))
	}
	for _, ref := range lost.Refs() {
		stakes.Refs = append(stakes.Refs, shownRef{ref.Name, ref.Commit})
	}
	return stakes
}

func (s *shownStakes) print() {
	const mostListed = 10
	printf("\nAt stake:\n")
	var lines []string
	for _, file := range s.Unsaved {
		lines = append(lines, file.Path+" ("+file.fate()+")")
	}
	for _, name := range s.Staged {
		lines = append(lines, name+" (staged content)")
	}
	for _, ref := range s.Refs {
		lines = append(lines, ref.Name+" at "+ref.Commit)
	}
	for _, line := range lines[:min(len(lines), mostListed)] {
		printf("  %s\n", plain(line))
	}
	if len(lines) > mostListed {
		printf("  and %d more\n", len(lines)-mostListed)
	}
	if s.Committed > 0 {
		printf("  committed files that are removed: %d\n", s.Committed)
	}
	switch {
	case s.Incomplete != "":
		printf("  There may be more: %s.\n", s.Incomplete)
	case len(lines) > 0 && s.Copy:
		printf("  The hook would keep a copy.\n")
	case len(lines) > 0:
		printf("  No complete copy would be kept.\n")
	}
}

func (l shownLoss) fate() string {
	switch {
	case l.Possible:
		return "unsaved, may be lost"
	case l.Removed:
		return "unsaved, removed"
	}
	return "unsaved, overwritten"
}
