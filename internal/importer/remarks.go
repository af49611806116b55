package importer

import (
	"fmt"

	"permhook/internal/importer/draft"
)

// Remarks returns the notes as lines for a person. A remark that is made about many rules of a file is given once,
// for the first, with their number. A skipped rule is always named.
func (r *Result) Remarks() []string {
	const mostRepeats = 3
	remarkOf := func(n draft.Note) draft.Note {
		return draft.Note{File: n.File, Kind: n.Kind, Message: n.Message}
	}
	counts, given := map[draft.Note]int{}, map[draft.Note]bool{}
	for _, note := range r.Notes {
		counts[remarkOf(note)]++
	}
	var lines []string
	for _, note := range r.Notes {
		remark := remarkOf(note)
		switch {
		case counts[remark] <= mostRepeats || note.Kind == draft.Skipped:
			lines = append(lines, note.String())
		case !given[remark]:
			given[remark] = true
			note.Rule += fmt.Sprintf(" and %d more (--json lists them)", counts[remark]-1)
			lines = append(lines, note.String())
		}
	}
	return lines
}
