package hook

import (
	"slices"
	"strings"

	"permhook/rules"
)

// maxNames bounds what the braces of a search's globs expand to. Past it, every file counts as searched.
const maxNames = 64

// A grepCall is what a host's tool tells ripgrep, besides the argument "pattern".
type grepCall struct {
	placesKey string
	// globs choose the files. Ripgrep searches a file that one of them matches even if it is hidden or ignored.
	globs []string
	// noIgnore is set if ignored files are searched whatever the globs.
	noIgnore                       bool
	ignoreCase, literal, multiline bool
}

// ripgrepCall reads the arguments of a tool that has ripgrep's own names for them.
func (p *parser) ripgrepCall(placesKey string) grepCall {
	return grepCall{
		placesKey: placesKey, globs: p.args.list("glob"),
		ignoreCase: p.args.mayBeOn("-i"), multiline: p.args.mayBeOn("multiline"),
	}
}

// grep adds a search of file contents.
func (p *parser) grep(g grepCall) {
	p.request(actGrep, "pattern")
	search := g.search(p.args.optional("pattern"))
	for _, place := range p.places(g.placesKey) {
		p.path(Request{Action: rules.Read, Resource: place, Implied: true, Search: search})
	}
}

// search returns nil if the call leaves out the files that ripgrep does by default.
func (g grepCall) search(pattern string) *Search {
	includes := slices.DeleteFunc(g.globs, func(glob string) bool { return glob == "" || glob[0] == '!' })
	if len(includes) == 0 && !g.noIgnore {
		return nil
	}
	switch {
	case g.multiline:
		pattern = ""
	case g.literal:
		pattern = quoteRegexp(pattern)
	}
	return &Search{Pattern: pattern, IgnoreCase: g.ignoreCase, Names: fileNames(includes)}
}

// quoteRegexp is regexp.QuoteMeta, whose package would do work each time the hook starts.
func quoteRegexp(text string) string {
	var quoted strings.Builder
	for _, r := range text {
		if strings.ContainsRune(`\.+*?()|[]{}^$`, r) {
			quoted.WriteByte('\\')
		}
		quoted.WriteRune(r)
	}
	return quoted.String()
}

// fileNames returns patterns for the names of the files that some globs match: "src/*.{c,h}" gives "*.c" and "*.h".
// It returns none, which stands for every file, if it cannot tell.
func fileNames(globs []string) []string {
	var names []string
	for len(globs) > 0 {
		glob := globs[0]
		globs = globs[1:]
		before, rest, hasBrace := strings.Cut(glob, "{")
		choices, after, closed := strings.Cut(rest, "}")
		switch {
		case strings.ContainsAny(glob, `[\(`), len(names)+len(globs) > maxNames:
			return nil
		case !hasBrace:
			glob = strings.TrimRight(glob, "/ ")
			names = append(names, glob[strings.LastIndexByte(glob, '/')+1:])
		case !closed, strings.Contains(choices, "{"):
			return nil
		default:
			for choice := range strings.SplitSeq(choices, ",") {
				globs = append(globs, before+choice+after)
			}
		}
	}
	return names
}
