package cover

import (
	"cmp"
	"strings"

	"permhook/internal/pattern"
	"permhook/internal/wordlist"
	"permhook/rules"
)

// A urlScope is the URLs that a pattern matches. A part that the pattern leaves open is "*".
type urlScope struct {
	pattern            pattern.Pattern
	restricts          bool
	scheme, host, rest textSet
	port               string
	// wholeText is set for an ask or a deny such as "*token=*", which looks at all of a URL's text.
	wholeText bool
	// odd is set if the parts do not say all that the pattern matches.
	odd bool
}

func newURLScope(p pattern.Pattern, effect rules.Effect) *urlScope {
	u := pattern.ParseURL(p)
	rest := cmp.Or(u.Rest, "/")
	if p.AnyPath() {
		rest = "/*"
	}
	s := &urlScope{
		pattern:   p,
		restricts: effect.Restricts(),
		scheme:    textsOf(pattern.Pattern{Text: cmp.Or(u.Scheme, "*")}),
		host:      textsOf(pattern.Pattern{Text: u.Host}),
		rest:      textsOf(pattern.Pattern{Text: rest}),
		port:      u.Port,
		wholeText: effect.Restricts() && p.Floats() && u.Scheme == "",
		odd:       p.Glob || wordlist.ContainsAny(p.Text, "@", "#", "[", `\`, "./", ".:", "///"),
	}
	if u.Port == "" && strings.HasSuffix(u.Host, "*") {
		s.port = "*"
	}
	return s
}

func (s *urlScope) covers(inner *urlScope) bool {
	switch {
	case s.pattern == inner.pattern:
		return s.wholeText || !inner.wholeText
	case inner.wholeText || s.odd || inner.odd:
		return false
	case !s.coversPort(inner):
		return false
	}
	return s.host.covers(&inner.host) && s.rest.covers(&inner.rest) && s.scheme.covers(&inner.scheme)
}

// coversPort compares the ports. An ask or a deny that names none holds for all.
func (s *urlScope) coversPort(inner *urlScope) bool {
	anyPort := s.port == "*" || s.port == "" && s.restricts
	return anyPort || s.port == inner.port
}
