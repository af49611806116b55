package follow

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/envfile"
	"permhook/internal/inline"
	"permhook/internal/programs/catalog"
	"permhook/internal/programs/trait"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// This file follows the values of env files through a line, to see if it only uses them or also shows them.

// An EnvExposure records where the values of env files had got to at some point of the line.
type EnvExposure struct {
	shown    bool
	inOutput Origins
}

// EnvExposure returns the record for the present point.
func (w *Walk) EnvExposure() EnvExposure {
	return EnvExposure{w.line.Env.Shown, w.Stdout.Origins() & envValues}
}

// RestoreEnvExposure goes back to a record, after commands whose output is checked in another way.
func (w *Walk) RestoreEnvExposure(earlier EnvExposure) {
	w.line.Env.Shown = earlier.shown
	if w.Stdout != nil {
		w.Stdout.from = w.Stdout.from&^envValues | earlier.inOutput
	}
}

// noteEnvFile remembers the variables of an env file that the line loads, or reads into a pipe or a substitution.
func (w *Walk) noteEnvFile(f *effects.File) {
	if f.Access != effects.Read && f.Access != effects.MayRead || w.EnvFileAt == nil || !f.Known() {
		return
	}
	name := w.EnvFileAt(f.Dir, f.Path)
	if name == "" {
		return
	}
	if !slices.Contains(w.line.Env.Files, name) {
		w.line.Env.Files = append(w.line.Env.Files, name)
	}
	from := fromLoaded
	if f.Purpose == effects.Load && w.reach == effects.InLine {
		from |= FromSecret
	}
	text, _ := w.Disk.ReadFile(name)
	w.Spend(len(text) / PriceOfNode)
	for _, v := range envfile.Parse(text) {
		if !v.Disabled {
			w.load(v.Name, from)
		}
	}
}

// noteDefaultEnvFile remembers the variables of .env for a launcher that adds variables and names no file of them.
func (w *Walk) noteDefaultEnvFile(c *Command) {
	isLoaded := func(f effects.NamedFile) bool { return f.Purpose == effects.Load }
	if c.Use.Is(effects.AddsVariables) && len(c.Use.Runs) > 0 && !w.Remote && !slices.ContainsFunc(c.Use.Files, isLoaded) {
		w.noteEnvFile(&effects.File{Dir: c.Dir, Path: ".env", Access: effects.MayRead, Purpose: effects.Load})
	}
}

func (w *Walk) load(name string, from Origins) {
	if w.loaded == nil {
		w.loaded = map[string]Origins{}
	}
	w.loaded[name] |= from
}

// NoteAssignment remembers a variable that is given a value from an env file.
func (w *Walk) NoteAssignment(name string, from Origins) {
	if from.Has(envValues) {
		w.load(name, from&envValues)
	}
}

// NoteInputTo is [Walk.NoteAssignment] for a variable that gets the present command's input or arguments, as by read.
func (w *Walk) NoteInputTo(name string) { w.NoteAssignment(name, w.Holes|w.Stdin.from.Origins()) }

// OriginsOfLoaded returns the origins that a variable has because an env file may have set it.
func (w *Walk) OriginsOfLoaded(name string) Origins {
	switch {
	case len(w.loaded) == 0:
		return 0
	case !effects.Known(name):
		return fromLoaded
	case name == "*", ascii.IsNumber(name):
		name = "@"
	}
	return w.loaded[name]
}

// ReadsEnvFile reports whether a command reads an env file, by an operand or a redirect.
func (w *Walk) ReadsEnvFile(c *Command) bool {
	isEnvFile := func(dir, name string) bool { return effects.KnownPath(dir, name) && w.EnvFileAt(dir, name) != "" }
	isOperand := func(f effects.NamedFile) bool { return f.Access == effects.Read && isEnvFile(c.Dir, f.Path.Text) }
	isInput := func(r effects.Redirect) bool { return r.Op == "<" && isEnvFile(r.Dir, r.Path) }
	return w.EnvFileAt != nil && (slices.ContainsFunc(c.Use.Files, isOperand) || slices.ContainsFunc(c.Redirects, isInput))
}

// originsOfArguments returns where the unknown text in a command's own words came from.
func (w *Walk) originsOfArguments(c *Command) Origins {
	if w.Holes != 0 && slices.ContainsFunc(c.Words, MayHaveOrigins) {
		return w.Holes
	}
	return 0
}

// envValuesPrinted returns the origins in env files of what a command prints, besides those of its input.
func (w *Walk) envValuesPrinted(c *Command) (from Origins) {
	if w.Stdout != nil && (c.Use.Prints == effects.Relayed || c.Use.TakesPaths != 0) && w.ReadsEnvFile(c) {
		from = fromEnvFile
	}
	if len(w.loaded) == 0 {
		return from
	}
	if mayPrintArguments(c) {
		from |= w.originsOfArguments(c) & envValues
	}
	if c.Use.Presets&effects.ReadOnly != 0 && slices.ContainsFunc(c.Use.Files, isUnknownFile) { // "no such file: …"
		from |= w.originsOfArguments(c) & fromEnvFile
	}
	return from | w.originsOfNamed(c)
}

// mayPrintArguments reports whether the unknown text in a command's words is likely to be printed, if only in an error.
func mayPrintArguments(c *Command) bool {
	isUnknownCode := func(code effects.Code) bool {
		return inline.Reads(code.Language) && code.Text != nil && !code.Text.Known()
	}
	return c.Use.Prints == effects.Relayed && !slices.ContainsFunc(c.Use.Files, isUnknownFile) ||
		catalog.HasTrait(&c.Use, trait.EchoesArguments) || slices.ContainsFunc(c.Use.Code, isUnknownCode)
}

func isUnknownFile(f effects.NamedFile) bool { return !f.Path.Known() }

// originsOfNamed returns the origins of the loaded variables that a command prints when it is given their names.
func (w *Walk) originsOfNamed(c *Command) (from Origins) {
	name, text := c.baseName(), strings.Join(effects.Texts(c.Words), " ")
	printsNamed := catalog.HasTrait(&c.Use, trait.PrintsVariables)
	isInText := func(part string) bool { return strings.Contains(text, part) }
	switch {
	case catalog.HasTrait(&c.Use, trait.ExpandsVariables), printsNamed && !effects.Known(text):
		return fromLoaded
	case printsNamed:
	case wordlist.Among(name, "declare typeset") && !isInText("="):
	case slices.ContainsFunc(strings.Fields(catalog.Table.Lookup(name).Extra().VariablesBy), isInText):
	default:
		return 0
	}
	endsName := func(r rune) bool { return r != '_' && !ascii.IsAlphanumeric(r) }
	for word := range strings.FieldsFuncSeq(text, endsName) {
		from |= w.loaded[word]
	}
	return from
}

const setAndShells = "set sh bash zsh dash"

// noteExposure notes a command that may show the values of an env file wherever its output goes, or that sends many
// values to a host.
func (w *Walk) noteExposure(c *Command, input *Stream) {
	if c.Use.Prints == effects.Environment || c.Use.Prints == effects.Secret && w.Stdout == nil || traces(c) {
		w.line.Env.Shown = true
	}
	if c.MayBeFunction || wordlist.Among(c.baseName(), setAndShells) { // its arguments become parameters
		w.NoteAssignment("@", w.originsOfArguments(c))
	}
	given := input.from | w.originsOfArguments(c)
	if !given.Has(fromEnvFile|fromEnvironment) || !sends(c) {
		return
	}
	w.line.Env.Sent = w.line.Env.Sent || given.Has(fromEnvFile)
	if given.Has(fromEnvironment) {
		c.addRisk(risk.SecretPrint, risk.Words{Does: "sends the environment, including its secrets, to a host"})
	}
}

func sends(c *Command) bool {
	return len(c.Use.URLs) > 0 || c.Use.Prints == effects.Download || catalog.HasTrait(&c.Use, trait.Sends)
}

// traces reports whether a command makes a shell print what it reads or runs, as set -x does.
func traces(c *Command) bool {
	if c.InPowerShell && strings.EqualFold(c.baseName(), "Set-PSDebug") {
		return true
	}
	if !wordlist.Among(c.baseName(), setAndShells) {
		return false
	}
	return slices.ContainsFunc(c.Words[1:], func(arg effects.Word) bool {
		isCluster := strings.HasPrefix(arg.Text, "-") && !strings.HasPrefix(arg.Text, "--")
		return isCluster && strings.ContainsAny(arg.Text, "xv") || wordlist.Among(arg.Text, "xtrace verbose --verbose")
	})
}
