package programs

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// A Usage gives a risk, and words for it, to the commands of a program that fit a pattern. In a list of usages the
// first that fits counts, so one with no risk is an exception to those after it. It is an alias, so that a table
// may leave out the keys.
type Usage = struct {
	// Pattern lists what the command starts with, separated by white space:
	//
	//	migrate reset           these operands, and then any others
	//	volume rm|prune         one of several, each a wildcard
	//	... delete              any operands first, short of a verb that only reads
	//	db push --force-reset   with this option, wherever it stands
	//	deploy !--local         without that one
	Pattern string
	// Risks are added to the command. SecretPrint stands for printing an [effects.Secret], which is a risk only if it
	// is shown.
	Risks risk.Set
	// does follows the command in a reason. If it is empty, the risk's general words do.
	Does string
}

// readingVerbs end the search of a pattern that starts with dots.
const readingVerbs = "list ls describe show get view logs help"

// applyUsages gives the command the risks of the first usage that fits it.
func (c *Command) applyUsages(usages []Usage) {
	i := slices.IndexFunc(usages, func(u Usage) bool { return c.Fits(u.Pattern) })
	if i >= 0 {
		c.fitsUsage = true
		c.ApplyUsage(usages[i])
	}
}

// ApplyUsage gives the command the risks of a usage, whatever its pattern.
func (c *Command) ApplyUsage(u Usage) {
	if u.Risks&risk.SecretPrint != 0 {
		c.Prints = effects.Secret
		u.Risks &^= risk.SecretPrint
	}
	switch {
	case u.Risks == 0:
	case u.Does == "":
		c.Risks.Add(u.Risks)
	default:
		c.Risks.AddWorded(u.Risks, risk.Words{Does: u.Does})
	}
}

// Fits reports whether the command fits the pattern of a [Usage].
func (c *Command) Fits(pattern string) bool { return c.matches(pattern, false) }

// matches is Fits. With orMay, it also holds if the command fits for some value of its unknown words.
func (c *Command) matches(pattern string, orMay bool) bool {
	var wanted []string
	for item := range strings.FieldsSeq(pattern) {
		names, negated := strings.CutPrefix(item, "!")
		mayBeHidden := orMay && c.Hidden && !negated
		if !strings.HasPrefix(names, "-") {
			wanted = append(wanted, item)
		} else if c.SwitchedOn(names) == negated && !mayBeHidden {
			return false
		}
	}
	// After the last listed subcommand, an unknown word is an argument and no further verb.
	isComplete := len(c.Path) > 1 && !c.Entry().IsUnlisted() && c.Entry().Subs == nil
	return operandsFit(c.Operands, wanted, orMay && (!isComplete || !strings.HasPrefix(pattern, "...")))
}

// operandsFit reports whether operands start with the wanted ones. One that may be an option's value may be left out.
func operandsFit(operands []effects.Operand, wanted []string, orMay bool) bool {
	if len(wanted) == 0 {
		return true
	}
	anywhere := wanted[0] == "..."
	if anywhere {
		wanted = wanted[1:]
	}
	for i, operand := range operands {
		if wordlist.Matches(operand.Text, wanted[0]) {
			return operandsFit(operands[i+1:], wanted[1:], orMay)
		}
		if orMay && mayFit(operand.Word, wanted[0]) && (operand.Split || operandsFit(operands[i+1:], wanted[1:], true)) {
			return true
		}
		skipped := operand.MayBeValue || operand.MayBeOption || anywhere && !wordlist.Among(operand.Text, readingVerbs)
		if !skipped {
			return false
		}
	}
	return false
}

// mayFit reports whether a word's unknown parts could make it match one of some wildcards, which bars separate.
func mayFit(word effects.Word, wildcards string) bool {
	return isUnknownText(word) && slices.ContainsFunc(strings.Split(wildcards, "|"), func(wildcard string) bool {
		return (&rules.Rule{Resource: wildcard}).Fit(word.Text) != rules.Miss
	})
}
