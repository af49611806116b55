package inline

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// This file reads strings, and all else whose text is no code: regular expressions and here-documents.

// A quoting says what is special within a string.
type quoting uint8

const (
	raw          quoting = iota // a backslash only keeps the string from ending
	escaped                     // \n is a line break
	interpolated                // it may also hold code
)

// backquote is the name of the call that `command` stands for in Ruby and Perl.
const backquote = "`"

// readQuoted reads a literal that starts with a mark, and reports whether there was one.
func (l *lexer) readQuoted() bool {
	switch first := l.rest[0]; {
	case first == '\'' && isRubyOrPerl(l.language):
		l.readString(raw)
	case first == '"' && isRubyOrPerl(l.language), first == '`' && l.language == effects.JavaScript:
		l.readString(interpolated)
	case first == '\'', first == '"':
		l.readString(escaped)
	case first == '`' && isRubyOrPerl(l.language):
		l.readCommand()
	case first == '/' && l.language != effects.Python && l.expectsValue():
		l.skipPattern(1)
	case first == '%' && l.language == effects.Ruby:
		return l.readPercentLiteral()
	case l.at("<<") && isRubyOrPerl(l.language):
		return l.readHeredocStart()
	default:
		return false
	}
	return true
}

// expectsValue reports whether a value may start here, so that a slash does not divide.
func (l *lexer) expectsValue() bool {
	last := l.last()
	if last.kind == markToken {
		return !last.isMark(") ] }")
	}
	return last.isName("return if unless while until and or not when split grep print puts p system exec")
}

// readPrefixed reads the literal that a name starts, as in f"…" and qw(…), and reports whether there was one.
func (l *lexer) readPrefixed(name string) bool {
	switch {
	case l.language == effects.Perl:
		return l.readPerlQuote(name)
	case l.language != effects.Python, !l.at("'") && !l.at(`"`):
		return false
	}
	switch strings.ToLower(name) {
	case "f", "rf", "fr", "t":
		l.readString(interpolated)
	case "r", "rb", "br":
		l.readString(raw)
	case "b", "u":
		l.readString(escaped)
	default:
		return false
	}
	return true
}

func (l *lexer) readPerlQuote(name string) bool {
	if !wordlist.Among(name, "q qq qx qw m qr s tr y") || l.last().isMark(". -") {
		return false
	}
	rest := strings.TrimLeft(l.rest, " ")
	if rest == "" || wordLength(rest) > 0 || strings.ContainsAny(rest[:1], "=;)}\n") {
		return false
	}
	l.rest = rest
	switch name {
	case "q":
		l.readString(raw)
	case "qq":
		l.readString(interpolated)
	case "qx":
		l.readCommand()
	case "qw":
		l.readWords()
	case "m", "qr":
		l.skipPattern(1)
	default:
		l.skipPattern(2)
	}
	return true
}

// readPercentLiteral reads Ruby's %w[…] or a similar literal, and reports whether there was one.
func (l *lexer) readPercentLiteral() bool {
	length := 1 + wordLength(l.rest[1:])
	if length > 2 || length == len(l.rest) || !strings.ContainsAny(l.rest[length:length+1], "([{<|/!") {
		return false
	}
	if length == 1 && !l.expectsValue() { // a %(b) is a remainder
		return false
	}
	switch l.take(length) {
	case "%q":
		l.readString(raw)
	case "%", "%Q":
		l.readString(interpolated)
	case "%x":
		l.readCommand()
	case "%w", "%W":
		l.readWords()
	default:
		l.skipPattern(1)
	}
	return true
}

// readHeredocStart reads <<END, and reports whether it was there.
func (l *lexer) readHeredocStart() bool {
	rest := strings.TrimLeft(l.rest[2:], "~-")
	word := strings.TrimLeft(rest, `'"`)
	length := wordLength(word)
	if length == 0 || isDigit(word[0]) {
		return false
	}
	l.heredocs = append(l.heredocs, word[:length])
	l.rest = word[length:]
	l.take(len(rest) - len(word)) // the closing quote
	l.emit(otherToken, "")
	return true
}

// closerOf returns what ends a literal that starts with a mark.
func closerOf(opener string) string {
	if i := strings.Index("([{<", opener); i >= 0 && len(opener) == 1 {
		return ")]}>"[i : i+1]
	}
	return opener
}

// delimited reads a literal from its opening mark on, and returns its text as written.
func (l *lexer) delimited(how quoting) string {
	opener := l.take(1)
	if l.language == effects.Python && l.at(opener+opener) {
		opener += l.take(2)
	}
	closer, whole, open := closerOf(opener), l.rest, 1
	for l.rest != "" {
		switch {
		case l.at(`\`), l.language == effects.Python && l.at("{{"):
			l.take(2)
		case l.at(closer) && open == 1:
			body := whole[:len(whole)-len(l.rest)]
			l.take(len(closer))
			return body
		case l.at(closer):
			open--
			l.take(1)
		case l.at(opener):
			open++
			l.take(1)
		default:
			l.take(max(l.codeLength(l.rest, how), 1))
		}
	}
	return effects.Hole // it never ends
}

// skipPattern moves past a regular expression, or with two parts a substitution, and past its flags.
func (l *lexer) skipPattern(parts int) {
	opener := l.rest[:1]
	if parts == 2 {
		before := l.rest
		l.delimited(raw)
		if closerOf(opener) == opener && l.rest != "" { // the middle mark also opens the second part
			l.rest = before[len(before)-len(l.rest)-1:]
		}
		l.rest = strings.TrimLeft(l.rest, " \t\n")
	}
	if l.language == effects.JavaScript {
		l.take(patternLength(l.rest))
	} else {
		l.delimited(raw)
	}
	l.take(wordLength(l.rest))
	l.emit(otherToken, "")
}

// patternLength measures a regular expression of JavaScript, in which [/] ends nothing.
func patternLength(text string) int {
	inClass := false
	for i := 1; i < len(text); i++ {
		switch text[i] {
		case '\\':
			i++
		case '[', ']':
			inClass = text[i] == '['
		case '\n':
			return i
		case '/':
			if !inClass {
				return i + 1
			}
		}
	}
	return len(text)
}

// readWords gives the tokens of a list for qw(a b).
func (l *lexer) readWords() {
	l.emit(markToken, "[")
	for word := range strings.FieldsSeq(l.delimited(raw)) {
		l.emit(stringToken, word)
		l.emit(markToken, ",")
	}
	l.emit(markToken, "]")
}

// readCommand gives the tokens of a call for `command`.
func (l *lexer) readCommand() {
	l.emit(nameToken, backquote)
	l.emit(markToken, "(")
	l.readString(interpolated)
	l.emit(markToken, ")")
}
