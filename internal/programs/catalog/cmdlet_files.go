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
	destinations := c.ValuesOf("-Destination")
	if len(destinations) == 0 {
		destinations = []effects.Word{{Text: "."}}
	}
	for _, destination := range destinations {
		c.ActLike(append(c.Fill(template), destination))
	}
}

// keepsUnlessForced covers a cmdlet that replaces no file without -Force.
func keepsUnlessForced(c *command) {
	if !c.Has("-Force") {
		c.Facts |= effects.KeepsExisting
	}
}

// renameItem keeps each item in its directory.
func renameItem(c *command) {
	name := path.Base(strings.ReplaceAll(c.LastValue("-NewName", effects.Hole).Text, `\`, "/"))
	for _, source := range c.ValuesOf("-Path") {
		dirs := []string{path.Dir(strings.TrimSuffix(source.Text, "/"))}
		if source.Found != nil {
			dirs, name = source.Found.Roots, effects.Hole
		} else if !effects.Known(path.Base(source.Text)) {
			dirs[0] = effects.Hole
		}
		for _, dir := range dirs {
			c.ActLike(append(c.Fill("mv -T --"), source, effects.Word{Text: path.Join(dir, name)}))
		}
	}
	keepsUnlessForced(c)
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
func newPaths(c *command) []effects.Word {
	dirs := c.ValuesOf("-Path")
	if !c.Has("-Name") {
		return dirs
	}
	name := strings.ReplaceAll(c.LastValue("-Name", "").Text, `\`, "/")
	if len(dirs) == 0 {
		dirs = []effects.Word{{Text: "."}}
	}
	var paths []effects.Word
	for _, dir := range dirs {
		joined := dir.Plus("/" + name)
		if joined.Known() {
			joined.Text = path.Clean(joined.Text)
		}
		paths = append(paths, joined)
	}
	return paths
}

func newLinks(c *command, template string, paths []effects.Word) {
	target := effects.Word{Text: strings.ReplaceAll(c.LastValue("-Value", effects.Hole).Text, `\`, "/")}
	c.WithdrawPresets()
	for _, link := range paths {
		c.ActLike(append(c.Fill(template), target, link))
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
