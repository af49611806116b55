package programs

import (
	"slices"
	"strings"
	"unicode"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// A Parameter is a [Binding] with its values worked out. A path has slashes, and its wildcards are expanded. The value
// of a switch, if it has one, is "True" or "False".
type Parameter struct {
	Binding
	Values []effects.Word
}

// IsOn reports whether a switch is surely on.
func (p *Parameter) IsOn() bool { return p.At < 0 || p.hasValueAmong("true $true 1") }

// IsOff reports whether the parameter is a switch that is surely off, as in -Recurse:$false.
func (p *Parameter) IsOff() bool {
	return p.Known && p.Takes == noValue && p.hasValueAmong("false $false 0")
}

func (p *Parameter) hasValueAmong(list string) bool {
	return len(p.Values) == 1 && wordlist.Among(strings.ToLower(p.Values[0].Text), list)
}

// Words returns a call as rules see it: the main name, then the arguments, with each parameter's name in full.
func (c *Cmdlet) Words(parameters []Parameter) []effects.Word {
	words := []effects.Word{{Text: c.Name()}}
	for i := range parameters {
		p := &parameters[i]
		name := effects.Word{Text: p.Name()}
		switch {
		case !p.Named:
			words = append(words, p.Values...)
		case p.Takes != noValue:
			words = append(append(words, name), p.Values...)
		case p.IsOn():
			words = append(words, name)
		case p.IsOff():
			words = append(words, name.Plus(":$false"))
		default:
			words = append(words, name.Plus(":"+effects.Join(p.Values)))
		}
	}
	return words
}

// BindWords is [Cmdlet.Bind] for plain words, such as those of a rule. Each value is taken as it stands.
func (c *Cmdlet) BindWords(words []effects.Word) []Parameter {
	args, values := make([]Argument, len(words)), slices.Clone(words)
	for i, word := range words {
		if len(word.Text) < 2 || word.Text[0] != '-' || !unicode.IsLetter(rune(word.Text[1])) {
			continue
		}
		name, value, attached := strings.Cut(word.Text, ":")
		if args[i] = (Argument{name, attached}); attached {
			values[i].Text = value
		}
	}
	var parameters []Parameter
	for _, bound := range c.Bind(args) {
		p := Parameter{Binding: bound}
		if bound.At >= 0 {
			p.Values = values[bound.At : bound.At+1]
		}
		parameters = append(parameters, p)
	}
	return parameters
}

// DescribeCmdlet says what a cmdlet does with its parameters.
func (t *Table) DescribeCmdlet(cmdlet *Cmdlet, parameters []Parameter) effects.Use {
	c := &Command{Name: cmdlet.Name(), Dashes: -1, table: t}
	c.Program, c.Known, c.Cmdlet = c.Name, true, true
	c.enter(cmdlet.Entry())
	for i := range parameters {
		c.recordParameter(&parameters[i])
	}
	c.takeFacts()
	c.recordOperands(cmdlet, parameters)
	c.applyCmdlet(cmdlet)
	if c.Rehearses() && !c.Doubtful() {
		c.rehearse()
	}
	c.IgnoreRehearsal()
	c.settleRisks()
	c.settlePresets()
	return c.Use
}

// positionOf returns the position of a parameter, or -1. A value that no parameter takes comes last.
func (c *Cmdlet) positionOf(name string) int {
	if name == "" {
		return len(c.Positions)
	}
	return slices.IndexFunc(strings.Fields(c.Positions), func(position string) bool {
		return fills(name, strings.TrimSuffix(position, "..."))
	})
}

// recordParameter adds a parameter to Given, once for each value.
func (c *Command) recordParameter(p *Parameter) {
	g := Given{OptionSpec: p.OptionSpec}
	switch {
	case p.IsOff():
	case !p.Known:
		c.Record(g, false)
		for _, value := range p.Values {
			c.Apply(value, tag.May)
		}
	case p.Takes == noValue:
		if !p.IsOn() {
			g.Tags &^= tag.Rehearses
			c.Hidden = true
		}
		c.Record(g, true)
	default:
		c.recordValues(g, p.Values)
	}
}

func (c *Command) recordValues(g Given, values []effects.Word) {
	for _, value := range values {
		if g.Tags.Has(tag.Wildcard|tag.Literal) && DriveOf(value.Text) != "" {
			c.Items = append(c.Items, value)
			continue
		}
		g.Value, g.Valued = value, true
		c.Record(g, true)
	}
}

// DriveOf returns the drive of a path that is not in the file system, or else "". DriveOf("Env:HOME") is "Env".
func DriveOf(path string) string {
	drive, _, found := strings.Cut(path, ":")
	for known := range strings.FieldsSeq("Env Variable Alias Function HKLM HKCU Registry Cert WSMan") {
		if found && strings.EqualFold(drive, known) {
			return known
		}
	}
	return ""
}

// recordOperands moves the parameters that have a position from Options to Operands, in the order of their positions.
func (c *Command) recordOperands(cmdlet *Cmdlet, parameters []Parameter) {
	c.Options = slices.DeleteFunc(c.Options, func(o effects.Option) bool { return cmdlet.positionOf(o.Names[0]) >= 0 })
	parameters = slices.DeleteFunc(slices.Clone(parameters), func(p Parameter) bool {
		return cmdlet.positionOf(p.Name()) < 0
	})
	slices.SortStableFunc(parameters, func(a, b Parameter) int {
		return cmdlet.positionOf(a.Name()) - cmdlet.positionOf(b.Name())
	})
	for _, p := range parameters {
		for _, value := range p.Values {
			c.Operands = append(c.Operands, effects.Operand{Word: value, MayBeValue: !p.Known})
		}
	}
}

// applyCmdlet gives effect to the tags, the twin and the hooks.
func (c *Command) applyCmdlet(cmdlet *Cmdlet) {
	c.Prints = cmdlet.Prints
	c.gatherRisks()
	c.Offer(cmdlet.Preset)
	isPath := func(g Given) bool { return g.Tags.Has(tag.Wildcard | tag.Literal) }
	if len(c.Items) == 0 || slices.ContainsFunc(c.Given, isPath) {
		c.applyToFiles(cmdlet)
	}
	switch {
	case len(c.Items) == 0:
	case cmdlet.OnDrive == nil:
		c.WithdrawPresets()
	default:
		cmdlet.OnDrive(c)
	}
}

func (c *Command) applyToFiles(cmdlet *Cmdlet) {
	for _, g := range c.Given {
		c.Apply(asFileOperand(&g), g.Tags)
	}
	if twin := c.Fill(cmdlet.Twin); twin != nil {
		c.ActLike(twin)
	}
	if cmdlet.Hook != nil {
		cmdlet.Hook(c)
	}
	for template := range strings.SplitSeq(cmdlet.Like, ",") {
		c.addEquivalent(c.Fill(template))
	}
}

// rehearse leaves only what a cmdlet does under -WhatIf.
func (c *Command) rehearse() {
	for i := range c.Files {
		if f := &c.Files[i]; f.Access == effects.Edit {
			*f = effects.NamedFile{Path: f.Path, Access: effects.List}
		}
	}
	c.Risks.Remove(c.Risks.Set)
	c.Facts &^= effects.SavesInput
	c.Equivalents, c.Runs, c.Destructive, c.Prints = nil, nil, false, effects.AnyOutput
	c.WithdrawPresets()
}

// describeByMainName describes the cmdlet that has exactly this main name, if there is one.
func (t *Table) describeByMainName(name string, args []effects.Word) (use effects.Use, found bool) {
	if name == "" || !unicode.IsUpper(rune(name[0])) {
		return use, false
	}
	cmdlet := t.findCmdlet(func(c *Cmdlet) bool { return c.Name() == name })
	if cmdlet == nil {
		return use, false
	}
	return t.DescribeCmdlet(cmdlet, cmdlet.BindWords(args)), true
}
