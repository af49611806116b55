package programs

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/trait"
	"permhook/internal/wordlist"
)

// CutExtension splits the name of a Windows program, in lower case: `bin\Git.EXE` gives git and .exe. For any other
// name the extension is empty.
func CutExtension(name string) (plain, extension string) {
	extension = strings.ToLower(path.Ext(name))
	if extension == "" || !wordlist.Among(extension, ".exe .com .cmd .bat") {
		return name, ""
	}
	return strings.ToLower(name[strings.LastIndexByte(name, '\\')+1 : len(name)-len(extension)]), extension
}

// IsBatchFile reports whether cmd runs the file of some name.
func IsBatchFile(name string) bool {
	_, extension := CutExtension(name)
	return extension == ".cmd" || extension == ".bat"
}

// readByName is readForms for a name in any case, and with any of Windows' extensions. It sets Program.
func (t *Table) readByName(name string, args []effects.Word, onBSD bool) *Command {
	if plain, extension := CutExtension(name); extension != "" {
		return t.readWindowsProgram(plain, extension, args)
	}
	c := t.readForms(name, args, onBSD)
	if lower := strings.ToLower(name); !c.Known && lower != name && !t.Lookup(lower).IsUnlisted() {
		// Where the file system ignores case, RM is rm. Elsewhere it is another program.
		c = t.readForms(lower, args, onBSD)
		c.distrust()
	}
	c.Program = name
	return c
}

// readWindowsProgram reads a command whose name has an extension. An entry for that very name comes first, unless it
// lacks one of the options: find.exe may also be the GNU find that comes with Git.
func (t *Table) readWindowsProgram(plain, extension string, args []effects.Word) *Command {
	c := t.Read(plain+extension, args)
	if !c.Known || c.Unlisted && c.HasTrait(trait.Slashes) && !t.Lookup(plain).IsUnlisted() {
		c = t.Read(plain, args)
	}
	c.Program = c.Name
	c.Facts |= effects.TakesWindowsPaths
	c.Equivalents = append(c.Equivalents, Prepend(plain, args))
	if !c.HasTrait(trait.Slashes) || IsBatchFile(extension) {
		c.distrust()
	}
	if IsBatchFile(extension) && slices.ContainsFunc(args, MayBeCmdSyntax) {
		c.RunUnknown("what cmd makes of the arguments of a batch file")
		c.RunCmd("echo " + CommandLine(args))
	}
	return c
}

// distrust keeps every allow from resting on the entry, since the command may be another program.
func (c *Command) distrust() {
	c.WithdrawPresets()
	c.Wrapper, c.Facts = false, c.Facts&^effects.Measures
}

// MayBeCmdSyntax reports whether cmd would take some of an argument for its own. Quotes protect a word with a space
// from all but variables and other quotes.
func MayBeCmdSyntax(arg effects.Word) bool {
	isQuoted := strings.ContainsAny(arg.Text, " \t")
	return strings.ContainsAny(arg.Text, "\"%\r\n") || !isQuoted && strings.ContainsAny(arg.Text, "&|<>^")
}

// RunCmd records a line that the program gives to cmd.
func (c *Command) RunCmd(line string) { c.Run(CmdRun(line)) }

// CmdRun returns the run of a line by cmd.
func CmdRun(line string) effects.Run {
	return effects.Run{Script: &effects.Word{Text: line}, Dialect: effects.Cmd, Windows: true}
}
