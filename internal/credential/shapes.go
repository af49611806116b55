package credential

import (
	"strings"

	"permhook/internal/ascii"
)

// FindByShape returns the well-known tokens in a text, and then the private keys. It is for a program's output, so it
// is quicker than [Find], skips what only resembles them, and allows for escapes and numbered lines.
func FindByShape(text string) []Span { return append(findTokens(text), findKeys(text)...) }

func findTokens(text string) (spans []Span) {
	// seconds holds, for each first byte of a prefix, a bit for each byte that may follow it.
	var seconds [256]uint64
	for _, prefix := range &tokenPrefixes {
		seconds[prefix[0]] |= 1 << (prefix[1] % 64)
	}
	for at := 0; at+1 < len(text); at++ {
		if seconds[text[at]]&(1<<(text[at+1]%64)) == 0 || !endsWord(text[:at]) {
			continue
		}
		if size := issuedTokenLength(text[at:]); size > 0 {
			spans = append(spans, Span{at, at + size, Token})
			at += size - 1
		}
	}
	return spans
}

// endsWord reports whether a new word may start after a text. An escape such as \n or %20 ends a word, and so does
// the code for a colour.
func endsWord(text string) bool {
	n := len(text)
	if n == 0 || wordLength(text[n-1:]) == 0 {
		return true
	}
	if n >= 2 && text[n-2] == '\\' || n >= 3 && text[n-3] == '%' || n >= 6 && text[n-6:n-2] == `\u00` {
		return true
	}
	code := strings.TrimRight(text[max(0, n-16):n-1], "0123456789;")
	return ascii.IsOneOf(text[n-1], "mK") && (strings.HasSuffix(code, "\x1b[") || strings.HasSuffix(code, `\u001b[`))
}

// issuedTokenLength is [tokenLength] for a token that a service may really have issued.
func issuedTokenLength(text string) int {
	const longest = 16 << 10
	text = text[:min(len(text), longest)]
	word := text[:wordLength(text)]
	token := text[:tokenLength(text, word)]
	if token == "" {
		return 0
	}
	switch prefix := token[:4]; {
	case strings.HasPrefix(prefix, "eyJ"): // any JSON in base64 starts so
		if parts := strings.Split(token, "."); len(parts) < 3 || len(parts[2]) < 16 {
			return 0
		}
	case prefix == "AKIA", prefix == "ASIA":
		if token = word; len(token) != 20 || token != strings.ToUpper(token) {
			return 0
		}
	case prefix == "AIza":
		if token = word; len(token) < 35 || len(token) > 45 {
			return 0
		}
	case !strings.Contains(text[:len("ya29.")], ".") && !strings.HasPrefix(token, "glpat-"):
		token = word
	}
	if isExample(token) {
		return 0
	}
	return len(token)
}

// isExample reports whether a token is a stand-in from a manual, or a name such as npm_config_userAgentString.
func isExample(token string) bool {
	lower := strings.ToLower(token)
	if strings.Contains(lower, "xxxxxxxx") || strings.Contains(lower, "example") || strings.Contains(lower, "your") &&
		!strings.ContainsAny(token, "0123456789") {
		return true
	}
	for part := range strings.FieldsFuncSeq(token, func(r rune) bool { return !ascii.IsAlphanumeric(r) }) {
		hasDigit := strings.ContainsAny(part, "0123456789")
		if len(part) >= 30 || hasDigit && (len(part) >= 16 || len(part) >= 6 && hasBothCases(part)) {
			return false
		}
	}
	return !strings.HasPrefix(token, "AKIA")
}

func hasBothCases(text string) bool {
	return text != strings.ToLower(text) && text != strings.ToUpper(text)
}

const (
	// keyLine is the least length of a whole line of a key's base64.
	keyLine = 40
	// keyGap is the most that stands between two of them: a line's number, a file's name, or the key's headers.
	keyGap = 240
)

// findKeys finds private keys from either end, since output may be cut short. A heading with no key is left alone.
func findKeys(text string) (spans []Span) {
	const label = "PRIVATE KEY"
	for at, done := 0, 0; ; {
		skipped := strings.Index(text[at:], label)
		if skipped < 0 {
			return spans
		}
		from := max(done, at+skipped-len("-----BEGIN ENCRYPTED "))
		at += skipped + len(label)
		rest, isHeading := strings.CutPrefix(strings.TrimPrefix(text[at:], " BLOCK"), "-----")
		if !isHeading {
			continue
		}
		span := keyAround(text, done, from, len(text)-len(rest))
		if span.End > span.Start {
			spans = append(spans, span)
		}
		at = max(len(text)-len(rest), span.End)
		done = at
	}
}

// keyAround returns the key that text[from:to] begins or ends. It does not look before the offset done.
func keyAround(text string, done, from, to int) Span {
	if begin := strings.Index(text[from:to], "-----BEGIN "); begin >= 0 {
		if size := keyBodyLength(text[to:]); size > 0 {
			return Span{from + begin, to + size, PrivateKey}
		}
	} else if end := strings.Index(text[from:to], "-----END "); end >= 0 {
		if start := keyBodyStart(text[done : from+end]); start >= 0 {
			return Span{done + start, to, PrivateKey}
		}
	}
	return Span{}
}

// keyBodyLength returns the length of the key that follows a heading, with its last line, or 0.
func keyBodyLength(text string) (size int) {
	for at := 0; at < len(text) && at-size <= keyGap; at++ {
		if strings.HasPrefix(text[at:], "-----") {
			if footer := footerLength(text[at:]); size > 0 && footer > 0 {
				return at + footer
			}
			return size
		}
		run := text[at : at+base64Length(text[at:])]
		isCutLine := len(run) >= 16 && at+len(run) == len(text) && hasBothCases(run)
		if isKeyLine(run) || isCutLine {
			size = at + len(run)
		}
		at += max(0, len(run)-1)
	}
	return size
}

// footerLength returns the length of the line -----END LABEL----- that starts a text, or 0.
func footerLength(text string) int {
	const start, end, longest = "-----END ", "-----", 50
	label, _, closed := strings.Cut(strings.TrimPrefix(text[:min(len(text), longest)], start), end)
	if !closed || !strings.HasPrefix(text, start) {
		return 0
	}
	return len(start) + len(label) + len(end)
}

// keyBodyStart returns where the lines of a key start that run to the end of a text, or -1.
func keyBodyStart(text string) int {
	start, nearest := -1, len(text)
	for end := len(text); end > 0 && nearest-end <= keyGap; end-- {
		at := end
		for at > 0 && isBase64(text[at-1]) {
			at--
		}
		if isKeyLine(text[at:end]) {
			start, nearest = at, at
		}
		end = at
	}
	if start > 0 && text[start-1] == '\\' { // the "n" of \n
		start++
	}
	return start
}

func isKeyLine(run string) bool {
	return len(run) >= keyLine && hasBothCases(run) && strings.Count(run, "/") < len(run)/8
}

func isBase64(c byte) bool { return isAlphanumeric(c) || c == '+' || c == '/' || c == '=' }

func base64Length(text string) (size int) {
	for size < len(text) && isBase64(text[size]) {
		size++
	}
	return size
}
