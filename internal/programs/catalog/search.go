package catalog

import (
	"slices"

	"permhook/internal/effects"
	"permhook/internal/programs/tag"
)

// beyondPattern lists the options with which a search may print a file that its pattern, as translated here, does
// not match. They bring other patterns, another dialect or other text, or they print what does not match.
const beyondPattern = `--invert-match --passthru --file --match --and --andnot --not --bool --neg-regexp --fuzzy -Z
	--perl-regexp --pcre2 --engine --auto-hybrid-regex --free-space --dotall --multiline --null-data --crlf
	--encoding --pre --search-zip --decompress --filter --textconv --config --query --file-magic`

// contextOptions make a search print the lines around a match too.
const contextOptions = "--after-context --before-context --context --function-context --show-function"

// markSearched marks the files that a program like grep reads as only searched. Its patterns are in the given dialect
// unless an option names another.
func markSearched(c *command, usual effects.SearchSyntax) {
	// In ripgrep a later option can bring the lines back.
	if c.Has("--files-with-matches") && !c.Has("--count --count-matches --json --vimgrep --format") {
		c.Facts |= effects.ListsMatches
	}
	if c.Doubtful() || c.Has(beyondPattern) {
		return
	}
	s := &effects.Search{
		Patterns:   effects.Texts(searchPatterns(c)),
		Syntaxes:   searchSyntaxes(c, usual),
		IgnoreCase: c.Has("--ignore-case --smart-case") || c.Name == "ag" || c.Name == "ack", // .ackrc may say so
		WholeWord:  c.Has("--word-regexp"),
		WholeLine:  c.Has("--line-regexp"),
	}
	if c.PlainSearch != nil {
		c.PlainSearch.Search = s
	}
	if !c.Has(contextOptions) && !slices.ContainsFunc(c.Given, isNumberOption) {
		c.LineSearch = s
	}
	for i := range c.Files {
		if f := &c.Files[i]; f.Access == effects.Read && !isOptionsFile(c, f.Path) {
			f.Search = s
		}
	}
}

func searchPatterns(c *command) []effects.Word {
	if len(c.Positional) == 0 || c.Tags.Has(tag.Script) {
		return c.Values("--regexp")
	}
	return c.Positional[:1]
}

// syntaxes returns each dialect that an option names, since programs differ on which of several counts.
func searchSyntaxes(c *command, usual effects.SearchSyntax) []effects.SearchSyntax {
	var named []effects.SearchSyntax
	if c.Has("--basic-regexp") {
		named = append(named, effects.BasicSyntax)
	}
	if c.Has("--extended-regexp") {
		named = append(named, effects.ExtendedSyntax)
	}
	if c.Has("--fixed-strings") {
		named = append(named, effects.FixedSyntax)
	}
	if len(named) == 0 {
		return []effects.SearchSyntax{usual}
	}
	return named
}

// isOptionsFile reports whether an option has the program read a file, whose lines an error message may then show.
func isOptionsFile(c *command, file effects.Word) bool {
	for _, g := range c.Given {
		if g.Valued && g.Tags.Has(tag.Read) && g.Value.Within(c.Dir).Text == file.Text {
			return true
		}
	}
	return false
}
