package hook

import (
	"slices"
	"strings"

	"permhook/internal/names"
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
	// fileType is one of ripgrep's types of file, or empty.
	fileType string
	// onlyLists is set if the tool prints names or counts, and no line.
	onlyLists bool
}

// ripgrepCall reads the arguments of a tool that has ripgrep's own names for them.
func (p *parser) ripgrepCall(placesKey string) grepCall {
	return grepCall{
		placesKey: placesKey, globs: p.args.list("glob"),
		ignoreCase: p.args.mayBeOn("-i"), multiline: p.args.mayBeOn("multiline"),
		fileType: p.args.optional("type"), onlyLists: p.listsMatches(),
	}
}

// listsMatches reports whether a call's "output_mode" asks for no lines. Cursor alone prints lines by default.
func (p *parser) listsMatches() bool {
	mode := p.args.optional("output_mode")
	return mode != "content" && (mode != "" || p.Host != Cursor)
}

// grep adds a search of file contents.
func (p *parser) grep(g grepCall) {
	p.request(actGrep, "pattern")
	search := g.search(p.args.optional("pattern"))
	if search != nil {
		search.Context = p.args.has("-A", "-B", "-C", "context", "before", "after", "context_before", "context_after")
	}
	for _, place := range p.places(g.placesKey) {
		p.path(Request{Action: rules.Read, Resource: place, Implied: true, Search: search})
	}
}

// search returns nil if the call skips ignored files and prints no line.
func (g grepCall) search(pattern string) *Search {
	includes := slices.DeleteFunc(g.globs, func(glob string) bool { return glob == "" || glob[0] == '!' })
	skipsIgnored := len(includes) == 0 && !g.noIgnore
	if skipsIgnored && g.onlyLists {
		return nil
	}
	switch {
	case g.multiline:
		pattern = ""
	case g.literal:
		pattern = quoteRegexp(pattern)
	}
	search := &Search{Pattern: pattern, IgnoreCase: g.ignoreCase, Names: fileNames(includes), SkipsIgnored: skipsIgnored}
	if skipsIgnored && g.fileType != "" {
		search.Names = names.OfRipgrepType(g.fileType)
	}
	return search
}

// quoteRegexp is regexp.QuoteMeta. It spares the programs that import only this package the start-up work of regexp.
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
	var found []string
	for len(globs) > 0 {
		glob := globs[0]
		globs = globs[1:]
		before, rest, hasBrace := strings.Cut(glob, "{")
		choices, after, closed := strings.Cut(rest, "}")
		switch {
		case strings.ContainsAny(glob, `[\(`), len(found)+len(globs) > maxNames:
			return nil
		case !hasBrace:
			glob = strings.TrimRight(glob, "/ ")
			found = append(found, glob[strings.LastIndexByte(glob, '/')+1:])
		case !closed, strings.Contains(choices, "{"):
			return nil
		default:
			for choice := range strings.SplitSeq(choices, ",") {
				globs = append(globs, before+choice+after)
			}
		}
	}
	return found
}
