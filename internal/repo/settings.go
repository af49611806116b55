package repo

import (
	"iter"
	"slices"
	"strings"

	"permhook/internal/git"
	"permhook/internal/system"
)

// Settings holds git's settings in the order in which git reads them.
type Settings struct {
	entries []setting
	// Err says why git did not give them. Any key may then have any value.
	Err error
}

// A setting has its section and name in lower case.
type setting struct{ section, subsection, name, value string }

// ReadSettings asks git for the settings that apply in a repository, or outside any if r is nil.
func ReadSettings(runner *git.Runner, r *Repo) *Settings {
	args := []string{"config", "--list", "--null", "--includes"}
	var in git.Repository
	if r != nil {
		in = r.Place()
		if !IsGitDir(r.GitDir, r.view.Exists) { // git ignores an incomplete repository, which git init can complete
			args = append([]string{"-c", "include.path=" + system.Native(r.GitDir+"/config")}, args...)
		}
	}
	output, err := runner.Output(in, args...)
	settings := &Settings{Err: err}
	for entry := range strings.SplitSeq(output, "\x00") {
		key, value, valued := strings.Cut(entry, "\n")
		if !valued {
			value = "true"
		}
		section, rest, _ := strings.Cut(key, ".")
		dot := strings.LastIndex(rest, ".")
		settings.entries = append(settings.entries, setting{section, rest[:max(dot, 0)], rest[dot+1:], value})
	}
	return settings
}

// All yields each key, such as remote.origin.url, with its value.
func (s *Settings) All() iter.Seq2[string, string] {
	return func(yield func(key, value string) bool) {
		for _, e := range s.entries {
			if !yield(strings.TrimSuffix(e.section+"."+e.subsection, ".")+"."+e.name, e.value) {
				return
			}
		}
	}
}

// Values returns each value of a key, whose section and name are in lower case. The subsection "*" stands for any.
func (s *Settings) Values(section, subsection, name string) []string {
	var values []string
	for _, e := range s.entries {
		if e.section == section && e.name == name && (subsection == "*" || e.subsection == subsection) {
			values = append(values, e.value)
		}
	}
	return values
}

// Value returns the value in force of a key that takes only one.
func (s *Settings) Value(section, subsection, name string) (value string, set bool) {
	values := s.Values(section, subsection, name)
	if len(values) == 0 {
		return "", false
	}
	return values[len(values)-1], true
}

// DependOnBranch reports whether the settings may be different once another branch is checked out.
func (s *Settings) DependOnBranch() bool {
	return slices.ContainsFunc(s.entries, func(e setting) bool {
		return e.section == "includeif" && strings.HasPrefix(e.subsection, "onbranch:")
	})
}
