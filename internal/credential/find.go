// Package credential finds passwords, tokens and keys in text, and masks them. It reads no file, and its time is in
// proportion to the text.
package credential

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/wordlist"
)

// A Kind says how a credential was recognised.
type Kind uint8

// The kinds.
const (
	Named      Kind = iota + 1 // the value of a name, an option or a header that says what it holds
	InURL                      // a URL's password, or the path of a webhook
	Token                      // a token with a well-known start
	PrivateKey                 // a private key in PEM form
)

// A Span is the place of a credential in a text, in bytes.
type Span struct {
	Start, End int
	Kind       Kind
}

// Find returns the credentials in a text, in order. It reads the text once, a word at a time.
func Find(text string) []Span {
	var spans []Span
	s := scanner{text: text}
	for at := 0; at < len(text); {
		end := at + wordLength(text[at:])
		if end == at {
			s.notePunctuation(text[at])
			at++
			continue
		}
		span := s.credentialAt(at, end)
		s.noteWord(text[at:end])
		if span.End > span.Start {
			spans, end = append(spans, span), span.End
		}
		at = end
	}
	return spans
}

// A scanner remembers what the earlier words of a command say of the later ones.
type scanner struct {
	text, previous string
	// logsIn is set after "login", sets after a word such as "config", and identifies after SQL's IDENTIFIED.
	logsIn, sets, identifies bool
}

func (s *scanner) notePunctuation(c byte) {
	if ascii.IsOneOf(c, ";|&\n") {
		*s = scanner{text: s.text}
	}
}

func (s *scanner) noteWord(word string) {
	s.previous = word
	s.logsIn = s.logsIn || word == "login"
	s.sets = s.sets || isSetVerb(word)
	s.identifies = s.identifies || strings.EqualFold(word, "IDENTIFIED")
}

func isSetVerb(word string) bool {
	return strings.EqualFold(word, "set") || word == "config" || word == "setenv" || word == "setx"
}

// credentialAt finds the credential that a word starts or announces. If there is none, the span is empty.
func (s *scanner) credentialAt(start, end int) Span {
	word, rest := s.text[start:end], s.text[end:]
	if size := privateKeyLength(s.text[start:]); size > 0 {
		return Span{start, start + size, PrivateKey}
	}
	if size := tokenLength(s.text[start:], word); size > 0 {
		return Span{start, start + size, Token}
	}
	if address, isURL := strings.CutPrefix(rest, "://"); isURL {
		offset, size := inURL(address)
		offset += end + len("://")
		return Span{offset, offset + size, InURL}
	}
	offset, size := s.valueAfter(s.text[max(0, start-1):start], word, rest)
	return Span{end + offset, end + offset + size, Named}
}

// valueAfter finds a credential in the text that follows a word. The character before the word is given too.
func (s *scanner) valueAfter(before, word, rest string) (start, size int) {
	switch {
	case rest == "" || !ascii.IsOneOf(rest[0], ` :="'\(`):
		return 0, 0
	case isUserOption(word):
		return passwordAfterUser(rest, 1+quoteLength(rest[1:]))
	case rest[0] == ':' && strings.HasPrefix(word, "-u"): // -uUSER:PASSWORD
		return passwordAfterUser(rest, 0)
	case s.logsIn && word == "-p":
		return valueAt(rest, 1)
	case s.announcesQuoted(word) && ascii.IsOneOf(rest[0], " (") && quoteLength(rest[1:]) > 0:
		return valueAt(rest, 1)
	case rest[0] == ' ' && s.announcesNextWord(before, word):
		if start, size = valueAt(rest, 1); size > 0 && !isProse(rest[start:start+size]) {
			return start, size
		}
	}
	return namedValue(before, word, rest)
}

// isUserOption reports whether an option takes USER:PASSWORD. It may end a cluster, as in -su.
func isUserOption(word string) bool {
	isShort := word[0] == '-' && strings.TrimLeft(word[1:], "sSfLkivI") == "u"
	return isShort || word == "--user" || word == "--proxy-user"
}

// announcesQuoted reports whether a word of SQL comes before a password in quotes.
func (s *scanner) announcesQuoted(word string) bool {
	return strings.EqualFold(word, "PASSWORD") || s.identifies && wordlist.Among(strings.ToUpper(word), "BY AS")
}

// announcesNextWord reports whether the next word is a credential unless it is prose, as in "set api_key VALUE".
func (s *scanner) announcesNextWord(before, word string) bool {
	if strings.EqualFold(word, "Bearer") || word == "AUTH" || s.identifies && strings.EqualFold(word, "BY") {
		return true
	}
	isSetting := before == "." || strings.ContainsAny(word, "_-") || isSetVerb(s.previous)
	return s.sets && isSetting && IsName(word)
}

// isProse reports whether a value is an ordinary word or an option, as after "bearer" in "bearer tokens".
func isProse(value string) bool {
	return value[0] == '-' || len(value) < 20 && strings.Trim(strings.ToLower(value), lowerCase+".,:") == ""
}

// passwordAfterUser finds the password of USER:PASSWORD, which starts at an offset.
func passwordAfterUser(text string, offset int) (start, size int) {
	login := upToAny(text[offset:], " \t\n\"'`")
	user, password, _ := strings.Cut(login, ":")
	isGroup := ascii.IsNumber(password)                           // docker run -u 1000:1000
	isFormat := strings.HasPrefix(user, "+")                      // date -u +%H:%M
	isDrive := len(user) == 1 && strings.HasPrefix(password, `\`) // wslpath -u C:\x
	if password == "" || isGroup || isFormat || isDrive || strings.HasPrefix(password, "//") {
		return 0, 0
	}
	start = offset + len(user) + 1
	return start, valueLength(text[start:], text[min(1, offset):offset])
}

// upToAny returns the start of a text, up to one of some characters. Its limit keeps the search linear.
func upToAny(text, ends string) string {
	const longest = 1024
	text = text[:min(len(text), longest)]
	if end := strings.IndexAny(text, ends); end >= 0 {
		return text[:end]
	}
	return text
}

func isAlphanumeric(c byte) bool { return ascii.IsAlphanumeric(rune(c)) }

func wordLength(text string) int {
	for i := range len(text) {
		if c := text[i]; !isAlphanumeric(c) && c != '_' && c != '-' {
			return i
		}
	}
	return len(text)
}
