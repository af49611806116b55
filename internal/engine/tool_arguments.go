package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/hook"
	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/places"
	"permhook/internal/query"
	"permhook/internal/risk"
	"permhook/internal/system"
	"permhook/internal/toolargs"
	"permhook/rules"
)

// toolArguments checks each argument of a tool that is a path, a URL, SQL or a command line. Such a check only
// tightens the outcome.
func (j *judge) toolArguments() {
	arguments, err := toolargs.Classify(j.call, j.Config.Settings.ToolArgs, j.Machine.Home)
	j.implied = true
	for _, a := range arguments {
		j.toolArgument(a)
	}
	if toolargs.SaysItDestroys(j.call) {
		j.checkToolName()
	}
	j.implied = false
	if err != nil {
		j.fail(rules.Ask, j.toolName(), "", err.Error())
	}
}

func (j *judge) toolName() string { return j.call.Requests[0].Action }

func (j *judge) toolArgument(a toolargs.Argument) {
	isPath := a.Kind == toolargs.ReadPath || a.Kind == toolargs.EditPath
	if isPath && a.Guessed && !j.mayBeLocalPath(a.Value) {
		return
	}
	j.noteArgument(a.Name)
	switch a.Kind {
	case toolargs.CommandLine:
		j.isLineGuessed = a.Guessed
		j.commandLine(hook.Request{Resource: a.Value, Shell: hook.UnnamedShell()})
		j.isLineGuessed = false
	case toolargs.URL:
		j.impliedURL(a.Value, nil)
	case toolargs.SQL:
		j.sqlArgument(a.Value)
	default:
		j.pathArgument(a)
	}
}

// isSureStop reports whether a check asks or denies by the guard, or by a rule that surely names what is done. A
// command line that is only guessed meets no other, since it may be in another language or for another machine.
func isSureStop(c *Check) bool {
	isCatchAll := c.By != ByGuard && (c.Rule == nil || isBare(c.Rule) || c.Action == rules.ExternalDirectory)
	return c.Effect.Restricts() && !c.Uncertain && !isCatchAll
}

func (j *judge) noteArgument(name string) {
	if j.notedArguments == nil {
		j.notedArguments = map[string]bool{}
	}
	if !j.notedArguments[name] {
		j.notedArguments[name] = true
		j.decision.Arguments = append(j.decision.Arguments, name)
	}
}

// mayBeLocalPath reports whether a value that is guessed to be a path is taken for one on this machine. A relative
// name of a new file is taken for a remote one, unless the guard covers that name.
func (j *judge) mayBeLocalPath(value string) bool {
	full := path.Clean(disk.Absolute(j.call.Dir, value))
	return !strings.Contains(value, "\n") && (system.IsAbs(value) || j.Disk.Exists(full) || places.GuardedName(full))
}

func (j *judge) pathArgument(a toolargs.Argument) {
	t := touch{File: effects.File{Dir: j.call.Dir, Path: a.Value, Access: effects.Read}, quiet: a.Guessed}
	if a.Kind == toolargs.EditPath {
		t.Access = effects.Edit
	}
	j.readToolPath(&t, false)
	risks := risk.GitHistory // a tool that edits a database may well be its client
	if a.Removes {
		t.Tree, risks = &effects.Tree{}, risk.All
	}
	j.touch(t)
	if a.Moves {
		t.Purpose = effects.Relocate
	} else if a.Removes {
		t.Purpose = effects.Remove
	}
	j.toolEdit(&t)
	j.checkEditRisks(risks, t.File)
}

// sqlArgument checks the risks of SQL, as it would those of a command that runs it.
func (j *judge) sqlArgument(text string) {
	if found := query.SQL(text); found.Set != 0 {
		j.checkToolRisks(found)
	}
}

// checkToolName checks guess.destroy for a tool. As for a command, a later rule that matches the tool wins.
func (j *judge) checkToolName() {
	all := j.set.Rules
	defer func() { j.set.Rules = all }()
	if i := slices.IndexFunc(j.decision.Checks, func(c Check) bool { return c.Action == j.toolName() }); i >= 0 {
		j.set.Rules = rulesAfter(all, j.decision.Checks[i].Rule)
	}
	j.checkToolRisks(risk.Found{Set: risk.GuessDestroy})
}

// rulesAfter returns the part of a list that follows one of its rules, or all of it if the rule is not there.
func rulesAfter(list [][]rules.Rule, rule *rules.Rule) [][]rules.Rule {
	for i, part := range list {
		for k := range part {
			if &part[k] == rule {
				return append([][]rules.Rule{part[k+1:]}, list[i+1:]...)
			}
		}
	}
	return list
}

// checkToolRisks checks the risks of a tool that is not a shell against the rules that name risks.
func (j *judge) checkToolRisks(found risk.Found) {
	s := &subject{judge: j, resource: pattern.Names{}, risks: &risks{found: found.Set, exact: true}}
	c := Check{Action: rules.Shell, Resource: j.toolName(), Implied: true}
	c.Verdict = j.set.Decide(rules.Check{Action: rules.Shell, Subject: s, Implied: true})
	c.Possible = c.Effect == rules.Ask // no saved rule could name it
	c.setRisks(found)
	j.add(c)
}
