package catalog

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/risk"
	"permhook/internal/wordlist"
)

const uploadsFile = "uploads a file to another machine"

// curlWithUploads is curl, with the risk of sending a file to another machine.
func curlWithUploads(c *command) {
	curl(c)
	if slices.ContainsFunc(c.Given, sendsFile) && slices.ContainsFunc(c.URLs, showsOtherHost) {
		c.Risks.AddWorded(risk.Publish, risk.Words{Does: uploadsFile})
	}
}

// sendsFile reports whether an option of curl puts a file in the request. Standard input counts only where its bytes
// are sent unchanged: -d @- is the usual way to give a here-document.
func sendsFile(g given) bool {
	value := g.Value.Text
	switch {
	case g.Is("--upload-file"):
		return true
	case g.Is("--form"):
		_, content, _ := strings.Cut(value, "=")
		return wordlist.HasPrefix(content, "@ <")
	case g.Is("--data-urlencode"):
		name, _, found := strings.Cut(value, "@")
		return found && !strings.ContainsAny(name, "="+effects.Hole)
	case g.Is("--data --data-ascii --json"):
		return strings.HasPrefix(value, "@") && value != "@-"
	}
	return g.Is("--data-binary") && strings.HasPrefix(value, "@")
}

// showsOtherHost reports whether an address shows that it is not this machine's, as one in a variable does not.
func showsOtherHost(address effects.Word) bool {
	host := names.Host(address.Text)
	withoutUnknown := strings.ReplaceAll(host, effects.Hole, "")
	return withoutUnknown != "" && !names.IsLoopback(host) && !names.IsLoopback(withoutUnknown)
}
