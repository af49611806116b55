package pathnorm

import (
	"io"
	"path"
	"slices"
	"strings"

	"permhook/internal/system"
)

// Worktrees returns the real top directories of the other worktrees of the git repository at root. It returns none if
// root is not a repository. A worktree counts only if it and the repository each point to the other.
func (r *Resolver) Worktrees(root string) []string {
	root = innerPath(root)
	common := root + "/.git"
	own := r.pointer(common, "gitdir: ")
	if own == "" {
		return r.linkedWorktrees(common)
	}
	// root is itself a linked worktree, or a submodule.
	common = r.pointer(own+"/commondir", "")
	if common == "" {
		return nil
	}
	tops := r.linkedWorktrees(common)
	place := slices.Index(tops, root)
	if place < 0 {
		return nil
	}
	tops = slices.Delete(tops, place, place+1)
	if path.Base(common) == ".git" {
		tops = slices.Insert(tops, 0, path.Dir(common))
	}
	return tops
}

// linkedWorktrees returns the tops of the worktrees that a git directory lists.
func (r *Resolver) linkedWorktrees(common string) []string {
	var tops []string
	listed, _ := system.ReadDir(common + "/worktrees")
	for _, entry := range listed {
		own, _ := r.Resolve(common, "worktrees/"+entry.Name())
		marker := r.pointer(own+"/gitdir", "")
		if path.Base(marker) == ".git" && r.pointer(marker, "gitdir: ") == own {
			tops = append(tops, path.Dir(marker))
		}
	}
	return tops
}

// pointer reads one of git's files that hold a path, and resolves it. It returns "" if there is no such file.
func (r *Resolver) pointer(file, prefix string) string {
	if info, err := system.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := system.Open(file)
	if err != nil {
		return ""
	}
	defer f.Close()
	text, _ := io.ReadAll(io.LimitReader(f, maxPath))
	target, ok := strings.CutPrefix(strings.TrimSpace(string(text)), prefix)
	if !ok || target == "" {
		return ""
	}
	resolved, _ := r.Resolve(path.Dir(file), target)
	return resolved
}
