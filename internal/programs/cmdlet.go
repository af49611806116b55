package programs

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// A Cmdlet describes one of PowerShell's commands. It is static data. A walker calls [Cmdlet.Bind], works out the
// values, and hands them to [Table.DescribeCmdlet].
type Cmdlet struct {
	// Names holds its main name, then the aliases that it has on every system. WindowsAliases holds those that it has
	// only on Windows, and LegacyAliases those that only Windows PowerShell 5.1 has. Aliases are in lower case.
	Names, WindowsAliases, LegacyAliases string
	// Parameters lists all but the common parameters, as [Entry.Options] does: -Tail,-Last= takes a value, and -Raw
	// is a switch. The first spelling is the main one.
	Parameters string
	// Dynamic lists the parameters that the file system's provider adds. An abbreviation means one of these only if
	// it fits none of the others.
	Dynamic string
	// Positions names the parameters that values without a name go to, in turn. The one with dots takes all the rest.
	Positions string
	// WhatIf is set if it takes -WhatIf and -Confirm.
	WhatIf bool

	// Twin is the Unix command from whose entry the cmdlet takes its files, risks and presets. Its words are:
	//
	//	rm           itself
	//	-r?Recurse   -r, if that parameter is given
	//	$Path        the values of that parameter. $Path includes those of -LiteralPath.
	//	-o=$OutFile  -o before each value
	//
	// If the first word is left out, there is no such command.
	Twin string
	// Like holds further Unix commands that rules know it by. They are written as Twin is, and commas separate them.
	Like string

	// These are as in [Entry].
	Preset effects.Presets
	Traits trait.Set
	Risks  risk.Set
	Facts  effects.Facts
	Prints effects.Output
	Hook   func(*Command)
	// OnDrive covers its [Command.Items]. Without it, no preset covers them.
	OnDrive func(*Command)
	// Targets holds the space-separated parameters that name the remote thing which it works on.
	Targets string
}

// Name returns the cmdlet's main name.
func (c *Cmdlet) Name() string {
	name, _, _ := strings.Cut(c.Names, " ")
	return name
}

// Entry returns those of the cmdlet's facts that a program has too.
func (c *Cmdlet) Entry() *Entry {
	return &Entry{
		Names: c.Names, Preset: c.Preset, Traits: c.Traits, Risks: c.Risks, Facts: c.Facts, Prints: c.Prints,
		More: &More{Targets: c.Targets},
	}
}

// FindCmdlet returns the cmdlet that a name or an alias stands for, in any case, or nil. It is not sure if the name may
// stand for something else: curl is an alias only in 5.1, and "content" is Get-Content unless a program has that name.
func (t *Table) FindCmdlet(name string, windows bool) (found *Cmdlet, sure bool) {
	name = strings.ToLower(name)
	if module, plain, qualified := strings.Cut(name, `\`); qualified && strings.Contains(plain, "-") {
		if strings.Trim(module, ".~") == "" || strings.ContainsAny(module, "/:") {
			return nil, false // it is a path
		}
		found = t.findCmdlet(func(c *Cmdlet) bool { return strings.EqualFold(c.Name(), plain) })
		return found, found != nil && wordlist.Among(module, builtInModules)
	}
	found = t.findCmdlet(func(c *Cmdlet) bool {
		return strings.EqualFold(c.Name(), name) || wordlist.Among(name, c.Names) ||
			windows && wordlist.Among(name, c.WindowsAliases)
	})
	if found != nil {
		return found, true
	}
	return t.findCmdlet(func(c *Cmdlet) bool {
		noun, gets := strings.CutPrefix(c.Name(), "Get-")
		return windows && wordlist.Among(name, c.LegacyAliases) ||
			gets && strings.EqualFold(noun, name) && t.Lookup(name).IsUnlisted()
	}), false
}

const builtInModules = `microsoft.powershell.core microsoft.powershell.management microsoft.powershell.utility
	microsoft.powershell.security microsoft.powershell.archive microsoft.powershell.host`

func (t *Table) findCmdlet(fits func(*Cmdlet) bool) *Cmdlet {
	for _, family := range t.Cmdlets {
		for i := range family {
			if fits(&family[i]) {
				return &family[i]
			}
		}
	}
	return nil
}
