package engine

import (
	"strings"

	"permhook/internal/shell"
	"permhook/rules"
)

// line makes the checks for a command line: one for each command, and implied ones for the files.
func (j *judge) line(text string) {
	if !known(text) {
		j.fail(rules.Ask, "shell", text, "the line holds a NUL character, which shells drop or stop at")
		text = strings.ReplaceAll(text, rules.Unknown, "")
	}
	line, err := shell.Walk(text, shell.Options{
		Dir: j.call.Dir, Home: j.Machine.Home, Getenv: j.Machine.Getenv, Resolver: &j.resolver,
		Wrappers: j.Config.Settings.Wrappers, SafeEnv: j.Config.Settings.SafeEnv,
	})
	if err != nil {
		j.fail(rules.Deny, "shell", "", err.Error())
		return
	}
	if line.Unparsed != "" {
		j.fail(rules.Ask, "shell", text, line.Unparsed)
	}
	if len(line.Commands) == 0 { // a policy still sees the line
		line.Commands = []*shell.Command{{Quiet: true}}
	}
	commands := &commands{Engine: j.Engine, line: line}
	for _, c := range line.Commands {
		subject := commands.subject(c)
		v := j.decide(rules.Check{Action: "shell", Subject: subject, Quiet: c.Quiet})
		j.add(Check{
			Action: "shell", Resource: shown(c), Verdict: v, Note: c.Unknown, Command: c,
			Quiet: c.Quiet || v.Rule == nil && v.Effect == rules.Pass, Unknown: !known(Spelling(c)),
		})
		j.guardCommand(c)
	}
	for _, file := range line.Files {
		j.touch(touch{File: file})
	}
}

// Spelling returns the text that a rule with no wildcard must have to allow a command: the variables that are not
// harmless, then the words after expansion. It has holes if the command is not wholly known.
func Spelling(c *shell.Command) string {
	if len(c.Words) == 0 {
		return strings.TrimSuffix(prefix(c, true), " ")
	}
	return prefix(c, false) + withArgs(cleanProgram(c.Words[0].Text), shell.Join(c.Words[1:]))
}

// prefix returns the assignments in front of a command, each with a space after it.
func prefix(c *shell.Command, all bool) (text string) {
	for _, a := range c.Env {
		if all || !a.Harmless {
			text += a.Name + "=" + asOneWord(a.Value) + " "
		}
	}
	return text
}

// shown returns a command for a person to read: with its values if they are known, and else as it is written.
func shown(c *shell.Command) string {
	if text := Spelling(c); known(text) || c.Written == nil {
		return text
	}
	return prefix(c, false) + strings.Join(c.Written, " ")
}

// A foreignLine is a line for a shell that is not parsed, and what may be its commands. All are loose spellings.
type foreignLine []string

func newForeignLine(text string) foreignLine {
	line := foreignLine{text}
	for part := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(";|&\r\n(){}", r) }) {
		part = strings.Join(strings.Fields(strings.NewReplacer(`"`, "", "'", "", "`", "").Replace(part)), " ")
		line = append(line, part, strings.ToLower(part))
	}
	return line
}

func (l foreignLine) Fit(rule *rules.Rule) rules.Fit {
	switch {
	case vouched(rule) != nil:
		return rules.Miss
	case bare(rule):
		return rules.Hit
	case !rule.Effect.Restricts():
		return rules.Miss
	}
	return asPreset(rule, spellings(l).Fit(rule))
}
