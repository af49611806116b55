package engine

import (
	"path"
	"slices"

	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/envfile"
	"permhook/internal/search"
	"permhook/pathnorm"
)

// The preset secrets stops a touch only if it may show a secret, or lose one.

// harmToSecret returns the resource of the preset's rule for what the touch does to a secret, or "" if it is harmless.
func (f *fileResource) harmToSecret(kind *config.FileKind) string {
	t := f.touch
	// A file that is a secret by its name is still one in another directory.
	staysSecret := t.indirect && t.Tree != nil && t.Purpose == effects.Relocate && hasNameOf(kind, f.Real)
	switch {
	case kind.IsEnvFiles() && f.usesEnvFileSafely():
		return ""
	case t.edits():
		return f.harmByEdit(kind, staysSecret)
	case staysSecret, t.indirect && f.showsNoValue(kind):
		return ""
	case t.indirect, t.Access == effects.MayRead, t.Purpose == effects.Load, t.Purpose == effects.Format:
		return config.SecretAtStake
	}
	return config.SecretByName
}

func (f *fileResource) harmByEdit(kind *config.FileKind, staysSecret bool) string {
	t := f.touch
	inHome := !hasNameOf(kind, f.Real) || path.Dir(f.Real) == f.Project.Home
	switch {
	case inHome && !t.indirect:
		return config.SecretByName
	case t.Purpose == effects.SetMode, staysSecret && t.Tree.From == "":
		return ""
	case f.losesNothing():
		return ""
	}
	return config.SecretAtStake
}

// showsNoValue reports whether a scan that reads a secret prints nothing that is secret in it.
func (f *fileResource) showsNoValue(kind *config.FileKind) bool {
	t := f.touch
	switch {
	case t.By == nil || len(t.By.Words) == 0:
		return false
	case t.isFormatted():
		return true
	case t.Search == nil:
		return t.By.Use.OnlyMeasures()
	}
	// The names that are listed may be handed on, as by "grep -rl KEY . | xargs cat".
	mayBeListed := func(other effects.File) bool { return !other.Known() }
	if !kind.IsEnvFiles() || !t.By.Use.OnlyListsMatches() || slices.ContainsFunc(f.judge.line.Files, mayBeListed) {
		return false
	}
	// A match in a variable's name lists the file whatever its values are.
	text, _ := f.judge.Disk.ReadFile(f.Real)
	return !search.CouldPrintFrom(t.Search, "\n") && search.CouldPrintFrom(t.Search, envfile.Names(text))
}

// isFormatted reports whether the command that reads a path rewrites it too, but only if it is of its own kinds.
func (t *touch) isFormatted() bool {
	return slices.ContainsFunc(t.By.Use.Files, func(f effects.NamedFile) bool {
		return f.Purpose == effects.Format && f.Path.Text == t.Path
	})
}

// losesNothing reports whether an edit of a secret leaves the user with all that was in it.
func (f *fileResource) losesNothing() bool {
	t := f.touch
	switch {
	case t.IfMissing, t.Temporary, effects.Known(f.Real) && !f.judge.Disk.Exists(f.Real):
		return true
	case t.By == nil:
		return false
	case t.By.Use.RemovesWorktree():
		return f.isCopyOfProjects()
	}
	return t.Source != "" && t.By.Use.KeepsExistingFiles() || t.indirect && t.By.Use.ChangesOnlyTrackedFiles()
}

// isCopyOfProjects reports whether a file in another worktree has the same text as its like in the project.
func (f *fileResource) isCopyOfProjects() bool {
	worktree, err := f.judge.resolve(&f.touch.File)
	rel, inside := pathnorm.Within(worktree.Real, f.Real)
	if err != nil || !inside {
		return false
	}
	original, _ := f.judge.Disk.Resolve(f.Project.Root, rel)
	text, _ := f.judge.Disk.ReadFile(f.Real)
	kept, _ := f.judge.Disk.ReadFile(original)
	return text != "" && text == kept && !disk.IsWithin(worktree.Real, original)
}
