package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// PossibleRisks returns the risks that a command could have for some value of its unknown words: "git reset $MODE"
// could discard work, and `git commit -m "$TEXT"` could not.
func PossibleRisks(name string, args []effects.Word) risk.Set {
	const mostTried = 4 // unknown words
	c := describe(name, args, nil)
	if c.hasUnknownOperation() {
		return risk.All
	}
	values := []string{".", "main", "+main", "drop table x", "flushall", "delete", "destroy", "node"}
	if c.hidden {
		values = append(values, c.optionNames()...)
	}
	var possible risk.Set
	tried := 0
	for i, arg := range args {
		if !strings.Contains(arg.Text, effects.Hole) || arg.Found != nil || tried == mostTried {
			continue
		}
		tried++
		for _, value := range values {
			filled := slices.Clone(args)
			filled[i] = effects.Word{Text: strings.ReplaceAll(arg.Text, effects.Hole, value)}
			possible |= describe(name, filled, nil).Risks.Set
		}
	}
	return possible
}

// hasUnknownOperation reports whether an unknown word stands where a subcommand may, as in git "$X".
func (c *command) hasUnknownOperation() bool {
	if c.Known && c.entry() == &unlistedProgram && c.Operation > 0 {
		return !c.Operands[c.Operation-1].Known()
	}
	return c.entry().subs != nil && slices.ContainsFunc(c.operands, func(w effects.Word) bool { return w.Text == effects.Hole })
}

// optionNames returns one spelling of each option that the command may take.
func (c *command) optionNames() []string {
	var names []string
	for _, p := range c.optionOwners() {
		for item := range strings.FieldsSeq(p.options) {
			name, _, _ := strings.Cut(parseOptionSpec(item).names, ",")
			names = append(names, name)
		}
	}
	return names
}
