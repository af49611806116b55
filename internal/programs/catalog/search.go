package catalog

import "permhook/internal/effects"

// beyondPattern lists the options with which a search may print a file that its pattern, as translated here, does
// not match. They bring other patterns, another dialect or other text, or they print what does not match.
const beyondPattern = `--invert-match --passthru --file --match --and --andnot --not --bool --neg-regexp --fuzzy -Z
	--perl-regexp --pcre2 --engine --auto-hybrid-regex --free-space --dotall --multiline --null-data --crlf
	--encoding --pre --search-zip --decompress --filter --textconv --config --query --file-magic`

// search marks the files that a program like grep reads as only searched. Its patterns are in the given dialect unless
// an option names another.
func (c *command) search(usual effects.SearchSyntax) {
	if c.doubtful() || c.has(beyondPattern) {
		return
	}
	s := &effects.Search{
		Patterns:   texts(c.searchPatterns()),
		Syntaxes:   c.syntaxes(usual),
		IgnoreCase: c.has("--ignore-case --smart-case"),
		WholeWord:  c.has("--word-regexp"),
		WholeLine:  c.has("--line-regexp"),
	}
	for i := range c.Files {
		if f := &c.Files[i]; f.Access == effects.Read && !c.isOptionsFile(f.Path) {
			f.Search = s
		}
	}
}

func (c *command) searchPatterns() []effects.Word {
	if len(c.operands) == 0 || c.tags.has(tagScript) {
		return c.values("--regexp")
	}
	return c.operands[:1]
}

// syntaxes returns each dialect that an option names, since programs differ on which of several counts.
func (c *command) syntaxes(usual effects.SearchSyntax) []effects.SearchSyntax {
	var named []effects.SearchSyntax
	if c.has("--basic-regexp") {
		named = append(named, effects.BasicSyntax)
	}
	if c.has("--extended-regexp") {
		named = append(named, effects.ExtendedSyntax)
	}
	if c.has("--fixed-strings") {
		named = append(named, effects.FixedSyntax)
	}
	if len(named) == 0 {
		return []effects.SearchSyntax{usual}
	}
	return named
}

// isOptionsFile reports whether an option has the program read a file, whose lines an error message may then show.
func (c *command) isOptionsFile(file effects.Word) bool {
	for _, g := range c.given {
		if g.valued && g.tags.has(tagRead) && g.value.Within(c.dir).Text == file.Text {
			return true
		}
	}
	return false
}
