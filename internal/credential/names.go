package credential

import (
	"strings"
	"unicode"

	"permhook/internal/names"
	"permhook/internal/wordlist"
)

// IsName reports whether the name of a variable, an option, a header or a JSON key speaks of a credential.
func IsName(name string) bool {
	if wordlist.Among(name, "pwd Pwd --pass -pass -passin -passout -storepass -keypass requirepass masterauth _auth") {
		return true
	}
	name = asVariable(name)
	for _, ending := range [...]string{"PASSWORD", "AUTHORIZATION", "SIGNATURE", "SECRET", "APIKEY", "COOKIE"} {
		if strings.HasSuffix(name, ending) { // also within one word, as in dbpassword
			return !strings.HasPrefix(name, "NO_") // --no-password
		}
	}
	isAddress := strings.HasSuffix(name, "_URL") || strings.HasSuffix(name, "_URI")
	if isAddress && !strings.Contains(name, "WEBHOOK") { // only its password is masked
		return false
	}
	return names.IsSecretName(name) || wordlist.Among(name, "SECRET_STRING SECRET_VALUE")
}

// asVariable spells refreshToken and --refresh-token as REFRESH_TOKEN.
func asVariable(name string) string {
	var out strings.Builder
	var previous rune
	for _, r := range strings.ReplaceAll(strings.TrimLeft(name, "-_"), "-", "_") {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			out.WriteByte('_')
		}
		out.WriteRune(unicode.ToUpper(r))
		previous = r
	}
	return out.String()
}

// namedValue finds the value that follows a name, if the name speaks of a credential.
func namedValue(before, name, rest string) (start, size int) {
	start = separatorLength(name, rest)
	isInQuery := (before == "?" || before == "&") && wordlist.Among(strings.ToLower(name), "key appid sig auth pass")
	if start == 0 || !isInQuery && !IsName(name) {
		return 0, 0
	}
	quote := rest[start : start+quoteLength(rest[start:])]
	start += len(quote)
	start += schemeLength(name, rest[start:])
	value := rest[start:]
	switch {
	case strings.EqualFold(name, "Cookie") && rest[0] == ':' && !isPlaceholder(value):
		return start, len(upToAny(value, "\"'$`\n"))
	case quote == "" && name == strings.ToUpper(name) && isOneQuotedWord(before, value):
		quote = before // as in echo 'A_TOKEN=a&b'
	}
	return start, valueLength(value, quote)
}

// isOneQuotedWord reports whether a quote that is open closes before any space.
func isOneQuotedWord(quote, text string) bool {
	return quoteLength(quote) > 0 && strings.Contains(upToAny(text, " \t\n"), quote)
}

// separatorLength returns the length of what stands between a name and its value, or 0 if the word has no value.
func separatorLength(name, rest string) int {
	afterQuote := rest[quoteLength(rest):]
	switch {
	case strings.HasPrefix(rest, "=="):
		return 0
	case rest[0] == '=':
		return 1
	case strings.HasPrefix(rest, " = "):
		return lengthIfLiteral(rest, len(" = "))
	case strings.HasPrefix(afterQuote, ":"):
		length := len(rest) - len(strings.TrimLeft(afterQuote[1:], " "))
		isKey := len(afterQuote) < len(rest) // as in JSON
		isHeader := wordlist.Among(strings.ToLower(name), "authorization cookie apikey")
		if isKey || isHeader || strings.ContainsAny(name, "-_") {
			return length
		}
		return lengthIfLiteral(rest, length)
	case rest[0] == ' ' && name[0] == '-' && !strings.HasPrefix(rest, " -"):
		return 1
	}
	return 0
}

// lengthIfLiteral returns a separator's length if a literal follows it, and 0 for what may be prose or code.
func lengthIfLiteral(text string, length int) int {
	word := text[length : length+wordLength(text[length:])]
	if quoteLength(text[length:]) > 0 || strings.ContainsAny(word, "0123456789") && looksRandom(word) {
		return length
	}
	return 0
}

// schemeLength returns the length of the word that starts the value of an Authorization header, with its space.
func schemeLength(name, value string) int {
	word := strings.ToLower(value[:wordLength(value)])
	if word == "" || !strings.HasPrefix(value[len(word):], " ") {
		return 0
	}
	isAuthorization := strings.HasSuffix(strings.ToLower(name), "authorization")
	if wordlist.Among(word, "bearer basic token bot") || isAuthorization && isProse(strings.ReplaceAll(word, "-", ".")) {
		return len(word) + 1
	}
	return 0
}
