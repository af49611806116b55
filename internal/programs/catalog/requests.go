package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/risk"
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
