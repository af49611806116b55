package engine

import (
	"slices"

	"permhook/hook"
	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/rules"
)

// A FileJudge judges files one at a time, by some of the rules. It is for a program that is already running.
type FileJudge struct{ judge *judge }

// NewFileJudge returns a judge for the files of a call. It applies only the rules for which binds is true.
func (e *Engine) NewFileJudge(call *hook.Call, binds func(*rules.Rule) bool) *FileJudge {
	j := e.newJudge(call, View(call))
	// Dropping the rules for other actions saves passing over them for each of thousands of files.
	j.set = filterRules(j.set, func(rule *rules.Rule) bool {
		return isOnFiles(rule) && rule.Resource != config.SecretInSettings && binds(rule) // programs load their settings
	})
	return &FileJudge{j}
}

// Objections returns the asks and denies for a file. Its path is real and absolute. written is the path that the
// program gave if that led through a link, and is otherwise empty.
func (f *FileJudge) Objections(file effects.File, written string) []Check {
	j := f.judge
	j.decision.Checks, j.impliedEdits = j.decision.Checks[:0], j.impliedEdits[:0]
	clear(j.seen)
	p, t := j.placeAt(file.Path), f.touchOf(file)
	p.Written = written
	j.checkAccess(p, t)
	j.checkBoundary(p, t)
	if t.edits() && (file.Link || written != "" || j.isNearGuarded(file.Path)) {
		j.guardEdit(p, t)
	}
	if j.Config.Settings.Guard && j.isInCopies(file.Path) {
		j.refuseCopies(p, t, rules.Deny)
	}
	var checks []Check
	for _, check := range j.decision.Checks {
		if check.Effect.Restricts() {
			check.file = j.checkOf(p, t).file // the boundary's check names only the directory
			checks = append(checks, check)
		}
	}
	return checks
}

// DenyByGuard returns a deny of a file that no rule lifts. why is given in the reason.
func (f *FileJudge) DenyByGuard(file effects.File, why string) Check {
	check := f.judge.checkOf(f.judge.placeAt(file.Path), f.touchOf(file))
	check.Verdict, check.By = rules.Verdict{Effect: rules.Deny, Firm: true}, ByGuard
	check.Note, check.Counts = why, true
	return check
}

func (f *FileJudge) touchOf(file effects.File) *touch {
	return &touch{File: file, quiet: f.judge.isHostsOwn(file.Path, file.Access == effects.Edit)}
}

// DecisionOf returns the decision that some checks give.
func (e *Engine) DecisionOf(checks []Check) *Decision {
	return &Decision{Effect: outcomeOf(checks), Checks: checks, home: e.Config.Home}
}

// Follow returns what a call's command line does. The line is empty if that cannot be determined.
func (e *Engine) Follow(call *hook.Call) *effects.Line {
	return e.newJudge(call, View(call)).firstLine()
}

func (j *judge) firstLine() *effects.Line {
	for _, request := range j.call.Requests {
		if request.Action != rules.Shell {
			continue
		}
		if line := j.walk(request); line != nil {
			return line
		}
	}
	return new(effects.Line)
}

// A FileAsk is an ask about a file that a command line names.
type FileAsk struct {
	File effects.File
	// Path is the real path that the line names. The check may be of a file below it.
	Path  string
	Check Check
}

// FileAsks returns the asks that a call's command line raises about its known files, file by file.
func (e *Engine) FileAsks(call *hook.Call) []FileAsk {
	var asks []FileAsk
	j := e.newJudge(call, View(call))
	j.line = j.firstLine()
	for i, f := range j.line.Files {
		if f.Known() && (f.Reach == effects.InLine || f.Reach == effects.Inside) {
			asks = j.appendAsks(asks, touch{File: f, earlier: j.line.Files[:i]})
		}
	}
	for _, f := range j.neededFiles() {
		asks = j.appendAsks(asks, touch{File: f})
	}
	return asks
}

func (j *judge) appendAsks(asks []FileAsk, t touch) []FileAsk {
	j.decision.Checks, j.seen = nil, nil
	j.touch(t)
	named := t.File
	named.Below = false
	for _, check := range j.decision.Checks {
		if check.Effect == rules.Ask {
			p, _ := j.resolve(&named)
			asks = append(asks, FileAsk{File: t.File, Path: p.Real, Check: check})
		}
	}
	return asks
}

func isOnFiles(rule *rules.Rule) bool {
	return slices.ContainsFunc([]string{rules.Read, rules.Edit, rules.ExternalDirectory}, func(name string) bool {
		return rules.Match(rule.Action, name)
	})
}

// filterRules returns a copy of a set with only the rules for which keep is true.
func filterRules(set rules.Set, keep func(*rules.Rule) bool) rules.Set {
	filter := func(list []rules.Rule) []rules.Rule {
		return slices.DeleteFunc(slices.Clone(list), func(rule rules.Rule) bool { return !keep(&rule) })
	}
	filterEach := func(lists [][]rules.Rule) [][]rules.Rule {
		kept := make([][]rules.Rule, len(lists))
		for i, list := range lists {
			kept[i] = filter(list)
		}
		return kept
	}
	set.Rules, set.Managed, set.Policies = filterEach(set.Rules), filterEach(set.Managed), filterEach(set.Policies)
	set.Untrusted = slices.Clone(set.Untrusted)
	for i := range set.Untrusted {
		file := &set.Untrusted[i]
		file.Rules, file.Policies = filterEach(file.Rules), filter(file.Policies)
	}
	return set
}
