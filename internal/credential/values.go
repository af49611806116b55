package credential

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/wordlist"
)

// quoteLength returns the length of the quote that starts a text, which may be escaped, or 0.
func quoteLength(text string) int {
	for _, quote := range [...]string{`'\''`, `'"'"'`, `"`, `'`, `\"`, `\'`} {
		if strings.HasPrefix(text, quote) {
			return len(quote)
		}
	}
	return 0
}

// valueAt finds the value that starts at an offset, within its quotes if it has any.
func valueAt(text string, offset int) (start, size int) {
	start = offset + quoteLength(text[offset:])
	return start, valueLength(text[start:], text[offset:start])
}

// isPlaceholder reports whether a text starts with something that stands for a value: a mask, a substitution or a
// variable. A name in mixed case after "$" is more likely a password.
func isPlaceholder(text string) bool {
	rest, hasDollar := strings.CutPrefix(text, "$")
	if !hasDollar {
		return strings.HasPrefix(text, Masked) || strings.HasPrefix(text, "%s")
	}
	name := rest[:wordLength(rest)]
	if name == "" {
		return !strings.HasPrefix(rest, "$")
	}
	isOneCase := name == strings.ToUpper(name) || name == strings.ToLower(name)
	return isOneCase && ascii.LeadingIdentifier(name) != "" || ascii.IsNumber(name)
}

// valueLength returns the length of a literal value, which a quote may have opened. It is 0 for a variable or a
// substitution, and a value ends before a substitution, so that no command is hidden from the person who reads it.
func valueLength(text, quote string) int {
	isLiteral := quote == "'" && strings.HasPrefix(text, "$") && wordLength(text[1:]) > 0
	if text == "" || text[0] == ' ' || isPlaceholder(text) && !isLiteral {
		return 0
	}
	size, closed := quotedLength(text, quote)
	if !closed {
		size = unquotedLength(text)
	}
	if wordlist.Among(strings.TrimRight(text[:size], ",}"), "* true false null") {
		return 0
	}
	return size
}

// quotedLength returns the length of the text before a closing quote, if that is on the same line.
func quotedLength(text, quote string) (size int, closed bool) {
	for i := 0; quote != "" && i < len(text); i++ {
		rest := text[i:]
		switch {
		case quote == "'" && rest[0] == '\'' && quoteLength(rest) > 1: // a quote within the value
			i += quoteLength(rest) - 1
		case strings.HasPrefix(rest, quote):
			return i, true
		case rest[0] == '\\' && quote == `"`:
			i++
		case rest[0] == '\n', rest[0] == '`', strings.HasPrefix(rest, "$("):
			return 0, false
		}
	}
	return 0, false
}

// unquotedLength returns the length of a value that ends where a word of the shell does.
func unquotedLength(text string) int {
	for i := 0; i < len(text); i++ {
		rest := text[i:]
		switch {
		case quoteLength(rest) > 0, ascii.IsOneOf(rest[0], " \t\n`;&|<>()"), strings.HasPrefix(rest, "$("):
			return i
		case strings.HasPrefix(rest, `\n`) && startsLine(rest[2:]):
			return i
		case rest[0] == '\\':
			i++
		}
	}
	return len(text)
}

// startsLine reports whether the \n before a text ends a line, as it does in a format of printf.
func startsLine(text string) bool {
	name := wordLength(text)
	return name == 0 || strings.HasPrefix(text[name:], "=")
}
