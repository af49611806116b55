package credential

import (
	"path"
	"slices"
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
	program := strings.TrimSuffix(strings.ToLower(path.Base(words[0])), ".exe")
	for _, word := range secretOperands(program, words[1:]) {
		if !strings.HasPrefix(word, "-") {
			m.add(word, "")
		}
	}
}

// secretOperands returns the arguments of a program among which its credential is. Its name is in lower case.
func secretOperands(program string, args []string) []string {
	switch program {
	case "htpasswd", "mosquitto_passwd":
		for _, arg := range args {
			if strings.HasPrefix(arg, "-") && strings.Contains(arg, "b") {
				return args[len(args)-1:]
			}
		}
	case "convertto-securestring":
		return args
	case "vault", "bao", "wandb":
		return wordsAfter(args, "login unseal", 0)
	case "ngrok":
		return wordsAfter(args, "authtoken add-authtoken add-api-key", 0)
	case "openssl":
		return wordsAfter(args, "passwd", 0)
	case "redis-cli", "valkey-cli":
		return wordsAfter(args, "auth requirepass", 0)
	case "net", "net1":
		return netPasswords(args)
	case "setx":
		if len(args) > 1 && IsName(args[0]) {
			return args[1:2]
		}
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

// netPasswords returns the password in net user NAME PASSWORD, and in net use DRIVE SHARE PASSWORD.
func netPasswords(args []string) []string {
	operands := slices.DeleteFunc(slices.Clone(args), func(arg string) bool {
		return strings.HasPrefix(arg, "/") || arg == "*"
	})
	share := slices.IndexFunc(operands, func(arg string) bool { return strings.HasPrefix(arg, `\\`) })
	if share > 0 && strings.EqualFold(operands[0], "use") {
		return operands[share+1:]
	}
	return wordsAfter(operands, "user users", 1)
}
