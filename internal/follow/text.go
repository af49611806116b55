package follow

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
)

// This file answers one question for scripts, inline code and queries alike: what text does a command get? It follows
// text through here-documents, pipes, files that the line writes, and the programs that print or copy it.
//
// The answer is the likely text, and not a certain one. So it may only tighten an outcome.

// A source is one place that standard input comes from: a text, a file on this machine, or a pipe.
type source struct {
	text      string
	dir, file string
	// stage holds the commands that run in the stage before the pipe.
	pipe  *Stream
	stage []*Command
}

// A content is what may be in a file or a stream.
type content struct {
	// texts holds the alternatives that are visible in the line. They may have holes.
	texts []string
	// stored holds the files whose present text on the disk may be in it. They have not been read.
	stored []storedFile
	// escapes is set if echo has printed a backslash, which only some shells take for an escape.
	escapes bool
}

// A storedFile is a file as it is before the line runs.
type storedFile struct {
	dir, name string
	// overwritten is set if an earlier command replaces its text, unless that command is skipped or fails.
	overwritten bool
}

// allTexts returns the texts as each shell would print them.
func (c content) allTexts() []string {
	if !c.escapes {
		return c.texts
	}
	all, escapes := slices.Clone(c.texts), strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t")
	for _, text := range c.texts {
		if applied := escapes.Replace(text); applied != text {
			all = append(all, applied)
		}
	}
	return all
}

// isComplete reports whether the line shows all of the content.
func (c content) isComplete() bool {
	hasHole := func(text string) bool { return !effects.Known(text) }
	return len(c.texts) > 0 && len(c.stored) == 0 && !slices.ContainsFunc(c.texts, hasHole)
}

// A collector puts a content together from others.
type collector struct {
	content
	// last holds the last text, so that adding to it does not copy it.
	last strings.Builder
	// listed holds the files in stored.
	listed map[storedFile]bool
}

// gather adds more to a content. With appends, it continues the last text, and else it is an alternative.
func (w *Walk) gather(c *collector, more content, appends bool) {
	const maxTexts = 8
	c.escapes = c.escapes || more.escapes
	for i, text := range more.texts {
		continues := len(c.texts) > 0 && (appends && i == 0 || len(c.texts) > maxTexts)
		if !w.Spend(len(text) / PriceOfNode) {
			return
		}
		switch {
		case continues && c.last.Len() >= maxLine:
			w.LeaveUnread("the text that it puts together is past the limit of 1 MiB")
		case continues:
			c.last.WriteString(text)
			c.texts[len(c.texts)-1] = c.last.String()
		case !slices.Contains(c.texts, text):
			c.texts = append(c.texts, text)
			c.last.Reset()
			c.last.WriteString(text)
		}
	}
	for _, file := range more.stored {
		if w.Spend(PriceOfNode) {
			c.list(file)
		}
	}
}

func (c *collector) list(file storedFile) {
	if c.listed == nil {
		c.listed = map[storedFile]bool{}
	}
	if !c.listed[file] {
		c.stored, c.listed[file] = append(c.stored, file), true
	}
}

// contentOfCode returns the code that a command is given: in an argument, in a file or on standard input.
func (w *Walk) contentOfCode(c *Command, code effects.Code) content {
	switch {
	case code.Text != nil:
		return content{texts: []string{code.Text.Text}}
	case code.File != nil:
		return w.contentOfOperand(c, code.File.Text)
	}
	return w.contentOfStdin(c)
}

// contentOfOperand returns what a command reads from a path among its arguments.
func (w *Walk) contentOfOperand(c *Command, name string) content {
	switch {
	case name == "-", isStdin(name):
		return w.contentOfStdin(c)
	case c.remote:
		return content{}
	}
	return w.contentOfFile(c, c.Dir, name)
}

// contentOfStdin returns what a command reads from its standard input.
func (w *Walk) contentOfStdin(c *Command) content {
	var all collector
	for _, from := range c.Stdin.allSources() {
		switch {
		case from.pipe != nil:
			w.gather(&all, w.contentOfPipe(from), false)
		case from.file != "":
			w.gather(&all, w.contentOfFile(c, from.dir, from.file), false)
		default:
			w.gather(&all, content{texts: []string{from.text}}, false)
		}
	}
	return all.content
}

// contentOfPipe returns what a stage prints. Where that is not known, it may come from what the stage's other
// commands print, as in echo "$(cat FILE)".
func (w *Walk) contentOfPipe(from source) content {
	var all collector
	complete := true
	for _, c := range from.stage {
		if c.stdout == from.pipe {
			printed := w.printedBy(c)
			w.gather(&all, printed, true)
			complete = complete && printed.isComplete()
		}
	}
	for _, c := range from.stage {
		if !complete && c.stdout != from.pipe {
			w.gather(&all, w.printedBy(c), false)
		}
	}
	return all.content
}

// contentOfFile returns what is in a file on this machine when a command reads it.
func (w *Walk) contentOfFile(reader *Command, dir, name string) (all content) {
	overwritten := false
	if len(w.line.Files) > 0 && w.Spend(reader.place) {
		all, overwritten = w.writtenBefore(reader, savedKey(dir, name))
	}
	all.stored = append(all.stored, storedFile{dir, name, overwritten})
	return all
}

// writtenBefore returns what the commands before a reader write to the file of a [savedKey].
func (w *Walk) writtenBefore(reader *Command, key string) (written content, overwritten bool) {
	var all collector
	var previous *Command
	for _, c := range w.commands[:reader.place] {
		if !c.Edits || c.remote || c.Reach > max(effects.Inside, reader.Reach) {
			continue
		}
		if from := c.sourceOfCopy(key); from != "" {
			w.gather(&all, w.copiedBy(c, from), false)
		}
		prints, appends := c.printsTo(key)
		if !prints {
			continue
		}
		printed := w.printedBy(c)
		w.gather(&all, printed, appends || c.sharesRedirects(previous))
		overwritten = overwritten || !appends && len(printed.texts) > 0
		previous = c
	}
	return all.content, overwritten
}

// sharesRedirects reports whether two commands are in one redirected group. The other may be nil.
func (c *Command) sharesRedirects(other *Command) bool {
	return other != nil && len(c.Redirects) > 0 && len(other.Redirects) > 0 && &c.Redirects[0] == &other.Redirects[0]
}

// printsTo reports whether what a command prints goes to the file of a [savedKey], and whether to its end.
func (c *Command) printsTo(key string) (prints, appends bool) {
	for _, r := range c.Redirects {
		if writes(r) && savedKey(r.Dir, r.Path) == key {
			return true, r.Op == ">>"
		}
	}
	isTarget := func(f effects.NamedFile) bool { return savedKey(c.Dir, f.Path.Text) == key }
	return c.Use.Is(effects.SavesInput) && slices.ContainsFunc(c.Use.Files, isTarget), c.Use.Is(effects.Appends)
}

// sourceOfCopy returns the file that a command copies or moves to the file of a [savedKey], or "".
func (c *Command) sourceOfCopy(key string) string {
	for i := range c.Use.Files {
		f := &c.Use.Files[i]
		if f.From == nil || f.Symlink {
			continue
		}
		if to := savedKey(c.Dir, f.Path.Text); key == to || key == path.Join(to, path.Base(f.From.Text)) {
			return f.From.Text
		}
	}
	return ""
}

// copiedBy returns what is in a file that a command copies. It is worked out once, since copies may go in a circle.
func (w *Walk) copiedBy(c *Command, name string) content {
	copied, done := c.copied[name]
	if done {
		return copied
	}
	if c.copied == nil {
		c.copied = map[string]content{}
	}
	if copied = w.contentOfFile(c, c.Dir, name); w.Err == nil {
		c.copied[name] = copied
	}
	return copied
}

// printedBy returns what a command prints, as far as the line shows that.
func (w *Walk) printedBy(c *Command) content {
	if c.printed != nil {
		return *c.printed
	}
	if len(c.Words) == 0 || w.Err != nil {
		return content{}
	}
	var printed content
	switch text, certainty := catalog.Table.Output(c.baseName(), c.Words[1:], effects.Hole); {
	case certainty != programs.NotKnown:
		printed = content{texts: []string{text}, escapes: strings.Contains(text, `\`)}
	case c.Use.Is(effects.Copies):
		printed = w.readBy(c)
	case c.Stdin.Known && len(c.Use.Code)+len(c.Use.Runs) == 0: // a filter mostly keeps the text, as envsubst <<E does
		printed = w.contentOfStdin(c)
	}
	if w.Err == nil { // a limit may have cut it short, and another reader may have an allowance left
		c.printed = &printed
	}
	return printed
}

// readBy returns the text of the files that a command reads, one after the other, or else its standard input.
func (w *Walk) readBy(c *Command) content {
	var all collector
	readsFiles := false
	for i := range c.Use.Files {
		if f := &c.Use.Files[i]; f.Access == effects.Read {
			readsFiles = true
			w.gather(&all, w.contentOfOperand(c, f.Path.Text), true)
		}
	}
	if !readsFiles || slices.Contains(c.Words, effects.Word{Text: "-"}) {
		w.gather(&all, w.contentOfStdin(c), false)
	}
	return all.content
}
