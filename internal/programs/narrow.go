package programs

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
	"permhook/internal/wordlist"
)

// narrow applies the options that narrow or widen a tree, such as grep's --include and -R.
func (c *Command) narrow(f *effects.NamedFile) {
	if !f.Tree {
		return
	}
	f.FollowLinks = c.Tags.Has(tag.Follow)
	if c.Hidden || !c.Tags.Has(tag.Include|tag.Exclude|tag.Prune) {
		return
	}
	c.narrowFiles(f)
	for _, g := range c.Given {
		dir := g.Value.Text
		if !c.BSD {
			dir = strings.TrimSuffix(dir, "/")
		}
		if g.Tags.Has(tag.Prune) && IsPlainPattern(dir) {
			f.ExcludeDirs = append(f.ExcludeDirs, dir)
		}
	}
}

// narrowFiles applies the patterns for a file's name. The last one that matches wins, and a file that none matches is
// read unless the first pattern includes.
func (c *Command) narrowFiles(f *effects.NamedFile) {
	includesAll := false
	for _, g := range c.Given {
		switch {
		case g.Tags.Has(tag.Include):
			includesAll = includesAll || !c.isNamePattern(g)
			f.Include, f.Exclude = append(f.Include, g.Value.Text), nil
		case g.Tags.Has(tag.Exclude):
			includesAll = includesAll || f.Include == nil
			if c.isNamePattern(g) {
				f.Exclude = append(f.Exclude, g.Value.Text)
			}
		}
	}
	if includesAll {
		f.Include = nil
	}
}

// isNamePattern reports whether an option's value is a pattern that speaks of a file's name alone.
func (c *Command) isNamePattern(g Given) bool {
	if !IsPlainPattern(g.Value.Text) {
		return false
	}
	if c.BSD && g.Tags.Has(tag.Include) { // it is tried on the whole path too, where a star crosses slashes
		return !strings.ContainsAny(strings.TrimPrefix(g.Value.Text, "*"), "*?[")
	}
	return true
}

// IsPlainPattern reports whether a pattern for a name means the same to every program, and to [path.Match].
func IsPlainPattern(pattern string) bool {
	if strings.ContainsAny(pattern, `/\{`+effects.Hole) || wordlist.HasPrefix(pattern, "! ^") {
		return false
	}
	if strings.Contains(pattern, "[:") || strings.Contains(pattern, "[=") || strings.Contains(pattern, "[.") {
		return false
	}
	_, err := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), "")
	return err == nil
}
