package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// A PathAsk is an ask that a command line raises about a path which it names.
type PathAsk struct {
	// Path is real and absolute. Tree is set if what is below it is meant too.
	Path       string
	Edit, Tree bool
	// Asker tells the rule that asks from any other.
	Asker string
}

// askerOfSecrets stands for all the rules that keep secrets. A line that hands a key to a program is only asked, but
// the program's own read of it would be denied.
const askerOfSecrets = "secrets"

func askerOf(check *Check) string {
	if check.Rule != nil && keepsSecrets(check.Rule) {
		return askerOfSecrets
	}
	return check.Action + " " + check.Source() + " " + check.Decider()
}

// lineOf returns what a call's command line does. It is empty if that cannot be told.
func (j *judge) lineOf(call *hook.Call) *effects.Line {
	for _, request := range call.Requests {
		if request.Action != "shell" {
			continue
		}
		if line := j.walk(request.Resource); line != nil {
			return line
		}
	}
	return new(effects.Line)
}

// programsOf returns the programs that a line itself runs, and not those that a script of the project's does.
func (e *Engine) programsOf(call *hook.Call) []string {
	var names []string
	for _, c := range e.newJudge(call, View(call)).lineOf(call).Commands {
		if c.Reach == effects.InLine && len(c.Words) > 0 && !slices.Contains(names, c.Words[0].Text) {
			names = append(names, c.Words[0].Text)
		}
	}
	return names
}

// PathAsks returns the asks that a call's command line raises about the paths that it names.
func (e *Engine) PathAsks(call *hook.Call) []PathAsk {
	var asks []PathAsk
	j := e.newJudge(call, View(call))
	j.line = j.lineOf(call)
	for i, f := range j.line.Files {
		if f.Known() && (f.Reach == effects.InLine || f.Reach == effects.Inside) {
			asks = append(asks, j.asksOf(touch{File: f, earlier: j.line.Files[:i]})...)
		}
	}
	return asks
}

func (j *judge) asksOf(t touch) []PathAsk {
	j.decision.Checks, j.seen = nil, nil
	j.touch(t)
	var asks []PathAsk
	for i := range j.decision.Checks {
		if check := &j.decision.Checks[i]; check.Effect == rules.Ask {
			named := t.File
			named.Below = false
			p, _ := j.resolve(&named)
			isTree := t.Tree != nil || t.Below || !j.Disk.Exists(p.Real) // a new directory is there to be filled
			asks = append(asks, PathAsk{Path: p.Real, Edit: t.edits(), Tree: isTree, Asker: askerOf(check)})
		}
	}
	return slices.Compact(asks)
}

// wasAnswered reports whether a check asks what the line was asked.
func (c *Confined) wasAnswered(check *Check, access ProgramAccess) bool {
	return check.Effect == rules.Ask && c.wasAskedBy(askerOf(check), access)
}

func (c *Confined) wasAskedBy(asker string, access ProgramAccess) bool {
	return slices.ContainsFunc(c.answered, func(ask PathAsk) bool {
		// A yes to overwriting a secret is none to reading it.
		sameUse := ask.Edit == access.Edit || ask.Edit && asker != askerOfSecrets
		return ask.Asker == asker && sameUse && c.isPartOf(ask, access)
	})
}

// isPartOf reports whether an access belongs to the work on a path that was asked about: it is to the path or its
// tree, or makes a directory on the way there, or is to a draft that is to replace it.
func (c *Confined) isPartOf(ask PathAsk, access ProgramAccess) bool {
	name := access.Path
	switch {
	case name == ask.Path, ask.Tree && isAtOrBelow(ask.Path, name):
		return true
	case !ask.Edit:
		return false
	case access.IsDir:
		return access.IsNew && isAtOrBelow(name, ask.Path)
	}
	isBeside := path.Dir(name) == path.Dir(ask.Path)
	isDraft := isBeside && catalog.IsDraft(path.Base(name), strings.TrimPrefix(path.Base(ask.Path), "."))
	return isDraft && (access.IsNew || c.made[name])
}
