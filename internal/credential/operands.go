package credential

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// addOperands notes a password or a token that a command takes with no option before it.
func (m *Masker) addOperands(c *effects.Command) {
	if len(c.Words) < 2 {
		return
	}
	words := effects.Texts(c.Words)
	for _, word := range secretOperands(path.Base(words[0]), words[1:]) {
		if !strings.HasPrefix(word, "-") {
			m.add(word, "")
		}
	}
}

// secretOperands returns the arguments of a program among which its credential is.
func secretOperands(program string, args []string) []string {
	switch program {
	case "htpasswd", "mosquitto_passwd":
		for _, arg := range args {
			if strings.HasPrefix(arg, "-") && strings.Contains(arg, "b") {
				return args[len(args)-1:]
			}
		}
	case "ConvertTo-SecureString":
		return args
	case "vault", "bao", "wandb":
		return wordsAfter(args, "login unseal", 0)
	case "ngrok":
		return wordsAfter(args, "authtoken add-authtoken add-api-key", 0)
	case "openssl":
		return wordsAfter(args, "passwd", 0)
	case "redis-cli", "valkey-cli":
		return wordsAfter(args, "auth requirepass", 0)
	case "mysqladmin":
		return wordsAfter(args, "password", 0)
	case "rabbitmqctl":
		return wordsAfter(args, "add_user change_password authenticate_user", 1)
	}
	return nil
}

// wordsAfter returns the arguments after the first of some space-separated verbs, less a few that come first.
func wordsAfter(args []string, verbs string, skipped int) []string {
	for i, arg := range args {
		if wordlist.Among(strings.ToLower(arg), verbs) {
			return args[min(i+1+skipped, len(args)):]
		}
	}
	return nil
}
