package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/risk"
)

// This file follows downloads and secrets through pipes, substitutions and files. A secret is a risk only where it
// reaches the agent: gh auth token | head shows it, and gh auth token | docker login --password-stdin does not.

// A Stream is a pipe, a substitution or a file that commands print to. A nil one is what the agent is shown.
type Stream struct {
	// Search is the command whose results are all that is in it, if there is one.
	Search *Command

	from Origins
	// secretsOf holds the commands whose secrets are in it.
	secretsOf []*Command
	// file is the [savedKey] of the file that it is, if it is one.
	file string
	// outlet is set if it is a pipe, a substitution or /dev/null.
	outlet *effects.Outlet
}

// NewStream returns an empty stream that is not a file.
func NewStream(kind effects.OutletKind) *Stream { return &Stream{outlet: &effects.Outlet{Kind: kind}} }

// Origins returns where the text in a stream may have come from.
func (st *Stream) Origins() Origins {
	if st == nil || st.from == 0 {
		return FromAnywhere
	}
	return st.from
}

// Origins returns where the text of an input may have come from.
func (in *Input) Origins() Origins { return in.from.Origins() }

// take adds the text of another stream, which may be nil.
func (st *Stream) take(other *Stream) {
	const maxSecrets = 8 // one is enough to stop a line
	if other == nil {
		return
	}
	if st.from == 0 {
		st.Search = other.Search
	} else {
		st.Search = nil
	}
	st.from |= other.from
	if len(st.secretsOf) < maxSecrets {
		st.secretsOf = append(slices.Clip(st.secretsOf), other.secretsOf...)
	}
}

// notePrinting follows what a command prints to where it goes.
func (w *Walk) notePrinting(c *Command) {
	input := w.inputOf(c)
	w.noteSaving(c, input)
	output := w.outputOf(c, input)
	w.noteExposure(c, &input)
	if from := w.Stdin.from; from != nil && from.outlet != nil {
		from.outlet.Readers = append(from.outlet.Readers, &c.Command)
	}
	if w.Stdout != nil {
		c.Outlet = w.Stdout.outlet
		w.writeTo(w.Stdout, &output)
		return
	}
	w.line.Env.Shown = w.line.Env.Shown || output.from.Has(envValues)
	for _, source := range output.secretsOf {
		source.addRisk(risk.SecretPrint, printsSecret(source))
	}
}

// inputOf returns all that a command reads: its standard input, <(commands) and the files that the line has saved.
func (w *Walk) inputOf(c *Command) Stream {
	var input Stream
	input.take(w.Stdin.from)
	if w.Holes != 0 && slices.Contains(c.Words, effects.Word{Text: SubstitutedFile}) {
		input.from |= w.Holes
	}
	for i := range c.Use.Files {
		if f := &c.Use.Files[i]; f.Access == effects.Read || f.Access == effects.MayRead {
			input.take(w.savedAt(c.Dir, f.Path.Text))
		}
	}
	return input
}

// outputOf returns what a command prints, given what it reads.
func (w *Walk) outputOf(c *Command, input Stream) Stream {
	values := w.envValuesPrinted(c)
	if values == 0 && c.Use.Prints == effects.AnyOutput && (c.Quiet || len(c.Use.Runs) > 0) {
		return Stream{} // only the commands within it print
	}
	output := Stream{from: originOf(c.Use.Prints) | input.from&fromDownload | values}
	switch {
	case c.Use.Finds != nil:
		output.from, output.Search = output.from|fromSearch, c
	case c.Use.Prints == effects.AnyOutput && listsPaths(c):
		output.from |= fromSearch
	case printsArguments(c) && w.Holes != 0:
		output.from |= w.Holes & sticky
		if w.Stdin.Shared { // as in: env | while read line; do echo "$line"; done
			output.secretsOf = input.secretsOf
		}
	case c.Use.Prints == effects.Relayed && !selectsNoSecret(c, input) && !skipsSecretLines(c, input):
		output.from |= input.from & sticky
		output.secretsOf = input.secretsOf
	}
	if len(output.secretsOf) > 0 {
		output.from |= FromSecret
	} else if output.from.Has(FromSecret) {
		output.secretsOf = []*Command{c}
	}
	return output
}

// listsPaths reports whether a command may print the paths of a whole tree, as grep -l and git ls-files do.
func listsPaths(c *Command) bool {
	return c.Use.Git != nil && c.Use.Git.ListsFiles || slices.ContainsFunc(c.Use.Files, isSearched)
}

func isSearched(f effects.NamedFile) bool { return f.Search != nil }

// printsArguments reports whether a command is one of the shell's builtins that print.
func printsArguments(c *Command) bool {
	if len(c.Words) < 2 {
		return false
	}
	name := c.baseName()
	return name == "echo" || name == "print" || name == "printf" && !strings.HasPrefix(c.Words[1].Text, "-v")
}

// selectsNoSecret reports whether a command picks only harmless variables from the environment: env | grep PATH.
func selectsNoSecret(c *Command, input Stream) bool {
	if len(input.secretsOf) != 1 || input.secretsOf[0].Use.Prints != effects.Environment {
		return false
	}
	return len(c.Use.Selects) > 0 && !slices.ContainsFunc(c.Use.Selects, names.MaySelectSecret)
}

func printsSecret(c *Command) risk.Words {
	printOne, testOne := "`printenv NAME`", "`[ -n \"$NAME\" ]`"
	if c.InPowerShell {
		printOne, testOne = "`$env:NAME`", "`Test-Path Env:NAME`"
	}
	switch c.Use.Prints {
	case effects.Environment:
		return risk.Words{Does: "prints the environment, including its secrets", Instead: printOne + " prints one"}
	case effects.Secret:
		return risk.Words{Does: "prints a secret", Instead: "Pass it directly to the program that needs it"}
	default:
		return risk.Words{Does: "prints a secret", Instead: testOne + " tests a variable without showing it"}
	}
}

// writeTo adds text to a stream, and remembers a file that gets a download or a secret.
func (w *Walk) writeTo(target, text *Stream) {
	if text.from == 0 {
		return
	}
	target.take(text)
	if target.file == "" || !target.from.Has(sticky) {
		return
	}
	if w.saved == nil {
		w.saved = map[string]*Stream{}
	}
	w.saved[target.file] = target
}

// noteSaving remembers the files that a command downloads, or makes from a download as tee and mv do.
func (w *Walk) noteSaving(c *Command, input Stream) {
	if len(c.Use.URLs) == 0 && !input.from.Has(fromDownload) && len(w.saved) == 0 {
		return
	}
	for i := range c.Use.Files {
		f := &c.Use.Files[i]
		if f.Access != effects.Edit {
			continue
		}
		for _, name := range w.downloadsAt(c, f, input) {
			w.writeTo(w.FileStream(c.Dir, name), &Stream{from: fromDownload})
		}
	}
}

// anyNameBelow follows a directory to which a download is saved or unpacked under names that are not known.
const anyNameBelow = "/" + effects.Hole + "/" + effects.Hole

// downloadsAt returns the paths at which a command's edit may leave a download.
func (w *Walk) downloadsAt(c *Command, f *effects.NamedFile, input Stream) []string {
	target := f.Path.Text
	switch {
	case f.From != nil && w.savedAt(c.Dir, f.From.Text).Origins().Has(fromDownload):
		return []string{target, target + "/" + path.Base(f.From.Text)}
	case f.From != nil:
		return nil
	case len(c.Use.URLs) == 0 && !input.from.Has(fromDownload):
		return nil
	case f.Below:
		return append(namesFromURLs(target, c.Use.URLs), target+anyNameBelow)
	}
	return []string{target}
}

// namesFromURLs returns the paths in a directory that downloads get if they are named by their URLs.
func namesFromURLs(dir string, addresses []effects.Word) []string {
	var names []string
	for _, address := range addresses {
		withoutQuery, _, _ := strings.Cut(address.Text, "?")
		names = append(names, dir+"/"+path.Base(withoutQuery))
	}
	return names
}

// savedKey names a file by its path as written. Paths that are unknown in the same places count as one.
func savedKey(dir, name string) string {
	if strings.HasPrefix(name, effects.Hole) {
		return name
	}
	return path.Clean(disk.Absolute(dir, name))
}

// savedAt returns what the line has saved in a file, or nil if that is neither a download nor a secret.
func (w *Walk) savedAt(dir, name string) *Stream {
	if len(w.saved) == 0 {
		return nil
	}
	w.Spend(1 + (len(dir)+len(name))/PriceOfNode)
	return w.saved[savedKey(dir, name)]
}

// FileStream returns the stream for writing to a file.
func (w *Walk) FileStream(dir, name string) *Stream {
	if saved := w.savedAt(dir, name); saved != nil {
		return saved
	}
	return &Stream{file: savedKey(dir, name)}
}
