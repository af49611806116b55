package engine

import (
	"strings"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/pattern"
	"permhook/internal/shells"
	"permhook/internal/system"
	"permhook/rules"
)

// commandLine makes the checks for a line: one for each command, and implied ones for its files and URLs.
func (j *judge) commandLine(r hook.Request) {
	line := j.walk(r)
	if line == nil {
		return
	}
	if r.Shell == hook.AnyShell {
		shells.ExcuseCmdRemovals(line)
	}
	j.checkLine(line, r.Resource)
	if r.Shell == hook.AnyShell {
		j.otherReadings(r.Resource, line)
	}
}

func (j *judge) checkLine(line *effects.Line, text string) {
	j.line, j.lineText = line, text
	j.assessLoss(line)
	j.decision.Opened = append(j.decision.Opened, line.Opened...)
	commands := &lineCommands{Line: pattern.Line{Project: j.Paths()}}
	for _, c := range line.Commands {
		j.command(commands, c)
		j.guardCommand(c)
		if c.Unread != "" {
			j.withholdAllow(c.Shown(), c, c.Unread)
		}
		for _, f := range c.Use.RemoteReads {
			j.checkRemoteRead(touch{File: f})
		}
		for _, url := range c.Use.URLs {
			j.impliedURL(url.Text, c)
		}
	}
	for i := range line.Files {
		if f := &line.Files[i]; f.Reach == effects.InLine || f.Reach == effects.Inside {
			j.touch(touch{File: *f, earlier: line.Files[:i]})
		}
	}
	for _, f := range j.neededFiles() {
		j.touch(touch{File: f})
	}
	j.line = nil
}

// withholdAllow keeps the call from being allowed, since some of what it runs was not read. The command may be nil.
func (j *judge) withholdAllow(resource string, c *effects.Command, why string) {
	j.add(Check{
		Action: rules.Shell, Resource: resource, Verdict: rules.Verdict{Effect: rules.Pass}, By: ByLimit,
		Note: why, Implied: true, Counts: true, Command: c,
	})
}

// walk returns what a line does, or nil if it is past a limit.
func (j *judge) walk(r hook.Request) *effects.Line {
	text, dialect := r.Resource, effects.Bash
	if r.Shell != "" || r.Unparsed {
		dialect, j.decision.powerShellLine = effects.PowerShell, text
	}
	if !effects.Known(text) {
		j.fail(rules.Ask, rules.Shell, text, "the line holds a NUL character, which shells drop or stop at")
		text = strings.ReplaceAll(text, rules.Unknown, "")
	}
	line, err := shells.Walk(text, dialect, j.walkOptions())
	if err != nil {
		j.fail(rules.Deny, rules.Shell, "", err.Error())
		return nil
	}
	if line.Unparsed != "" {
		j.fail(rules.Ask, rules.Shell, text, line.Unparsed)
	}
	if line.Unread != "" {
		j.withholdAllow("", nil, line.Unread)
	}
	if dialect == effects.PowerShell && r.Shell != hook.PowerShell && r.Shell != hook.AnyShell {
		j.withholdAllow("", nil, "the line is for a shell that permhook does not know")
	}
	j.excuseAssignments(line, text)
	if len(line.Commands) == 0 { // a policy still sees the line
		line.Commands = []*effects.Command{{Quiet: true}}
	}
	return line
}

func (j *judge) walkOptions() shells.Options {
	return shells.Options{
		Options: follow.Options{
			Dir: j.call.Dir, Home: j.Machine.Home, Root: j.Config.Root, Getenv: j.Machine.Getenv, Disk: &j.Disk,
			Branch: j.Branch, Wrappers: j.Config.Settings.Wrappers, Allowance: j.Allowance,
			Windows:    system.IsWindows,
			IsPrivate:  j.isPrivate,
			Production: j.Config.Settings.Production,
			SafeEnv:    j.Config.Settings.SafeEnv,
			EnvFileAt:  j.envFileAt,
		},
		Host: shells.Host{ClaudeCode: j.call.Host.OrDefault().PicksOwnShell()},
	}
}

// impliedURL checks a URL that a command or an MCP tool fetches. The command may be nil.
func (j *judge) impliedURL(url string, by *effects.Command) {
	if by != nil && (by.Reach == effects.Elsewhere || by.Reach == effects.InScript) {
		return
	}
	s := &subject{judge: j, resource: fetchedAddress{pattern.NewAddress(url)}, command: by}
	v := j.decide(rules.Check{Action: rules.WebFetch, Resource: url, Subject: s, Implied: true})
	if v.Effect.Restricts() {
		j.add(Check{
			Action: rules.WebFetch, Resource: url, Verdict: v, Implied: true, Unknown: !effects.Known(url), Command: by,
		})
	}
}

// A fetchedAddress is a URL that something other than the host's fetch tool asks for. A deny of every webfetch is
// meant for that tool, so only an ask or a deny that names a host sees it.
type fetchedAddress struct{ *pattern.Address }

func (a fetchedAddress) Fit(rule *rules.Rule) rules.Fit {
	if rule.Effect.Restricts() && (rule.Action != rules.WebFetch && !a.isAt(rule) || !pattern.Of(rule).NamesHost()) {
		return rules.Miss
	}
	return a.Address.Fit(rule)
}

// isAt reports whether a rule for several actions surely speaks of the address, and not of some command or path.
func (a fetchedAddress) isAt(rule *rules.Rule) bool { return a.Address.Fit(rule) == rules.Hit }
