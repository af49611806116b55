package engine

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/shells"
	"permhook/rules"
)

// A line whose shell is not known is judged as PowerShell. What Bash or cmd would do with it only tightens that.

// otherReadings makes the checks for what Bash and cmd would do with a line, given what PowerShell does.
func (j *judge) otherReadings(text string, usual *effects.Line) {
	readings, err := shells.OtherReadings(strings.ReplaceAll(text, rules.Unknown, ""), usual, j.walkOptions())
	if err != nil {
		j.fail(rules.Ask, rules.Shell, "", "the host may give the line to Bash or cmd, where "+err.Error())
		return
	}
	wasImplied := j.implied
	for i := range readings {
		j.implied, j.reading = true, &readings[i]
		j.checkLine(j.reading.Line, text)
		j.implied = false
		j.checkFurtherCommands(text)
		if j.reading.Differs {
			j.withholdAllow("", nil, j.reading.Shell+" would do more with the line, and the host may start that shell")
		}
	}
	j.implied, j.reading = wasImplied, nil
}

// checkFurtherCommands requires an allow for each command that only the other shell would run.
func (j *judge) checkFurtherCommands(text string) {
	j.line, j.lineText = j.reading.Line, text
	commands := &lineCommands{Line: pattern.Line{Project: j.Paths()}}
	for _, c := range j.reading.Further {
		j.command(commands, c)
	}
	j.line = nil
}

// inOtherReading adapts a check of what another shell would do, and reports whether it is worth listing. A stop must
// be certain, and must add to what PowerShell's reading shows.
func (j *judge) inOtherReading(c *Check) bool {
	isRepeated := func(other Check) bool {
		return other.Counts && other.Verdict == c.Verdict && other.By == c.By && other.Path == c.Path &&
			other.Risks == c.Risks && (other.reading == "" && c.Implied || other.Resource == c.Resource)
	}
	switch isCatchAll := c.Rule == nil && c.By == "" || c.Rule != nil && c.Action == rules.Shell && isBare(c.Rule); {
	case c.By == ByLimit:
		return true
	case c.Effect == rules.Allow, c.Implied && (!c.Effect.Restricts() || isCatchAll):
		return false
	case !c.Effect.Restricts(), c.Uncertain:
		c.Verdict, c.By, c.Counts = rules.Verdict{Effect: rules.Pass}, ByLimit, true
		c.Note = j.reading.Shell + " would run it, and the host may start that shell"
		return !c.Implied
	case isCatchAll:
		c.Effect = rules.Ask // the command may be no more than a word of a pattern
	}
	c.reading = j.reading.Shell
	return !slices.ContainsFunc(j.decision.Checks, isRepeated)
}

// isBare reports whether a rule is for every command, whatever its risks.
func isBare(rule *rules.Rule) bool { return pattern.Of(rule).Bare() && rule.Risks() == nil }
