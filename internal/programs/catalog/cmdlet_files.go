package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// copyItem follows links within a tree, as cp -L does.
func copyItem(c *command) { transfer(c, "cp -r?Recurse -L?Recurse -f?Force -- $Path") }

func moveItem(c *command) {
	transfer(c, "mv -f?Force -- $Path")
	keepsUnlessForced(c)
}

// transfer acts like a program such as cp for each place that the destination may be.
func transfer(c *command, template string) {
	for _, destination := range alternatives(c, "-Destination", ".") {
		c.ActLike(append(c.Fill(template), destination))
	}
}

// mostPairs limits the work for a cmdlet with several paths and several destinations.
const mostPairs = 400

// alternatives returns what a parameter may be for any one of the paths, or else a default. A script block gives it
// one value for each. If that makes too many pairs, it is unknown.
func alternatives(c *command, name, otherwise string) []effects.Word {
	values := c.ValuesOf(name)
	switch {
	case len(values) == 0:
		return []effects.Word{{Text: otherwise}}
	case len(values) > 1 && len(values)*max(1, len(c.ValuesOf("-Path"))) > mostPairs:
		return []effects.Word{effects.AnyWord}
	}
	for i := range values {
		values[i].Text, values[i].Split = strings.ReplaceAll(values[i].Text, `\`, "/"), false
	}
	return values
}

// keepsUnlessForced covers a cmdlet that replaces no file without -Force.
func keepsUnlessForced(c *command) {
	if !c.Has("-Force") {
		c.Facts |= effects.KeepsExisting
	}
}

// renameItem keeps each item in its directory.
func renameItem(c *command) {
	newNames := alternatives(c, "-NewName", effects.Hole)
	for _, source := range c.ValuesOf("-Path") {
		for _, target := range pathsAfterRename(source, newNames) {
			c.ActLike(append(c.Fill("mv -T --"), source, effects.Word{Text: target}))
		}
	}
	keepsUnlessForced(c)
}

// pathsAfterRename returns the paths that an item may have under one of some names.
func pathsAfterRename(source effects.Word, newNames []effects.Word) (paths []string) {
	if source.Found != nil {
		for _, root := range source.Found.Roots {
			paths = append(paths, path.Join(root, effects.Hole))
		}
		return paths
	}
	dir := path.Dir(strings.TrimSuffix(source.Text, "/"))
	if dir == "." && !source.Known() {
		dir = effects.Hole
	}
	for _, name := range newNames {
		paths = append(paths, path.Join(dir, path.Base(name.Text)))
	}
	return paths
}

// newItem makes a file, a directory or a link.
func newItem(c *command) {
	kind, paths := c.LastValue("-ItemType", "file"), newPaths(c)
	switch {
	case namesMember(kind, "directory"), namesMember(kind, "container"):
		c.ActLike(slices.Concat(c.Fill("mkdir -p --"), paths))
	case namesMember(kind, "file") && !c.Has("-Force -Value"):
		c.ActLike(slices.Concat(c.Fill("touch --"), paths))
	case namesMember(kind, "file"):
		c.ActLike(slices.Concat(c.Fill("tee --"), paths))
		keepsUnlessForced(c)
	case namesMember(kind, "hardlink"):
		newLinks(c, "ln -f?Force -T --", paths)
	default: // a symbolic link, a junction, or a kind that is not known
		newLinks(c, "ln -s -f?Force -T --", paths)
	}
}

// newPaths returns what New-Item makes: -Name within each -Path.
func newPaths(c *command) (paths []effects.Word) {
	if !c.Has("-Name") {
		return c.ValuesOf("-Path")
	}
	dirs := c.ValuesOf("-Path")
	if len(dirs) == 0 {
		dirs = []effects.Word{{Text: "."}}
	}
	for _, name := range alternatives(c, "-Name", "") {
		for _, dir := range dirs {
			joined := dir.Plus("/" + name.Text)
			if joined.Known() {
				joined.Text = path.Clean(joined.Text)
			}
			paths = append(paths, joined)
		}
	}
	return paths
}

func newLinks(c *command, template string, paths []effects.Word) {
	c.WithdrawPresets()
	targets := alternatives(c, "-Value", effects.Hole)
	if len(targets) > 1 && len(targets)*len(paths) > mostPairs {
		targets = []effects.Word{effects.AnyWord}
	}
	for _, target := range targets {
		for _, link := range paths {
			c.ActLike(append(c.Fill(template), target, link))
		}
	}
}

// selectString reads each file for the lines that match, as grep -i does. It skips directories.
func selectString(c *command) {
	search := searchOfSelectString(c)
	for _, file := range c.ValuesOf("-Path") {
		c.Add(effects.NamedFile{Path: file, Access: effects.Read, Search: search})
	}
	switch {
	case c.Has("-Quiet"):
		c.Prints = effects.AnyOutput
	case search != nil && !c.Has("-Context"):
		c.LineSearch = search
		if programs.Joined(c.Values("-Pattern")).Known() {
			c.Selects = search.Patterns
		}
	}
}

// searchOfSelectString returns what Select-String looks for, or nil if it may print a file that this does not match.
func searchOfSelectString(c *command) *effects.Search {
	// Apart from these, what can be translated of ripgrep's dialect means the same in that of .NET.
	const otherMeaning = `*\<* *\>* *[*[* *{,* *[*&&* *[*--* *[*~~* *[]* *[^]*`
	encoding := strings.ToLower(c.LastValue("-Encoding", "utf8").Text)
	if c.Doubtful() || c.Has("-NotMatch -Culture") || !wordlist.Among(encoding, "utf8 utf-8 utf8nobom utf8bom default") {
		return nil
	}
	search := &effects.Search{
		Patterns: effects.Texts(c.Values("-Pattern")), Syntaxes: []effects.SearchSyntax{effects.FixedSyntax},
		IgnoreCase: true,
	}
	if c.Has("-SimpleMatch") {
		return search
	}
	search.Syntaxes[0] = effects.RipgrepSyntax
	if slices.ContainsFunc(search.Patterns, func(pattern string) bool { return wordlist.Matches(pattern, otherMeaning) }) {
		return nil
	}
	return search
}
