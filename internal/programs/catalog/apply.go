package catalog

import (
	"strings"

	"permhook/internal/effects"
)

// applyOptions gives effect to the tags of the options' values.
func (c *command) applyOptions() {
	for _, g := range c.given {
		if g.valued && g.tags.has(tagDir) && g.value.Text != "" {
			c.dir = g.value.Within(c.dir).Text
		}
	}
	if c.dir != "" {
		c.Files = append(c.Files, effects.NamedFile{Path: effects.Word{Text: c.dir}, Access: effects.List})
	}
	for i, g := range c.given {
		switch {
		case !g.valued:
		case !c.Options[i].Known:
			c.apply(g.value, tagMay)
		default:
			c.apply(g.value, g.tags)
		}
	}
}

// operandRoles returns the tags of each operand in turn, and the place of the one that takes any number, or -1.
func (c *command) operandRoles() (roles []tag, repeated int) {
	specs := strings.Fields(c.entry().operands)
	if c.tags.has(tagScript) && len(specs) > 1 {
		specs = specs[1:]
	}
	roles, repeated = make([]tag, len(specs)), -1
	for i, spec := range specs {
		spec, dots := strings.CutSuffix(spec, "...")
		roles[i] = c.adjust(parseTags(spec))
		if dots {
			repeated = i
		}
	}
	return roles, repeated
}

// applyOperands gives each operand its tags.
func (c *command) applyOperands() {
	roles, repeated := c.operandRoles()
	if c.is(hereIfBare) && len(c.operands) <= repeated && !c.tags.has(tagNames) {
		c.applyOperand(effects.Word{Text: "."}, roles[repeated])
	}
	// An unknown number of words shifts the rest, so that any later role may fall to unknown text.
	shifted := c.spilled || c.tags.has(tagNames)
	for i, word := range c.operands {
		at := i
		if repeated >= 0 {
			at = min(i, repeated)
		}
		switch {
		case at >= len(roles):
			c.veto()
			c.apply(word, tagMay)
		case roles[at].has(tagCommand):
			c.applyCommand(i, roles[at].scope(), shifted)
			return
		default:
			c.applyOperand(word, roles[at])
			shifted = shifted || word.Split && at != repeated
		}
	}
	if shifted && len(roles) > 0 {
		c.applyUnknownOperands(roles[len(roles)-1])
	}
}

// applyUnknownOperands gives a role to operands that the line does not show.
func (c *command) applyUnknownOperands(role tag) {
	if role.has(tagCommand) {
		c.applyCommand(len(c.operands), role.scope(), true)
	} else {
		c.applyOperand(anyWords, role)
	}
}

// applyCommand records the command that starts at one of the operands.
func (c *command) applyCommand(first int, scope effects.Scope, shifted bool) {
	if scope == effects.Direct {
		c.runOperands(c.operands[first:], shifted)
	} else {
		c.startOperands(first, scope)
	}
}

// adjust changes an operand's tags as the options say.
func (c *command) adjust(role tag) tag {
	if !role.has(pathTags) {
		return role
	}
	if c.tags.has(tagRecursive) {
		role |= tagTree
	}
	if c.tags.has(tagInPlace) && role.has(tagRead) {
		role |= tagEdit
	}
	if c.dry() && role.has(tagEdit) {
		role = role&^tagEdit | tagList
	}
	return role
}

// dry reports whether an option surely keeps the program from changing its operands.
func (c *command) dry() bool {
	return c.tags.has(tagDry) && !c.tags.has(tagInPlace) && !c.doubtful()
}

// applyOperand is apply, with the options that narrow or widen a tree.
func (c *command) applyOperand(word effects.Word, role tag) {
	first := len(c.Files)
	c.apply(word, role)
	for i := first; i < len(c.Files); i++ {
		c.narrow(&c.Files[i])
	}
}

// apply records what some tags say of one word.
func (c *command) apply(word effects.Word, tags tag) {
	if word.Text == "" {
		return
	}
	c.applyRead(word, tags)
	c.applyChange(word, tags)
	switch {
	case tags.has(tagData) && strings.HasPrefix(word.Text, effects.Hole):
		c.apply(word, tagRead)
	case tags.has(tagData) && word.Text[0] == '@':
		c.apply(effects.Word{Text: word.Text[1:]}, tagRead)
	case tags.has(tagShell):
		c.run(effects.Run{Script: &word, POSIX: true, Scope: tags.scope()})
	case tags.has(tagProgram):
		c.run(effects.Run{Words: []effects.Word{word, anyWords}, Scope: tags.scope()})
	case tags.has(tagURL):
		c.URLs = append(c.URLs, word)
	case tags.language() != 0 && tags.has(tagRead):
		c.runCodeFile(tags.language(), word)
	case tags.language() != 0:
		c.Code = append(c.Code, effects.Code{Language: tags.language(), Text: &word})
	}
}

func (c *command) applyRead(word effects.Word, tags tag) {
	switch {
	case word.Text == "-":
	case tags.has(tagRead | tagNames):
		c.touch(word, effects.Read, tags)
	case tags.has(tagMay) && (word.Known() || word.Found != nil):
		c.touch(word, effects.MayRead, tags)
	}
}

// applyChange records that a path is edited, or else that it is only named.
func (c *command) applyChange(word effects.Word, tags tag) {
	isDash := word.Text == "-"
	filters := isDash && tags.has(tagRead) && !c.tags.has(tagInPlace) // from standard input to standard output
	switch {
	case tags.has(tagEdit) && !filters, tags.has(tagOut) && !isDash:
		c.touch(word, effects.Edit, tags)
	case tags.has(tagList) && !tags.has(tagRead):
		c.touch(word, effects.List, tags&^tagTree)
	}
}

func (c *command) touch(path effects.Word, access effects.Access, tags tag) {
	c.add(effects.NamedFile{
		Path: path, Access: access, Purpose: tags.purpose(access),
		Tree: tags.has(tagTree), Entry: tags.has(tagEntry), Below: tags.has(tagBelow),
	})
}

// add records a file, whose paths are relative to where the program works.
func (c *command) add(f effects.NamedFile) {
	if f.Path.Text == "" {
		return
	}
	if f.FromTop && c.dir != "" {
		f.FromTop = false // the directory is most often the top of its repository
	}
	f.Path = f.Path.Within(c.dir)
	if f.From != nil {
		from := f.From.Within(c.dir)
		f.From = &from
	}
	c.Files = append(c.Files, f)
}

// reapply records the command's files and commands afresh, after a hook has changed its tags or its operands.
func (c *command) reapply() {
	c.Files, c.Runs, c.URLs, c.Code, c.dir = nil, nil, nil, nil, ""
	c.applyOptions()
	c.applyOperands()
}
