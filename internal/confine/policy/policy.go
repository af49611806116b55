// Package policy decides which files the programs of a confined command line may open and change. The rules mean what
// they mean for a tool, except for the exemptions that programs need in order to work.
//
// Start at [Policy.Permits]. Package confine enforces the answers, and package engine applies the rules.
package policy

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"time"

	"permhook/hook"
	"permhook/internal/confine"
	"permhook/internal/effects"
	"permhook/internal/engine"
	"permhook/internal/git"
	"permhook/pathnorm"
	"permhook/rules"
)

// rememberFor bounds how long a change to the disk from outside the command goes unnoticed.
const rememberFor = time.Second

// A Policy is the [confine.Policy] for one command line.
type Policy struct {
	engine *engine.Engine
	call   *hook.Call
	// answered holds the line's asks. The line is running, so the answer to each was yes.
	answered []PathAsk
	report   Reporter
	work     lineWork
	places   programPlaces

	// judges holds one judge per exemption that has been needed, without the rules that the exemption lifts.
	judges map[exemption]*engine.FileJudge
	// made holds the files that the programs have created.
	made map[confine.FileID]bool
	generated
	// firstCommit is where the project was when the line started. It is nil until it is needed.
	firstCommit *string
	// removedTrees are the working trees whose .git the programs have removed.
	removedTrees []git.Repository
	// byCaller holds the paths at which an answer has depended on the caller, and so is never cached.
	byCaller map[string]bool
	// permitted and signs are caches of what was on the disk at the time in since. signs is nil until it is needed.
	permitted map[confine.Access]bool
	signs     *protectedSigns
	since     time.Time
}

// A Reporter is told of each access that is refused, and of the decision that refuses it.
type Reporter func(confine.Access, *engine.Decision)

// New returns the policy for a call's command line. answered is what [PathAsks] returned when the line was approved.
// New fails if a fault in the config stops every call.
func New(e *engine.Engine, call *hook.Call, answered []PathAsk, report Reporter) (*Policy, error) {
	for _, problem := range e.Config.Problems() {
		if problem.Effect().Restricts() {
			return nil, errors.New(problem.Error())
		}
	}
	line := e.Follow(call)
	return &Policy{
		engine: e, call: call, answered: answered, report: report,
		work:      workOf(line),
		generated: newGenerated(),
		byCaller:  map[string]bool{},
		places:    placeFinder{e}.findAll(programsOf(line)),
		judges:    map[exemption]*engine.FileJudge{},
		made:      map[confine.FileID]bool{},
		permitted: map[confine.Access]bool{},
		since:     time.Now(),
	}, nil
}

// programsOf returns the programs in the line itself. It leaves out those that a project's script runs.
func programsOf(line *effects.Line) []string {
	var names []string
	for _, c := range line.Commands {
		if c.Reach == effects.InLine && len(c.Words) > 0 && !slices.Contains(names, c.Words[0].Text) {
			names = append(names, c.Words[0].Text)
		}
	}
	return names
}

// Permits decides an access. Nobody can answer an ask while a program runs, so an ask refuses the access, unless it
// was answered when the line was approved.
func (p *Policy) Permits(access confine.Access) bool {
	maySwitchBranch := access.Edit && path.Base(access.Path) == "HEAD" // a rule can depend on the branch
	if maySwitchBranch || time.Since(p.since) > rememberFor {
		p.LinksChanged()
	}
	p.noteRepository(access)
	if p.permitted[byAnyone(access)] {
		return true
	}
	if checks := p.objections(access); len(checks) > 0 {
		p.report(access, p.engine.DecisionOf(checks))
		return false
	}
	if !access.IsNew && !access.Removes {
		p.remember(access)
	}
	return true
}

func (p *Policy) remember(access confine.Access) {
	if !p.byCaller[access.Path] {
		p.permitted[byAnyone(access)] = true
	}
}

// byAnyone returns an access without its caller, so that all the programs of a line share one cached answer.
// What may be edited may be removed too.
func byAnyone(access confine.Access) confine.Access {
	access.Caller, access.Removes = 0, false
	return access
}

// Made notes a file that a program has put where there was none.
func (p *Policy) Made(access confine.Access) {
	if access.Kind == confine.File && access.File != "" {
		p.made[access.File] = true
	}
	p.noteGenerated(access)
	access.IsNew = false // setting the new file's mode and times comes next
	p.remember(access)
}

// isOwn reports whether an access is to a file that the programs have made, or reads the one that its call creates.
func (p *Policy) isOwn(access confine.Access) bool {
	return p.made[access.File] || access.IsNew && !access.Edit
}

// LinksChanged drops all that has been seen of the disk, since a path may now lead elsewhere.
func (p *Policy) LinksChanged() {
	p.engine.Disk.Forget()
	clear(p.permitted)
	p.signs, p.since = nil, time.Now()
}

// Reason explains a decision that a [Reporter] was given.
func Reason(refusal *engine.Decision) string {
	if refusal.Effect == rules.Deny {
		return refusal.Reason()
	}
	return refusal.Reason() + " Nobody can be asked while a program runs, so it was refused."
}

// objections returns the checks that refuse an access.
func (p *Policy) objections(access confine.Access) []engine.Check {
	if access.Kind == confine.Device && pathnorm.IsDevice(access.Path) {
		return nil
	}
	exempt := p.exemptionFor(access)
	if exempt&builtInRules == 0 && !p.mayBeProtected(access) {
		exempt |= kindRules
	}
	judge, file := p.judgeWith(exempt), p.fileOf(access)
	checks := slices.DeleteFunc(judge.Objections(file, access.Written), func(check engine.Check) bool {
		return check.Effect == rules.Ask && p.wasAskedBy(askerOf(&check), access)
	})
	checks = p.dropExcused(checks, access)
	if why := cmp.Or(p.gitObjection(access), p.places.linkObjection(access)); why != "" {
		checks = append(checks, judge.DenyByGuard(file, why))
	}
	return checks
}

// fileOf describes an access as the effect of a command.
func (p *Policy) fileOf(access confine.Access) effects.File {
	file := effects.File{Dir: p.call.Dir, Path: access.Path, Access: effects.Read, Link: access.Kind == confine.Link}
	if access.Edit {
		file.Access = effects.Edit
	}
	// The edit may change the mode, and a host cannot read its settings in a directory that has lost its mode.
	if access.Kind == confine.Directory && !access.IsNew {
		file.Purpose = effects.SetMode
	}
	return file
}

func (p *Policy) judgeWith(exempt exemption) *engine.FileJudge {
	if p.judges[exempt] == nil {
		binds := func(rule *rules.Rule) bool { return exempt&exemptionsOf(rule) == 0 }
		p.judges[exempt] = p.engine.NewFileJudge(p.call, binds)
	}
	return p.judges[exempt]
}
