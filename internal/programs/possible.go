package programs

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/risk"
)

// PossibleRisks returns the risks that a command could have for some value of its unknown words: "git reset $MODE"
// could discard work, and `git commit -m "$TEXT"` could not. It relies on what the entries declare.
func (t *Table) PossibleRisks(name string, args []effects.Word) risk.Set {
	if use, isCmdlet := t.describeByMainName(name, args); isCmdlet {
		for _, words := range use.Equivalents {
			use.Risks.Add(t.PossibleRisks(words[0].Text, words[1:]))
		}
		return use.Risks.Set
	}
	c := t.readByName(name, args, false)
	if c.hasUnknownOperation() {
		return risk.All
	}
	return c.Risks.Set | c.declaredRisks()
}

// hasUnknownOperation reports whether an unknown word stands where a subcommand may, as in git "$X".
func (c *Command) hasUnknownOperation() bool {
	if c.Known && c.Entry().IsUnlisted() && c.Operation > 0 {
		return !c.Operands[c.Operation-1].Known()
	}
	return c.Entry().Subs != nil &&
		slices.ContainsFunc(c.Positional, func(w effects.Word) bool { return w.Text == effects.Hole })
}

// declaredRisks returns the risks that the command's unknown words could bring.
func (c *Command) declaredRisks() risk.Set {
	var possible risk.Set
	if c.Hidden {
		for spec := range c.optionSpecs() {
			possible |= spec.Risks
		}
	}
	if c.Hidden || slices.ContainsFunc(c.Positional, isUnknownText) {
		possible |= c.Entry().HookRisks
	}
	if slices.ContainsFunc(c.Args[:c.SubAt], isUnknownText) {
		possible |= c.Path[0].HookRisks
	}
	for _, code := range c.Code {
		if code.Language.IsQuery() && code.Text != nil && !code.Text.Known() {
			possible |= risk.DataDestroy
		}
	}
	for _, entry := range c.Path {
		possible |= c.risksOfUsages(entry.Usages)
	}
	return possible
}

// risksOfUsages returns the risks of the usages that may fit, up to the first that surely does.
func (c *Command) risksOfUsages(usages []Usage) risk.Set {
	var possible risk.Set
	for _, u := range usages {
		if c.matches(u.Pattern, true) {
			possible |= u.Risks &^ risk.SecretPrint
		}
		if c.Fits(u.Pattern) {
			break
		}
	}
	return possible
}

func isUnknownText(word effects.Word) bool { return !word.Known() && word.Found == nil }
