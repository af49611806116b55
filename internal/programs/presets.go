package programs

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// This file settles which presets cover a command's own words. The entry, its options and its hook offer presets.
// Anything may withdraw them, and nothing brings them back.

// Offer puts the command under some presets in place of those offered so far, unless they are withdrawn.
func (c *Command) Offer(presets effects.Presets) { c.offered = presets }

// Offered returns what has been offered so far.
func (c *Command) Offered() effects.Presets { return c.offered }

// WithdrawPresets keeps every preset from covering the command.
func (c *Command) WithdrawPresets() {
	c.withdrawn = true
	c.Use.WithdrawPresets()
}

// OfferByOptions makes the offer that the options and traits call for. A hook needs it only after [Command.Parse].
func (c *Command) OfferByOptions() {
	switch {
	case c.Tags.Has(tag.GitLocal):
		c.Offer(effects.GitLocal)
	case c.HasTrait(trait.Inspects) && !c.Tags.Has(tag.Risky):
		c.Offer(effects.ReadOnly)
	case c.Doubtful():
	case c.Tags.Has(tag.ReadOnly), c.HasTrait(trait.ListsIfBare) && len(c.Positional) == 0:
		c.Offer(effects.ReadOnly)
	}
}

// settlePresets sets Presets, and decides whether the command is a harmless wrapper.
func (c *Command) settlePresets() {
	edits := slices.ContainsFunc(c.Files, func(f effects.NamedFile) bool { return f.Access == effects.Edit })
	barred := c.isBarred()
	c.Wrapper = c.Wrapper && !barred && !edits && len(c.Runs) > 0
	switch {
	case c.asksOnlyForVersion():
		c.Presets = effects.ReadOnly
		if c.HasTrait(trait.NodeTool | trait.PythonTool) {
			c.Presets |= effects.Dev // for the project's own copy
		}
	case c.Path[0].Traits&trait.ReadOnlyHelp != 0 && c.hasOneOptionOnly() && c.AsksForHelp():
		c.coverHelp(effects.ReadOnly | c.Entry().Preset)
	case barred:
		c.Use.WithdrawPresets()
	case edits && c.HasTrait(trait.EditsText):
		c.Presets = effects.FileEdits
	case edits && c.offered.Has(effects.ReadOnly):
		c.Use.WithdrawPresets()
	case c.offered.Has(effects.ReadOnly): // gofmt -l is read-only, and belongs to dev too
		c.Presets = c.offered | c.Entry().Preset
	default:
		c.Presets = c.offered
	}
	if c.Presets == 0 && c.asksToolForHelp() {
		c.coverHelp(effects.Dev)
	}
}

// isBarred reports whether anything speaks against every preset.
func (c *Command) isBarred() bool {
	return c.withdrawn || c.ambiguous || c.Risks.Set != 0 ||
		c.Prints == effects.Secret || c.Prints == effects.Environment ||
		c.Tags.Has(tag.NoPreset|tag.Destroys|tag.Shell|tag.Program) || c.mayHaveRiskyOption() || c.runsUnknown()
}

// mayHaveRiskyOption reports whether an option that is unlisted or unknown could write or run something.
func (c *Command) mayHaveRiskyOption() bool {
	switch {
	case c.HasTrait(trait.AnyOption):
		return c.Hidden && c.hasRiskyOption()
	case c.HasTrait(trait.AnySwitch):
		return c.Hidden || slices.ContainsFunc(c.Given, func(g Given) bool { return g.Unlisted && c.mayBeGivenPath(&g) })
	}
	return c.Doubtful()
}

// mayBeGivenPath reports whether an unlisted option may have a value other than a number, true or false.
func (c *Command) mayBeGivenPath(g *Given) bool {
	value := g.Value
	switch {
	case g.Clustered || strings.Contains(g.Names, "/"): // it may be a value, or have one attached
		return true
	case g.Valued:
	case g.To >= len(c.Args) || IsOption(c.Args[g.To]) && c.Args[g.To].Text != "--":
		return false
	default:
		value = c.Args[g.To]
	}
	return !ascii.IsNumber(value.Text) && !isBooleanWord(value)
}

func (c *Command) runsUnknown() bool {
	return slices.ContainsFunc(c.Runs, func(r effects.Run) bool { return r.Unknown != "" })
}

// hasRiskyOption reports whether some option of the program would write or run something.
func (c *Command) hasRiskyOption() bool { return c.optionTags().Has(tag.Risky) }

// optionTags returns the tags of all the options that the command may take.
func (c *Command) optionTags() tag.Set {
	var tags tag.Set
	for spec := range c.optionSpecs() {
		tags |= spec.Tags
	}
	return tags
}

// asksOnlyForVersion reports whether the only argument is an option such as --version.
func (c *Command) asksOnlyForVersion() bool {
	return len(c.Args) == 1 && len(c.Given) == 1 && c.Tags.Has(tag.Alone) && !c.Doubtful() &&
		!c.HasTrait(trait.OwnGrammar)
}

// asksToolForHelp reports whether a development tool is asked for nothing but its help or its version. That is not
// read-only, since such a tool may load the project's settings or plug-ins first.
func (c *Command) asksToolForHelp() bool {
	isTool := c.Path[0].Traits&(trait.DevHelp|trait.NodeTool|trait.PythonTool) != 0
	return isTool && c.hasOneOptionOnly() && (c.AsksForHelp() || len(c.Args) == 1 && c.Args[0].Text == "--version")
}

// hasOneOptionOnly reports whether the arguments are one option and listed subcommands. An unlisted subcommand may
// be a plug-in, which would run.
func (c *Command) hasOneOptionOnly() bool {
	return !c.Hidden && !slices.Contains(c.Path, &unlisted) && len(c.Given) == 1 && len(c.Args) == len(c.Path)
}

// coverHelp puts a request for help under some presets. It does nothing else.
func (c *Command) coverHelp(presets effects.Presets) {
	c.Presets, c.Destructive = presets, false
	c.Files, c.Runs, c.Code = nil, nil, nil
}

// settleLaunched keeps a project runner's preset only if it starts a tool that dev covers, as in uv run pytest.
func (c *Command) settleLaunched(onBSD bool) {
	if len(c.Launched) == 0 || c.Presets == 0 {
		return
	}
	inner := c.table.readForms(c.Launched[0].Text, c.Launched[1:], onBSD)
	if len(inner.Launched) > 0 && (c.LaunchedTraits != 0 || inner.LaunchedTraits == 0) {
		inner.WithdrawPresets() // only one more step is followed, for uv run python -m pytest
	}
	inner.settleLaunched(onBSD)
	covered := inner.Presets.Has(effects.Dev | effects.ReadOnly)
	if c.HasTrait(trait.PassesGitOn) && inner.recordsWorkHere() {
		c.Presets, covered = effects.GitLocal, true
		c.Git = new(effects.Git) // so that the repository is checked as it is for the inner command
	}
	fits := inner.Path[0].Traits&c.LaunchedTraits == c.LaunchedTraits
	if !fits || !covered || slices.ContainsFunc(inner.Runs, isDirect) {
		c.WithdrawPresets()
		return
	}
	c.Operation += inner.Operation
}

// recordsWorkHere reports whether a command stages or commits, in a form that git-local covers, with no global
// option that could lead to another repository.
func (c *Command) recordsWorkHere() bool {
	return c.Presets == effects.GitLocal && c.Globals == 0 && c.HasTrait(trait.RecordsWork)
}
