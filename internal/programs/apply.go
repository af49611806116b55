package programs

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/programs/trait"
)

// ApplyOptions gives effect to the tags of the options' values.
func (c *Command) ApplyOptions() {
	for _, g := range c.Given {
		if g.Valued && g.Tags.Has(tag.Dir) && g.Value.Text != "" {
			c.Dir = g.Value.Within(c.Dir).Text
		}
	}
	if c.Dir != "" {
		c.Files = append(c.Files, effects.NamedFile{Path: effects.Word{Text: c.Dir}, Access: effects.List})
	}
	for i, g := range c.Given {
		switch {
		case !g.Valued:
		case !c.Options[i].Known:
			c.Apply(g.Value, tag.May)
		default:
			c.Apply(g.Value, g.Tags)
		}
	}
}

// operandRoles returns the tags of each operand in turn, and the place of the one that takes any number, or -1.
func (c *Command) operandRoles() (roles []tag.Set, repeated int) {
	specs := strings.Fields(c.Entry().Operands)
	if c.Tags.Has(tag.Script) && len(specs) > 1 {
		specs = specs[1:]
	}
	roles, repeated = make([]tag.Set, len(specs)), -1
	for i, spec := range specs {
		spec, dots := strings.CutSuffix(spec, "...")
		roles[i] = c.Adjust(tag.Parse(spec))
		if dots {
			repeated = i
		}
	}
	return roles, repeated
}

// applyOperands gives each operand its tags.
func (c *Command) applyOperands() {
	roles, repeated := c.operandRoles()
	if c.HasTrait(trait.HereIfBare) && len(c.Positional) <= repeated && !c.Tags.Has(tag.Names) {
		c.ApplyOperand(effects.Word{Text: "."}, roles[repeated])
	}
	// An unknown number of words shifts the rest, so that any later role may fall to unknown text.
	shifted := c.Spilled || c.Tags.Has(tag.Names)
	for i, word := range c.Positional {
		at := i
		if repeated >= 0 {
			at = min(i, repeated)
		}
		switch {
		case at >= len(roles):
			c.WithdrawPresets()
			c.Apply(word, tag.May)
		case roles[at].Has(tag.Command):
			c.applyCommand(i, roles[at].Scope(), shifted)
			return
		default:
			c.ApplyOperand(word, roles[at])
			shifted = shifted || word.Split && at != repeated
		}
	}
	if shifted && len(roles) > 0 {
		c.applyUnknownOperands(roles[len(roles)-1])
	}
}

// applyUnknownOperands gives a role to operands that the line does not show.
func (c *Command) applyUnknownOperands(role tag.Set) {
	if role.Has(tag.Command) {
		c.applyCommand(len(c.Positional), role.Scope(), true)
	} else {
		c.ApplyOperand(effects.AnyWords, role)
	}
}

// applyCommand records the command that starts at one of the operands.
func (c *Command) applyCommand(first int, scope effects.Scope, shifted bool) {
	if scope == effects.Direct {
		c.RunOperands(c.Positional[first:], shifted)
	} else {
		c.StartOperands(first, scope)
	}
}

// Adjust changes an operand's tags as the options say.
func (c *Command) Adjust(role tag.Set) tag.Set {
	if !role.Has(tag.Paths) {
		return role
	}
	if c.Tags.Has(tag.Recursive) {
		role |= tag.Tree
	}
	if c.Tags.Has(tag.InPlace) && role.Has(tag.Read) {
		role |= tag.Edit
	}
	if c.Dry() && role.Has(tag.Edit) {
		role = role&^tag.Edit | tag.List
	}
	return role
}

// Dry reports whether an option surely keeps the program from changing its operands.
func (c *Command) Dry() bool {
	return c.Tags.Has(tag.Dry) && !c.Tags.Has(tag.InPlace) && !c.Doubtful()
}

// ApplyOperand is [Command.Apply], with the options that narrow or widen a tree.
func (c *Command) ApplyOperand(word effects.Word, role tag.Set) {
	first := len(c.Files)
	c.Apply(word, role)
	for i := first; i < len(c.Files); i++ {
		c.narrow(&c.Files[i])
	}
}

// Apply records what some tags say of one word.
func (c *Command) Apply(word effects.Word, tags tag.Set) {
	if word.Text == "" {
		return
	}
	c.applyRead(word, tags)
	c.applyChange(word, tags)
	switch {
	case tags.Has(tag.Data) && strings.HasPrefix(word.Text, effects.Hole):
		c.Apply(word, tag.Read)
	case tags.Has(tag.Data) && word.Text[0] == '@':
		c.Apply(effects.Word{Text: word.Text[1:]}, tag.Read)
	case tags.Has(tag.Shell):
		c.Run(effects.Run{Script: &word, Dialect: effects.Dash, Scope: tags.Scope()})
	case tags.Has(tag.Program):
		c.Run(effects.Run{Words: []effects.Word{word, effects.AnyWords}, Scope: tags.Scope()})
	case tags.Has(tag.URL):
		c.URLs = append(c.URLs, word)
	case tags.Language() != 0 && tags.Has(tag.Read):
		c.RunCodeFile(tags.Language(), word)
	case tags.Language() != 0:
		c.Code = append(c.Code, effects.Code{Language: tags.Language(), Text: &word})
	}
}

func (c *Command) applyRead(word effects.Word, tags tag.Set) {
	switch {
	case word.Text == "-":
	case tags.Has(tag.Read | tag.Names):
		c.touch(word, effects.Read, tags)
	case tags.Has(tag.May) && (word.Known() || word.Found != nil):
		c.touch(word, effects.MayRead, tags)
	}
}

// applyChange records that a path is edited, or else that it is only named.
func (c *Command) applyChange(word effects.Word, tags tag.Set) {
	isDash := word.Text == "-"
	filters := isDash && tags.Has(tag.Read) && !c.Tags.Has(tag.InPlace) // from standard input to standard output
	switch {
	case tags.Has(tag.Edit) && !filters, tags.Has(tag.Out) && !isDash:
		c.touch(word, effects.Edit, tags)
	case tags.Has(tag.List) && !tags.Has(tag.Read):
		c.touch(word, effects.List, tags&^tag.Tree)
	}
}

func (c *Command) touch(path effects.Word, access effects.Access, tags tag.Set) {
	c.Add(effects.NamedFile{
		Path: path, Access: access, Purpose: tags.Purpose(access),
		Tree: tags.Has(tag.Tree), Entry: tags.Has(tag.Entry), Below: tags.Has(tag.Below),
	})
}

// Add records a file, whose paths are relative to where the program works.
func (c *Command) Add(f effects.NamedFile) {
	if f.Path.Text == "" {
		return
	}
	if f.FromTop && c.Dir != "" {
		f.FromTop = false // the directory is most often the top of its repository
	}
	f.Path = f.Path.Within(c.Dir)
	if f.From != nil {
		from := f.From.Within(c.Dir)
		f.From = &from
	}
	c.Files = append(c.Files, f)
}

// Reapply records the command's files and commands afresh, after a hook has changed its tags or its operands.
func (c *Command) Reapply() {
	c.Files, c.Runs, c.URLs, c.Code, c.Dir = nil, nil, nil, nil, ""
	c.ApplyOptions()
	c.applyOperands()
}
