package follow

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// SubstitutedFile stands for a path behind which other commands print or read, as <(command) gives.
const SubstitutedFile = "/dev/fd/63"

// An Input is what is known of standard input. The zero value is the input of the host's shell.
type Input struct {
	// Text is all of it for certain, if Known is set. It may have holes.
	Text  string
	Known bool
	// Redirected is set if it is not the input of the shell, and Shared if it comes from around the command.
	Redirected, Shared bool
	// Search is the command before it in a pipeline, if that prints the paths that it finds and nothing else.
	Search *Command

	// file is set if it is a file whose path is known.
	file bool
	// from says where its text came from. It is nil for the shell's own, and for a file that the line has not saved.
	from *Stream
	// sources says where its likely text is found, if it is not Known.
	sources []source
}

// TextInput returns the input of a here-document or a here-string. from is where the text in its holes came from.
func TextInput(text string, from Origins) Input {
	if effects.Known(text) {
		return Input{Text: text, Known: true}
	}
	return Input{Text: text, Known: true, from: &Stream{from: from}}
}

// PipedInput returns an input that other commands of the line write unknown text to.
func PipedInput() Input { return Input{Redirected: true, from: NewStream(effects.Piped)} }

// Share notes that several commands may read the input, so that none is sure to get all of it.
func (in *Input) Share() {
	*in = Input{Redirected: in.Redirected, Shared: true, from: in.from, sources: in.allSources()}
}

// Then returns the input that gives this one's text and then another's.
func (in *Input) Then(next Input) Input {
	both := new(Stream)
	both.take(in.from)
	both.take(next.from)
	return Input{from: both, sources: slices.Concat(in.allSources(), next.allSources())}
}

// forScript returns the input of the commands in a script that a program with this input runs.
func (in *Input) forScript() Input { return Input{sources: in.allSources()} }

func (in *Input) allSources() []source {
	if in.Known {
		return []source{{text: in.Text}}
	}
	return in.sources
}

func writes(r effects.Redirect) bool { return r.Op != "<" }

// Redirected follows commands under redirects. It calls open, which follows the redirects, and then run.
func (w *Walk) Redirected(dir string, open, run func()) {
	defer w.restore(w.enter())
	inherited := len(w.redirects)
	open()
	edits := slices.ContainsFunc(w.redirects[inherited:], writes)
	counted := w.counted
	run()
	if w.counted != counted {
		return
	}
	w.line.StrayEdit = w.line.StrayEdit || edits
	if w.redirectedDisk != "" { // a command must carry the risk
		w.Add(NewCommand([]effects.Word{{Text: ":"}}, dir))
	}
}

// Open follows a redirect to or from a path, and adds to in what reading that gives. The operator is "<", ">", ">>",
// or "<>" for both reading and writing.
func (w *Walk) Open(op, dir string, target effects.Word, in *Input) {
	w.Spend(len(w.redirects))
	if target.Text == SubstitutedFile {
		in.from = &Stream{from: w.Holes}
	} else {
		in.from = cmp.Or(w.savedAt(dir, target.Text), in.from)
	}
	f := effects.File{Dir: dir, Path: target.Text, Access: effects.Read}
	if target.Split && !effects.Known(target.Text) {
		f.Path, f.Unsplit = effects.Hole, target.Text
	}
	reads := op[0] == '<'
	if op == "<>" {
		w.Touch(&f)
		op = ">"
	}
	if op != "<" {
		f.Access, f.Appends = effects.Edit, op == ">>"
	}
	w.redirectedDisk = cmp.Or(w.writtenDisk(&f), w.redirectedDisk)
	w.writesRemotely = w.writesRemotely || w.Remote && op != "<" && !wordlist.HasPrefix(f.Path, "/dev/ /tmp/")
	if !w.Touch(&f) {
		in.file = w.Remote && op == "<"
		return
	}
	w.descriptors.opened = append(w.descriptors.opened, f)
	w.listRedirect(effects.Redirect{Op: op, Dir: dir, Path: f.Path})
	in.file = f.Known() && !strings.HasPrefix(f.Path, "/dev/")
	if reads {
		in.sources = append(in.sources, source{dir: dir, file: f.Path})
	}
}

func (w *Walk) listRedirect(r effects.Redirect) {
	if len(w.redirects) < maxRedirects {
		w.redirects = append(slices.Clip(w.redirects), r)
	} else {
		w.line.StrayEdit = true
	}
}

// Stage follows one stage of a pipeline, by calling run with stdin as the standard input. It returns the commands of
// the stage, and the input of the next one. The last stage prints where the whole pipeline does.
func (w *Walk) Stage(pipeline *effects.Pipeline, stdin Input, last bool, run func()) ([]*Command, Input) {
	defer w.restore(w.enter())
	first, next := len(w.commands), PipedInput()
	w.Stdin = stdin
	if !last {
		w.Stdout = next.from
	}
	run()
	commands := w.Commands()[first:]
	for _, c := range commands {
		c.Pipeline = cmp.Or(c.Pipeline, pipeline)
	}
	pipeline.Stages = append(pipeline.Stages, slices.Clip(w.line.Commands[first:]))
	next.sources = []source{{pipe: next.from, stage: commands}}
	return commands, next
}
