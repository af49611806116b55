package cover

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/pattern"
	"permhook/rules"
)

// A pathScope is the paths that one reading of a pattern matches, wherever the project is.
type pathScope struct {
	anchor pattern.Anchor
	up     int
	// below holds what follows the anchor: nothing for the anchor itself, and else a slash and more. A floating
	// pattern has no anchor to follow, and no such slash.
	below textSet
	// end holds the part of each path that a floating pattern is sure to see.
	end textSet
	// atAnyDepth is set if the pattern floats over directories, as "*.md" does and the glob "*.md" does not.
	atAnyDepth bool
}

func pathReadings(p pattern.Pattern, effect rules.Effect) []*pathScope {
	all := []*pathScope{newPathScope(p)}
	if !effect.Restricts() {
		return all
	}
	for _, reading := range p.OtherPathReadings() {
		// Folders are named [id] often enough to count, and {js,ts} too seldom. Windows escapes with brackets.
		if !strings.Contains(reading.Text, `\{`) && !strings.Contains(reading.Text, "[{]") {
			all = append(all, newPathScope(reading))
		}
	}
	return all
}

func newPathScope(p pattern.Pattern) *pathScope {
	parsed := pattern.ParsePath(p)
	rest := parsed.Rest
	if parsed.Directory {
		rest = withContents(rest)
	}
	s := &pathScope{anchor: parsed.Anchor, up: parsed.Up}
	if parsed.Anchor == pattern.Floating {
		s.below, s.atAnyDepth = pathTextsOf(rest), !p.Glob || strings.HasPrefix(p.Text, "**/")
		if strings.Contains(p.Text, "//") { // it is not cleaned, and what it then matches is an accident
			s.below = textSet{pattern: p, atMost: textsOf(pattern.Pattern{Text: "*"}).atMost}
		}
		return s
	}
	s.below = pathTextsOf(belowAnchor(parsed, rest))
	s.end = pathTextsOf(visibleEnd(parsed, rest))
	return s
}

// withContents returns a pattern for a directory and everything in it.
func withContents(dir pattern.Pattern) pattern.Pattern {
	text := strings.TrimSuffix(dir.Text, "/")
	if !dir.Glob && strings.HasSuffix(text, "**") { // before a slash, two stars would mean something else
		text = strings.TrimRight(text, "*") + "*"
	}
	return dir.With(strings.TrimPrefix(text+"/**", "./"))
}

// belowAnchor returns a pattern for what follows the anchor.
func belowAnchor(p pattern.Path, rest pattern.Pattern) pattern.Pattern {
	switch {
	case !p.TakesInAnchor():
		return rest.With("/" + rest.Text)
	case rest.Text == ".":
		return rest.With("")
	case rest.Glob && !p.Directory && rest.Text != "**":
		return rest.With("{,/" + rest.Text + "}")
	}
	return rest.With("/**")
}

// visibleEnd returns a pattern for what a floating one is sure to see. Outside "./", the project may be any directory
// on the way, so that is only the last element.
func visibleEnd(p pattern.Path, rest pattern.Pattern) pattern.Pattern {
	anything := pattern.Pattern{Text: "*"}
	if rest.Text == "." {
		return anything
	}
	if p.Anchor == pattern.Relative && p.Up == 0 {
		return rest
	}
	last := path.Base(rest.Text)
	if star := strings.LastIndexAny(last, "*?"); star >= 0 && !rest.Glob { // it may stand for slashes
		return rest.With("*" + last[star+1:])
	}
	opened := strings.Count(last, "{") + strings.Count(last, "[")
	if closed := strings.Count(last, "}") + strings.Count(last, "]"); opened != closed {
		return anything
	}
	return rest.With(last)
}

const everyByte = ^uint64(0)

// neededBytes returns the [byteSet] of the literal text that every reading of a pattern has, except for slashes.
func neededBytes(readings []*pathScope) uint64 {
	needed := ^byteSet("/")
	for _, reading := range readings {
		for _, alternative := range reading.below.atMost {
			needed &= alternative.inPieces
		}
	}
	return needed
}

// sampleBytes returns the [byteSet] of some paths that the scope matches.
func (s *pathScope) sampleBytes() (set uint64) {
	for _, alternative := range slices.Concat(s.below.atMost, s.end.atMost) {
		set |= alternative.inLong
	}
	return set
}

func (s *pathScope) covers(inner *pathScope) bool {
	if s.anchor == inner.anchor {
		return s.up == inner.up && s.below.covers(&inner.below)
	}
	return s.atAnyDepth && s.below.covers(&inner.end)
}
