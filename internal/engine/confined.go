package engine

import (
	"cmp"
	"errors"
	"path"
	"slices"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/pathnorm"
	"permhook/rules"
)

// A Confined judges the files that the programs of one command line open and change while they run. The rules mean
// what they do for a tool, less the exemptions without which no program could work.
type Confined struct {
	engine *Engine
	call   *hook.Call
	// answered holds the line's asks. That it runs means that they were answered with yes.
	answered []PathAsk
	runsGit  bool
	places   programPlaces

	// judges holds one for each exemption that has been needed, with the rules that it leaves.
	judges map[exemption]*judge
	// made holds the files that the programs have made.
	made  map[string]bool
	signs lazy[protectedSigns]
}

// A ProgramAccess is a running program's read or edit of one file.
type ProgramAccess struct {
	Edit bool
	// Path is real and absolute. A link at its end is not followed. Written, if set, is how the program named it.
	Path, Written string
	// These say what is at the path, or is being made there.
	IsDir, IsLink, IsDevice bool
	// IsNew is set if the edit puts a file where there is none.
	IsNew bool
}

// MovesBranch reports whether the access may switch a repository's branch, on which a rule can depend.
func (a ProgramAccess) MovesBranch() bool { return a.Edit && path.Base(a.Path) == "HEAD" }

// Confine prepares for the programs of a call's command line. answered is what [Engine.PathAsks] gave when the line
// was approved. Confine fails if a fault in the config stops every call.
func (e *Engine) Confine(call *hook.Call, answered []PathAsk) (*Confined, error) {
	for _, problem := range e.Config.Problems() {
		if problem.Effect().Restricts() {
			return nil, errors.New(problem.Error())
		}
	}
	run := e.programsOf(call)
	return &Confined{
		engine: e, call: call, answered: answered,
		runsGit: slices.ContainsFunc(run, catalog.WritesGitConfig), places: e.programPlaces(run),
		judges: map[exemption]*judge{}, made: map[string]bool{},
	}, nil
}

// Refusal returns the decision that refuses an access, or nil if the program may go on. An ask refuses too, since
// nobody is there to answer it, unless it was answered when the line was approved.
func (c *Confined) Refusal(access ProgramAccess) *Decision {
	checks := c.objections(access)
	if len(checks) == 0 {
		if access.IsNew && !access.IsDir && !access.IsLink {
			c.made[access.Path] = true
		}
		return nil
	}
	refusal := &Decision{Effect: rules.Ask, Checks: checks, home: c.engine.Config.Home}
	for i := range checks {
		refusal.Effect = min(refusal.Effect, checks[i].Effect)
	}
	return refusal
}

// Forget drops what has been seen of the disk, after a change that may have aimed a path elsewhere.
func (c *Confined) Forget() {
	c.engine.Disk.Forget()
	c.signs = lazy[protectedSigns]{}
}

// RefusalReason explains a decision that [Confined.Refusal] returned.
func RefusalReason(refusal *Decision) string {
	if refusal.Effect == rules.Deny {
		return refusal.Reason()
	}
	return refusal.Reason() + " Nobody can be asked while a program runs, so it was refused."
}

// objections returns the checks that refuse an access. They are those of a path that a command line names.
func (c *Confined) objections(access ProgramAccess) []Check {
	if pathnorm.IsDevice(access.Path) && access.IsDevice {
		return nil
	}
	exempt := c.exemptionFor(access)
	if exempt&builtInRules == 0 && !c.mayBeProtected(access) {
		exempt |= kindRules
	}
	j := c.judgeWith(exempt)
	p := j.placeAt(access.Path)
	p.Written = access.Written
	t := &touch{File: effects.File{Dir: c.call.Dir, Path: access.Path, Access: effects.Read, Link: access.IsLink}}
	t.quiet = j.isHostsOwn(access.Path, access.Edit)
	if access.Edit {
		t.Access = effects.Edit
	}
	if access.IsDir && !access.IsNew { // a host cannot read its settings in a directory that has lost its mode
		t.Purpose = effects.SetMode
	}
	j.checkAccess(p, t)
	j.checkBoundary(p, t)
	if access.Edit && c.mayBeGuarded(access) {
		j.guardEdit(p, t)
	}
	var checks []Check
	for _, check := range j.decision.Checks {
		if check.Effect.Restricts() && !c.wasAnswered(&check, access) {
			check.file = j.checkOf(p, t).file // that of the boundary is only the directory
			checks = append(checks, check)
		}
	}
	if why := cmp.Or(c.gitObjection(access), c.places.linkObjection(access)); why != "" {
		check := j.checkOf(p, t)
		check.Verdict, check.By = rules.Verdict{Effect: rules.Deny, Firm: true}, ByGuard
		check.Note, check.Counts = why, true
		checks = append(checks, check)
	}
	return checks
}

// judgeWith returns a judge that has made no check yet, and lacks the rules that an exemption lifts.
func (c *Confined) judgeWith(exempt exemption) *judge {
	j := c.judges[exempt]
	if j == nil {
		j = c.engine.newJudge(c.call, View(c.call))
		j.set = exempt.liftFrom(j.set)
		c.judges[exempt] = j
	}
	j.decision.Checks, j.unvouched = j.decision.Checks[:0], j.unvouched[:0]
	clear(j.seen)
	return j
}
