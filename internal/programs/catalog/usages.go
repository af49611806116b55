package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// A usage gives a risk, and words for it, to the commands of a program that fit a pattern. In a list of usages the
// first that fits counts, so one with no risk is an exception to those after it.
type usage struct {
	// pattern lists what the command starts with, apart by white space:
	//
	//	migrate reset           these operands, and then any others
	//	volume rm|prune         one of several, each a wildcard
	//	... delete              any operands first, short of a verb that only reads
	//	db push --force-reset   with this option, wherever it stands
	//	deploy !--local         without that one
	pattern string
	// risks are added to the command. SecretPrint stands for printing a [Secret], which is a risk only if it is shown.
	risks risk.Set
	// does follows the command in a reason. If it is empty, the risk's general words do.
	does string
}

// The verbs that command lines have in common.
const (
	readingVerbs  = "list ls describe show get view logs help"
	deletingVerbs = "delete|delete-*|destroy|remove|remove-*|rm|del|purge|purge-*|terminate|terminate-*"
)

// applyUsages gives the command the risks of the first usage that fits it.
func (c *command) applyUsages(usages []usage) {
	i := slices.IndexFunc(usages, func(u usage) bool { return fits(&c.Use, u.pattern) })
	if i >= 0 {
		c.applyUsage(usages[i])
	}
}

func (c *command) applyUsage(u usage) {
	switch {
	case u.risks == risk.SecretPrint:
		c.Prints = effects.Secret
	case u.does == "":
		c.Risks.Add(u.risks)
	default:
		c.Risks.AddWorded(u.risks, risk.Words{Does: u.does})
	}
}

// fits reports whether the command fits the pattern of a [usage].
func fits(u *effects.Use, pattern string) bool {
	var wanted []string
	for item := range strings.FieldsSeq(pattern) {
		names, negated := strings.CutPrefix(item, "!")
		if !strings.HasPrefix(names, "-") {
			wanted = append(wanted, item)
		} else if switchedOn(u, names) == negated {
			return false
		}
	}
	return operandsFit(u.Operands, wanted)
}

// switchedOn reports whether one of some options, apart by bars, is given with any value but false.
func switchedOn(u *effects.Use, names string) bool {
	on := false
	for _, option := range u.Options {
		if slices.ContainsFunc(option.Names, func(name string) bool { return fitsAny(name, names) }) {
			on = !wordlist.Among(option.Value, "false 0")
		}
	}
	return on
}

// operandsFit reports whether operands start with the wanted ones. One that may be an option's value may be left out.
func operandsFit(operands []effects.Operand, wanted []string) bool {
	if len(wanted) == 0 {
		return true
	}
	anywhere := wanted[0] == "..."
	if anywhere {
		wanted = wanted[1:]
	}
	for i, operand := range operands {
		if fitsAny(operand.Text, wanted[0]) {
			return operandsFit(operands[i+1:], wanted[1:])
		}
		skipped := operand.MayBeValue || operand.MayBeOption || anywhere && !wordlist.Among(operand.Text, readingVerbs)
		if !skipped {
			return false
		}
	}
	return false
}

// fitsAny reports whether a word matches one of some wildcards, which stand apart by bars or white space.
func fitsAny(word, wildcards string) bool {
	for wildcard := range strings.FieldsFuncSeq(wildcards, func(r rune) bool { return r == '|' || r <= ' ' }) {
		if rules.Match(wildcard, word) {
			return true
		}
	}
	return false
}

// allowHelp makes a command read-only that asks for nothing but the help of a listed subcommand. An unlisted one
// may be a plug-in, which would run.
func (c *command) allowHelp() {
	onlyHelp := len(c.given) == 1 && len(c.operands) == 0 && c.asksForHelp()
	if onlyHelp && !c.hidden && !slices.Contains(c.path, &unlistedProgram) {
		c.preset, c.Destructive, c.vetoed, c.unlisted = effects.ReadOnly, false, false, false
		c.Files, c.Runs = nil, nil
	}
}

// hasOnly reports whether the command has no options but some, which are named as for has.
func (c *command) hasOnly(names string) bool {
	return !slices.ContainsFunc(c.given, func(g given) bool { return !g.is(names) })
}

// mayNameHost reports whether a word may be an address, and no path or name on this machine.
func mayNameHost(word effects.Word) bool { return !word.Known() || strings.Contains(word.Text, "://") }
