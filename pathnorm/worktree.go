package pathnorm

import (
	"io"
	"os"
	"path"
	"slices"
	"strings"
)

// Worktrees returns the real top directories of the other worktrees that the git repository at root lists.
// It returns none if root is not a repository.
func (r *Resolver) Worktrees(root string) []string {
	var tops []string
	common := root + "/.git"
	if own := r.pointer(common, "gitdir: "); own != "" { // root is itself a linked worktree
		if common = r.pointer(own+"/commondir", ""); common == "" {
			return nil // or a submodule
		}
		if path.Base(common) == ".git" {
			tops = append(tops, path.Dir(common))
		}
	}
	listed, _ := os.ReadDir(common + "/worktrees")
	for _, entry := range listed {
		marker := r.pointer(common+"/worktrees/"+entry.Name()+"/gitdir", "")
		if path.Base(marker) == ".git" && hasGit(path.Dir(marker)) {
			tops = append(tops, path.Dir(marker))
		}
	}
	return slices.DeleteFunc(tops, func(top string) bool { return top == root })
}

// pointer reads one of git's files that hold a path, and resolves it. It returns "" if there is no such file.
func (r *Resolver) pointer(file, prefix string) string {
	if info, err := os.Stat(file); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	f, err := os.Open(file)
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
