package policy

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/confine"
	"permhook/internal/git"
	"permhook/internal/programs/catalog"
	"permhook/internal/system"
)

// A fixture is a repository that a confined command has made inside the project, as tests and builds do.

// isFixture reports whether a git directory was made by this command, or has the config that an earlier one left.
func (p *Policy) isFixture(gitDir string) bool {
	if slices.Contains(p.places.git, gitDir) {
		return false
	}
	if !p.madeDirs[gitDir] && p.isLeftByEarlierCommand(gitDir+"/config") {
		p.madeDirs[gitDir] = true
	}
	return p.madeDirs[gitDir]
}

// isInFixture reports whether a path is in a fixture's working tree, and that holds nothing of the project's own.
func (p *Policy) isInFixture(name string) bool {
	in := p.repositoryOf(name)
	return in.Top != "" && p.isFixture(in.Top+"/.git") && !p.isTrackedByProject(in.Top)
}

// setsUpFixture reports whether git itself writes a fixture's config, with no setting that would run code.
func (p *Policy) setsUpFixture(gitDir string, access confine.Access) bool {
	if !p.isByGit(access) {
		return false
	}
	if access.Path == gitDir { // the file by which a fixture's worktree or submodule leads back to it
		return access.Kind == confine.File && p.madeDirs[path.Dir(gitDir)]
	}
	return access.Kind == confine.File && p.isFixture(gitDir) && !p.draftRunsCode(access.Path+".lock")
}

// draftRunsCode looks at the file that git is about to rename to a config. There is none when git only sets a mode.
func (p *Policy) draftRunsCode(draft string) bool {
	if _, err := system.Lstat(draft); err != nil {
		return false
	}
	settings := p.askGit(git.Repository{}, "config", "--file", draft, "--list", "--null")
	return settings == "" || slices.ContainsFunc(strings.Split(settings, "\x00"), func(setting string) bool {
		key, value, _ := strings.Cut(setting, "\n")
		return catalog.GitSettingRunsCode(key, value)
	})
}
