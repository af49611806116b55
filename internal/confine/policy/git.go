package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/confine"
)

// gitDirs returns the directories in which git keeps the project's own repository. Its .git may be a file that names
// one elsewhere. A program can have written that file, so the other side has to agree.
func (f placeFinder) gitDirs(tops placeList) placeList {
	var dirs placeList
	for _, top := range tops {
		dirs = append(dirs, top+"/.git")
	}
	root := f.Config.Root
	named := f.pathIn(root + "/.git")
	if outer, _, isSubmodule := strings.Cut(named, "/.git/modules/"); isSubmodule && isAtOrBelow(outer, root) {
		return append(dirs, named)
	}
	if path.Base(path.Dir(named)) == "worktrees" && f.pathIn(named+"/gitdir") == root+"/.git" {
		return append(dirs, path.Dir(path.Dir(named)))
	}
	return dirs
}

// pathIn returns the real path that one of git's files names, or "".
func (f placeFinder) pathIn(file string) string {
	text, err := f.Disk.ReadFile(file)
	if err != nil {
		return ""
	}
	resolved, _ := f.Disk.Resolve(path.Dir(file), strings.TrimSpace(strings.TrimPrefix(text, "gitdir:")))
	return resolved
}

// gitDirOf returns the directory of the project's repository, or of one nested in the project, that holds a path or
// is it. It returns "" if there is none.
func (p *Policy) gitDirOf(name string) string {
	if own := p.places.git.holding(name); own != "" {
		return own
	}
	top := p.places.project.holding(name)
	if before, _, found := strings.Cut(name[len(top):]+"/", "/.git/"); found && top != "" {
		return top + before + "/.git"
	}
	return ""
}

// isLeftToGit reports whether a path is inside a repository that the project's patterns do not reach into. They do
// reach one that is nested in a restricted directory, or a program could keep any file in src/.git.
func (p *Policy) isLeftToGit(access confine.Access) bool {
	dir := p.gitDirOf(access.Path)
	switch {
	case dir == "":
		return false
	case slices.Contains(p.places.git, dir):
		return dir != access.Path || access.Kind == confine.Directory
	}
	top := confine.Access{Edit: access.Edit, Path: dir, Kind: confine.Directory}
	return dir != access.Path && len(p.objections(top)) == 0
}

// gitObjection says why an edit could have git run something later, unconfined. It returns "" if it could not.
func (p *Policy) gitObjection(access confine.Access) string {
	dir := p.gitDirOf(access.Path)
	if dir == "" || !access.Edit {
		return ""
	}
	if access.Removes && !slices.Contains(p.places.git, dir) { // `rm -rf build` takes the repositories in it along
		return ""
	}
	switch gitPartOf(access.Path[len(dir):], access) {
	case gitHook:
		return "a confined program may never change git's hooks"
	case gitConfig:
		if !p.work.runsGit && !p.setsUpFixture(dir, access) {
			return "git's config may change only in a line that runs git. If a tool such as husky was to set " +
				"core.hooksPath, its hooks are not installed"
		}
	case gitData:
	}
	return ""
}

// A gitPart is what a file in a repository's directory is for.
type gitPart uint8

const (
	gitData gitPart = iota
	gitHook
	// gitConfig is the config, and whatever makes git look for it elsewhere.
	gitConfig
)

// gitPartOf takes what follows the repository's directory in a path.
func gitPartOf(rest string, access confine.Access) gitPart {
	elements := strings.Split(strings.ToLower(rest), "/")[1:]
	if len(elements) == 0 && access.Kind != confine.Directory { // .git as a file or a link
		return gitConfig
	}
	// Submodules and worktrees have directories of the same shape, under names that may have several elements.
	nests := len(elements) > 0 && (elements[0] == "modules" || elements[0] == "worktrees")
	if nests && access.Kind == confine.Link {
		return gitConfig
	}
	for i, element := range elements {
		isFile := i == len(elements)-1 && access.Kind != confine.Directory
		switch {
		case element == "hooks":
			return hookPart(elements[i+1:], access)
		case isFile && slices.Contains([]string{"config", "config.worktree", "commondir"}, element):
			return gitConfig
		case !nests, element == "refs" && i > 1: // a branch may be named hooks or config
			return gitData
		}
	}
	return gitData
}

// hookPart leaves `git init` its directory and its samples, which git never runs.
func hookPart(below []string, access confine.Access) gitPart {
	if access.Kind == confine.Directory || len(below) > 0 && strings.HasSuffix(below[len(below)-1], ".sample") {
		return gitData
	}
	return gitHook
}
