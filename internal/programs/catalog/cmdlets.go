package catalog

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// CmdletName returns the main name of the cmdlet that a name or an alias stands for, in any case, or else "".
// CmdletName("DEL", false) is "Remove-Item". So is CmdletName("rm", true), but only on Windows.
func CmdletName(name string, windows bool) string {
	if found, sure := Table.FindCmdlet(name, windows); sure {
		return found.Name()
	}
	return ""
}

// DescribeCmdlet is [Describe] for a cmdlet and plain words, such as those of a rule. If the name is that of no cmdlet
// on Linux, it describes the program.
func DescribeCmdlet(name string, args []effects.Word) effects.Use {
	if found, sure := Table.FindCmdlet(name, false); sure {
		return Table.DescribeCmdlet(found, found.BindWords(args))
	}
	return Describe(name, args)
}

// EntryOf returns the entry of a command's program or cmdlet. It is never nil.
func EntryOf(use *effects.Use) *programs.Entry {
	if use.Cmdlet {
		if found, sure := Table.FindCmdlet(use.Program, false); sure {
			return found.Entry()
		}
	}
	return Table.Lookup(use.Program)
}

// LooksLikeCmdlet reports whether a name that the table lacks has the form Verb-Noun. In lower case, that takes one of
// the usual verbs, since many programs have a dash in their names.
func LooksLikeCmdlet(name string) bool {
	const verbs = `get set new add remove clear reset invoke import export install uninstall register unregister
		start stop restart enable disable publish`
	verb, noun, _ := strings.Cut(name[strings.LastIndexByte(name, '\\')+1:], "-")
	if !ascii.IsIdentifier(verb) || !ascii.IsIdentifier(noun) || strings.ContainsAny(name, "/:") || name[0] == '.' {
		return false
	}
	return (verb != strings.ToLower(verb) || wordlist.Among(verb, verbs)) && Table.Lookup(name).IsUnlisted()
}

// NameInAnyCase returns a pattern for [effects.Found] that matches a wildcard's names whatever their case. The names of
// build output and of a repository stay as they are, so that they are recognised.
func NameInAnyCase(wildcard string) string {
	if names.IsBuildOutput(wildcard) || wildcard == ".git" {
		return wildcard
	}
	return anyCase(wildcard)
}

// GuessOfCmdlet returns guess.destroy for the words of a cmdlet that the table lacks, if its name says that it destroys
// something, as Remove-AzResourceGroup does.
func GuessOfCmdlet(words []effects.Word) risk.Set {
	// These last no longer than the shell.
	const ofShell = `job module event typedata history pssession psdrive psbreakpoint psreadlinekeyhandler cimsession
		psreadlineoption`
	name := words[0].Text[strings.LastIndexByte(words[0].Text, '\\')+1:]
	verb, noun, isCmdlet := strings.Cut(name, "-")
	if !isCmdlet || strings.ContainsAny(name, "/.") || wordlist.Among(strings.ToLower(noun), ofShell) {
		return 0
	}
	for _, word := range words[1:] {
		if wordlist.Among(strings.ToLower(word.Text), "-whatif -wi -whatif:true -whatif:$true -?") {
			return 0
		}
	}
	if verb = strings.ToLower(verb); verb == "remove" { // it is PowerShell's only verb for deleting
		verb = "delete"
	}
	isVerb := names.IsDestroyingVerb(verb) || names.IsRemovingVerb(verb)
	if !isVerb || !names.WordsSayDestroy(append([]string{verb}, names.Words(noun)...)) {
		return 0
	}
	return risk.GuessDestroy
}

// namesMember reports whether a value may stand for a member of an enumeration, which is given in lower case.
// PowerShell takes the start of a member's name, in any case.
func namesMember(value effects.Word, member string) bool {
	return value.Text != "" && strings.HasPrefix(member, strings.ToLower(strings.TrimSpace(value.Text)))
}
