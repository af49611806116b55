package mask

import (
	"path"
	"strings"
	"unicode"

	"permhook/internal/ascii"
	"permhook/internal/names"
	"permhook/internal/wordlist"
)

// isOrdinary reports whether a value is too short, or too likely to occur for other reasons, to be masked.
func isOrdinary(value string) bool {
	switch {
	case len(value) < shortest, isReference(value), strings.Contains(value, Start):
		return true
	case len(strings.Trim(value, value[:1]+"-_ ")) == 0: // as in xxxx-xxxx
		return true
	case isPath(value):
		return true
	}
	return !isRandom(value) && (isAddress(value) || isPlaceholder(value))
}

// isReference reports whether a value only says where the secret comes from.
func isReference(value string) bool {
	name, isVariable := strings.CutPrefix(value, "$")
	return isVariable && ascii.IsIdentifier(name) && name == strings.ToUpper(name) ||
		wordlist.HasPrefix(value, "${ $( {{ process.env os.environ arn:aws") ||
		value[0] == '<' && strings.HasSuffix(value, ">")
}

// isPath reports whether a value names a file. A random one may start with a slash too, but its parts are not words.
func isPath(value string) bool {
	if wordlist.HasPrefix(value, `./ ../ ~/ $HOME/ C:\ /home/ /Users/ /tmp/ /var/ /run/ /etc/`) {
		return true
	}
	extension := path.Ext(value)
	isFile := names.IsFileExtension(extension) || wordlist.Among(extension, ".pem .key .crt .p8 .p12 .pfx .jks")
	return isFile || strings.Contains(value, "/") && isWords(value) && !strings.Contains(value, " ")
}

// isAddress reports whether a value is a host's name or number, or an email address.
func isAddress(value string) bool {
	host, port, hasPort := strings.Cut(value, ":")
	if hasPort && ascii.IsNumber(port) && host == strings.ToLower(host) {
		return true
	}
	isNumeric := strings.Count(host, ".") == 3 && strings.Trim(host, "0123456789.") == ""
	return isNumeric || wordlist.Among(path.Ext(host), ".com .org .net .io .dev .app .local .internal .test .localhost")
}

// isPlaceholder reports whether a value is a dictionary word, asks to be replaced, or is made of the words that stock
// passwords for development have.
func isPlaceholder(value string) bool {
	const (
		requests = "your changeme change replace placeholder example dummy todo insert"
		endings  = "tion sion ment ness ity ing ive ance ence able ible ally ous ized ated ical ional ure"
	)
	lower := strings.ToLower(value)
	words := strings.FieldsFunc(lower, func(r rune) bool { return !unicode.IsLetter(r) })
	if isWords(value) && wordlist.AnyAmong(words, requests) || strings.Contains(lower, "xxxxxxxx") {
		return true
	}
	if len(words) == 1 && words[0] == lower && len(lower) < 20 {
		for ending := range strings.FieldsSeq(endings) {
			if strings.HasSuffix(lower, ending) {
				return true
			}
		}
	}
	return isWords(value) && isStockWords(strings.Join(words, ""))
}

// isStockWords reports whether some letters are a row of stock words, as "mysecretpassword" is.
func isStockWords(letters string) bool {
	const stock = `development dev production testing test localhost local default secret password pass key token api
		jwt auth session admin root user postgresql postgres mysql redis mongo minio elasticsearch rabbitmq database db
		app my not needed required none fake mock only for change me this`
	for letters != "" {
		rest := letters
		for word := range strings.FieldsSeq(stock) {
			if after, found := strings.CutPrefix(letters, word); found && len(after) < len(rest) {
				rest = after
			}
		}
		if rest == letters {
			return false
		}
		letters = rest
	}
	return true
}

// isWords reports whether a text has only letters and the punctuation of names, and is not random.
func isWords(text string) bool {
	isOther := func(r rune) bool { return !unicode.IsLetter(r) && !strings.ContainsRune(" -_./", r) }
	return !strings.ContainsFunc(text, isOther) && !isRandom(text)
}

// looksGenerated reports whether a value is one word that is random, or that mixes digits with more than a name has.
func looksGenerated(value string) bool {
	if strings.ContainsFunc(value, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return false
	}
	isName := strings.ContainsAny(value, "-_./") && value == strings.ToLower(value) // as in app-tls-2024
	return strings.ContainsAny(value, "0123456789") && !isName || isRandom(value)
}

// isRandom reports whether a text changes between digits, small letters and capitals far more often than words do.
func isRandom(text string) bool {
	changes := 0
	for i := 1; i < len(text); i++ {
		a, b := classOf(text[i-1]), classOf(text[i])
		startsWord := a == 'A' && b == 'a'
		if a != b && a != 0 && b != 0 && !startsWord {
			changes++
		}
	}
	return changes >= 3 && changes*9 >= len(text)*2 || changes >= 8 && changes*6 >= len(text)
}

// classOf returns '0' for a digit, 'a' for a small letter, 'A' for a capital, and otherwise 0.
func classOf(c byte) byte {
	switch {
	case '0' <= c && c <= '9':
		return '0'
	case 'a' <= c && c <= 'z':
		return 'a'
	case 'A' <= c && c <= 'Z':
		return 'A'
	}
	return 0
}
