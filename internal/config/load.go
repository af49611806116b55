package config

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"

	"permhook/internal/places"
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
	var user, managed []*File
	for _, path := range o.Files {
		user = append(user, Read(path, User, o.Machine.Getenv))
	}
	if len(o.Files) == 0 {
		user = l.either(nil, o.Machine.ConfigDir()+"/config", User)
	}
	if o.Policy != "" {
		managed = append(managed, Read(o.Policy, Managed, o.Machine.Getenv))
	}
	managed = l.either(managed, o.Machine.ManagedDir()+"/config", Managed)
	l.config.Settings = settingsOf(slices.Concat(user, managed))

	start := l.real(o.StartDir)
	l.config.Root = pathnorm.Root(start, l.config.Home, l.holdsTrustedFile)
	l.config.Dirs = l.projectDirs(start, l.real(o.Dir))
	if len(o.Files) == 0 {
		if l.config.Settings.OpenCode == "all" {
			l.config.Files = l.either(nil, o.Machine.OpenCodeDir()+"/opencode", User)
		}
		user = append(user, l.project()...)
	}
	l.config.Files = slices.Concat(l.config.Files, user, managed)
	return l.config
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
	return filepath.Clean(dir)
}

// either appends the files stem.json and stem.jsonc that exist. A dangling link exists, and cannot be read.
func (l *loader) either(files []*File, stem string, layer Layer) []*File {
	both := stem + ".jsonc"
	for _, path := range []string{both[:len(both)-1], both} {
		if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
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
			if dir = filepath.Join(dir, element); !slices.Contains(dirs, dir) {
				dirs = append(dirs, dir)
			}
		}
	}
	return dirs
}

// project reads the project layer, outermost first.
func (l *loader) project() []*File {
	var above []string
	for dir := l.config.Root; dir != "/"; {
		dir = filepath.Dir(dir)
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

// filesIn reads one directory's project files. The "trust" setting is matched against root.
func (l *loader) filesIn(dir string, withOpenCode bool, root string) []*File {
	var files []*File
	dir = strings.TrimSuffix(dir, "/")
	if withOpenCode && l.config.Settings.OpenCode != "none" {
		files = l.either(files, dir+"/opencode", Project)
		files = l.either(files, dir+"/.opencode/opencode", Project)
	}
	files = l.either(files, dir+"/.permhook", Project)
	for _, file := range files {
		file.Trusted = l.trustedRoot(root) || l.Pinned(file.Path, file.Hash())
	}
	return files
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
		pattern = pathnorm.Expand(pattern, l.config.Home)
		if filepath.IsAbs(pattern) {
			pattern = l.real(pattern)
		}
		return rules.Match(pattern, root) || strings.HasSuffix(pattern, "/*") && rules.Match(pattern, root+"/")
	})
}
