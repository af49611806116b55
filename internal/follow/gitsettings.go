package follow

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/git"
	"permhook/internal/repo"
)

// gitRunner returns the line's runner of git.
func (w *Walk) gitRunner() *git.Runner {
	if w.git.runner == nil {
		w.git.runner = &git.Runner{Home: w.Home, Project: w.Root, Getenv: w.Getenv, Answers: w.Disk.Answers()}
	}
	return w.git.runner
}

// gitSettings asks git for the settings of a repository, which may be nil, once for a line.
func (w *Walk) gitSettings(found *repo.Repo) *repo.Settings {
	gitDir := ""
	if found != nil {
		gitDir = found.GitDir
	}
	if w.git.settings == nil {
		w.git.settings = map[string]*repo.Settings{}
	}
	if w.git.settings[gitDir] == nil {
		w.git.settings[gitDir] = repo.ReadSettings(w.gitRunner(), found)
	}
	return w.git.settings[gitDir]
}

// mayHaveOtherSettings reports whether a command may find other settings than git has given.
func (w *Walk) mayHaveOtherSettings(c *Command, settings *repo.Settings) bool {
	movesHome := func(a effects.Assignment) bool { return a.Name == "HOME" || a.Name == "XDG_CONFIG_HOME" }
	return settings.Err != nil || len(c.Switches) > 0 && settings.DependOnBranch() ||
		slices.ContainsFunc(c.Env, steersGit) || slices.ContainsFunc(c.Env, movesHome) ||
		slices.ContainsFunc(w.line.Files, editsGitSettings)
}

// editsGitSettings reports whether a line changes by name one of the files that say what a push or a pull does.
func editsGitSettings(f effects.File) bool {
	if f.Access != effects.Edit {
		return false
	}
	name := f.Dir + "/" + f.Path
	return strings.HasSuffix(name, ".git/HEAD") || strings.HasSuffix(name, "git/config") ||
		strings.HasSuffix(name, "/.gitconfig")
}

// branches returns those that a command may run on.
func (w *Walk) branches(c *Command) effects.Branches {
	start := effects.StartingBranch(w.repository(c), w.gitRunner())
	if w.Branch != "" {
		start = append(start, effects.Switch{Dir: w.Root, Branch: w.Branch, Sure: true})
	}
	return c.BranchesAfter(w.Disk, start)
}

// pullMayRebase reports whether the settings may turn a plain git pull into git pull --rebase.
func (w *Walk) pullMayRebase(c *Command) bool {
	settings := w.gitSettings(w.repository(c))
	if w.mayHaveOtherSettings(c, settings) {
		return true
	}
	byDefault, _ := settings.Value("pull", "", "rebase")
	return slices.ContainsFunc(w.branches(c), func(branch string) bool {
		if !effects.Known(branch) {
			return isTrue(byDefault) || slices.ContainsFunc(settings.Values("branch", "*", "rebase"), isTrue)
		}
		if own, set := settings.Value("branch", branch, "rebase"); set {
			return isTrue(own)
		}
		return isTrue(byDefault)
	})
}

func isTrue(setting string) bool {
	return !slices.Contains([]string{"", "false", "no", "off", "0"}, strings.ToLower(setting))
}
