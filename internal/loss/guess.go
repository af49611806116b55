package loss

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/effects"
	"permhook/internal/system"
)

// Where it cannot be known which files a command destroys, the small unsaved files that it could reach are kept.
// These bound one such guess.
const (
	mostGuessed      = 200
	mostGuessedBytes = 8 << 20
	largestGuessed   = 1 << 20
)

// mostGuesses is how many directories are guessed at for the removals of one call.
const mostGuesses = 4

// A guess gathers small files as possible losses. What it leaves out does not make a loss incomplete.
type guess struct {
	walk
	// in is nil outside a working tree.
	in    *repository
	files int
	bytes int64
}

func (f *Finder) newGuess(t threat, in *repository) *guess {
	t.possible = true
	return &guess{walk: walk{Finder: f, threat: t}, in: in}
}

// guessRemoval gathers the unsaved files that the removal of an unknown path most likely reaches: those in the
// directory that the path starts with, or else in the working tree.
func (r *lineReader) guessRemoval(file *effects.File, by *effects.Command) {
	if file.Known() || file.Purpose != effects.Remove || file.Likely != nil || r.Limits.Off {
		return
	}
	part := r.parts[by]
	if part == nil || part.Unknown == "" || by != nil && by.Use.Is(effects.Shreds) {
		return
	}
	dir := r.knownDirOf(file)
	if slices.Contains(r.guessed, dir) || len(r.guessed) == mostGuesses {
		return
	}
	r.guessed = append(r.guessed, dir)
	r.newGuess(threat{part: part, removes: true}, r.repositoryAt(dir)).unsaved(dir)
}

// knownDirOf returns the real directory that an unknown path starts with. If it starts with none, that is the top of
// the working tree in which its command runs.
func (f *Finder) knownDirOf(file *effects.File) string {
	start, _, _ := strings.Cut(disk.Absolute(cmp.Or(file.Dir, effects.Hole), file.Path), effects.Hole)
	if !path.IsAbs(start) {
		return f.Places.Project
	}
	dir := f.resolve("/", path.Dir(start+"x"))
	if in := f.repositoryAt(dir); in != nil && strings.HasPrefix(file.Path, effects.Hole) {
		return in.Top
	}
	return dir
}

// unsaved gathers the unsaved files below a directory. Outside a working tree, it takes only the top level.
func (g *guess) unsaved(dir string) {
	if g.in == nil {
		g.children(dir)
		return
	}
	g.changed(dir)
	g.others(dir)
	g.ignored(dir)
}

// changed gathers the tracked files below a directory that differ from the index.
func (g *guess) changed(dir string) {
	entries, _ := g.in.readIndex(dir, nil) // if git fails, there is nothing to go by
	d := discard{Finder: g.Finder, in: g.in}
	for _, e := range entries {
		if !e.fresh && !d.isOnDisk(e.name, e.mode, e.id) {
			g.add(path.Join(g.in.Top, e.name))
		}
	}
}

// ignored gathers the ignored files below a directory. Of a directory that is ignored whole, it takes the top level.
func (g *guess) ignored(dir string) { g.others(dir, "--ignored", "--directory") }

// others gathers the untracked files below a directory, as ls-files lists them with some options.
func (g *guess) others(dir string, options ...string) {
	args := []string{"-C", system.Native(dir), "ls-files", "-z", "--others", "--exclude-standard", "--full-name"}
	listed, _ := g.in.records(append(args, options...)...) // if git fails, there is nothing to go by
	var dirs []string
	for _, rel := range listed {
		if name := path.Join(g.in.Top, rel); strings.HasSuffix(rel, "/") {
			dirs = append(dirs, name)
		} else {
			g.add(name)
		}
	}
	for _, name := range dirs {
		g.children(name)
	}
}

// children gathers the files in a directory, unless there are so many that they are likely data.
func (g *guess) children(dir string) {
	if g.files >= mostGuessed || g.isDisposable(g.in, dir) {
		return
	}
	if entries, _ := system.ReadDir(dir); len(entries) <= mostGuessed {
		for _, entry := range entries {
			g.add(path.Join(dir, entry.Name()))
		}
	}
}

func (g *guess) add(name string) {
	if g.files >= min(mostGuessed, g.Limits.Files) {
		return
	}
	info, err := system.Lstat(name)
	if err != nil || !info.Mode().IsRegular() {
		return
	}
	fits := info.Size() <= largestGuessed && g.bytes+info.Size() <= min(mostGuessedBytes, g.Limits.Bytes)
	if !fits || system.CheckReadable(name) != nil {
		return
	}
	gathered := len(g.candidates)
	g.root = name
	if g.start(info); len(g.candidates) > gathered {
		g.files, g.bytes = g.files+1, g.bytes+info.Size()
	}
}
