package effects

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/git"
	"permhook/internal/repo"
)

// A Switch is a change of branch that a line makes.
type Switch struct {
	// Dir is a real path in the repository, and Branch is the new one, or empty for none. Either may be a Hole.
	Dir, Branch string
	// Sure is set if what follows runs only after the switch has worked.
	Sure bool
	// NewTree is set if the line makes a working tree at Dir, as git clone does.
	NewTree bool
}

// makes reports whether a real path is in the working tree that the switch makes.
func (s Switch) makes(name string) bool { return s.NewTree && strings.HasPrefix(name+"/", s.Dir+"/") }

// Branches holds each branch that may be checked out. A Hole stands for one that cannot be known, and the empty name
// for none: a detached HEAD, or a place outside any repository. It is never empty.
type Branches []string

// Known reports whether all of them are.
func (b Branches) Known() bool { return !slices.Contains(b, Hole) }

func (b Branches) with(names ...string) Branches {
	for _, name := range names {
		if !Known(name) {
			name = Hole
		}
		if !slices.Contains(b, name) {
			b = append(b, name)
		}
	}
	return b
}

// Branches returns those that the command may run on. It reads the disk.
func (c *Command) Branches(view *disk.View) Branches {
	dir, known := c.WorkDir(view)
	if !known {
		return Branches{Hole}
	}
	if c.gitDir() == "" {
		branches := BranchesAt(view, dir, c.Switches)
		if !view.Exists(dir) && !slices.ContainsFunc(c.Switches, func(s Switch) bool { return s.makes(dir) }) {
			return branches.with(Hole) // the line makes the directory, perhaps by a copy of a repository
		}
		return branches
	}
	found, known := c.Repo(view)
	if !known {
		return Branches{Hole}
	}
	return follow(view, found, found.GitDir, c.Switches)
}

// BranchesAfter is [Command.Branches] as if some switches had come before the line.
func (c *Command) BranchesAfter(view *disk.View, start []Switch) Branches {
	later := *c
	later.Switches = slices.Concat(start, c.Switches)
	return later.Branches(view)
}

// StartingBranch asks git for the branch of a repository whose files do not show it, and returns a switch to that
// branch. For any other repository, and for nil, it runs nothing and returns none.
func StartingBranch(found *repo.Repo, runner *git.Runner) []Switch {
	if found == nil || !found.UsesReftable() {
		return nil
	}
	branch, known := found.AskBranch(runner)
	if !known {
		return nil
	}
	return []Switch{{Dir: cmp.Or(found.Top, found.GitDir), Branch: branch, Sure: true}}
}

// WorkDir returns the real directory in which the command works, after options such as git -C.
func (c *Command) WorkDir(view *disk.View) (dir string, known bool) {
	if c.Reach == Elsewhere || !KnownPath(c.Dir, c.Use.Dir) {
		return Hole, false
	}
	dir, err := view.Resolve(c.Dir, c.Use.Dir)
	if err != nil {
		return Hole, false
	}
	return dir, true
}

// Repo returns the repository that the command finds on the disk as it is now, or nil if there is none.
func (c *Command) Repo(view *disk.View) (found *repo.Repo, known bool) {
	dir, known := c.WorkDir(view)
	gitDir := c.gitDir()
	if !known || !Known(gitDir) {
		return nil, false
	}
	if gitDir == "" {
		return repo.Find(view, dir), true
	}
	gitDir, err := view.Resolve(dir, gitDir)
	if err != nil {
		return nil, false
	}
	return repo.Open(view, gitDir), true
}

// gitDir returns the repository that an option or a variable points git to, or "".
func (c *Command) gitDir() string {
	if c.Use.Git == nil {
		return ""
	}
	if c.Use.Git.GitDir != "" {
		return c.Use.Git.GitDir
	}
	for _, a := range c.Env {
		if a.Name == "GIT_DIR" {
			return a.Value
		}
	}
	return ""
}

// BranchesOf returns those that may be checked out when one of the line's files is touched. The name is the file's
// real path, or one below it. The switches in start come before the line. It reads the disk.
func (l *Line) BranchesOf(view *disk.View, f *File, name string, start []Switch) Branches {
	after := func(switches []Switch) Branches { return BranchesAt(view, name, slices.Concat(start, switches)) }
	if f.By != nil {
		return after(f.By.Switches)
	}
	opensFile := func(r Redirect) bool { return r.Dir == f.Dir && r.Path == f.Path }
	var branches Branches
	for _, c := range l.Commands {
		if slices.ContainsFunc(c.Redirects, opensFile) {
			branches = branches.with(after(c.Switches)...)
		}
	}
	if branches != nil {
		return branches
	}
	// Nothing says when it is touched, so it may be at any point of the line.
	branches = after(nil)
	for _, c := range l.Commands {
		if len(c.Switches) > 0 {
			branches = branches.with(after(c.Switches)...)
		}
	}
	return branches
}

// BranchesAt returns those that may be checked out at a real path after some switches. It reads the disk.
func BranchesAt(view *disk.View, name string, switches []Switch) Branches {
	if !Known(name) || !path.IsAbs(name) {
		return Branches{Hole}
	}
	found := repo.Find(view, name)
	return follow(view, found, gitDirAt(found, name, switches), switches)
}

// follow starts from the branch of a repository, which may be nil, and applies the switches for a git directory.
func follow(view *disk.View, start *repo.Repo, gitDir string, switches []Switch) Branches {
	branches := Branches{""}
	if start != nil {
		branch, known := start.Branch()
		if !known {
			branch = Hole
		}
		branches = Branches{branch}
	}
	for i, s := range switches {
		switch {
		case !Known(s.Dir):
			branches = branches.with(s.Branch)
		case gitDirAt(repo.Find(view, s.Dir), s.Dir, switches[:i+1]) != gitDir:
		case s.Sure:
			branches = Branches{}.with(s.Branch)
		default:
			branches = branches.with(s.Branch)
		}
	}
	return branches
}

// gitDirAt tells repositories apart. For a real path it returns the git directory of the one found on the disk,
// which may be nil, or of a nearer one that the line makes.
func gitDirAt(found *repo.Repo, name string, switches []Switch) string {
	top, gitDir := "", ""
	if found != nil {
		top, gitDir = found.Top, found.GitDir
	}
	for _, s := range switches {
		if s.makes(name) && len(s.Dir) > len(top) {
			top, gitDir = s.Dir, s.Dir+"/.git"
		}
	}
	return gitDir
}
