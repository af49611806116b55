package effects

// A Search is what grep or a similar tool looks for. The zero value may match anything.
type Search struct {
	Patterns []string
	// Syntaxes holds each dialect in which the patterns may be read.
	Syntaxes                         []SearchSyntax
	IgnoreCase, WholeWord, WholeLine bool
}

// RipgrepSearch returns the search for a pattern in ripgrep's dialect. An empty pattern is one that is not known.
func RipgrepSearch(pattern string, ignoreCase bool) *Search {
	return &Search{Patterns: []string{pattern}, Syntaxes: []SearchSyntax{RipgrepSyntax}, IgnoreCase: ignoreCase}
}

// A SearchSyntax is a dialect of search patterns.
type SearchSyntax uint8

// The dialects.
const (
	BasicSyntax    SearchSyntax = iota // grep
	ExtendedSyntax                     // grep -E
	FixedSyntax                        // grep -F
	RipgrepSyntax
)

// A PlainSearch goes through a directory but skips some files, as rg, ag and git grep do by default. It is tried only
// on the secrets that it reaches.
type PlainSearch struct {
	// Search is nil if the pattern is not known.
	Search *Search
	// Tree narrows the files further.
	Tree Tree
	// Hidden is set if hidden files are searched. Tracked is set if the files are those that git tracks, and otherwise
	// they are those that are not ignored.
	Hidden, Tracked bool
}

// ShownSettings is what a command prints of its own settings, which may hold a credential.
type ShownSettings struct {
	// Files holds space-separated paths, which start with "~/" or from the command's directory.
	Files string
	// GitKeys is a wildcard, in lower case, for the keys of git's settings.
	GitKeys string
}
