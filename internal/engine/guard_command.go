package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/rules"
)

// guardCommand denies a permhook command that changes its config, state or registration. It asks where that is not
// certain.
func (j *judge) guardCommand(c *effects.Command) {
	if !j.Config.Settings.Guard || len(c.Words) < 2 || c.Reach == effects.Elsewhere {
		return
	}
	operation, effect := c.Words[1].Text, rules.Deny
	switch {
	case c.Reach == effects.InScript && changesPermhook(operation, c.Words[2:]):
		effect = rules.Ask
	case c.Reach != effects.InScript && strings.HasPrefix(operation, rules.Unknown) && isPermhook(c.Words[0].Text):
		effect = rules.Ask
	case !changesPermhook(operation, c.Words[2:]):
		return
	}
	if j.runsPermhook(c) {
		j.add(Check{
			Action: rules.Shell, Resource: c.Shown(), Verdict: rules.Verdict{Effect: effect, Firm: true}, Command: c,
			By: ByGuard, Note: "only a person may change permhook's rules and approvals",
		})
	}
}

// guardForeign does the same for a line that is not parsed.
func (j *judge) guardForeign(text string) {
	for _, c := range newForeignLine(text).commands(j.call.Dir) {
		j.guardCommand(c)
	}
}

func isPermhook(program string) bool { return strings.EqualFold(path.Base(program), "permhook") }

func (j *judge) runsPermhook(c *effects.Command) bool {
	name := c.Words[0].Text
	if isPermhook(name) || path.Base(name) == path.Base(j.binary()) {
		return true
	}
	target, _ := j.Disk.Resolve(c.Dir, name)
	return strings.Contains(name, "/") && target == j.binary()
}

func changesPermhook(operation string, args []effects.Word) bool {
	has := func(is func(text string) bool) bool {
		return slices.ContainsFunc(args, func(arg effects.Word) bool { return is(arg.Text) })
	}
	if len(args) > 0 && (args[0].Text == "--help" || args[0].Text == "-h") {
		return false
	}
	switch operation {
	case "trust", "approve", "reject", "init":
		return true
	case "install", "uninstall":
		mayUndoPrint := func(text string) bool {
			return text == "--" || strings.Contains(text, "print=") || !effects.Known(text)
		}
		return !has(func(text string) bool { return text == "--print" }) || has(mayUndoPrint)
	case "approvals":
		return has(func(text string) bool { return strings.Contains(text, "revoke") || !effects.Known(text) })
	}
	return false
}
