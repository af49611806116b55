package engine

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"permhook/internal/effects"
	"permhook/internal/loss"
	"permhook/internal/risk"
	"permhook/pathnorm"
)

// lossRisks are the risks whose reasons say what is at stake.
const lossRisks = risk.FilesDelete | risk.GitDiscard | risk.GitHistory | risk.DataDestroy

// part returns what the check's command would destroy, or nil if its risk is of another kind.
func (t teller) part() *loss.Part {
	if !t.risk.Has(lossRisks) {
		return nil
	}
	return t.loss.Of(t.Command)
}

// does says what the check's command does, with what is at stake.
func (t teller) does() string {
	does, part := t.masker.Mask(t.words.Does), t.part()
	if part == nil {
		return does
	}
	unsaved := unsavedPaths(part)
	switch {
	case len(unsaved) > 0 && strings.HasSuffix(does, "uncommitted changes"):
		return does + " in " + t.listed(unsaved)
	case len(unsaved) > 0 && (t.risk == risk.GitDiscard || does == destroysUnsaved):
		return does + ": " + t.listed(unsaved)
	case len(unsaved) > 1 && part.Cut:
		return does + ", with unsaved work in at least " + t.listed(unsaved)
	case len(unsaved) > 0:
		return does + ", with unsaved work in " + t.listed(unsaved)
	case part.Unknown != "" || len(part.Refs) > 0:
		return does
	case part.Committed > 0 && t.risk == risk.FilesDelete && !isCounted(t.Command):
		return does + " (all committed)"
	case part.Committed == 1 && t.risk == risk.FilesDelete:
		return "removes 1 file, which is committed"
	case part.Committed > 0 && t.risk == risk.FilesDelete:
		return "removes " + countFiles(part.Committed) + ", all committed"
	case part.Checked && strings.HasSuffix(does, "uncommitted changes") && len(part.Files) == 0:
		return does + ", of which there are none now"
	}
	return does
}

// isCounted reports whether a command plainly removes each file that is listed for it. A search or a sync may spare
// some.
func isCounted(c *effects.Command) bool {
	return c != nil && !c.Use.Is(effects.Shreds) && !slices.ContainsFunc(c.Use.Files, func(f effects.NamedFile) bool {
		return f.Purpose != effects.Remove || f.Path.Found != nil
	})
}

// unsavedPaths returns the absolute paths whose content a command is sure to lose.
func unsavedPaths(part *loss.Part) []string {
	var paths []string
	for _, file := range part.Files {
		if !file.Possible {
			paths = append(paths, file.Path)
		}
	}
	for _, staged := range part.Staged {
		paths = append(paths, path.Join(staged.Repo.Top, staged.Path))
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

func countFiles(n int) string {
	if n == 1 {
		return "1 file"
	}
	return strconv.Itoa(n) + " files"
}

// listed counts some files and names the first, as in "3 files (src/a.go, …)".
func (t teller) listed(paths []string) string {
	name := t.fileName(paths[0])
	if len(paths) > 1 {
		name += ", …"
	}
	return countFiles(len(paths)) + " (" + name + ")"
}

// fileName gives a path from the project's root if it is inside, and quotes it only if it must.
func (t teller) fileName(name string) string {
	if rel, inside := pathnorm.Within(t.root, name); inside {
		name = rel
	}
	name = t.quoteEnd(name)
	if !strings.ContainsFunc(name, unicode.IsSpace) {
		name = strings.Trim(name, "`")
	}
	return name
}

// wayBack says whether what the check's command destroys can be restored. It is empty if nothing is at stake.
func (t teller) wayBack() string {
	part := t.part()
	if part == nil {
		return ""
	}
	lost := len(unsavedPaths(part)) + len(part.Refs)
	switch {
	case lost == 0 && part.Unknown == "":
		return ""
	case t.loss.Limits.Off:
		return "No copy is kept, since the setting `undo` is off"
	case slices.ContainsFunc(part.Files, func(file loss.File) bool { return file.Shredded }):
		return "No copy is kept of shredded files"
	case len(part.Files) > 0 && t.loss.TooLarge():
		return "No copy can be kept: it is too large"
	case lost == 0 && len(part.Files) == 0:
		return "No copy can be kept: " + part.Unknown
	case part.Unknown != "":
		return "No complete copy can be kept: " + part.Unknown
	case lost == 1:
		return "permhook undo can bring it back"
	}
	return "permhook undo can bring them back"
}

// lengthOfStakes returns how much longer the check's sentences are for saying what is at stake.
func (t teller) lengthOfStakes() int {
	if t.part() == nil {
		return 0
	}
	return len(t.does()) - len(t.words.Does) + len(t.wayBack())
}
