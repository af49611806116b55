package credential

import "strings"

// inURL finds the credential in what follows a URL's "://", other than in its query.
func inURL(text string) (start, size int) {
	address := upToAny(text, " \t\n\"'`")
	authority, path, _ := strings.Cut(address, "/")
	at := strings.LastIndexByte(authority, '@')
	if at < 0 {
		start, size = inWebhook(authority, upToAny(path, `?#;&|<>()\`))
		return len(authority) + 1 + start, size
	}
	user, password, hasPassword := strings.Cut(authority[:at], ":")
	const shortestToken = 20
	switch {
	case !hasPassword && len(user) >= shortestToken && looksRandom(user) && !isPlaceholder(user):
		return 0, len(user)
	case isPlaceholder(password):
		return 0, 0
	}
	return len(user) + 1, len(password)
}

// inWebhook finds the part of a path that lets anyone post to a webhook.
func inWebhook(host, path string) (start, size int) {
	isHookHost := strings.HasPrefix(host, "hooks.") || strings.Contains(host, ".webhook.")
	_, secret, _ := strings.Cut(path, "webhooks/")
	switch {
	case isHookHost:
		secret = path[strings.IndexByte(path, '/')+1:]
	case host == "api.telegram.org" && strings.HasPrefix(path, "bot"):
		secret = path[len("bot"):]
	case secret == "":
		_, secret, _ = strings.Cut("/"+path, "/webhook/")
	}
	if isPlaceholder(secret) || !isHookHost && !looksRandom(secret) {
		return 0, 0
	}
	return len(path) - len(secret), len(secret)
}
