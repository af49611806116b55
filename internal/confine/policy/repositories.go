package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/confine"
	"permhook/internal/git"
	"permhook/internal/repo"
	"permhook/internal/system"
)

// This file asks git what repositories track.

// noteRepository keeps what an edit is about to change, and later answers need: the project's commit, and a working
// tree whose .git is removed before its files are.
func (p *Policy) noteRepository(access confine.Access) {
	if !access.Edit {
		return
	}
	if p.work.runsGit && p.firstCommit == nil && p.places.git.hold(access.Path) && !isIndex(access.Path) {
		p.commitAtStart()
	}
	if access.Removes && access.Kind == confine.File && path.Base(access.Path) == ".git" {
		p.removedTrees = append(p.removedTrees, p.repositoryOf(access.Path))
	}
}

// isIndex is true of all that `git status` writes.
func isIndex(name string) bool { return strings.TrimSuffix(path.Base(name), ".lock") == "index" }

// repositoryOf returns the repository whose working tree holds a path. Its Top is empty if there is none.
func (p *Policy) repositoryOf(name string) git.Repository {
	for _, tree := range p.removedTrees {
		if tree.Top != "" && isAtOrBelow(tree.Top, name) && !p.madeDirs[tree.Top+"/.git"] {
			return tree
		}
	}
	p.engine.Disk.Forget() // the command may have made it a moment ago
	if found := repo.Find(&p.engine.Disk, path.Dir(name)); found != nil {
		return found.Place()
	}
	return git.Repository{}
}

// indexedID returns the id that a repository's index has for a file, or for the first one in a directory, or "".
func (p *Policy) indexedID(in git.Repository, name string) string {
	if in.Top == "" {
		return ""
	}
	fields := strings.Fields(p.askGit(in, "--literal-pathspecs", "ls-files", "--stage", "--", name))
	if len(fields) < 2 {
		return ""
	}
	return fields[1]
}

// isTrackedByProject reports whether the project's own repository has a file in its index, or any file in a directory.
func (p *Policy) isTrackedByProject(name string) bool {
	top := ""
	for _, tree := range p.places.project {
		if isAtOrBelow(tree, name) && len(tree) > len(top) {
			top = tree
		}
	}
	return top != "" && p.indexedID(p.repositoryOf(top+"/.git"), name) != ""
}

// isAsStaged reports whether a file holds just what its repository has for it, which `git show` prints in any case.
func (p *Policy) isAsStaged(name string) bool {
	in := p.repositoryOf(name)
	id := p.indexedID(in, name)
	return id != "" && id == strings.TrimSpace(p.askGit(in, "hash-object", "--no-filters", "--", name))
}

// wasCommitted reports whether a file is in the commit that its repository was at when the line started. For another
// repository than the project's it takes the present commit, unless this command has made that repository.
func (p *Policy) wasCommitted(name string) bool {
	in, commit := p.repositoryOf(name), "HEAD"
	if in.Top == p.engine.Config.Root {
		commit = p.commitAtStart()
	}
	if in.Top == "" || commit == "" || p.madeDirs[in.Top+"/.git"] {
		return false
	}
	return p.askGit(in, "--literal-pathspecs", "ls-tree", commit, "--", name) != ""
}

// commitAtStart returns the commit that the project was at when it was first called, or "".
func (p *Policy) commitAtStart() string {
	if p.firstCommit == nil {
		p.firstCommit = new(string)
		if in := p.repositoryOf(p.engine.Config.Root + "/.git"); in.Top != "" {
			*p.firstCommit = strings.TrimSpace(p.askGit(in, "rev-parse", "--quiet", "--verify", "HEAD"))
		}
	}
	return *p.firstCommit
}

// askGit returns what git prints. Its exit code is lost if the supervisor collects it along with the command's
// orphans, so each caller takes an empty answer for a failure.
func (p *Policy) askGit(in git.Repository, args ...string) string {
	runner := git.Runner{Home: p.engine.Machine.Home, Project: p.engine.Config.Root, Getenv: p.getenvForGit}
	var output strings.Builder
	_ = runner.Stream(&output, in, args...)
	return output.String()
}

// getenvForGit keeps out of PATH the directories in which the command could put a git of its own.
func (p *Policy) getenvForGit(name string) string {
	value := p.engine.Machine.Getenv(name)
	if name != "PATH" {
		return value
	}
	return strings.Join(slices.DeleteFunc(system.SplitList(value), func(dir string) bool {
		resolved, err := p.engine.Disk.Resolve("/", dir)
		return err != nil || p.isWorkspace(dir) || p.isWorkspace(resolved)
	}), ":")
}
