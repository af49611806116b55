package engine

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/internal/pattern"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
	"permhook/rules"
)

// lineCommands holds what the commands of one line share.
type lineCommands struct {
	pattern.Line
	ordinaryEdits lazy[bool]
}

// command makes the check for one command.
func (j *judge) command(all *lineCommands, c *effects.Command) {
	resource := &commandResource{judge: j, all: all, Invocation: all.Invocation(c)}
	s := &subject{judge: j, resource: resource, command: c, risks: risksOf(c)}
	implied := j.implied || c.Reach != effects.InLine
	question := rules.Check{Action: rules.Shell, Subject: s, Quiet: c.Quiet, Implied: implied}
	check := Check{Action: rules.Shell, Resource: shownCommand(c), Note: c.Unknown, Command: c, Implied: implied}
	if c.Reach == effects.InScript {
		if !j.decideInScript(&check, question, s) {
			return
		}
	} else {
		check.Verdict = j.decide(question)
		check.setRisks(c.Risks)
	}
	check.Quiet = c.Quiet || !implied && check.Rule == nil && check.Effect == rules.Pass
	check.Unknown = !effects.Known(c.Spelling())
	j.add(check)
}

// FitRisks compares a command's risks with those that a rule names. It counts the risks that unknown words could add.
func FitRisks(c *effects.Command, rule *rules.Rule) rules.Fit { return risksOf(c).fit(rule) }

func risksOf(c *effects.Command) *risks {
	r := &risks{found: c.Risks.Set}
	switch {
	case c.Unknown != "":
		r.possible = func() risk.Set { return risk.All }
	case c.Use.Known && c.Use.Presets == 0 && slices.ContainsFunc(c.Words, isUnknownWord):
		var possible lazy[risk.Set]
		r.possible = func() risk.Set {
			return possible.get(func() risk.Set { return catalog.Table.PossibleRisks(path.Base(c.Words[0].Text), c.Words[1:]) })
		}
	case r.found != 0:
		r.exact = isWhollyKnown(c)
	}
	return r
}

func isUnknownWord(word effects.Word) bool { return !effects.Known(word.Text) }

// isWhollyKnown reports whether the table knows all that a command's words and variables do.
func isWhollyKnown(c *effects.Command) bool {
	if !c.Use.Known || c.Tainted() || !effects.IsSystemProgram(c.Words[0].Text) {
		return false
	}
	hasOtherGlobals := c.Use.Bare != nil && (c.Use.Plain == nil || len(c.Use.Plain) != len(c.Use.Bare))
	hasUnknownOption := slices.ContainsFunc(c.Use.Options, func(o effects.Option) bool { return !o.Known })
	return !hasOtherGlobals && !hasUnknownOption && !slices.ContainsFunc(c.Words, isUnknownWord)
}

// A commandResource is a command as each kind of rule sees it.
type commandResource struct {
	*pattern.Invocation
	judge *judge
	all   *lineCommands
}

func (c *commandResource) Fit(rule *rules.Rule) rules.Fit {
	fit := c.Invocation.Fit(rule)
	if fit == rules.Miss {
		return fit
	}
	if preset := config.PresetOf(rule); preset != nil && preset.Forms != 0 && !c.presetAllows(preset, rule.Effect) {
		return rules.Miss
	}
	if rule.Kind() == rules.Approval && !c.judge.Approvals().Covers(rule, c.Command) {
		return rules.Miss
	}
	// With `shell *` asking and `uv run *` allowed, `uv run pytest` is allowed.
	if c.Reach != effects.InLine && rule.Effect.Restricts() && pattern.Of(rule).Bare() {
		return rules.Miss
	}
	if rule.Effect.Restricts() && callsScriptFromScript(c.Command) && namesNoScript(pattern.Of(rule).Text) {
		return rules.Miss
	}
	return fit
}

// callsScriptFromScript reports whether a command stands in a package script or a recipe and calls another of its
// kind, with no risk of its own. What the other one runs is judged in turn.
func callsScriptFromScript(c *effects.Command) bool {
	if c.Reach != effects.Inside || c.Risks.Set != 0 {
		return false
	}
	for inner := c; inner.Parent != nil; inner = inner.Parent {
		if inner.Written != nil && runsSameKind(c, inner.Parent) {
			return true
		}
	}
	return false
}

// runsSameKind reports whether both commands run package scripts, or both run recipes of one format.
func runsSameKind(a, b *effects.Command) bool {
	if a.Use.Recipes != nil && b.Use.Recipes != nil {
		return a.Use.Recipes.Format == b.Use.Recipes.Format
	}
	return len(a.Use.Scripts) > 0 && len(b.Use.Scripts) > 0
}

// namesNoScript reports whether a pattern is like "make *" or "pnpm run *", which concern how a call is spelled.
func namesNoScript(text string) bool {
	_, rest, _ := strings.Cut(text, " ")
	return rest == "*" || rest == "run *" || rest == "run-script *" || rest == "task *"
}
