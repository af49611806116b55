package engine

import (
	"cmp"
	"slices"

	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/loss"
	"permhook/internal/risk"
	"permhook/rules"
)

// A Decision is the outcome of a call, with all that led to it.
type Decision struct {
	Effect rules.Effect
	Checks []Check
	// Withheld holds the rules that would loosen the outcome if their files were trusted.
	Withheld []*rules.Rule
	// Opened holds the files whose text was looked into, such as a script that the call runs.
	Opened []effects.Opened
	// Arguments holds the dotted names of the tool's arguments that were looked at, or looked for.
	Arguments []string
	// HostsOwn is set if a path was one of the host's own files.
	HostsOwn bool
	// Loss is what the call would destroy.
	Loss loss.Loss

	home, root string
	// powerShellLine is the call's command line, if PowerShell reads that.
	powerShellLine string
	// indexes holds what was read of git's indexes to find Loss.
	indexes loss.Indexes
}

// A Check is one action on one resource, and its verdict.
type Check struct {
	Action string
	// Resource is as a person would name it: a path in the project is relative, and unknown text is "…".
	Resource string
	rules.Verdict
	// By says what decided, where no rule did.
	By Cause
	// Note says what a rule's reason does not: what is wrong, or why the resource is not known.
	Note string
	// Risks holds those of a command, or of an MCP tool's SQL.
	Risks risk.Set

	Implied, Quiet bool
	// Counts is set if the check takes part in the outcome.
	Counts bool
	// Unknown is set if the resource is not fully known, and Possible if the call may not reach it at all.
	Unknown, Possible bool

	// Path is the real, absolute path of a known file, or of the directory for external_directory.
	Path string
	// Command is the command that is checked, or that names the path.
	Command *effects.Command

	// line, lineText and change are what an approval is bound to.
	line             *effects.Line
	lineText, change string

	// reading names the shell, if the check is of what another shell than PowerShell would do with the line.
	reading string
	// The rest is for the reason. file names the file that is touched, and fileIs says why it is protected.
	file, fileIs string
	access       effects.Access
	purpose      effects.Purpose
	searched     bool
	risk         risk.Set
	words        risk.Words
}

// setRisks notes a check's risks, and the one to tell of: the gravest that its rule names.
func (c *Check) setRisks(found risk.Found) {
	c.Risks = found.Set
	if isTextWithheld(c.Command) {
		found = risk.Found{Set: found.Set} // a risk's own words may quote arguments
	}
	if c.Rule != nil && c.Rule.Risks() != nil {
		c.risk, c.words = found.Tell(risk.NamedByAny(c.Rule.Risks()))
	}
}

// A Cause is something other than a rule that decides a check.
type Cause string

// The causes.
const (
	ByGuard Cause = "guard"
	ByError Cause = "error"
	ByLimit Cause = "limit"
)

// Source says where the check's rule is written, or what decided in place of one.
func (c *Check) Source() string {
	if c.Rule != nil {
		return c.Rule.Source()
	}
	return string(c.By)
}

// Decider gives the check's rule in short, or else says what decided it.
func (c *Check) Decider() string {
	switch {
	case c.risk != 0 && c.Rule.Kind() == rules.Preset:
		return c.Rule.Effect.String() + " shell risk " + c.risk.String()
	case c.Rule != nil:
		return c.Rule.String()
	}
	return cmp.Or(c.Note, c.fileIs, "no rule matches")
}

// OnceOnly says why no saved approval can lift the check, or is empty if one can.
func (c *Check) OnceOnly() string {
	switch {
	case c.By == ByGuard:
		return "it comes from the guard"
	case c.By == ByError:
		return "it comes from an error"
	case c.Unknown || c.Uncertain:
		return "part of the call is not known"
	case c.Possible && c.Command == nil && c.Risks != 0:
		return "its arguments make it risky"
	case c.Possible:
		return "it may read a file that is denied"
	case c.unknownKey() != "":
		return "its rule has a key that is not known"
	case isInScript(c.Command) && c.Rule != nil && c.Rule.Effect == rules.Deny:
		return "a script holds a command that is denied"
	case isTextWithheld(c.Command):
		return "a saved rule cannot contain the text of a script"
	case c.Firm:
		return "it comes from a managed rule"
	}
	return ""
}

// unknownKey returns the key that makes the check's rule ask where it would allow or pass.
func (c *Check) unknownKey() string {
	if c.Rule == nil || c.Rule.Limits == nil || c.Rule.Effect.Restricts() {
		return ""
	}
	return c.Rule.Limits.UnknownKey
}

// Deciding returns the checks that give the call its outcome.
func (d *Decision) Deciding() []*Check {
	var deciding []*Check
	for i := range d.Checks {
		if c := &d.Checks[i]; c.Counts && c.Effect == d.Effect {
			deciding = append(deciding, c)
		}
	}
	return deciding
}

// withhold notes the untrusted rules that gave a looser decision.
func (d *Decision) withhold(trusting *Decision, files []*config.File) {
	for _, c := range trusting.Checks {
		if c.Rule == nil || c.Effect <= d.Effect || slices.Contains(d.Withheld, c.Rule) {
			continue
		}
		if slices.ContainsFunc(files, func(file *config.File) bool { return !file.Trusted && file.Holds(c.Rule) }) {
			d.Withheld = append(d.Withheld, c.Rule)
		}
	}
}

// Notice tells the user of an allow that is withheld for trust. It is empty if there is none.
func (d *Decision) Notice() string {
	if len(d.Withheld) == 0 {
		return ""
	}
	return "permhook: " + d.Withheld[0].Source() + " would let this through, but the file is not trusted. " +
		"Read it, then run `permhook trust` in the project."
}
