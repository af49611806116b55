package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/rules"
)

// checkBoundary checks the directory of a path outside the project.
func (j *judge) checkBoundary(p pattern.Place, t *touch) {
	asked := t.asked && t.Access == effects.List
	if t.quiet || !asked && j.Paths().Holds(p.Real) {
		return
	}
	dir := p
	dir.Contents = true
	if !path.IsAbs(p.Real) {
		dir.Real = rules.Unknown
	} else if !asked && !j.Disk.IsDir(p.Real) {
		dir = parentOf(dir)
	}
	c := j.checkOf(dir, t)
	c.Action, c.Resource, c.Implied = rules.ExternalDirectory, strings.TrimSuffix(dir.Real, "/")+"/*", !asked
	c.Verdict = j.boundaryVerdict(p, dir, t)
	c.file = p.Real
	if c.Effect == rules.Ask && c.Rule != nil && c.Rule.Kind() == rules.Base && j.isInNewWorktree(p, t) {
		c.Verdict, c.Counts = rules.Verdict{Effect: rules.Pass}, true
		c.Note = "it is in a worktree that the line makes"
	}
	if c.Unknown && c.Effect.Restricts() { // it may be inside
		c.Effect, c.Uncertain, c.Firm = rules.Ask, true, true
	}
	c.Counts = c.Counts || c.Effect == rules.Pass && c.Rule != nil && onlyLiftsAsks(c.Rule)
	if t.asked && allowsOutsideRead(c.Verdict) {
		j.allowAskedRead(p, c.Verdict)
	}
	j.addFileCheck(c, p, t)
}

// boundaryVerdict lets a preset such as outside-read lift an ask about p, which is dir or a file in it. It changes no
// other verdict.
func (j *judge) boundaryVerdict(p, dir pattern.Place, t *touch) rules.Verdict {
	view := usualView(p, t)
	v := j.decide(j.question(rules.ExternalDirectory, dir, t, view|withoutOutsideRead))
	if v.Effect != rules.Ask || v.Uncertain || t.edits() {
		return v
	}
	lifted := j.decide(j.question(rules.ExternalDirectory, dir, t, view))
	switch {
	case !allowsOutsideRead(lifted):
	case v.Rule.Kind() != rules.Base:
		return v
	case !j.isOrdinaryRead(p, t):
		lifted.Effect = rules.Pass
	}
	return lifted
}

func onlyLiftsAsks(rule *rules.Rule) bool {
	preset := config.PresetOf(rule)
	return preset != nil && preset.OnlyLiftsAsks
}

func parentOf(p pattern.Place) pattern.Place {
	p.Real = path.Dir(p.Real)
	if p.Written != "" {
		p.Written = path.Dir(p.Written)
	}
	return p
}

// isInNewWorktree reports whether a path is in a worktree of the project that this touch, or an earlier one, makes.
// A worktree is the project wherever it lies, but a hidden directory may be one from which a program takes settings.
// A confined line has to be asked about, since its programs start before the worktree is one.
func (j *judge) isInNewWorktree(p pattern.Place, t *touch) bool {
	return !j.isConfined() && slices.ContainsFunc(append(slices.Clip(t.earlier), t.File), func(f effects.File) bool {
		if f.By == nil || f.Access != effects.Edit || !f.By.Use.AddsWorktree() {
			return false
		}
		from, _ := f.By.WorkDir(&j.Disk)
		top, err := j.resolve(&f)
		isNew := err == nil && !j.Disk.Exists(top.Real) && !strings.Contains(top.Real, "/.")
		return isNew && j.Paths().Holds(from) && disk.IsWithin(top.Real, p.Real)
	})
}
