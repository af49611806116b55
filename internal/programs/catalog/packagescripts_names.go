package catalog

import (
	"regexp"
	"slices"
	"strings"

	"permhook/internal/effects"

	"github.com/bmatcuk/doublestar/v4"
)

// A ScriptName names scripts, and gives them arguments.
type ScriptName struct {
	Name  string
	Args  []effects.Word
	style nameStyle
}

// A nameStyle says which patterns a name may be.
type nameStyle uint8

const (
	exactName    nameStyle = iota
	wildcardName           // a star matches any text
	globName               // a star stops at a colon, and two do not
	regexpName             // it stands between slashes
)

// Among returns the scripts that the name stands for.
func (n ScriptName) Among(scripts []string) []string {
	matches := func(script string) bool { return script == n.Name }
	switch n.style {
	case exactName:
	case wildcardName:
		matches = func(script string) bool { return doublestar.MatchUnvalidated(n.Name, script) }
	case globName:
		asPath := strings.NewReplacer(":", "/", "/", ":").Replace
		matches = func(script string) bool { return doublestar.MatchUnvalidated(asPath(n.Name), asPath(script)) }
	case regexpName:
		if pattern, err := regexp.Compile(strings.Trim(n.Name, "/")); err == nil {
			matches = pattern.MatchString
		}
	}
	return slices.DeleteFunc(slices.Clone(scripts), func(script string) bool { return !matches(script) })
}
