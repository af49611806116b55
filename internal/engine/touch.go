package engine

import (
	"strings"

	"permhook/hook"
	"permhook/internal/approval"
	"permhook/internal/config"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

// A touch is one path that a call reaches.
type touch struct {
	effects.File
	// earlier holds the files that the line touches before this one.
	earlier []effects.File
	// asked is set if the tool is there to read or edit the path.
	asked bool
	// quiet is set if only a rule that names the path counts, and the project's boundary does not. That is so for the
	// host's own files, and for an argument that is only guessed to be a path.
	quiet bool
	// onlyBelow is set if the path is a directory in which only some files are reached.
	onlyBelow bool
	// indirect is set if the call reaches the file without naming it, as by a glob or below a directory.
	indirect bool
	// hostSearch is set if a host's tool searches the path.
	hostSearch *hook.Search
}

func (t *touch) edits() bool { return t.Access == effects.Edit }

// isPipedResult reports whether the touch is of what a search finds and pipes to xargs.
func (t *touch) isPipedResult() bool {
	isResult := t.Tree != nil && t.Tree.Searched && t.By != nil
	return isResult && t.By.Parent != nil && t.By.Parent.Use.TakesPaths != 0
}

func (t *touch) action() string {
	switch t.Access {
	case effects.Edit:
		return rules.Edit
	case effects.List:
		return rules.ExternalDirectory
	default:
		return rules.Read
	}
}

// requestedPath returns a request's path, with the home directory filled in.
func (j *judge) requestedPath(r hook.Request) string {
	if strings.HasPrefix(r.Resource, "~") || j.call.Host == "" {
		return pathnorm.Expand(r.Resource, j.Machine.Home)
	}
	return r.Resource
}

func (j *judge) pathRequest(r hook.Request) {
	t := touch{File: effects.File{Dir: j.call.Dir, Path: j.requestedPath(r)}, asked: !r.Implied, quiet: r.Quiet}
	switch r.Action {
	case rules.Read:
		t.Access = effects.Read
	case rules.Edit:
		t.Access = effects.Edit
	default:
		t.Access, t.Path = effects.List, strings.TrimSuffix(t.Path, "*")
	}
	j.readToolPath(&t, true)
	if r.Unknown && (r.Resource == "" || !j.Disk.Exists(disk.Absolute(t.Dir, t.Path))) {
		t.Path = rules.Unknown + r.Resource
	} else if !effects.Known(t.Path) {
		j.fail(rules.Deny, r.Action, r.Resource, "a path cannot hold a NUL character")
		return
	}
	t.hostSearch = r.Search
	if r.Search != nil && r.Search.SkipsIgnored {
		t.PlainSearch = &effects.PlainSearch{
			Search: effects.RipgrepSearch(r.Search.Pattern, r.Search.IgnoreCase),
			Tree:   effects.Tree{Include: r.Search.Names}, Hidden: true,
		}
	}
	j.touch(t)
	if t.edits() && replacesFile(j.call, r) {
		j.toolEdit(&t)
	}
	if r.Search != nil && !r.Search.SkipsIgnored {
		t.Tree = &effects.Tree{Include: r.Search.Names}
		t.Search = effects.RipgrepSearch(r.Search.Pattern, r.Search.IgnoreCase)
		j.touch(t)
	}
}

// touch makes the checks for one path.
func (j *judge) touch(t touch) {
	if t.Limit != "" {
		j.pastLimit(&t, t.Limit)
	}
	j.guardCopies(&t)
	if t.Access == effects.MayRead && !system.IsWindows && !j.restrictsSomeRead() {
		return
	}
	p := j.locate(&t)
	if pathnorm.IsDevice(p.Real) {
		return
	}
	if system.IsWindows {
		j.checkWindowsPlace(p, &t)
	}
	t.indirect = t.Globbed
	if j.isHostsOwn(p.Real, t.edits()) {
		t.quiet, j.decision.HostsOwn = true, true
	}
	t.onlyBelow = t.Tree != nil && (t.Tree.OnlyBelow || len(t.Tree.Include) > 0) && j.Disk.IsDir(p.Real)
	j.checkFile(p, &t)
	if t.Access != effects.MayRead {
		j.checkBoundary(p, &t)
	}
	if t.edits() {
		j.guardEdit(p, &t)
	}
	if t.isPipedResult() { // a secret's name counts even where the search finds none just now
		j.checkNamesAround(touch{File: effects.File{Path: rules.Unknown, Access: t.Access, Search: t.Search, By: t.By}})
	}
	switch {
	case !effects.Known(p.Real):
		j.checkWhatIsShown(&t)
	case t.Tree != nil && t.Access != effects.List:
		j.scan(p, t)
	case t.PlainSearch != nil:
		j.scanPlainSearch(p, t)
	}
}

// pastLimit keeps a call from being allowed, since a limit leaves some of its files unknown.
func (j *judge) pastLimit(t *touch, limit string) {
	j.add(Check{
		Action: t.action(), Resource: t.Path, Verdict: rules.Verdict{Effect: rules.Pass, Uncertain: true},
		By: ByLimit, Note: limit, Command: t.By, Implied: true, Counts: true, Unknown: true,
	})
}

func (j *judge) checkFile(p pattern.Place, t *touch) {
	switch {
	case t.Access == effects.List || t.onlyBelow:
	case t.Access == effects.MayRead:
		if !effects.Known(p.Real) || j.Disk.Exists(p.Real) {
			j.checkPossibleRead(p, t)
		}
	default:
		j.checkAccess(p, t)
	}
}

// checkAccess checks a read or an edit.
func (j *judge) checkAccess(p pattern.Place, t *touch) {
	c := j.checkOf(p, t)
	c.Verdict = j.decide(j.question(c.Action, p, t, usualView(p, t)))
	if c.Effect.Restricts() && t.indirect && j.findsNothing(p, t) {
		return
	}
	if t.OwnSettings && c.Effect == rules.Deny && c.Rule != nil && config.FileKindsOf(c.Rule) != nil {
		c.Effect = rules.Ask // `npm config set` shows none of the credentials in the file
	}
	i := j.addFileCheck(c, p, t)
	onlyBaseLetsPass := c.Effect == rules.Pass && c.Rule != nil && c.Rule.Kind() == rules.Base
	if onlyBaseLetsPass && t.edits() && c.Implied && t.Reach == effects.InLine && !j.implied {
		j.impliedEdits = append(j.impliedEdits, impliedEdit{i, t.File})
	}
}

// checkPossibleRead asks about a file that may be read, if a rule of one's own denies that or it is a secret.
func (j *judge) checkPossibleRead(p pattern.Place, t *touch) {
	c := j.checkOf(p, t)
	c.Verdict = j.possibleRead(p, t, 0)
	if c.Rule == nil || t.indirect && j.findsNothing(p, t) {
		return
	}
	c.Possible = true
	j.addFileCheck(c, p, t)
}

// possibleRead gives the verdict on a file that may be read. It has no rule if there is no objection.
func (j *judge) possibleRead(p pattern.Place, t *touch, view ruleView) rules.Verdict {
	view |= withoutBase
	if !effects.Known(p.Real) {
		view |= withoutOwnAsks
	}
	v := j.set.Decide(j.question(rules.Read, p, t, view))
	switch {
	case v.Rule == nil:
	case config.FileKindsOf(v.Rule) != nil:
		v.Firm = v.Effect.Restricts()
		return v
	case v.Rule.Effect == rules.Deny:
		v.Effect, v.Firm = rules.Ask, true
		return v
	}
	return rules.Verdict{Effect: rules.Pass}
}

func (j *judge) restrictsSomeRead() bool {
	return j.restrictsRead.get(func() bool {
		anywhere := &touch{File: effects.File{Path: rules.Unknown, Access: effects.MayRead}}
		return j.possibleRead(j.placeAt(rules.Unknown), anywhere, 0).Rule != nil
	})
}

func (j *judge) checkOf(p pattern.Place, t *touch) Check {
	c := Check{Action: t.action(), Resource: p.Real, Implied: !t.asked, Quiet: t.quiet, Command: t.By}
	if rel, inside := pathnorm.Within(j.Config.Root, p.Real); inside {
		c.Resource = rel
	}
	c.Unknown = !effects.Known(p.Real)
	if !c.Unknown {
		c.Path = p.Real
	}
	c.access, c.purpose, c.file = t.Access, t.Purpose, c.Resource
	c.change = approval.ChangeOf(&t.File)
	return c
}

// addFileCheck lists a check of a path, with what a reason needs of it.
func (j *judge) addFileCheck(c Check, p pattern.Place, t *touch) int {
	if c.Rule != nil {
		if kind := j.kindOf(config.FileKindsOf(c.Rule), p); kind != nil {
			c.fileIs = kind.Why
		}
	}
	c.searched = t.Search != nil && t.indirect
	if c.Unknown {
		c.Note = t.Limit
	}
	// What a preset cannot rule out keeps a call from being allowed.
	inDoubt := c.Uncertain && c.Effect == rules.Pass && c.Rule.Effect.Restricts()
	c.Counts = c.Counts || inDoubt && t.Reach == effects.InLine
	return j.add(c)
}
