package names

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/wordlist"
)

// Host returns the host of an address, in lower case and without its user or port. The address may lack its scheme:
// "https://u@a.example:1/x", "a.example/x" and "u@a.example:x" all give "a.example".
func Host(address string) string {
	if scheme, rest, found := strings.Cut(address, "://"); found && !strings.ContainsAny(scheme, "/?#") {
		address = rest
	}
	if end := strings.IndexAny(address, `/?#\`); end >= 0 {
		address = address[:end]
	}
	host := strings.ToLower(address[strings.LastIndexByte(address, '@')+1:])
	if end := strings.IndexByte(host, ']'); end >= 0 {
		return host[:end+1]
	}
	host, _, _ = strings.Cut(host, ":")
	return host
}

// IsLoopback reports whether the [Host] of an address is this machine. One that is not known is not. It suits the
// choice of whether to ask; an allow must also rule out proxies and unknown parts.
func IsLoopback(address string) bool {
	host := Host(address)
	if rest, found := strings.CutPrefix(host, "127."); found {
		return ascii.IsNumber(strings.ReplaceAll(rest, ".", ""))
	}
	return wordlist.Among(host, "localhost 0.0.0.0 [::1] [::]") || strings.HasSuffix(host, ".localhost")
}

// SaysProduction reports whether prod or production is a word of a name. That holds for db-prod and prod01, and not
// for products or non-prod.
func SaysProduction(name string) bool {
	previous := ""
	for word := range strings.FieldsFuncSeq(strings.ToLower(name), ascii.IsPunctuation) {
		if wordlist.Among(strings.TrimRight(word, "0123456789"), "prod production") && !wordlist.Among(previous, "non pre") {
			return true
		}
		previous = word
	}
	return false
}
