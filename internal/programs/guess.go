package programs

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// guessByName adds guess.destroy if the table does not know the command's operation, and its name says that it
// destroys something.
func (c *Command) guessByName() {
	operands := c.unexplainedOperands()
	if operands == nil && c.Known {
		return
	}
	if names.WordsSayDestroy(c.operationWords(operands)) && !LooksLikeRehearsal(&c.Use) {
		c.Risks.Add(risk.GuessDestroy)
	}
}

// guessSecretOutput takes a program that the table lacks to print a secret if its words say so.
func (c *Command) guessSecretOutput() {
	const forms = `auth token|print-token|print-access-token, config|configure get *token|*secret|*password|*api?key,
		--show-token|--show-secret|--show-secrets|--show-password`
	if !c.Known && len(c.Args) > 0 && c.fitsOneOf(forms) && !LooksLikeRehearsal(&c.Use) {
		c.Prints = effects.Secret
	}
}

// OperandsSayDestroy reports whether a command's last operands, which it hands to the project's own program, say that
// they destroy something that lasts, as in cargo run -- db drop. A verb alone is likely a trial of the program.
func (c *Command) OperandsSayDestroy(count int) bool {
	words := c.operationWords(c.Operands[max(0, len(c.Operands)-count):])
	return names.WordsSayDestroy(words) && names.NameLastingThing(words) && !c.handsOnRehearsal()
}

// handsOnRehearsal reports whether any argument, even one after "--", asks for help or a dry run.
func (c *Command) handsOnRehearsal() bool {
	isRehearsal := func(arg effects.Word) bool { return wordlist.Among(arg.Text, rehearsals+" -h help") }
	return slices.ContainsFunc(c.Args, isRehearsal)
}

// unexplainedOperands returns the operands that may name an operation which the table does not know.
func (c *Command) unexplainedOperands() []effects.Operand {
	// What these run is followed, or is the project's own build output.
	const developmentTool = trait.RunsTasks | trait.RunsScripts | trait.NodeTool | trait.PythonTool
	entry := c.Entry()
	switch {
	case c.fitsUsage || c.Risks.Set != 0 || c.Presets != 0 || len(c.Runs)+len(c.Scripts) > 0:
		return nil
	case c.runsProgramFile():
		return c.Operands[1:]
	case c.Interpreter, c.Path[0].Traits&developmentTool != 0, strings.HasPrefix(entry.Operands, "text"):
		return nil
	case !c.Known, entry.IsUnlisted(), entry.Subs != nil, entry.Usages != nil && entry.Operands == "may...":
		return c.Operands
	}
	return nil
}

// runsProgramFile reports whether the first operand is a program that an interpreter runs, as in python admin.py.
func (c *Command) runsProgramFile() bool {
	return len(c.Operands) > 1 && slices.ContainsFunc(c.Code, func(code effects.Code) bool {
		return code.File != nil && !code.Language.IsQuery() && code.File.Text == c.Operands[0].Text
	})
}

// operationWords returns the words of the first few operands, up to a path or other text. They end soon after a
// destroying verb, since the names of its objects follow it.
func (c *Command) operationWords(operands []effects.Operand) []string {
	const mostOperands = 4
	var words []string
	count := 0
	for i, operand := range operands {
		if operand.MayBeValue && !c.mayBeOperation(operand, operands[i+1:]) || !operand.Known() {
			continue
		}
		if !isOperationName(operand.Text) || count == mostOperands {
			return words
		}
		own := names.Words(operand.Text)
		if len(own) > 1 && (count == mostOperands-1 || slices.ContainsFunc(words, names.IsDestroyingVerb)) {
			return words
		}
		words, count = append(words, own...), count+1
	}
	if count == 0 && !c.Known && c.SwitchedOn("--delete|--delete-all|--destroy|--drop|--purge|--wipe") {
		return []string{"delete"} // the option is the operation
	}
	return words
}

// mayBeOperation reports whether an operand that follows an unlisted option is more likely an operation than a value.
func (c *Command) mayBeOperation(operand effects.Operand, later []effects.Operand) bool {
	const switches = `-y --yes --force -q --quiet -v --verbose --debug --json --live --all --no-input --non-interactive
		--action --operation`
	at := slices.IndexFunc(c.Args, func(arg effects.Word) bool { return arg.Text == operand.Text })
	if at > 0 && wordlist.Among(c.Args[at-1].Text, switches) {
		return true
	}
	isFirst := c.Operands[0].Text == operand.Text
	return isFirst && len(later) > 0 && !later[0].MayBeValue && names.IsDestroyingVerb(operand.Text)
}

// isOperationName reports whether a word is shaped like delete, db:drop, db.drop or delete-all, and not like a path or
// text. A dot only counts before a verb, since it usually starts a file's extension.
func isOperationName(text string) bool {
	if dot := strings.LastIndexByte(text, '.'); dot > 0 {
		last := names.Words(text[dot+1:])
		if len(last) > 0 && (names.IsDestroyingVerb(last[0]) || names.IsRemovingVerb(last[0])) {
			text = strings.ReplaceAll(text, ".", ":")
		}
	}
	return !strings.ContainsFunc(text, func(r rune) bool { return ascii.EndsIdentifier(r) && r != '-' && r != ':' })
}

// rehearsals holds the options with which most programs only say what they would do.
const rehearsals = "--dry-run --dryrun --dry_run --dry --noop --what-if --pretend --simulate --preview --print --help"

// LooksLikeRehearsal reports whether a command asks for help or a dry run, in the ways that most programs share.
func LooksLikeRehearsal(u *effects.Use) bool {
	if n := len(u.Operands); n > 0 && u.Operands[n-1].Text == "help" {
		return true
	}
	for i, option := range u.Options {
		name := option.Names[len(option.Names)-1]
		if wordlist.Among(name, rehearsals) && !wordlist.Among(strings.ToLower(option.Value), "false 0 no none") {
			return true
		}
		// With a value, -h names a host.
		if name == "-h" && i == 0 && len(u.Options) == 1 && !option.Valued && !hasOptionValue(u) {
			return true
		}
	}
	return false
}

func hasOptionValue(u *effects.Use) bool {
	return slices.ContainsFunc(u.Operands, func(o effects.Operand) bool { return o.MayBeValue })
}
