package loss

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
)

// Git refuses to overwrite an untracked file, unless the file is ignored. So a switch to an old branch that still
// tracks .env replaces today's .env without a word. This file finds such losses. They are only possible ones, and
// never make a loss incomplete: these commands are routine, and nearly always lose nothing.

// overwrites gathers the ignored files that the git commands of a line may replace with those of another commit.
func (f *Finder) overwrites(commands []*effects.Command) {
	fetched := false
	for _, c := range commands {
		if git := c.Use.Git; git != nil && c.Reach != effects.Elsewhere && !f.Limits.Off {
			f.overwrite(c, fetched)
			fetched = fetched || git.Fetches
		}
	}
}

// overwrite is [Finder.overwrites] for one command. With fetched, its revisions may have moved by the time it runs.
func (f *Finder) overwrite(c *effects.Command, fetched bool) {
	revisions := c.Use.Git.Brings
	if lost := c.Use.Git.Loses; fetched && lost != nil && lost.Changes && cmp.Or(lost.Source, "HEAD") != "HEAD" {
		revisions = []string{effects.Hole}
	}
	revisions = slices.DeleteFunc(slices.Clone(revisions), func(name string) bool { return name == "HEAD" })
	d := discard{Finder: f, threat: threat{part: new(Part), possible: true}}
	if len(revisions) == 0 || !d.locate(c) || d.in.Top == "" {
		return
	}
	d.part = f.partOf(c)
	unsure := fetched
	for _, revision := range revisions {
		// A stash that does not exist yet will hold only files that are tracked now.
		unsure = !d.gatherAddedBy(revision) && !strings.HasPrefix(revision, "stash@") || unsure
	}
	if unsure {
		f.newGuess(d.threat, d.in).ignored(d.in.Top)
	}
}

// gatherAddedBy gathers what is in the way of the files that a revision has and the index lacks. It reports whether git
// knows the revision.
func (d *discard) gatherAddedBy(revision string) bool {
	switch {
	case revision == "-":
		revision = "@{-1}"
	case strings.Contains(revision, ".."):
		return false
	case effects.Known(revision) && !d.in.HasBranch(revision) && d.in.HasRemoteBranch(revision):
		revision = "origin/" + revision
	}
	other := <-d.startDiff(revision, true)
	for _, e := range other.entries {
		isAdded := strings.Trim(e.mode, "0") == ""
		if isAdded && !d.Disk.Exists(path.Join(d.in.Top, e.name, ".git")) { // git leaves a submodule's files alone
			d.inTheWay(e.name)
		}
	}
	return !other.failed
}
