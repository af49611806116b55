package config

import (
	"slices"

	"permhook/internal/places"
	"permhook/internal/system"
	"permhook/pathnorm"
)

// A repository can set variables for hooks. So what XDG_CONFIG_HOME names neither takes the user's rules away nor, if
// it is in the project, allows anything.

// user reads the user layer.
func (l *loader) user() []*File {
	if len(l.Files) > 0 {
		var files []*File
		for _, path := range l.Files {
			files = append(files, Read(path, User, l.Machine.Getenv))
		}
		return files
	}
	return l.inUsersFolder(l.Machine.ConfigDir(), l.plain().ConfigDir(), "config")
}

// plain returns the machine as it would be with no variable set.
func (l *loader) plain() places.Machine { return l.Machine.WithoutVariables() }

// inUsersFolder reads the files of a stem in the folder that the environment names, and in the usual one.
func (l *loader) inUsersFolder(named, usual, stem string) []*File {
	if named == usual || l.real(named) == l.real(usual) {
		return l.either(nil, named+"/"+stem, User)
	}
	if l.config.MayPlant(named) {
		planted := l.either(nil, named+"/"+stem, Project)
		for _, file := range planted {
			file.Trusted = l.Pinned(file.Path, file.Hash())
		}
		return l.afterUsual(usual+"/"+stem, planted)
	}
	files := l.either(nil, named+"/"+stem, User)
	if len(files) == 0 {
		return l.afterUsual(usual+"/"+stem, nil)
	}
	for _, file := range l.either(nil, usual+"/"+stem, User) { // last, so that no other user's file cancels them
		files = append(files, file.policiesOnly())
	}
	return files
}

func (l *loader) afterUsual(stem string, files []*File) []*File {
	return append(l.either(nil, stem, User), files...)
}

// policiesOnly returns a file with nothing but f's policies, and the problems that may have cost it one.
func (f *File) policiesOnly() *File {
	kept := &File{Path: f.Path, Layer: f.Layer, Trusted: true, Policies: f.Policies, Included: f.Included}
	for _, agent := range f.Agents {
		kept.Agents = append(kept.Agents, Agent{Name: agent.Name, Policies: agent.Policies})
	}
	kept.Problems = slices.DeleteFunc(f.Problems, func(p Problem) bool { return p.Severity != Fatal })
	return kept
}

// MayPlant reports whether the project, or a worktree of it, could have supplied a folder. A project that holds the
// home directory is no cloned repository.
func (c *Config) MayPlant(folder string) bool {
	// The folder is where this process finds it: by /proc/self/cwd, a repository can name itself on any machine.
	if opened, err := system.EvalSymlinks(folder); err == nil {
		folder = opened
	}
	folder = realPath(folder)
	return slices.ContainsFunc(append(new(pathnorm.Resolver).Worktrees(c.Root), c.Root), func(top string) bool {
		_, holdsFolder := pathnorm.Within(top, folder)
		_, holdsHome := pathnorm.Within(top, c.Home)
		return holdsFolder && !holdsHome
	})
}
