package session

import (
	"strings"

	"permhook/internal/names"
	"permhook/internal/wordlist"
)

// Masked stands in the journal for what looks like a credential.
const Masked = "[masked]"

// mask hides what looks like a credential. It reads the text once, a word at a time, and a text that holds none
// comes back as it is.
func mask(text string) string {
	var out strings.Builder
	copied := 0
	for at := 0; at < len(text); {
		length := wordLength(text[at:])
		if length == 0 {
			at++
			continue
		}
		word, rest := text[at:at+length], text[at+length:]
		start, size := 0, tokenLength(text[at:], word)
		if size == 0 {
			start, size = credentialAfter(word, rest)
			start += length
		}
		if size == 0 {
			at += length
			continue
		}
		out.WriteString(text[copied:at+start] + Masked)
		at += start + size
		copied = at
	}
	if copied == 0 {
		return text
	}
	return out.String() + text[copied:]
}

func isAlphanumeric(c byte) bool {
	isLetter := 'a' <= c|0x20 && c|0x20 <= 'z'
	return isLetter || '0' <= c && c <= '9'
}

func wordLength(text string) int {
	for i := range len(text) {
		if c := text[i]; !isAlphanumeric(c) && c != '_' && c != '-' {
			return i
		}
	}
	return len(text)
}

// credentialAfter finds the credential that a word announces, in the text that follows the word. If there is none,
// the size is 0.
func credentialAfter(word, rest string) (start, size int) {
	switch {
	case rest == "" || !strings.ContainsAny(rest[:1], ` :="'\`):
		return 0, 0
	case strings.HasPrefix(rest, "://"):
		return passwordAfterUser(rest, len("://"), true)
	case word == "-u" || word == "--user":
		return passwordAfterUser(rest, 1+quoteLength(rest[1:]), false)
	case strings.EqualFold(word, "Bearer"):
		return bearerToken(rest)
	}
	start = separatorLength(word, rest)
	if start == 0 || !namesCredential(word) {
		return 0, 0
	}
	quote := rest[start : start+quoteLength(rest[start:])]
	start += len(quote)
	start += schemeLength(rest[start:])
	if strings.EqualFold(word, "Cookie") && rest[0] == ':' {
		return start, strings.IndexAny(rest[start:]+"\n", "\"'$`\n")
	}
	return start, valueLength(rest[start:], quote)
}

// passwordAfterUser finds the password of USER:PASSWORD, which starts at an offset. In a URL, "@" follows it.
func passwordAfterUser(text string, offset int, inURL bool) (start, size int) {
	login := text[offset:]
	login = login[:strings.IndexAny(login[:min(len(login), 512)]+" ", " \t\n\"'`")]
	if inURL {
		login, _, _ = strings.Cut(login, "/")
		login = login[:max(0, strings.LastIndexByte(login, '@'))]
	}
	user, password, _ := strings.Cut(login, ":")
	isGroup := !inURL && strings.Trim(password, "0123456789") == "" // docker run -u 1000:1000
	if isGroup || strings.HasPrefix(password, "$") || strings.HasPrefix(password, "//") {
		return 0, 0
	}
	if !inURL {
		return offset + len(user) + 1, valueLength(password, "")
	}
	return offset + len(user) + 1, len(password)
}

// bearerToken leaves prose alone, such as "bearer tokens".
func bearerToken(rest string) (start, size int) {
	value, found := strings.CutPrefix(rest, " ")
	size = valueLength(value, "")
	isWord := size < 20 && strings.Trim(strings.ToLower(value[:size]), lowerCase+".,:") == ""
	if !found || isWord {
		return 0, 0
	}
	return 1, size
}

// separatorLength returns the length of what stands between a name and its value, or 0 if the word has no value.
func separatorLength(name, rest string) int {
	afterQuote := rest[quoteLength(rest):]
	isKey := len(afterQuote) < len(rest) // as in JSON
	isHeader := strings.ContainsAny(name, "-_") || wordlist.Among(strings.ToLower(name), "authorization cookie apikey")
	switch {
	case strings.HasPrefix(rest, "=="):
		return 0
	case rest[0] == '=':
		return 1
	case strings.HasPrefix(rest, ` = "`), strings.HasPrefix(rest, " = '"):
		return len(" = ")
	case strings.HasPrefix(afterQuote, ":") && (isKey || isHeader):
		return len(rest) - len(strings.TrimLeft(afterQuote[1:], " "))
	case rest[0] == ' ' && strings.HasPrefix(name, "--") && !strings.HasPrefix(rest, " -"):
		return 1
	}
	return 0
}

// namesCredential reports whether the name of a variable, an option, a header or a JSON key speaks of a credential.
func namesCredential(name string) bool {
	name = strings.ToUpper(strings.ReplaceAll(strings.TrimLeft(name, "-_"), "-", "_"))
	for _, ending := range [...]string{"PASSWORD", "AUTHORIZATION", "SIGNATURE", "SECRET", "APIKEY", "COOKIE"} {
		if strings.HasSuffix(name, ending) { // also within one word, as in clientSecret
			return true
		}
	}
	isAddress := strings.HasSuffix(name, "_URL") || strings.HasSuffix(name, "_URI")
	if isAddress && !strings.Contains(name, "WEBHOOK") { // only its password is masked
		return false
	}
	return names.IsSecretName(name)
}

// quoteLength returns the length of the quote that starts a text, which may be escaped, or 0.
func quoteLength(text string) int {
	for _, quote := range [...]string{`"`, `'`, `\"`} {
		if strings.HasPrefix(text, quote) {
			return len(quote)
		}
	}
	return 0
}

// schemeLength returns the length of the word that starts the value of an Authorization header, with its space.
func schemeLength(value string) int {
	word := value[:wordLength(value)]
	if strings.HasPrefix(value[len(word):], " ") && wordlist.Among(strings.ToLower(word), "bearer basic token bot") {
		return len(word) + 1
	}
	return 0
}

// valueLength returns the length of a literal value. It is 0 for a variable or a substitution, and a value ends
// before one, so that no command is hidden from the person who reads the call.
func valueLength(text, quote string) int {
	if text == "" || strings.ContainsAny(text[:1], "$ ") || strings.HasPrefix(text, Masked) {
		return 0
	}
	if quote != "" {
		value, _, closed := strings.Cut(text, quote)
		if closed && !strings.ContainsAny(value, "`\n") && !strings.Contains(value, "$(") {
			return len(value)
		}
	}
	end := strings.IndexAny(text, " \t\n\"'`\\;&|<>()")
	if end < 0 {
		return len(text)
	}
	return len(strings.TrimSuffix(text[:end], "$"))
}
