package engine

import (
	"path"
	"slices"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/internal/winpath"
	"permhook/rules"
)

// This file says how far { "preset": "outside-read", "effect": "allow" } goes. Beyond that, the preset gives a pass.

func allowsOutsideRead(v rules.Verdict) bool {
	return v.Effect == rules.Allow && v.Rule != nil && onlyLiftsAsks(v.Rule)
}

// isOrdinaryRead reports whether a touch only reads or lists a known place that is open to reading.
func (j *judge) isOrdinaryRead(p pattern.Place, t *touch) bool {
	if !effects.Known(p.Real) || !path.IsAbs(p.Real) || t.Tree != nil && t.Tree.FollowLinks {
		return false
	}
	if system.IsWindows && winpath.Drive(p.Real) == "" { // such as /etc, which is wherever Git Bash has mounted it
		return false
	}
	// A listing may be recursive, as that of find is.
	whole := t.Access == effects.List || t.Tree != nil || t.PlainSearch != nil || t.hostSearch != nil
	for _, name := range []string{p.Real, p.Written} {
		if name != "" && !names.IsOpenToReading(name, j.Config.Home, whole) {
			return false
		}
	}
	return t.asked || j.onlyReadsOutside(t)
}

// onlyReadsOutside reports whether a line does no more than read with a path outside the project. A build or a commit
// also only names its directory, and a cd decides where later commands work.
func (j *judge) onlyReadsOutside(t *touch) bool {
	onlyReads := func(c *effects.Command) bool { return c.Quiet || c.Use.Presets.Has(effects.ReadOnly) }
	copiesIt := t.By != nil && t.Access == effects.Read && t.By.Use.Presets.Has(effects.FileEdits)
	if j.line == nil || t.By != nil && !onlyReads(t.By) && !copiesIt {
		return false
	}
	return !slices.ContainsFunc(j.line.Commands, func(c *effects.Command) bool {
		if onlyReads(c) {
			return false
		}
		dir, known := c.WorkDir(&j.Disk)
		return !known || !j.Paths().Holds(dir)
	})
}

// allowAskedRead gives a file tool's read the boundary's verdict, if only the base has let it pass.
func (j *judge) allowAskedRead(p pattern.Place, allow rules.Verdict) {
	for i := range j.decision.Checks {
		c := &j.decision.Checks[i]
		byBase := c.Effect == rules.Pass && !c.Uncertain && c.Rule != nil && c.Rule.Kind() == rules.Base
		if byBase && c.Action == rules.Read && c.Path == p.Real {
			c.Verdict = allow
		}
	}
}
