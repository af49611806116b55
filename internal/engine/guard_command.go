package engine

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
	"permhook/rules"
)

// guardCommand denies a permhook command that changes its config, state or registration. It asks where that is not
// certain, and before a restore.
func (j *judge) guardCommand(c *effects.Command) {
	j.guardPackage(c)
	j.guardRegistry(c)
	if !j.Config.Settings.Guard || len(c.Words) < 2 || c.Reach == effects.Elsewhere || !j.runsPermhook(c) {
		return
	}
	// The program may have another name, so the command's own Use may be of another entry.
	use := catalog.Describe(catalog.Permhook, c.Words[1:])
	changes, inScript := use.Is(effects.ChangesPermhook), c.Reach == effects.InScript
	mayChange := !inScript && strings.HasPrefix(c.Words[1].Text, rules.Unknown) && isNamedPermhook(c.Words[0].Text)
	effect, note := rules.Ask, "only a person may change permhook's rules and approvals"
	switch {
	case changes && !inScript && c.Words[1].Text == "undo":
		effect, note = rules.Deny, "only a person may delete permhook's copies"
	case changes && !inScript:
		effect = rules.Deny
	case changes || mayChange:
	case catalog.RestoresCopy(c.Words[1:]):
		note = "it overwrites files with their earlier copies"
	default:
		return
	}
	j.add(Check{
		Action: rules.Shell, Resource: shownCommand(c), Verdict: rules.Verdict{Effect: effect, Firm: true}, Command: c,
		By: ByGuard, Note: note,
	})
}

// guardPackage asks before npm removes or replaces the package that the running binary came from.
func (j *judge) guardPackage(c *effects.Command) {
	if !j.Config.Settings.Guard || c.Reach == effects.Elsewhere || !catalog.ChangesOwnPackage(c.Words) {
		return
	}
	if strings.Contains(j.binary(), "/node_modules/") {
		j.add(Check{
			Action: rules.Shell, Resource: shownCommand(c), Verdict: rules.Verdict{Effect: rules.Ask, Firm: true},
			Command: c, By: ByGuard, Note: "it removes or replaces permhook itself",
		})
	}
}

// guardRegistry asks before a change to a host's managed settings in Windows' registry.
func (j *judge) guardRegistry(c *effects.Command) {
	if j.Config.Settings.Guard && c.Reach != effects.Elsewhere && c.Use.Is(effects.ChangesHostPolicy) {
		j.add(Check{
			Action: rules.Shell, Resource: shownCommand(c), Verdict: rules.Verdict{Effect: rules.Ask, Firm: true},
			Command: c, By: ByGuard, Note: "it changes a host's managed settings",
		})
	}
}

func isNamedPermhook(program string) bool {
	name, _ := programs.CutExtension(path.Base(program))
	return strings.EqualFold(name, catalog.Permhook)
}

// runsPermhook reports whether a command's program is permhook: by its usual name, by the name of the running binary,
// or by a path that leads to that binary.
func (j *judge) runsPermhook(c *effects.Command) bool {
	name := c.Words[0].Text
	if isNamedPermhook(name) || path.Base(name) == path.Base(j.binary()) {
		return true
	}
	if !strings.Contains(name, "/") {
		return false
	}
	target, _ := j.Disk.Resolve(c.Dir, name)
	return target == j.binary()
}
