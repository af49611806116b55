package engine

import (
	"path"
	"slices"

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
	question := rules.Check{Action: "shell", Subject: s, Quiet: c.Quiet, Implied: implied}
	check := Check{Action: "shell", Resource: c.Shown(), Note: c.Unknown, Command: c, Implied: implied}
	if c.Reach == effects.InScript {
		question.Subject = scriptCommand{s}
		if check.Verdict = j.set.Decide(question); check.Effect != rules.Deny {
			return
		}
		check.Effect, check.Firm = rules.Ask, true
	} else {
		check.Verdict = j.decide(question)
	}
	check.Quiet = c.Quiet || !implied && check.Rule == nil && check.Effect == rules.Pass
	check.Unknown = !known(c.Spelling())
	check.setRisks(c.Risks)
	j.add(check)
}

func risksOf(c *effects.Command) *risks {
	r := &risks{found: c.Risks.Set}
	switch {
	case c.Unknown != "":
		r.possible = func() risk.Set { return risk.All }
	case c.Use.Known && c.Use.Presets == 0 && slices.ContainsFunc(c.Words, isUnknownWord):
		var possible lazy[risk.Set]
		r.possible = func() risk.Set {
			return possible.get(func() risk.Set { return catalog.PossibleRisks(path.Base(c.Words[0].Text), c.Words[1:]) })
		}
	case r.found != 0:
		r.exact = isWhollyKnown(c)
	}
	return r
}

func isUnknownWord(word effects.Word) bool { return !known(word.Text) }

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
	if preset := vouchingPreset(rule); preset != nil && !c.isVouchedBy(preset.Name) {
		return rules.Miss
	}
	if rule.Kind() == rules.Approval && !c.judge.approvalCovers(rule, c.Command) {
		return rules.Miss
	}
	// With `shell *` asking and `uv run *` allowed, `uv run pytest` is allowed.
	if c.Reach != effects.InLine && rule.Effect.Restricts() && pattern.Of(rule).Bare() {
		return rules.Miss
	}
	return fit
}

// vouchingPreset returns the preset of a rule that allows only the forms which the program table vouches for.
func vouchingPreset(rule *rules.Rule) *config.Preset {
	if preset := config.PresetOf(rule); preset != nil && preset.Vouched {
		return preset
	}
	return nil
}

func (c *commandResource) isVouchedBy(preset string) bool {
	if c.Unknown != "" || len(c.Words) == 0 {
		return false
	}
	if c.Tainted() || c.Risks.Set != 0 { // the line may give a risk to a form that has none, as to `echo $API_KEY`
		return false
	}
	// Only the preset that runs the project's code anyway takes a program from the project for the real one.
	if !effects.IsSystemProgram(c.Words[0].Text) && (preset != config.Dev || !c.RunsFromProject()) {
		return false
	}
	edits := c.Edits || c.judge.line.StrayEdit
	switch preset {
	case config.ReadOnly:
		return c.hasPreset(preset) && !edits
	case config.FileEdits: // it also covers a reader whose output goes to a file
		covered := c.hasPreset(preset) || c.hasPreset(config.ReadOnly) && edits
		return covered && c.all.ordinaryEdits.get(c.judge.hasOnlyOrdinaryEdits)
	}
	return c.hasPreset(preset)
}

func (c *commandResource) hasPreset(name string) bool {
	return c.Use.Presets.Has(effects.PresetNamed(name))
}

// A scriptCommand is a command in a shell script on disk. A script holds branches that do not run, so no preset
// judges it, and what is unknown in it is ignored.
type scriptCommand struct{ *subject }

func (c scriptCommand) Fit(rule *rules.Rule) rules.Fit {
	if rule.Effect.Restricts() && rule.NeedsCause() {
		return rules.Miss
	}
	if fit := c.subject.Fit(rule); fit != rules.Perhaps {
		return fit
	}
	return rules.Miss
}

// Allows reports whether the pattern of an allow rule matches a command.
func (e *Engine) Allows(rule *rules.Rule, c *effects.Command) bool {
	line := pattern.Line{Project: e.Paths()}
	return line.Invocation(c).Fit(rule) == rules.Hit
}
