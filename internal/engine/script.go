package engine

import (
	"slices"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/rules"
)

// scriptRisks holds the risks that stop a script on disk: a loss, a deploy or a release.
const scriptRisks = risk.GitPushForce | risk.GitDiscard | risk.FilesDelete | risk.GitHistory | risk.DataMigrate |
	risk.InfraChange | risk.Publish | risk.InfraDestroy | risk.DataDestroy | risk.SystemDisk | risk.ProdChange |
	risk.GuessDestroy

// decideInScript gives a verdict to the check of a command in a script on disk, and reports whether that stops the
// call. The script's text is never shown, so its risks have only their general words.
func (j *judge) decideInScript(check *Check, question rules.Check, s *subject) bool {
	c := check.Command
	question.Subject = scriptCommand{s}
	if check.Verdict = j.set.Decide(question); check.Effect == rules.Deny {
		check.Effect, check.Firm = rules.Ask, true
		check.setRisks(risk.Found{Set: c.Risks.Set})
		return true
	}
	found := j.sureRisks(c)
	if found == 0 {
		return false
	}
	s.risks = &risks{found: found, exact: s.risks.exact && found == c.Risks.Set}
	question.Subject = sureCommand{s}
	check.Verdict = j.set.Decide(question)
	check.setRisks(risk.Found{Set: found})
	isSame := func(other Check) bool {
		return isInScript(other.Command) && other.Resource == check.Resource && other.Risks == found &&
			other.Effect == check.Effect
	}
	return check.Effect.Restricts() && !slices.ContainsFunc(j.decision.Checks, isSame)
}

// sureRisks returns the risks by which a command in a script is judged. Scripts remove many paths and reset many
// clones that they compute, or have just made. So a loss on the disk counts only where something is seen to be there.
func (j *judge) sureRisks(c *effects.Command) risk.Set {
	const onDisk = risk.FilesDelete | risk.GitDiscard | risk.GitHistory
	if !c.Sure {
		return 0
	}
	found := c.Risks.Set & scriptRisks
	if found.Has(onDisk) && !j.hasKnownTarget(c) {
		found &^= onDisk
	}
	return found
}

// hasKnownTarget reports whether a command reaches files or a repository that exist before the call.
func (j *judge) hasKnownTarget(c *effects.Command) bool {
	switch {
	case isRunElsewhere(c):
		return !slices.ContainsFunc(c.Words, isUnknownWord)
	case c.Use.Git != nil:
		return effects.KnownPath(c.Dir, c.Use.Dir) && j.Disk.Exists(disk.Absolute(c.Dir, c.Use.Dir))
	}
	part := j.decision.Loss.Of(c)
	return part != nil && (part.Cut || len(part.Files)+part.Committed > 0)
}

// isRunElsewhere reports whether a command is started on another machine or in a container.
func isRunElsewhere(c *effects.Command) bool {
	isRemote := func(run effects.Run) bool { return run.Scope == effects.Remote }
	return c.Parent != nil && (slices.ContainsFunc(c.Parent.Use.Runs, isRemote) || isRunElsewhere(c.Parent))
}

// A scriptCommand is any command in a shell script on disk, as the user's own rules see it. What is unknown in it is
// ignored.
type scriptCommand struct{ *subject }

func (c scriptCommand) Fit(rule *rules.Rule) rules.Fit {
	if rule.Effect.Restricts() && rule.NeedsCause() {
		return rules.Miss
	}
	return certainly(c.subject.Fit(rule))
}

// A sureCommand is a command that a script is sure to run. Only a rule that names one of its risks stops it.
type sureCommand struct{ *subject }

func (c sureCommand) Fit(rule *rules.Rule) rules.Fit {
	if rule.Effect.Restricts() && rule.Risks() == nil {
		return rules.Miss
	}
	return certainly(c.subject.Fit(rule))
}

func certainly(fit rules.Fit) rules.Fit {
	if fit == rules.Perhaps {
		return rules.Miss
	}
	return fit
}
