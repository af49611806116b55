package catalog

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// narrow applies the options that narrow or widen a tree, such as grep's --include and -R.
func (c *command) narrow(f *effects.NamedFile) {
	if !f.Tree {
		return
	}
	f.FollowLinks = c.tags.has(tagFollow)
	if c.hidden || !c.tags.has(tagInclude|tagExclude|tagPrune) {
		return
	}
	c.narrowFiles(f)
	for _, g := range c.given {
		dir := g.value.Text
		if c.bsd == nil {
			dir = strings.TrimSuffix(dir, "/")
		}
		if g.tags.has(tagPrune) && isPlainPattern(dir) {
			f.ExcludeDirs = append(f.ExcludeDirs, dir)
		}
	}
}

// narrowFiles applies the patterns for a file's name. The last one that matches wins, and a file that none matches is
// read unless the first pattern includes.
func (c *command) narrowFiles(f *effects.NamedFile) {
	includesAll := false
	for _, g := range c.given {
		switch {
		case g.tags.has(tagInclude):
			includesAll = includesAll || !c.isNamePattern(g)
			f.Include, f.Exclude = append(f.Include, g.value.Text), nil
		case g.tags.has(tagExclude):
			includesAll = includesAll || f.Include == nil
			if c.isNamePattern(g) {
				f.Exclude = append(f.Exclude, g.value.Text)
			}
		}
	}
	if includesAll {
		f.Include = nil
	}
}

// isNamePattern reports whether an option's value is a pattern that speaks of a file's name alone.
func (c *command) isNamePattern(g given) bool {
	if !isPlainPattern(g.value.Text) {
		return false
	}
	if c.bsd != nil && g.tags.has(tagInclude) { // it is tried on the whole path too, where a star crosses slashes
		return !strings.ContainsAny(strings.TrimPrefix(g.value.Text, "*"), "*?[")
	}
	return true
}

// isPlainPattern reports whether a pattern for a name means the same to every program, and to [path.Match].
func isPlainPattern(pattern string) bool {
	if strings.ContainsAny(pattern, `/\{`+effects.Hole) || wordlist.HasPrefix(pattern, "! ^") {
		return false
	}
	if strings.Contains(pattern, "[:") || strings.Contains(pattern, "[=") || strings.Contains(pattern, "[.") {
		return false
	}
	_, err := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), "")
	return err == nil
}
