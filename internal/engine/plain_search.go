package engine

import (
	"cmp"
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/git"
	"permhook/internal/ignore"
	"permhook/internal/names"
	"permhook/internal/pattern"
	"permhook/internal/repo"
	"permhook/pathnorm"
)

// scanPlainSearch tries a search that skips some files on the secrets that it reaches below a place.
func (j *judge) scanPlainSearch(top pattern.Place, t touch) {
	if !effects.Known(top.Real) || j.protectingRules() == nil {
		return
	}
	t.Access, t.Search, t.Tree = effects.Read, t.PlainSearch.Search, &t.PlainSearch.Tree
	j.scan(top, t)
}

// A skipper knows which files below a real directory a plain search leaves out. A nil one leaves out none.
type skipper struct {
	*Engine
	top     string
	tracked bool
	matcher ignore.Matcher
	runner  *git.Runner
}

func (e *Engine) newSkipper(top string, plain *effects.PlainSearch) *skipper {
	if plain == nil {
		return nil
	}
	return &skipper{
		Engine: e, top: top, tracked: plain.Tracked, matcher: ignore.Matcher{Disk: &e.Disk, Hidden: plain.Hidden},
		runner: e.newGitRunner(),
	}
}

// skipsDir only saves work, so it looks up just the directories that are likely to be skipped.
func (s *skipper) skipsDir(rel string) bool {
	name := path.Base(rel)
	return s != nil && (name[0] == '.' || names.IsBuildOutput(name)) && s.matcher.Skips(s.top, rel)
}

// skipsFile may run git, so it is asked only about a secret that the search would otherwise show.
func (s *skipper) skipsFile(rel string) bool {
	switch {
	case s == nil:
		return false
	case s.tracked:
		return s.isUntracked(path.Join(s.top, rel))
	case s.matcher.Skips(s.top, rel):
		return true
	}
	if s.matcher.UsersFile != "" {
		return false
	}
	s.matcher.UsersFile = s.usersIgnoreFile()
	return s.matcher.Skips(s.top, rel)
}

func (s *skipper) isUntracked(name string) bool {
	found := repo.Find(&s.Disk, path.Dir(name))
	if found == nil {
		return true
	}
	pathspec := ":(literal)" + strings.TrimPrefix(name, found.Top+"/")
	listed, err := s.runner.Output(found.Place(), "ls-files", "-s", "--", pathspec)
	return err == nil && listed == ""
}

func (s *skipper) usersIgnoreFile() string {
	named, _ := repo.ReadSettings(s.runner, nil).Value("core", "", "excludesfile")
	usual := cmp.Or(s.Machine.Getenv("XDG_CONFIG_HOME"), s.Machine.Home+"/.config") + "/git/ignore"
	return pathnorm.Expand(cmp.Or(named, usual), s.Machine.Home)
}
