package npm

import (
	"regexp"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"permhook/internal/effects"
)

// namesFor returns the names of the package's scripts that a name or a pattern stands for.
func (p *Package) namesFor(wanted effects.ScriptName) []string {
	if wanted.Name == "version" { // npm version runs preversion and postversion with no script between them
		return []string{"version"}
	}
	matches := matcher(wanted)
	return slices.DeleteFunc(slices.Clone(p.names), func(name string) bool {
		return name != wanted.Name && !matches(name)
	})
}

// matcher returns the test for the names that a pattern matches.
func matcher(wanted effects.ScriptName) func(string) bool {
	switch wanted.Style {
	case effects.ExactName:
	case effects.WildcardName:
		return func(name string) bool { return doublestar.MatchUnvalidated(wanted.Name, name) }
	case effects.GlobName:
		asPath := strings.NewReplacer(":", "/", "/", ":").Replace
		return func(name string) bool { return doublestar.MatchUnvalidated(asPath(wanted.Name), asPath(name)) }
	case effects.RegexpName:
		if pattern, err := regexp.Compile(strings.Trim(wanted.Name, "/")); err == nil {
			return pattern.MatchString
		}
	}
	return func(string) bool { return false }
}
