package mask

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"permhook/internal/disk"
	"permhook/internal/names"
	"permhook/internal/npm"
	"permhook/internal/system"
	"permhook/internal/wordlist"
)

// The limits that keep the search from growing with the project.
const (
	mostFolders = 400
	mostEntries = 512
)

// A search finds a project's env files and their templates by listing only the folders in which they are kept.
type search struct {
	found []string
	// listed holds the subfolders of each folder that has been listed.
	listed map[string][]string
}

// envFiles looks where the call works and above that, in the folders at the project's top, and in its packages.
func (s Sources) envFiles() []string {
	look := search{listed: map[string][]string{}}
	top := look.list(s.Root)
	for _, dir := range s.Dirs {
		for ; dir != s.Root && disk.IsWithin(s.Root, dir); dir = path.Dir(dir) {
			look.list(dir)
		}
		look.list(dir)
	}
	if disk.IsWithin(s.Root, s.Home) { // the folders of a home directory are no packages
		return look.found
	}
	for _, dir := range top {
		look.list(dir)
	}
	for _, dir := range top {
		if isFolderOfPackages(path.Base(dir)) {
			look.below(dir, 1)
		}
	}
	finder := npm.Finder{Disk: s.Disk}
	for _, pattern := range finder.WorkspacePatterns(s.Root) {
		look.workspaces(s.Root, pattern)
	}
	return look.found
}

func isFolderOfPackages(name string) bool {
	return wordlist.Among(name, `apps packages services libs modules crates projects sites functions workers
		backend frontend infra deploy docker config env envs environments`)
}

// below lists a folder, and those down to some depth below it.
func (s *search) below(dir string, depth int) {
	if subfolders := s.list(dir); depth > 0 {
		for _, subfolder := range subfolders {
			s.below(subfolder, depth-1)
		}
	}
}

// workspaces lists the folders that a pattern such as "tools/*" may match. It takes "**" for two levels.
func (s *search) workspaces(root, pattern string) {
	parts := strings.Split(path.Clean(pattern), "/")
	fixed := slices.IndexFunc(parts, func(part string) bool { return strings.ContainsAny(part, "*?[{") })
	if fixed < 0 {
		fixed = len(parts)
	}
	if dir := path.Join(root, path.Join(parts[:fixed]...)); disk.IsWithin(root, dir) {
		s.below(dir, min(3, len(parts)-fixed+strings.Count(pattern, "**")))
	}
}

// list notes the env files in a folder, and returns the subfolders that may hold more.
func (s *search) list(dir string) []string {
	subfolders, done := s.listed[dir]
	if done || len(s.listed) >= mostFolders {
		return subfolders
	}
	entries := firstEntries(dir)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case !entry.IsDir() && names.IsEnvFile(name):
			s.found = append(s.found, dir+"/"+name)
		case entry.IsDir() && (name[0] != '.' || name == ".devcontainer") && !names.IsBuildOutput(name):
			subfolders = append(subfolders, dir+"/"+name)
		}
	}
	if len(entries) == mostEntries {
		for name := range strings.FieldsSeq(".env .env.local .env.development .env.production .env.example .envrc") {
			s.found = append(s.found, dir+"/"+name)
		}
	}
	s.listed[dir] = subfolders
	return subfolders
}

// firstEntries returns a limited number of a folder's entries, sorted by name.
func firstEntries(dir string) []fs.DirEntry {
	entries, _ := system.FirstEntries(dir, mostEntries)
	return entries
}
