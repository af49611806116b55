package pattern

import (
	"cmp"
	"encoding/hex"
	"path"
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/rules"
)

// An Address is a URL as rules see it.
type Address struct {
	URL
	text string
}

// NewAddress reads a URL as a browser would. A host that a client would rewrite is unknown.
func NewAddress(text string) *Address {
	a := &Address{splitURL(text, `/\?#`), text}
	a.Scheme = cmp.Or(a.Scheme, "https")
	if isRewritten(a.Host) {
		a.Host = rules.Unknown
	}
	if !effects.Known(a.Host) && !effects.Known(text) { // the unknown part may hold a path too
		a.Rest = rules.Unknown + a.Rest
	}
	rest, _, _ := strings.Cut(a.Rest, "#")
	name, query, hasQuery := strings.Cut(rest, "?")
	name = strings.NewReplacer(`\`, "/", "%2e", ".", "%2E", ".").Replace(name)
	a.Rest = path.Clean("/" + name)
	if a.Rest != "/" && strings.HasSuffix(name, "/") {
		a.Rest += "/"
	}
	if hasQuery {
		a.Rest += "?" + query
	}
	return a
}

// isRewritten reports whether a client would rewrite a host's name: for escapes, letters that fold to others, or a
// number that is not four plain decimals.
func isRewritten(host string) bool {
	if strings.ContainsFunc(host, func(r rune) bool { return r == '%' || r > '~' || r <= ' ' }) {
		return true
	}
	labels := strings.Split(host, ".")
	last := labels[len(labels)-1]
	isNumber := ascii.IsNumber(last) || strings.HasPrefix(last, "0x")
	hasLeadingZero := func(label string) bool { return len(label) > 1 && label[0] == '0' }
	return isNumber && (len(labels) != 4 || slices.ContainsFunc(labels, hasLeadingZero))
}

// Site returns the scheme, host and port, or "" if they are not known.
func (a *Address) Site() string {
	if a.Host == "" || !effects.Known(a.Host) {
		return ""
	}
	return a.Scheme + "://" + strings.TrimSuffix(a.Host+":"+a.Port, ":")
}

// Fit compares the address with a rule.
func (a *Address) Fit(rule *rules.Rule) rules.Fit { return a.fit(Of(rule), rule.Effect.Restricts()) }

func (a *Address) fit(p Pattern, loose bool) rules.Fit {
	want := ParseURL(p)
	switch {
	case p.Bare(), p.Text == a.text && !strings.ContainsAny(want.Host, "*?"):
		return rules.Hit
	case loose && want.Scheme == "" && p.Fit(a.text) == rules.Hit: // as "*token=*" does
		return rules.Hit
	case !a.hasScheme(p.With(want.Scheme), loose) || !a.hasPort(p, want, loose):
		return rules.Miss
	}
	host := p.With(want.Host).Fit(a.Host)
	if p.AnyPath() {
		return host
	}
	return min(host, a.fitRest(p.With(want.Rest), loose))
}

func (a *Address) hasScheme(want Pattern, loose bool) bool {
	if loose && strings.HasPrefix(want.Text, "http") && strings.HasPrefix(a.Scheme, "http") {
		return true
	}
	return want.Text == "" || want.Fit(a.Scheme) != rules.Miss
}

func (a *Address) hasPort(p Pattern, want URL, loose bool) bool {
	if want.Port != "" {
		return p.With(want.Port).Fit(cmp.Or(a.Port, defaultPort(a.Scheme))) != rules.Miss
	}
	return a.Port == "" || loose || strings.HasSuffix(want.Host, "*")
}

func (a *Address) fitRest(want Pattern, loose bool) rules.Fit {
	rooted := want.With("/" + strings.TrimPrefix(want.Text, "/"))
	best := rooted.Fit(a.Rest)
	if !loose || best == rules.Hit {
		return best
	}
	name, _, _ := strings.Cut(a.Rest, "?")
	name = path.Clean(Unescape(name))
	return max(rooted.Fit(name), want.Fit(name+"/"))
}

// Unescape decodes the %XX in a path, and keeps a malformed one as a server would. (Linking net/url for this would
// add to every start.)
func Unescape(name string) string {
	pieces := strings.Split(name, "%")
	for i, piece := range pieces[1:] {
		if b, _ := hex.DecodeString(piece[:min(2, len(piece))]); len(b) == 1 && b[0] != 0 {
			pieces[i+1] = string(b) + piece[2:]
		} else {
			pieces[i+1] = "%" + piece
		}
	}
	return strings.Join(pieces, "")
}
