package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/programs/catalog"
	"permhook/internal/query"
	"permhook/internal/risk"
)

// queries adds the risks that a command's words do not show to the table: those of the stage that its variables name,
// and of what a database client takes from its standard input or from a file.
func (w *walker) queries(c *command) {
	c.Risks = catalog.WithStage(c.Risks, path.Base(c.Words[0].Text), &c.Use, c.Getenv)
	if catalog.DeletesUnnamedKeys(path.Base(c.Words[0].Text), &c.Use) && w.hasListedEveryKey() {
		c.Risks.AddWorded(risk.DataDestroy, risk.Words{Does: "deletes every key of the database"})
	}
	for _, code := range c.Use.Code {
		switch {
		case !code.Language.IsQuery():
		case code.Stdin:
			w.queriesOnStdin(c, code.Language)
		case code.File != nil && !w.remote:
			w.queriesInFile(c, code.Language, c.Dir, code.File.Text)
		}
	}
}

// hasListedEveryKey reports whether an earlier command of the line is like redis-cli --scan.
func (w *walker) hasListedEveryKey() bool {
	return w.spend(len(w.commands)) && slices.ContainsFunc(w.commands, func(c *command) bool {
		return len(c.Words) > 0 && catalog.ListsEveryKey(path.Base(c.Words[0].Text), &c.Use)
	})
}

func (w *walker) queriesOnStdin(c *command, language effects.Language) {
	if reader := w.firstReader(c); reader.stdin.known {
		c.Risks.Merge(query.Risks(language, reader.stdin.text))
		return
	}
	for _, redirect := range c.Redirects {
		if redirect.Op == "<" {
			w.queriesInFile(c, language, redirect.Dir, redirect.Path)
		}
	}
	if c.stdin.redirected {
		w.postpone(func() { w.queriesFromPipe(c, language) }) // its pipeline is not complete yet
	}
}

// firstReader returns the command whose standard input a client inherits, as psql does in ssh HOST psql <<E.
func (w *walker) firstReader(c *command) *command {
	for _, earlier := range slices.Backward(w.commands) {
		if !c.stdin.shared || c.Parent == nil {
			break
		}
		if c.Parent == &earlier.Command {
			c = earlier
		}
	}
	return c
}

// queriesFromPipe looks at what the stage before a client prints.
func (w *walker) queriesFromPipe(c *command, language effects.Language) {
	if c.Pipeline == nil {
		return
	}
	hasClient := func(stage []*effects.Command) bool { return slices.Contains(stage, &c.Command) }
	at := slices.IndexFunc(c.Pipeline.Stages, hasClient)
	if at < 1 {
		return
	}
	for _, printer := range c.Pipeline.Stages[at-1] {
		if len(printer.Words) > 0 {
			w.queriesPrinted(c, language, printer)
		}
	}
}

// queriesPrinted looks at the arguments of echo and printf, and at what cat reads.
func (w *walker) queriesPrinted(c *command, language effects.Language, printer *effects.Command) {
	c.Risks.Merge(query.Risks(language, echoed(printer.Words)))
	if path.Base(printer.Words[0].Text) == "cat" && printer.Reach != effects.Elsewhere {
		for _, file := range printer.Use.Files {
			w.queriesInFile(c, language, printer.Dir, file.Path.Text)
		}
	}
}

// echoed returns about what echo or printf prints, or nothing for another command.
func echoed(words []Word) string {
	if name := path.Base(words[0].Text); name != "echo" && name != "printf" {
		return ""
	}
	isOption := func(word Word) bool { return strings.HasPrefix(word.Text, "-") && !strings.Contains(word.Text, " ") }
	text := effects.Join(slices.DeleteFunc(slices.Clone(words[1:]), isOption))
	return strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", "%s", Hole).Replace(text)
}

// queriesInFile looks at a file that a client runs, and at what the line writes to it. What cannot be read shows no
// risk.
func (w *walker) queriesInFile(c *command, language effects.Language, dir, name string) {
	if !knownPath(dir, name) || !w.spend(len(w.commands)) {
		return
	}
	name = disk.Absolute(dir, name)
	for _, writer := range w.commands {
		if len(writer.Words) > 0 && writer.printsTo(name) {
			c.Risks.Merge(query.Risks(language, writer.stdin.text+echoed(writer.Words)))
		}
	}
	text, err := w.Disk.ReadFile(name)
	if err != nil || !w.spend(len(text)/priceOfNode) {
		return
	}
	w.noteOpened(c, name, text)
	c.Risks.Merge(query.Risks(language, text))
}

// printsTo reports whether a redirect sends the command's output to an absolute path.
func (c *command) printsTo(name string) bool {
	return slices.ContainsFunc(c.Redirects, func(r effects.Redirect) bool {
		return r.Op != "<" && path.Clean(disk.Absolute(r.Dir, r.Path)) == path.Clean(name)
	})
}
