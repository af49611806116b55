package engine

import (
	"encoding/hex"
	"path"
	"strings"

	"permhook/rules"
)

// An address is a URL, or a rule's pattern for one, in the parts that a wildcard cannot cross.
type address struct {
	text string
	// port is empty for the scheme's default. rest is the path and the query.
	scheme, host, port, rest string
}

// splitURL reads an address as a browser would. With pattern, "?" is a wildcard and so does not end the host.
func splitURL(text string, pattern bool) address {
	a := address{text: text}
	rest := strings.Map(func(r rune) rune {
		if r == '\t' || r == '\n' || r == '\r' {
			return -1
		}
		return r
	}, strings.TrimFunc(text, func(r rune) bool { return r <= ' ' }))
	if scheme, after, ok := strings.Cut(rest, ":"); ok && !strings.ContainsAny(scheme, `/\?#@`) &&
		(strings.IndexAny(after, `/\`) == 0 || strings.EqualFold(scheme, "http") || strings.EqualFold(scheme, "https")) {
		a.scheme, rest = strings.ToLower(scheme), after
	}
	if a.scheme == "file" {
		a.rest = rest
		return a
	}
	ends := `/\?#`
	if pattern {
		ends = "/"
	}
	authority := strings.TrimLeft(rest, `/\`)
	if end := strings.IndexAny(authority, ends); end >= 0 {
		authority, a.rest = authority[:end], authority[end:]
	}
	a.host = strings.ToLower(authority[strings.LastIndexByte(authority, '@')+1:])
	if colon := strings.LastIndexByte(a.host, ':'); colon > strings.LastIndexByte(a.host, ']') {
		a.host, a.port = a.host[:colon], strings.TrimLeft(a.host[colon+1:], "0")
	}
	if a.host = strings.TrimSuffix(a.host, "."); a.port == defaultPort(a.scheme) {
		a.port = ""
	}
	return a
}

func defaultPort(scheme string) string {
	if scheme == "http" {
		return "80"
	}
	return "443"
}

func newURL(text string) *address {
	a := splitURL(text, false)
	if a.scheme == "" {
		a.scheme = "https"
	}
	if oddHost(a.host) {
		a.host = rules.Unknown
	}
	a.rest, _, _ = strings.Cut(a.rest, "#")
	name, query, asks := strings.Cut(a.rest, "?")
	name = strings.NewReplacer(`\`, "/", "%2e", ".", "%2E", ".").Replace(name)
	if a.rest = path.Clean("/" + name); a.rest != "/" && strings.HasSuffix(name, "/") {
		a.rest += "/"
	}
	if asks {
		a.rest += "?" + query
	}
	return &a
}

// oddHost reports whether a client would rewrite a host's name: for escapes, letters that fold to others, or a
// number that is not four plain decimals.
func oddHost(host string) bool {
	if strings.ContainsFunc(host, func(r rune) bool { return r == '%' || r > '~' || r <= ' ' }) {
		return true
	}
	labels := strings.Split(host, ".")
	if last := labels[len(labels)-1]; last == "" || strings.Trim(last, "0123456789") != "" && !strings.HasPrefix(last, "0x") {
		return false
	}
	for _, label := range labels {
		if len(labels) != 4 || len(label) > 1 && label[0] == '0' {
			return true
		}
	}
	return false
}

// Site returns the scheme, host and port of a URL, or "" if they are not known.
func Site(text string) string {
	if a := newURL(text); a.host != "" && known(a.host) {
		return a.site()
	}
	return ""
}

func (a *address) site() string {
	return a.scheme + "://" + strings.TrimSuffix(a.host+":"+a.port, ":")
}

func (a *address) Fit(rule *rules.Rule) rules.Fit {
	if bare(rule) {
		return rules.Hit
	}
	loose := rule.Effect.Restricts()
	want := splitURL(rule.Resource, true)
	open := want.rest == "" && (want.scheme == "" || strings.HasSuffix(rule.Resource, "*"))
	if rule.Resource == a.text && !strings.ContainsAny(want.host, "*?") ||
		loose && want.scheme == "" && rule.Fit(a.text) == rules.Hit {
		return rules.Hit
	}
	eitherScheme := loose && strings.HasPrefix(want.scheme, "http") && strings.HasPrefix(a.scheme, "http")
	if want.scheme != "" && !eitherScheme && fit(rule, want.scheme, a.scheme) == rules.Miss {
		return rules.Miss
	}
	port := a.port
	if port == "" {
		port = defaultPort(a.scheme)
	}
	switch {
	case want.port != "" && fit(rule, want.port, port) == rules.Miss:
		return rules.Miss
	case want.port == "" && a.port != "" && !loose && !strings.HasSuffix(want.host, "*"):
		return rules.Miss
	}
	if open {
		return fit(rule, want.host, a.host)
	}
	rest := fit(rule, "/"+strings.TrimPrefix(want.rest, "/"), a.rest)
	if loose && rest != rules.Hit {
		name, _, _ := strings.Cut(a.rest, "?")
		name = path.Clean(unescape(name))
		rest = max(fit(rule, "/"+strings.TrimPrefix(want.rest, "/"), name), fit(rule, want.rest, name+"/"))
	}
	return min(fit(rule, want.host, a.host), rest)
}

// unescape decodes the %XX in a path, and keeps a malformed one as a server would. (Linking net/url for this would
// add to every start.)
func unescape(name string) string {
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
