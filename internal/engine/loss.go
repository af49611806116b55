package engine

import (
	"maps"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/loss"
	"permhook/internal/names"
	"permhook/internal/pattern"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// lossFinder returns the call's finder, and creates it when it is first needed.
func (j *judge) lossFinder() *loss.Finder {
	if j.finder != nil {
		return j.finder
	}
	places := names.Places{Project: j.Config.Root, Home: j.Config.Home}
	if dir := j.Machine.Getenv("TMPDIR"); strings.HasPrefix(dir, "/") {
		places.TempDir, _ = j.Disk.Resolve("/", dir)
	}
	j.decision.indexes = loss.Indexes{}
	maps.Copy(j.decision.indexes, j.indexes)
	j.finder = &loss.Finder{
		Loss: loss.Loss{Limits: j.lossLimits()}, Disk: &j.Disk, Places: places, Until: j.SearchUntil,
		Git:     j.newGitRunner(),
		Indexes: j.decision.indexes,
	}
	return j.finder
}

// Reusing returns an engine for judging the call of a decision again at once. It does not read git's indexes again.
func (e *Engine) Reusing(d *Decision) *Engine {
	other := *e
	other.indexes = d.indexes
	return &other
}

// assessLoss finds what a line destroys, and settles the risks that depend on that.
func (j *judge) assessLoss(line *effects.Line) {
	edits := func(f effects.File) bool { return f.Access == effects.Edit }
	discards := func(c *effects.Command) bool {
		return c.Use.Git != nil && (c.Use.Git.Loses != nil || c.Use.Git.Brings != nil)
	}
	mayLose := slices.ContainsFunc(line.Files, edits) || slices.ContainsFunc(line.Commands, discards)
	if !mayLose && len(line.UnknownEdits) == 0 {
		return
	}
	finder := j.lossFinder()
	finder.Line(line)
	tooLarge := finder.TooLarge()
	for _, part := range finder.Parts {
		if part.Command != nil {
			settleRisks(part, tooLarge)
		}
	}
	j.decision.Loss = finder.Loss
}

// settleRisks gives a command the risks that only its loss shows.
func settleRisks(part *loss.Part, tooLarge bool) {
	c := part.Command
	add := func(kind risk.Set, words risk.Words) {
		if !c.Risks.Has(kind) {
			c.Risks.AddWorded(kind, words)
			c.Quiet = false
		}
	}
	isUncopied := part.Cut || tooLarge && len(part.Files) > 0
	if part.OnlyConflicts && !isUncopied {
		c.Risks.Remove(risk.GitDiscard)
	}
	switch {
	case part.Reverts:
		add(risk.GitDiscard, catalog.DiscardsChanges())
	case c.Risks.Has(risk.GitDiscard):
	case isUncopied, part.InOutput && !c.Use.RemovesWorktree():
		add(risk.FilesDelete, risk.Words{Does: destroysUnsaved})
	}
}

const destroysUnsaved = "destroys work that git does not have"

// toolEdit notes an edit by a tool that is no shell.
func (j *judge) toolEdit(t *touch) {
	if t.edits() && !j.isHostsOwn(t.Path, true) {
		j.lossFinder().Edit(&t.File)
	}
}

// replacesFile reports whether a tool's edit may lose all of a file. One that changes a part of it shows the old text.
func replacesFile(call *hook.Call, r hook.Request) bool {
	if strings.Contains(call.Arguments, "*** Update File: "+r.Resource+`\n`) {
		return strings.Contains(call.Arguments, "*** Move to:") || strings.Contains(call.Arguments, "*** Delete File:") ||
			strings.Contains(call.Arguments, "*** Add File: "+r.Resource+`\n`)
	}
	return !wordlist.Among(strings.ToLower(call.Tool), "edit multiedit notebookedit replace strreplace")
}

// finishLoss settles what the tool's own edits destroy, and checks a loss that belongs to no command.
func (j *judge) finishLoss() {
	if j.finder == nil {
		return
	}
	j.finder.Settle()
	j.decision.Loss = j.finder.Loss
	part := j.finder.Of(nil)
	if part == nil || !part.Cut && (len(part.Files) == 0 || !j.finder.TooLarge()) {
		return
	}
	var found risk.Found
	found.AddWorded(risk.FilesDelete, risk.Words{Does: destroysUnsaved})
	s := &subject{judge: j, resource: pattern.Names{}, risks: &risks{found: found.Set}}
	c := Check{Action: rules.Shell, Resource: j.call.Tool, Implied: true}
	if c.Verdict = j.set.Decide(rules.Check{Action: rules.Shell, Subject: s, Implied: true}); c.Effect.Restricts() {
		c.Possible = c.Effect == rules.Ask // no saved rule could name it
		c.setRisks(found)
		j.add(c)
	}
}

// withholdPresets keeps a preset from allowing a call that loses something of which no copy can be kept.
func (j *judge) withholdPresets() {
	isByPreset := func(c Check) bool { return c.Counts && c.Rule != nil && c.Rule.Kind() == rules.Preset }
	if j.decision.Loss.IsFinal() && slices.ContainsFunc(j.decision.Checks, isByPreset) {
		j.withholdAllow("", nil, "no preset allows a loss that cannot be undone")
	}
}
