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
