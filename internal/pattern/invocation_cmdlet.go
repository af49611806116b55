package pattern

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// A cmdlet holds the further ways in which rules know one of PowerShell's commands.
type cmdlet struct {
	// entry is nil if the catalog lacks the cmdlet.
	entry *programs.Cmdlet
	// folded is the command with its text in lower case. It is worked out when an ask or a deny first needs it.
	folded *Invocation
}

// newCmdlet returns nil for a command that is no cmdlet. One that the catalog lacks may be, if its name has a hyphen.
func newCmdlet(c *effects.Command) *cmdlet {
	switch {
	case c.Unknown != "" || len(c.Words) == 0:
	case c.Use.Cmdlet:
		entry, _ := catalog.Table.FindCmdlet(c.Use.Program, false)
		return &cmdlet{entry: entry}
	case !c.Use.Known && strings.Contains(path.Base(c.Words[0].Text), "-"):
		return new(cmdlet)
	}
	return nil
}

// IsCmdletName reports whether a word is written as the name of a cmdlet is: Verb-Noun, with a capital.
func IsCmdletName(word string) bool {
	verb, noun, _ := strings.Cut(word, "-")
	return noun != "" && verb != "" && ascii.LeadingIdentifier(verb) == verb && verb[:1] != strings.ToLower(verb[:1])
}

// AsCmdlet returns a pattern for commands with the main name of the cmdlet that its first word stands for on every
// system: "del *" gives "Remove-Item *". It returns any other pattern as it is.
func (p Pattern) AsCmdlet() Pattern {
	name, _, _ := strings.Cut(p.Text, " ")
	if cmdlet := catalog.CmdletName(name, false); cmdlet != "" {
		p.Text = cmdlet + p.Text[len(name):]
	}
	return p
}

// initials returns the [initial] of each of the cmdlet's aliases.
func (c *cmdlet) initials() (initials uint32) {
	if c == nil || c.entry == nil {
		return 0
	}
	for _, names := range [...]string{c.entry.Names, c.entry.WindowsAliases, c.entry.LegacyAliases} {
		for name := range strings.FieldsSeq(names) {
			initials |= initial(name)
		}
	}
	return initials
}

// takesPipedWords reports whether the pipeline may give the command arguments that the line does not show.
func (c *Invocation) takesPipedWords() bool { return c.Use.Cmdlet && c.IsPipedInto() }

// fitCmdletExactly compares a cmdlet with an allow's pattern, under its aliases and with names in any case. An alias
// that is a program elsewhere, such as rm, does not count.
func (c *Invocation) fitCmdletExactly(p Pattern) rules.Fit {
	name, arguments, _ := strings.Cut(p.Text, " ")
	if entry := c.cmdlet.entry; entry != nil && wordlist.Among(strings.ToLower(name), entry.Names) {
		name = entry.Name()
	}
	if !strings.Contains(name, "-") { // "format*" is not meant for Format-Volume
		return rules.Miss
	}
	p.Text = foldNames(effects.WithArgs(name, arguments))
	best := rules.Miss
	for _, text := range c.exact {
		best = max(best, p.Fit(foldNames(text)))
	}
	return best
}

// foldNames puts the names of a cmdlet and of its parameters in lower case.
func foldNames(text string) string {
	words := strings.Split(text, " ")
	for i, word := range words {
		if i == 0 || strings.HasPrefix(word, "-") {
			words[i] = strings.ToLower(word)
		}
	}
	return strings.Join(words, " ")
}

// fitCmdletLoosely compares a cmdlet with the pattern of an ask or a deny: under every alias, in any case, and with
// either slash.
func (c *Invocation) fitCmdletLoosely(p Pattern) rules.Fit {
	name, arguments, _ := strings.Cut(p.Text, " ")
	if !c.Use.Cmdlet && !IsCmdletName(name) && !IsCmdletName(c.Use.Program) {
		return rules.Miss
	}
	if c.cmdlet.folded == nil {
		c.cmdlet.folded = c.withFoldedText()
	}
	if c.cmdlet.hasName(name) {
		name = c.cmdlet.entry.Name()
	}
	text := effects.WithArgs(name, arguments)
	if p.Glob { // its backslashes are escapes
		text = strings.ToLower(text)
	} else {
		text = foldText(text)
	}
	return c.cmdlet.folded.fitSpellings(p.With(text))
}

// hasName reports whether a name stands for the cmdlet in some release of PowerShell, on some system.
func (c *cmdlet) hasName(name string) bool {
	if c.entry == nil {
		return false
	}
	name = strings.ToLower(name[strings.LastIndexByte(name, '\\')+1:]) // without its module
	return strings.EqualFold(name, c.entry.Name()) || wordlist.Among(name, c.entry.Names) ||
		wordlist.Among(name, c.entry.WindowsAliases) || wordlist.Among(name, c.entry.LegacyAliases)
}

func (c *Invocation) withFoldedText() *Invocation {
	command := &effects.Command{Words: slices.Clone(c.Words), Env: c.Env, Dir: c.Dir, Use: foldUse(c.Use)}
	for i := range command.Words {
		command.Words[i].Text = foldText(command.Words[i].Text)
	}
	if !c.Use.Cmdlet {
		command.Use = catalog.Describe(path.Base(command.Words[0].Text), command.Words[1:])
	}
	folded := c.line.newInvocation(command)
	if c.Written != nil {
		folded.addExact(foldText(strings.Join(c.Written, " ")))
		folded.addExact(foldText(strings.Join(c.Unquoted, " ")))
	}
	return folded
}

func foldText(text string) string { return strings.ReplaceAll(strings.ToLower(text), `\`, "/") }

// foldUse applies [foldText] to a cmdlet's options and operands.
func foldUse(use effects.Use) effects.Use {
	use.Options, use.Operands = slices.Clone(use.Options), slices.Clone(use.Operands)
	for i := range use.Options {
		option := &use.Options[i]
		option.Names, option.Value = strings.Fields(foldText(strings.Join(option.Names, " "))), foldText(option.Value)
	}
	for i := range use.Operands {
		use.Operands[i].Text = foldText(use.Operands[i].Text)
	}
	return use
}
