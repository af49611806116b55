package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

const (
	// ghTokenPaths are the endpoints of GitHub's API that issue a credential.
	ghTokenPaths = `*/runners/*-token */runners/generate-jitconfig */installations/*/access_tokens
		*/app-manifests/*/conversions */applications/*/token */applications/*/token/scoped`
	// ghSettingsPaths return settings that can hold one, such as a webhook's address.
	ghSettingsPaths = `*/hooks */hooks/* */app/hook/* */runners/downloads */audit-log/streams* */variables
		*/variables/* */organization-variables`
	// ghEscapedPaths have an escaped letter, dash or dot, which could hide any of these.
	ghEscapedPaths = "*%2d* *%2e* *%4* *%5* *%6* *%7*"
	// ghAlertPaths return the secrets that GitHub's scanning found, unless the request hides them.
	ghAlertPaths = "*/secret-scanning/alerts */secret-scanning/alerts/*"
)

// ghAPISecrets recognizes the requests whose response holds a credential.
func ghAPISecrets(c *command) {
	if len(c.Positional) == 0 {
		return
	}
	endpoint, query := splitEndpoint(c.Positional[0].Text)
	parameters := strings.Split(query, "&")
	for _, field := range c.Values("--raw-field --field") {
		parameters = append(parameters, field.Text)
	}
	asksForToken := func(parameter string) bool { return strings.Contains(parameter, "tempCloneToken") }
	queriesToken := endpoint == "/graphql" && slices.ContainsFunc(parameters, asksForToken)
	switch segments := strings.Split(endpoint, "/"); {
	case len(segments) > 4 && segments[1] == "repos" && segments[4] == "contents": // the rest names a file
	case wordlist.Matches(endpoint, ghTokenPaths), queriesToken:
		c.Prints = effects.Secret
	case wordlist.Matches(endpoint, ghAlertPaths) && path.Base(endpoint) != "locations":
		if ghMayChange(c) || !hidesSecrets(parameters) {
			c.Prints = effects.Secret
			c.WithdrawPresets()
		}
	case wordlist.Matches(endpoint, ghSettingsPaths), wordlist.Matches(endpoint, ghEscapedPaths):
		c.WithdrawPresets()
	}
}

// splitEndpoint returns an address's path, cleaned and in lower case, and its query.
func splitEndpoint(address string) (endpoint, query string) {
	address, _, _ = strings.Cut(strings.TrimPrefix(address, "https://api.github.com"), "#")
	endpoint, query, _ = strings.Cut(address, "?")
	return path.Clean("/" + strings.ReplaceAll(strings.ToLower(endpoint), "%2f", "/")), query
}

// hidesSecrets reports whether parameters have hide_secret=true, and nothing that may override it.
func hidesSecrets(parameters []string) bool {
	const hide = "hide_secret=true"
	mayOverride := func(parameter string) bool {
		name, _, _ := strings.Cut(parameter, "=")
		return parameter != hide && (strings.HasPrefix(name, "hide_secret") || strings.ContainsAny(name, "%"+effects.Hole))
	}
	return slices.Contains(parameters, hide) && !slices.ContainsFunc(parameters, mayOverride)
}
