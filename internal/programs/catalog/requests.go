package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

// guessRequest adds guess.destroy for an HTTP DELETE or a destroying GraphQL mutation that leaves this machine.
func guessRequest(c *command, methods, bodies []effects.Word) {
	if !slices.ContainsFunc(c.URLs, func(url effects.Word) bool { return !names.IsLoopback(url.Text) }) {
		return
	}
	if slices.ContainsFunc(methods, func(method effects.Word) bool { return strings.EqualFold(method.Text, "DELETE") }) {
		c.ApplyUsage(usage{Risks: risk.GuessDestroy, Does: "sends an HTTP DELETE to another machine"})
	}
	if slices.ContainsFunc(bodies, func(body effects.Word) bool { return names.DestroyingMutation(body.Text) != "" }) {
		c.ApplyUsage(usage{Risks: risk.GuessDestroy, Does: "sends a GraphQL mutation whose name says that it destroys"})
	}
	isPost := func(method effects.Word) bool { return strings.EqualFold(method.Text, "POST") }
	if (len(bodies) > 0 || slices.ContainsFunc(methods, isPost)) && slices.ContainsFunc(c.URLs, endsInDeletion) {
		c.ApplyUsage(usage{Risks: risk.GuessDestroy, Does: "sends a request to a URL whose name suggests deletion"})
	}
}

// endsInDeletion reports whether a remote address ends in an operation such as _delete_by_query. A "reset" there is
// mostly a password's.
func endsInDeletion(url effects.Word) bool {
	address, _, _ := strings.Cut(url.Text, "?")
	_, route, _ := strings.Cut(strings.Replace(address, "://", "", 1), "/")
	words := names.Words(path.Base(route))
	return !names.IsLoopback(url.Text) && len(words) > 0 &&
		wordlist.Among(words[0], "delete destroy drop purge truncate wipe") && names.WordsSayDestroy(words)
}

// curlMethods returns the methods that curl asks for, by its option or by a header that overrides it.
func curlMethods(c *command) []effects.Word {
	methods := c.Values("--request")
	for _, header := range c.Values("--header") {
		name, value, _ := strings.Cut(header.Text, ":")
		if strings.HasPrefix(strings.ToLower(name), "x-http-method") {
			methods = append(methods, effects.Word{Text: strings.TrimSpace(value)})
		}
	}
	return methods
}
