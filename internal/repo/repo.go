// Package repo reads what a git repository says of itself: its branches and its settings. It reads a file only when
// it is asked for what is in it, and runs git only in the functions that take a runner. Start at [Find].
package repo

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/git"
	"permhook/internal/system"
)

// A Repo is one working tree of a repository, or a bare repository.
type Repo struct {
	view *disk.View
	// Top is the top of the working tree. It is empty if there is none, or if the repository was not found from it.
	Top string
	// GitDir holds HEAD and the index. For a linked worktree it is below the main one's .git.
	GitDir string
}

// Find returns the repository that git would use for a real, absolute path, or nil. The path need not exist.
func Find(view *disk.View, name string) *Repo {
	for dir := name; ; dir = path.Dir(dir) {
		if marker := path.Join(dir, ".git"); view.Exists(marker) {
			found := Open(view, marker)
			found.Top = dir
			return found
		}
		if IsGitDir(dir, view.Exists) {
			return &Repo{view: view, GitDir: dir}
		}
		if dir == "/" {
			return nil
		}
	}
}

// Open returns the repository at an absolute path that is its git directory, or a file that points to that.
func Open(view *disk.View, gitDir string) *Repo {
	r := &Repo{view: view, GitDir: gitDir}
	if !view.LeadsToDir(gitDir) {
		r.GitDir = r.follow(gitDir, "gitdir: ", gitDir)
	}
	return r
}

// Place returns where a runner must run git to work on the repository.
func (r *Repo) Place() git.Repository { return git.Repository{Top: r.Top, GitDir: r.GitDir} }

// IsGitDir reports whether git may take a directory for a repository, given which paths exist.
func IsGitDir(dir string, exists func(name string) bool) bool {
	if !exists(path.Join(dir, "HEAD")) {
		return false
	}
	return exists(path.Join(dir, "commondir")) || exists(path.Join(dir, "objects")) && exists(path.Join(dir, "refs"))
}

// InPlainRepository reports whether git, run in a real directory, may find a repository that is not under the name
// .git. Such a one can be committed as plain files, with settings that run any command.
func InPlainRepository(dir string, view *disk.View, mayExist func(name string) bool) bool {
	for ; !view.Exists(path.Join(dir, ".git")); dir = path.Dir(dir) {
		if IsGitDir(dir, mayExist) {
			return !strings.Contains(dir+"/", "/.git/")
		}
		if dir == "/" {
			break
		}
	}
	return false
}

// follow returns the real path that one of git's files points to, or else a default.
func (r *Repo) follow(file, prefix, otherwise string) string {
	target, ok := strings.CutPrefix(r.firstLine(file), prefix)
	if !ok || target == "" {
		return otherwise
	}
	resolved, err := r.view.Resolve(path.Dir(file), system.Inner(target))
	if err != nil {
		return otherwise
	}
	return resolved
}

// firstLine returns the first line of a file, or "" if it cannot be read.
func (r *Repo) firstLine(file string) string {
	text, _ := r.view.ReadFile(file)
	line, _, _ := strings.Cut(text, "\n")
	return strings.TrimSpace(line)
}

// commonDir returns the directory of what all worktrees share: refs and settings.
func (r *Repo) commonDir() string { return r.follow(r.GitDir+"/commondir", "", r.GitDir) }

// Branch returns the branch that is checked out, or that is being rebased. It is empty for a detached HEAD.
func (r *Repo) Branch() (branch string, known bool) {
	head := r.firstLine(r.GitDir + "/HEAD")
	if ref, ok := strings.CutPrefix(head, "ref:"); ok {
		branch, ok = strings.CutPrefix(strings.TrimSpace(ref), "refs/heads/")
		return branch, ok && branch != ".invalid" // a repository in the reftable format keeps HEAD elsewhere
	}
	for _, rebase := range [...]string{"/rebase-merge", "/rebase-apply"} {
		if branch, ok := strings.CutPrefix(r.firstLine(r.GitDir+rebase+"/head-name"), "refs/heads/"); ok {
			return branch, true
		}
	}
	const shortestID = 40
	return "", len(head) >= shortestID && strings.Trim(head, "0123456789abcdef") == ""
}

// HasBranch reports whether there surely is a local branch of a name.
func (r *Repo) HasBranch(name string) bool {
	found, _ := r.hasRef("refs/heads/" + name)
	return found
}

// HasTag reports whether there surely is a tag of a name.
func (r *Repo) HasTag(name string) bool {
	found, _ := r.hasRef("refs/tags/" + name)
	return found
}

// LacksBranch reports whether there surely is no local branch of a name.
func (r *Repo) LacksBranch(name string) bool {
	found, known := r.hasRef("refs/heads/" + name)
	return known && !found
}

// HasRemoteBranch reports whether some remote surely has a branch of a name, from which git would make a local one.
func (r *Repo) HasRemoteBranch(name string) bool {
	return slices.ContainsFunc(r.remotes(), func(remote string) bool {
		found, _ := r.hasRef("refs/remotes/" + remote + "/" + name)
		return found
	})
}

func (r *Repo) hasRef(ref string) (found, known bool) {
	common := r.commonDir()
	if path.Clean(ref) != ref || !r.view.LeadsToDir(common+"/refs/heads") {
		return false, false
	}
	if r.firstLine(common+"/"+ref) != "" {
		return true, true
	}
	packed, err := r.view.ReadFile(common + "/packed-refs")
	return strings.Contains(packed, " "+ref+"\n"), err == nil || errors.Is(err, fs.ErrNotExist)
}

// remotes returns the names of the remotes that have branches here. Those with only packed refs are left out, but
// for the usual one.
func (r *Repo) remotes() []string {
	names := []string{"origin"}
	entries, _ := r.view.List(r.commonDir()+"/refs/remotes", new(disk.Budget))
	for _, entry := range entries {
		if entry.Name() != "origin" {
			names = append(names, entry.Name())
		}
	}
	return names
}

// DefaultBranches returns the default branch of each remote that has one. It runs git only for a reftable.
func (r *Repo) DefaultBranches(runner *git.Runner) (branches []string, known bool) {
	if r.UsesReftable() {
		return r.askDefaultBranches(runner)
	}
	if _, err := r.view.List(r.commonDir()+"/refs/remotes", new(disk.Budget)); err != nil {
		return nil, false
	}
	for _, remote := range r.remotes() {
		prefix := "refs/remotes/" + remote + "/"
		text, err := r.view.ReadFile(r.commonDir() + "/" + prefix + "HEAD")
		if err != nil && !disk.IsMissing(err) {
			return nil, false
		}
		line, _, _ := strings.Cut(text, "\n")
		if branch, ok := strings.CutPrefix(strings.TrimSpace(line), "ref: "+prefix); ok {
			branches = append(branches, branch)
		}
	}
	return branches, true
}

// MayTrack reports whether the index may have a file or a directory whose last element is that of a name.
func (r *Repo) MayTrack(name string) bool {
	index, err := r.view.ReadFile(r.GitDir + "/index")
	if err != nil {
		return !errors.Is(err, fs.ErrNotExist)
	}
	// Version 4 shortens its paths, and a split index keeps most of them in another file.
	whole := len(index) > 7 && index[7] < 4 && !strings.Contains(index, "link\x00\x00")
	base := path.Base(name)
	return !whole || strings.Contains(index, base+"\x00") || strings.Contains(index, base+"/")
}

// Stopped reports whether a merge, a rebase or the like has stopped and waits to go on.
func (r *Repo) Stopped() bool {
	marks := []string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "rebase-merge", "rebase-apply", "sequencer"}
	return slices.ContainsFunc(marks, func(mark string) bool { return r.view.Exists(r.GitDir + "/" + mark) })
}

// Ignores reports whether a .gitignore surely names a directory, at a real path in the working tree. Only a line that
// spells out its name or its path counts, and only if no exception mentions that name.
func (r *Repo) Ignores(dir string) bool {
	name, ignored := path.Base(dir), false
	for above := path.Dir(dir); r.Top != "" && len(above) >= len(r.Top) && above != "/"; above = path.Dir(above) {
		fromAbove := dir[len(above):]
		spellings := []string{name, "**/" + name, fromAbove, fromAbove[1:]}
		text, _ := r.view.ReadFile(above + "/.gitignore")
		for line := range strings.Lines(text) {
			line = strings.TrimSuffix(strings.TrimRight(line, " \r\n"), "/")
			if strings.HasPrefix(line, "!") && strings.Contains(line, name) {
				return false
			}
			ignored = ignored || slices.Contains(spellings, line)
		}
	}
	return ignored
}
