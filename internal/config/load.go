package config

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/pathnorm"
	"permhook/rules"
)

// Options says which files to load.
type Options struct {
	Machine places.Machine
	// StartDir is where the host was started, and Dir is where the call runs. Both are absolute.
	StartDir, Dir string
	// Files, if there are any, replace the user and project layers. Policy, if set, comes first in the managed one.
	Files  []string
	Policy string
	// Pinned reports whether the user has trusted a project file with this path and hash.
	Pinned func(path, hash string) bool
	// Resolver is shared with the caller, so that the disk is asked once.
	Resolver *pathnorm.Resolver
}

// A Config is all the files that apply to one call.
type Config struct {
	// Root is the project root and Home the home directory, both real paths.
	Root, Home string
	// Dirs are the project's directories that were searched, outermost first.
	Dirs []string
	// Files holds the user's, the project's and the managed files, in that order.
	Files []*File
	// Sought holds the paths that were tried and do not exist.
	Sought   []string
	Settings Settings
}

// Load finds and reads the files.
func Load(o Options) *Config {
	l := loader{Options: o, config: &Config{}}
	l.config.Home = l.real(o.Machine.Home)
	start := l.real(o.StartDir)
	l.config.Root = pathnorm.Root(start, l.config.Home, nil)
	user, managed := l.user(), l.managed()
	l.config.Settings = settingsOf(slices.Concat(user, managed))

	if l.config.Root == start && system.IsAbsent(start+"/.git") { // there is no repository
		l.config.Root = pathnorm.Root(start, l.config.Home, l.holdsTrustedFile)
	}
	l.config.Dirs = l.projectDirs(start, l.real(o.Dir))
	if len(o.Files) == 0 {
		if l.config.Settings.OpenCode == "all" {
			user = append(l.inUsersFolder(o.Machine.OpenCodeDir(), l.plain().OpenCodeDir(), "opencode"), user...)
		}
		user = append(user, l.project()...)
	}
	l.config.Files = slices.Concat(user, managed)
	return l.config
}

func (l *loader) managed() []*File {
	var files []*File
	if l.Policy != "" {
		files = append(files, Read(l.Policy, Managed, l.Machine.Getenv))
	}
	return l.either(files, l.Machine.ManagedDir()+"/config", Managed)
}

type loader struct {
	Options
	config *Config
}

// real resolves a directory. One that cannot be resolved holds no files, so its clean name serves.
func (l *loader) real(dir string) string {
	if resolved, err := l.Resolver.Resolve("/", dir); err == nil {
		return resolved
	}
	return path.Clean(dir)
}

// either appends the files stem.json and stem.jsonc that exist. A dangling link exists, and cannot be read.
func (l *loader) either(files []*File, stem string, layer Layer) []*File {
	both := stem + ".jsonc"
	for _, path := range []string{both[:len(both)-1], both} {
		if system.IsAbsent(path) {
			l.config.Sought = append(l.config.Sought, path)
		} else {
			files = append(files, Read(path, layer, l.Machine.Getenv))
		}
	}
	return files
}

// projectDirs lists the directories from the root down to each of the given ones that is inside it.
func (l *loader) projectDirs(ends ...string) []string {
	dirs := []string{l.config.Root}
	for _, end := range ends {
		rel, inside := pathnorm.Within(l.config.Root, end)
		if !inside || rel == "." {
			continue
		}
		dir := l.config.Root
		for element := range strings.SplitSeq(rel, "/") {
			if dir = path.Join(dir, element); !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// project reads the project layer, outermost first.
func (l *loader) project() []*File {
	var above []string
	for dir := l.config.Root; !system.IsRoot(dir); {
		dir = path.Dir(dir)
		above = append(above, dir)
	}
	var files []*File
	for _, dir := range slices.Backward(above) {
		files = append(files, l.filesIn(dir, false, dir)...)
	}
	for _, dir := range l.config.Dirs {
		files = append(files, l.filesIn(dir, true, l.config.Root)...)
	}
	return files
}

// filesIn reads one directory's project files. Above the project there is only .permhook.jsonc, and the local file
// beside it. The "trust" setting is matched against root.
func (l *loader) filesIn(dir string, inProject bool, root string) []*File {
	var files []*File
	dir = strings.TrimSuffix(dir, "/")
	if inProject && l.config.Settings.OpenCode != "none" {
		files = l.either(files, dir+"/opencode", Project)
		files = l.either(files, dir+"/.opencode/opencode", Project)
	}
	files = l.either(files, dir+"/.permhook", Project)
	if inProject || len(files) > 0 {
		files = l.either(files, dir+"/.permhook.local", Project)
	}
	for _, file := range files {
		file.Trusted = l.isTrusted(file, root)
	}
	return files
}

// isTrusted reports whether the user trusts a file in the project at root, there or in another of its worktrees.
func (l *loader) isTrusted(file *File, root string) bool {
	if l.trustedRoot(root) {
		return true
	}
	hash := file.Hash()
	if l.Pinned(file.Path, hash) {
		return true
	}
	rel, inside := pathnorm.Within(root, file.Path)
	return inside && slices.ContainsFunc(l.Resolver.Worktrees(root), func(top string) bool {
		return l.trustedRoot(top) || l.Pinned(path.Join(top, rel), hash)
	})
}

// holdsTrustedFile marks a project root where there is no repository.
func (l *loader) holdsTrustedFile(dir string) bool {
	if len(l.Files) > 0 {
		return false
	}
	sought := l.config.Sought
	defer func() { l.config.Sought = sought }()
	return slices.ContainsFunc(l.filesIn(dir, true, dir), func(file *File) bool { return file.Trusted })
}

// trustedRoot matches a real path against the "trust" setting. A relative pattern matches nothing, unless it starts
// with a star.
func (l *loader) trustedRoot(root string) bool {
	return slices.ContainsFunc(l.config.Settings.Trust, func(pattern string) bool {
		pattern = pathnorm.Expand(system.Inner(pattern), l.config.Home)
		if path.IsAbs(pattern) {
			pattern = l.real(pattern)
		}
		return rules.Match(pattern, root) || strings.HasSuffix(pattern, "/*") && rules.Match(pattern, root+"/")
	})
}
