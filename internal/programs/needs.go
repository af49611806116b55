package programs

import (
	"path"
	"strings"

	"permhook/internal/effects"
)

// A Need gives the places that the commands which fit some patterns change. See [effects.Need].
type Need struct {
	// Patterns is empty if every command fits.
	Patterns string
	// Roots holds the space-separated roots. Three more forms stand for the command's own words: an option for its
	// value, OPERAND for the last operand after the subcommand, and EDITED for the last path that the entry edits.
	Roots string
	Below string
}

// addNeeds records the needs that fit the command. One that only looks at things, or prints help, has none.
func (c *Command) addNeeds() {
	needs := c.Path[0].Extra().Needs
	if len(needs) == 0 || c.Presets&effects.ReadOnly != 0 || c.SwitchedOn("-h|--help|--dry-run") {
		return
	}
	for _, need := range needs {
		if need.Patterns != "" && !c.fitsOneOf(need.Patterns) {
			continue
		}
		var roots []string
		for root := range strings.FieldsSeq(need.Roots) {
			if root = c.fillRoot(root); root != "" {
				roots = append(roots, root)
			}
		}
		c.Needs = append(c.Needs, effects.Need{Roots: roots, Below: need.Below})
	}
}

// fillRoot puts the command's own word in the place of a root that stands for one. It returns "" if there is none.
func (c *Command) fillRoot(root string) string {
	var word string
	switch {
	case root[0] == '-':
		word = c.valueAsWritten(root)
	case root == "OPERAND" && len(c.Positional) > 0:
		word = c.Positional[len(c.Positional)-1].Text
	case root == "EDITED":
		return c.lastEdited()
	case root != "OPERAND":
		return root
	}
	if word == "" || path.IsAbs(word) {
		return word
	}
	return "./" + word
}

// valueAsWritten returns the value of a long option, whether or not the entry lists that.
func (c *Command) valueAsWritten(option string) (value string) {
	for i, word := range c.Args {
		if attached, ok := strings.CutPrefix(word.Text, option+"="); ok {
			value = attached
		} else if word.Text == option && i+1 < len(c.Args) {
			value = c.Args[i+1].Text
		}
	}
	return value
}

// lastEdited returns the last path that the command edits, as a root.
func (c *Command) lastEdited() (root string) {
	for _, f := range c.Files {
		switch {
		case f.Access != effects.Edit:
		case path.IsAbs(f.Path.Text):
			root = f.Path.Text
		default: // the path of a file already starts with Dir
			root = "./" + strings.TrimPrefix(f.Path.Text, strings.TrimSuffix(c.Dir, "/")+"/")
		}
	}
	return root
}
