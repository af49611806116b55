package envfile

import "strings"

// valueOf reads the value with which a text starts, and returns the least length that it has there.
func valueOf(text string) (v Variable, length int) {
	rest := strings.TrimLeft(text, blanks)
	skipped := len(text) - len(rest)
	if end := closingQuote(rest); end > 0 {
		v.Raw = rest[1:end]
		v.Value = strings.ReplaceAll(v.Raw, "\r\n", "\n")
		if rest[0] == '"' {
			v.Value = unescape(v.Value)
		}
		return v, skipped + end
	}
	length = unquotedLength(text)
	v.Raw = text[:length]
	for _, comment := range []string{" #", "\t#"} {
		v.Raw, _, _ = strings.Cut(v.Raw, comment)
	}
	v.Raw = strings.Trim(v.Raw, blanks)
	v.Value = strings.ReplaceAll(strings.ReplaceAll(v.Raw, "\r\n", "\n"), "\\\n", "")
	return v, length
}

// closingQuote returns the place of the quote that closes the one with which a text starts, or 0. A backslash escapes
// a quote, except a single quote at the end of a line, as in 'C:\dir\'.
func closingQuote(text string) int {
	if text == "" || !strings.Contains(quotes, text[:1]) {
		return 0
	}
	for i := 1; i < len(text); i++ {
		switch {
		case text[i] == text[0]:
			return i
		case text[i] == '\\' && (text[0] != '\'' || !endsLineWithQuote(text[i+1:])):
			i++
		}
	}
	return 0
}

func endsLineWithQuote(text string) bool {
	return text == "'" || strings.HasPrefix(text, "'\n") || strings.HasPrefix(text, "'\r")
}

// unquotedLength returns the length of an unquoted value: a line, those that backslashes join to it, or a PEM block.
func unquotedLength(text string) int {
	length, inBlock := 0, false
	for line := range strings.Lines(text) {
		length += len(line)
		inBlock = (inBlock || strings.Contains(line, "-----BEGIN ")) && !strings.Contains(line, "-----END ")
		if !inBlock && !strings.HasSuffix(strings.TrimRight(line, "\r\n"), `\`) {
			break
		}
	}
	return len(strings.TrimSuffix(text[:length], "\n"))
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\$`, "$", `\\`, `\`).Replace(text)
}

func lengthOfValue(text string) int {
	_, length := valueOf(text)
	return length
}
