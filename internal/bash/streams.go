package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/risk"
)

// This file follows downloads and secrets through pipes, substitutions and files. A secret is a risk only where it
// reaches the agent: gh auth token | head shows it, and gh auth token | docker login --password-stdin does not.

// A stream is a pipe, a substitution or a file that commands print to. A nil one is what the agent is shown.
type stream struct {
	from origins
	// secretsOf holds the commands whose secrets are in it.
	secretsOf []*command
	// search is the command whose results are all that is in it, if there is one.
	search *command
	// file is the [savedKey] of the file that it is, if it is one.
	file string
}

// origins returns where the text in a stream may have come from.
func (st *stream) origins() origins {
	if st == nil || st.from == 0 {
		return fromAnywhere
	}
	return st.from
}

// take adds the text of another stream, which may be nil.
func (st *stream) take(other *stream) {
	const maxSecrets = 8 // one is enough to stop a line
	if other == nil {
		return
	}
	if st.from == 0 {
		st.search = other.search
	} else {
		st.search = nil
	}
	st.from |= other.from
	if len(st.secretsOf) < maxSecrets {
		st.secretsOf = append(slices.Clip(st.secretsOf), other.secretsOf...)
	}
}

// notePrinting follows what a command prints to where it goes.
func (w *walker) notePrinting(c *command) {
	input := w.inputOf(c)
	w.noteSaving(c, input)
	output := w.outputOf(c, input)
	if w.stdout != nil {
		w.writeTo(w.stdout, &output)
		return
	}
	for _, source := range output.secretsOf {
		source.addRisk(risk.SecretPrint, printsSecret(source))
	}
}

// inputOf returns all that a command reads: its standard input, <(commands) and the files that the line has saved.
func (w *walker) inputOf(c *command) stream {
	var input stream
	input.take(w.stdin.from)
	if w.holes != 0 && slices.Contains(c.Words, Word{Text: substitutedFile}) {
		input.from |= w.holes
	}
	for i := range c.Use.Files {
		if f := &c.Use.Files[i]; f.Access == effects.Read || f.Access == effects.MayRead {
			input.take(w.savedAt(c.Dir, f.Path.Text))
		}
	}
	return input
}

// outputOf returns what a command prints, given what it reads.
func (w *walker) outputOf(c *command, input stream) stream {
	if c.Use.Prints == effects.AnyOutput && (c.Quiet || len(c.Use.Runs) > 0) {
		return stream{} // only the commands within it print
	}
	output := stream{from: originOf(c.Use.Prints) | input.from&fromDownload}
	switch {
	case c.Use.Finds != nil:
		output.from, output.search = output.from|fromSearch, c
	case c.Use.Prints == effects.AnyOutput && slices.ContainsFunc(c.Use.Files, isSearched): // grep -l
		output.from |= fromSearch
	case printsArguments(c) && w.holes != 0:
		output.from |= w.holes & sticky
		if w.stdin.shared { // as in: env | while read line; do echo "$line"; done
			output.secretsOf = input.secretsOf
		}
	case c.Use.Prints == effects.Relayed && !selectsNoSecret(c, input):
		output.from |= input.from & sticky
		output.secretsOf = input.secretsOf
	}
	if len(output.secretsOf) > 0 {
		output.from |= fromSecret
	} else if output.from.has(fromSecret) {
		output.secretsOf = []*command{c}
	}
	return output
}

func isSearched(f effects.NamedFile) bool { return f.Search != nil }

// printsArguments reports whether a command is one of the shell's builtins that print.
func printsArguments(c *command) bool {
	if len(c.Words) < 2 {
		return false
	}
	name := path.Base(c.Words[0].Text)
	return name == "echo" || name == "print" || name == "printf" && !strings.HasPrefix(c.Words[1].Text, "-v")
}

// selectsNoSecret reports whether a command picks only harmless variables from the environment: env | grep PATH.
func selectsNoSecret(c *command, input stream) bool {
	if len(input.secretsOf) != 1 || input.secretsOf[0].Use.Prints != effects.Environment {
		return false
	}
	return len(c.Use.Selects) > 0 && !slices.ContainsFunc(c.Use.Selects, catalog.MaySelectSecret)
}

func printsSecret(c *command) risk.Words {
	switch c.Use.Prints {
	case effects.Environment:
		return risk.Words{Does: "prints the environment, secrets and all", Instead: "`printenv NAME` prints one"}
	case effects.Secret:
		return risk.Words{Does: "prints a secret", Instead: "Hand it straight to the program that needs it"}
	default:
		return risk.Words{Does: "prints a secret", Instead: "`[ -n \"$NAME\" ]` tests a variable without showing it"}
	}
}

// writeTo adds text to a stream, and remembers a file that gets a download or a secret.
func (w *walker) writeTo(target, text *stream) {
	if text.from == 0 {
		return
	}
	target.take(text)
	if target.file == "" || !target.from.has(sticky) {
		return
	}
	if w.saved == nil {
		w.saved = map[string]*stream{}
	}
	w.saved[target.file] = target
}

// noteSaving remembers the files that a command downloads, or makes from a download as tee and mv do.
func (w *walker) noteSaving(c *command, input stream) {
	if len(c.Use.URLs) == 0 && !input.from.has(fromDownload) && len(w.saved) == 0 {
		return
	}
	for i := range c.Use.Files {
		f := &c.Use.Files[i]
		if f.Access != effects.Edit {
			continue
		}
		for _, name := range w.downloadsAt(c, f, input) {
			w.writeTo(w.fileStream(c.Dir, name), &stream{from: fromDownload})
		}
	}
}

// anyNameBelow follows a directory to which a download is saved or unpacked under names that are not known.
const anyNameBelow = "/" + Hole + "/" + Hole

// downloadsAt returns the paths at which a command's edit may leave a download.
func (w *walker) downloadsAt(c *command, f *effects.NamedFile, input stream) []string {
	target := f.Path.Text
	switch {
	case f.From != nil && w.savedAt(c.Dir, f.From.Text).origins().has(fromDownload):
		return []string{target, target + "/" + path.Base(f.From.Text)}
	case f.From != nil:
		return nil
	case len(c.Use.URLs) == 0 && !input.from.has(fromDownload):
		return nil
	case f.Below:
		return append(namesFromURLs(target, c.Use.URLs), target+anyNameBelow)
	}
	return []string{target}
}

// namesFromURLs returns the paths in a directory that downloads get if they are named by their URLs.
func namesFromURLs(dir string, addresses []Word) []string {
	var names []string
	for _, address := range addresses {
		withoutQuery, _, _ := strings.Cut(address.Text, "?")
		names = append(names, dir+"/"+path.Base(withoutQuery))
	}
	return names
}

// savedKey names a file by its path as written. Paths that are unknown in the same places count as one.
func savedKey(dir, name string) string {
	if strings.HasPrefix(name, Hole) {
		return name
	}
	return path.Clean(absolute(dir, name))
}

// savedAt returns what the line has saved in a file, or nil if that is neither a download nor a secret.
func (w *walker) savedAt(dir, name string) *stream {
	if len(w.saved) == 0 {
		return nil
	}
	w.spend(1 + (len(dir)+len(name))/priceOfNode)
	return w.saved[savedKey(dir, name)]
}

// fileStream returns the stream for writing to a file.
func (w *walker) fileStream(dir, name string) *stream {
	if saved := w.savedAt(dir, name); saved != nil {
		return saved
	}
	return &stream{file: savedKey(dir, name)}
}
