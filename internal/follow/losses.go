package follow

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// This file finds the risks of removing or overwriting single files. They depend on what is in a file and on the rest
// of the line, so they are added when the line has been followed.

// mostRemoved is how many files a line may remove without a risk.
const mostRemoved = 10

// lineLosses is the progress through the edits of a line.
type lineLosses struct {
	*Walk
	// removed holds the commands that remove files of value, by real path.
	removed map[string]*effects.Command
	// movedAway holds the real paths whose content has another name by now.
	movedAway map[string]bool
	// emptied holds the commands that empty a file before they start, by real path.
	emptied map[string][]*effects.Command
}

func isEdit(f effects.File) bool { return f.Access == effects.Edit && f.Purpose != effects.SetMode }

// RisksOfEdits returns the risks that a command would have if it made some edits. It is for a tool that is no shell.
func RisksOfEdits(edits []effects.File, o Options) risk.Found {
	var tool effects.Command
	w := &Walk{Options: o}
	for _, f := range edits {
		f.By = &tool
		w.line.Files = append(w.line.Files, f)
	}
	w.addLosses()
	return tool.Risks
}

// addLosses adds the risks of the line's edits.
func (w *Walk) addLosses() {
	if w.Err != nil || !slices.ContainsFunc(w.line.Files, isEdit) {
		return
	}
	w.Scope = new(Scope)
	l := lineLosses{w, map[string]*effects.Command{}, map[string]bool{}, map[string][]*effects.Command{}}
	l.noteRedirects()
	for _, f := range w.line.Files {
		if isEdit(f) && (f.By == nil || f.By.Use.Git == nil) { // git's commands have risks of their own
			l.checkEdit(&f)
		}
	}
	l.checkCount()
	l.checkOwnInputs()
}

// realPathOf resolves as much of a file's path as is known. It returns "" if that is nothing.
func (w *Walk) realPathOf(dir, name string, entryOnly bool) string {
	parent, rest := name, ""
	if start, _, unknown := strings.Cut(name, effects.Hole); unknown || entryOnly {
		parent, _ = path.Split(start)
		rest = name[len(parent):]
	}
	if !effects.KnownPath(dir, parent) || strings.HasPrefix(name, effects.Hole) {
		return ""
	}
	resolved, err := w.Disk.Resolve(dir, parent)
	if err != nil {
		return ""
	}
	return path.Join(resolved, rest)
}

func (l *lineLosses) noteRedirects() {
	for _, c := range l.line.Commands {
		for _, r := range c.Redirects {
			if r.Op == ">" {
				name := l.realPathOf(r.Dir, r.Path, false)
				l.emptied[name] = append(l.emptied[name], c)
			}
		}
	}
}

func (l *lineLosses) checkEdit(f *effects.File) {
	name := l.realPathOf(f.Dir, f.Path, f.EntryOnly())
	removes := f.Purpose == effects.Remove
	switch {
	case name == "":
		return
	case l.isRepositoryState(name):
		l.addTo(f, risk.GitHistory, l.changesRepository(name))
	case l.movedAway[name], !l.Disk.Exists(name), l.Disk.IsDir(name), removes && !removesForGood(f):
		return
	case f.Purpose == effects.Relocate && f.Entry && !f.Link && f.Source == "":
		l.movedAway[name] = true
	case removes:
		l.checkRemoval(f, name)
	case l.isDatabase(name) && replacesContent(f):
		l.addTo(f, risk.DataDestroy, l.destroysDatabase("overwrites", name))
	case f.By != nil && f.By.Use.Is(effects.SavesInput) && !f.By.Use.Is(effects.Appends|effects.OpensLast):
		l.emptied[name] = append(l.emptied[name], f.By)
	}
}

// removesForGood reports whether a removal is one like rm's, and not a move to the trash or into an archive.
func removesForGood(f *effects.File) bool {
	return f.By == nil || f.By.Use.Risks.Has(risk.FilesDelete) || f.Tree == nil && (f.Entry || !isAlsoRead(f))
}

// replacesContent reports whether an edit leaves nothing of what was in a file. A database's client only changes it.
func replacesContent(f *effects.File) bool {
	if f.By == nil {
		return true
	}
	isQuery := func(code effects.Code) bool { return code.Language.IsQuery() }
	return !f.By.Use.KeepsExistingFiles() && !isAlsoRead(f) && !slices.ContainsFunc(f.By.Use.Code, isQuery)
}

// isAlsoRead reports whether the command that edits a file reads it too, as gzip does.
func isAlsoRead(f *effects.File) bool {
	return slices.ContainsFunc(f.By.Use.Files, func(other effects.NamedFile) bool {
		return (other.Access == effects.Read || other.Access == effects.MayRead) && other.Path.Text == f.Path
	})
}

func (l *lineLosses) checkRemoval(f *effects.File, name string) {
	if f.By == nil || l.isScratch(name) || l.isIgnoredOutput(name) {
		return
	}
	l.removed[name] = f.By
	switch {
	case l.isDatabase(name):
		l.addTo(f, risk.DataDestroy, l.destroysDatabase("deletes", name))
	case l.emptiesDir(f.Path):
		l.addTo(f, risk.FilesDelete, l.deletes(f.Dir, effects.Word{Text: f.Path}))
	}
}

func (l *lineLosses) checkCount() {
	if len(l.removed) <= mostRemoved {
		return
	}
	words := risk.Words{Does: "deletes " + strconv.Itoa(len(l.removed)) + " files"}
	var commands []*effects.Command
	for _, c := range l.removed {
		if !c.Risks.Has(risk.FilesDelete) {
			commands = append(commands, c)
		}
	}
	for _, c := range commands {
		if c != commands[0] {
			words.Does = "is part of a line that " + words.Does
			break
		}
	}
	for _, c := range commands {
		addRiskOnce(c, risk.FilesDelete, words)
	}
}

// checkOwnInputs finds the files that are emptied before they are read, as by sort a > a and cat a | tee a.
func (l *lineLosses) checkOwnInputs() {
	if len(l.emptied) == 0 {
		return
	}
	for _, f := range l.line.Files {
		if isNamedInput(&f) {
			l.checkInput(f.By, l.realPathOf(f.Dir, f.Path, false))
		}
	}
	for _, c := range l.line.Commands {
		for _, r := range c.Redirects {
			if r.Op == "<" {
				l.checkInput(c, l.realPathOf(r.Dir, r.Path, false))
			}
		}
	}
}

// isNamedInput reports whether a command names a file and reads it from the disk, which git show HEAD:FILE does not.
func isNamedInput(f *effects.File) bool {
	isRead := f.Access == effects.Read || f.Access == effects.MayRead
	if !isRead || f.By == nil || f.Globbed {
		return false
	}
	git := f.By.Use.Git
	return git == nil || git.Prints == nil || git.PrintsPatch
}

func (l *lineLosses) checkInput(reader *effects.Command, name string) {
	i := slices.IndexFunc(l.emptied[name], func(c *effects.Command) bool {
		return c == reader || c.Pipeline != nil && c.Pipeline == reader.Pipeline && !inOneStage(c, reader) &&
			!endsBeforePipeline(reader)
	})
	if i < 0 || l.Disk.Header(name, 1) == "" || l.isScratch(name) {
		return
	}
	addRiskOnce(l.emptied[name][i], risk.FilesDelete, risk.Words{
		Does:    "empties `" + l.shortName(name) + "` before it is read",
		Instead: "Write to another file, and then move that",
	})
}

// endsBeforePipeline reports whether a command is like the first in (Get-Content a) | Set-Content a. PowerShell starts
// a pipeline only when it has that value.
func endsBeforePipeline(c *effects.Command) bool {
	isCaptured := c.Outlet != nil && c.Outlet.Kind == effects.Captured
	return c.Use.Cmdlet && isCaptured && slices.Contains(c.Pipeline.Stages[0], c)
}

// inOneStage reports whether two commands of a pipeline run one after the other.
func inOneStage(a, b *effects.Command) bool {
	return slices.ContainsFunc(a.Pipeline.Stages, func(stage []*effects.Command) bool {
		return slices.Contains(stage, a) && slices.Contains(stage, b)
	})
}

// addTo adds a risk to the command that edits a file. A redirect that has no command is given one.
func (l *lineLosses) addTo(f *effects.File, added risk.Set, words risk.Words) {
	if f.By != nil {
		addRiskOnce(f.By, added, words)
		return
	}
	isIt := func(r effects.Redirect) bool { return writes(r) && r.Dir == f.Dir && r.Path == f.Path }
	carried := false
	for _, c := range l.line.Commands {
		if len(c.Words) > 0 && slices.ContainsFunc(c.Redirects, isIt) {
			addRiskOnce(c, added, words)
			carried = true
		}
	}
	if !carried {
		l.reach = f.Reach
		l.Add(NewCommand([]effects.Word{{Text: ":"}}, f.Dir)).addRisk(added, words)
	}
}

// addRiskOnce gives a command a risk, unless it has that already with words of its own.
func addRiskOnce(c *effects.Command, added risk.Set, words risk.Words) {
	if !c.Risks.Has(added) {
		c.Risks.AddWorded(added, words)
		c.Quiet = false
	}
}
