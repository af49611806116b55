package loss

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/pathnorm"
)

// A lineReader goes through the edits of one line, in order.
type lineReader struct {
	*Finder
	// redirects holds the first command that has each redirect.
	redirects map[effects.Redirect]*effects.Command
	// printers holds the commands that print git's own version of files.
	printers []*effects.Command
	// movers says of each command that has been asked whether it moves or hard-links its sources.
	movers map[*effects.Command]bool
	// guessed holds the directories whose files were gathered for the removal of an unknown path.
	guessed []string
}

// A move says that what is at one real path now is reached through another, later in the line.
type move struct{ from, to string }

// mostMoves is how many moves of one line are remembered.
const mostMoves = 1000

// Line adds what a command line destroys.
func (f *Finder) Line(line *effects.Line) {
	f.moves = nil
	r := f.newLineReader(line)
	for i := range line.Files {
		if file := &line.Files[i]; file.Access == effects.Edit && file.Reach != effects.Elsewhere {
			r.read(file)
		}
	}
	f.unknownEdits(line)
	f.overwrites(line.Commands)
	recorded := false
	for _, c := range line.Commands {
		if c.Use.Git == nil || c.Reach == effects.Elsewhere {
			continue
		}
		if c.Use.Git.Loses != nil {
			f.discard(c, recorded)
		}
		recorded = recorded || c.Use.Git.Records && c.Use.Git.Loses == nil
		f.stashesShifted = f.stashesShifted || recorded
		f.unstaged = f.unstaged || mayUnstage(&c.Use)
	}
	f.Settle()
}

// unknownEdits marks the loss as incomplete for each command whose inline code destroys a computed path.
func (f *Finder) unknownEdits(line *effects.Line) {
	for _, c := range line.UnknownEdits {
		f.partOf(c).Unknown = unknownPaths
	}
}

// mayUnstage reports whether a git command may take a file out of the index and leave it on the disk.
func mayUnstage(use *effects.Use) bool {
	loses := use.Git.Loses
	return use.HasOption("--cached") || loses != nil && loses.Staged && !loses.Changes
}

func (f *Finder) newLineReader(line *effects.Line) *lineReader {
	r := &lineReader{Finder: f, redirects: map[effects.Redirect]*effects.Command{}, movers: map[*effects.Command]bool{}}
	for _, c := range slices.Backward(line.Commands) {
		for _, redirect := range c.Redirects {
			r.redirects[redirect] = c
		}
		if c.Use.Git != nil && c.Use.Git.Prints != nil {
			r.printers = append(r.printers, c)
		}
	}
	return r
}

func (r *lineReader) read(file *effects.File) {
	gathered := len(r.candidates)
	if by, appends := r.writerOf(file); !appends && destroys(file) {
		r.edit(file, by, threat{reverts: r.revertedBy(file, by), possible: isPacked(file)})
		r.guessRemoval(file, by)
	}
	overwrites := len(r.candidates) > gathered
	r.noteMove(file)
	if overwrites && r.movers[file.By] && file.Source != "" && file.Tree != nil {
		// Restoring what a move overwrites would leave the file that was moved with no name.
		r.edit(&effects.File{Dir: file.Dir, Path: file.Source, Entry: true}, file.By, threat{possible: true})
	}
}

// isPacked reports whether a file is removed by a command that reads it first, as gzip does.
func isPacked(file *effects.File) bool {
	if file.By == nil || !file.By.Use.Is(effects.Repacks) && (file.Purpose != effects.Remove || file.Entry) {
		return false
	}
	return slices.ContainsFunc(file.By.Use.Files, func(named effects.NamedFile) bool {
		return named.Access == effects.Read && named.Path.Text == file.Path
	})
}

// writerOf returns the command that edits a file, if there is one, and whether it only adds to the end.
func (r *lineReader) writerOf(file *effects.File) (by *effects.Command, appends bool) {
	if file.By != nil {
		return file.By, file.By.Use.Is(effects.Appends)
	}
	by = r.redirects[effects.Redirect{Op: ">", Dir: file.Dir, Path: file.Path}]
	return by, by == nil && r.redirects[effects.Redirect{Op: ">>", Dir: file.Dir, Path: file.Path}] != nil
}

// destroys reports whether an edit can lose what is at its path. What git discards is found by other means.
func destroys(file *effects.File) bool {
	switch {
	case file.Purpose == effects.SetMode, file.Purpose == effects.Format, file.IfMissing, file.Temporary:
		return false
	case file.By == nil:
		return true
	case file.By.Use.Is(effects.SparesIgnored), discardsFiles(file.By.Use.Git):
		return false
	case file.Purpose == effects.Relocate:
		return !isSource(file) && !file.By.Use.KeepsExistingFiles()
	}
	return true
}

// discardsFiles reports whether a command's loss in the working tree is described by its git facts, which may be nil.
func discardsFiles(facts *effects.Git) bool {
	if facts == nil || facts.Loses == nil {
		return false
	}
	return facts.Loses.Changes || facts.Loses.Clean != nil || facts.Loses.InSubmodules
}

// isSource reports whether a file is what its command moves or links to, and not where that ends up.
func isSource(file *effects.File) bool {
	if file.Source != "" || file.Tree != nil {
		return file.Source == ""
	}
	return !file.Below && slices.ContainsFunc(file.By.Use.Files, func(named effects.NamedFile) bool {
		return isMoved(named) && named.Path.Text == file.Path
	})
}

func isMoved(named effects.NamedFile) bool { return named.Access == effects.Edit && named.From == nil }

// noteMove remembers where a file is moved or linked to, since a later command may destroy it there.
func (r *lineReader) noteMove(file *effects.File) {
	if file.Source == "" || file.By == nil || !file.Known() || !effects.KnownPath(file.Dir, file.Source) {
		return
	}
	if _, asked := r.movers[file.By]; !asked {
		r.movers[file.By] = file.Link || slices.ContainsFunc(file.By.Use.Files, isMoved)
	}
	if !r.movers[file.By] || len(r.moves) >= mostMoves {
		return
	}
	to, dir := r.entry(file.Dir, file.Path), file.Dir
	if file.Link {
		dir = path.Dir(to)
	}
	from := r.entry(dir, file.Source)
	for _, earlier := range r.moves {
		if rel, inside := pathnorm.Within(earlier.to, from); inside {
			r.moves = append(r.moves, move{path.Join(earlier.from, rel), to})
		} else if rel, inside := pathnorm.Within(from, earlier.to); inside {
			r.moves = append(r.moves, move{earlier.from, path.Join(to, rel)})
		}
	}
	r.moves = append(r.moves, move{from, to})
}

// revertedBy returns a test of whether an edit gives a file git's own version, or nil if it surely does not. That
// version may come by a redirect, by a pipe, or in a file that is then copied.
func (r *lineReader) revertedBy(file *effects.File, by *effects.Command) func(string) bool {
	if by == nil || file.Purpose == effects.Remove {
		return nil
	}
	saver := r.redirects[effects.Redirect{Op: ">", Dir: file.Dir, Path: file.Source}]
	at := slices.IndexFunc(r.printers, func(c *effects.Command) bool {
		feeds := c == by || c == saver || c.Pipeline != nil && c.Pipeline == by.Pipeline
		return feeds && (!c.Use.Git.PrintsPatch || c != by && by.Use.HasOption("-R --reverse"))
	})
	if at < 0 {
		return nil
	}
	return func(name string) bool {
		return !file.Below || slices.ContainsFunc(r.printers[at].Use.Git.Prints, func(pathspec effects.Word) bool {
			isPattern := strings.ContainsAny(pathspec.Text, "*?[:"+effects.Hole)
			return isPattern || disk.IsWithin(path.Join(r.resolve(file.Dir, file.Path), pathspec.Text), name)
		})
	}
}
