package credential

import (
	"strings"
	"unicode/utf8"

	"permhook/internal/ascii"
)

// PowerShell's quotes. The curly ones count as the straight ones.
const (
	singleQuotes = "'\u2018\u2019\u201a\u201b"
	doubleQuotes = "\"\u201c\u201d\u201e"
	quotes       = singleQuotes + doubleQuotes
)

// A stretch is the first size bytes of from, which runs to the end of the whole text.
type stretch struct {
	from string
	size int
}

func (s stretch) text() string { return s.from[:s.size] }

// argumentAt finds the string or the bare word that starts a text. An expression or a parameter is neither.
func argumentAt(text string) stretch {
	text = strings.TrimLeft(text, " \t")
	if value := literalAt(text); value.size > 0 {
		return value
	}
	word := upToAny(text, " \t\r\n;|&(){},"+quotes)
	if word == "" || ascii.IsOneOf(word[0], `-$@[\>#`) {
		return stretch{}
	}
	return stretch{text, len(word)}
}

// literalAt finds the text of the string that starts a text. It leaves out a variable, and ends before a
// subexpression, so that no command is hidden from the person who reads it.
func literalAt(text string) stretch {
	text = strings.TrimPrefix(strings.TrimLeft(text, " \t"), `\`) // another shell may have escaped the quote
	if strings.HasPrefix(text, "@'") || strings.HasPrefix(text, `@"`) {
		return hereStringAt(text)
	}
	quote, width := utf8.DecodeRuneInString(text)
	value := stretch{from: text[width:]}
	switch {
	case strings.HasPrefix(value.from, " "), strings.HasPrefix(value.from, Masked):
	case strings.ContainsRune(singleQuotes, quote):
		value.size = stringLength(value.from, singleQuotes)
	case strings.ContainsRune(doubleQuotes, quote) && !strings.HasPrefix(value.from, "$"):
		value.size = stringLength(value.from, doubleQuotes)
	}
	return value
}

// stringLength returns the length of the text before one of the closing quotes, or before the end of its line.
func stringLength(text, closing string) int {
	expands := closing == doubleQuotes
	for i := 0; i < len(text); {
		r, width := utf8.DecodeRuneInString(text[i:])
		next, nextWidth := utf8.DecodeRuneInString(text[i+width:])
		isQuote := strings.ContainsRune(closing, r)
		switch {
		case isQuote && strings.ContainsRune(closing, next), expands && r == '`':
			width += nextWidth
		case isQuote, r == '\n', r == '\r', expands && r == '$' && next == '(':
			return i
		}
		i += width
	}
	return len(text)
}

func hereStringAt(text string) stretch {
	value := stretch{from: strings.TrimLeft(text[len("@'"):], " \t\r\n")}
	body, _, _ := strings.Cut(value.from, "\n"+text[1:2]+"@")
	if text[1] == '"' {
		body, _, _ = strings.Cut(body, "$(")
	}
	value.size = len(strings.TrimSuffix(body, "\r"))
	return value
}

func endsInOneOf(text, characters string) bool {
	last, _ := utf8.DecodeLastRuneInString(text)
	return strings.ContainsRune(characters, last)
}
