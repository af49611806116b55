package catalog

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/search"
	"permhook/internal/wordlist"
)

// awkActions are the names through which a script runs a program or chooses the files that it reads.
const awkActions = "system extension ARGV SYMTAB"

// awkKeywords are the names after which a slash may start a regular expression.
const awkKeywords = `print printf return case do else in length getline exit delete next nextfile break continue
	BEGIN END`

// awkOnlyPrints reports whether a script surely does no more than print to its standard output.
func awkOnlyPrints(script string) bool {
	var s awkScanner
	for rest := script; rest != ""; {
		token, certain := awkToken(rest, s.last)
		if !certain {
			return !mentionsAwkAction(rest)
		}
		rest = rest[len(token):]
		if s.acts(token, rest) {
			return false
		}
		s.read(token)
	}
	return true
}

// An awkScanner keeps what the meaning of the next token depends on.
type awkScanner struct {
	last string
	// depth counts the parentheses that are open, and printDepth those that were at the statement's print.
	depth, printDepth int
	// inPrint and inGetline are set once the statement has that word.
	inPrint, inGetline bool
}

// acts reports whether a token, with rest after it, may run, read or write something.
func (s *awkScanner) acts(token, rest string) bool {
	switch token {
	case "|", "@":
		return true
	case ">":
		toErrors := wordlist.HasPrefix(strings.TrimLeft(rest, " >"), `"/dev/stderr"; "/dev/stderr"}`)
		return s.inPrint && s.depth <= s.printDepth && !toErrors
	case "<":
		return s.inGetline
	}
	if ascii.IsNumber(token[:1]) { // a number may run into a name, as in 1system("x")
		return mentionsAwkAction(token) || len(strings.TrimLeft(token, "0123456789")) > 3
	}
	return wordlist.Among(token, awkActions)
}

func (s *awkScanner) read(token string) {
	if s.isBlank(token) {
		return
	}
	switch token {
	case "print", "printf":
		s.inPrint, s.printDepth = true, s.depth
	case "getline":
		s.inGetline = true
	case "(":
		s.depth++
	case ")":
		s.depth--
	case ";", "}", "\n":
		s.inPrint, s.inGetline = false, false
	}
	s.last = token
}

// isBlank reports whether a token is white space, a comment, or a newline in the middle of a statement.
func (s *awkScanner) isBlank(token string) bool {
	switch token {
	case " ", "\t", "\r", "\\\n":
		return true
	case "\n":
		return s.last == "" || ascii.IsOneOf(s.last[len(s.last)-1], ",&|?:")
	}
	return token[0] == '#'
}

// mentionsAwkAction reports whether text could run, read or write something, however it is split into tokens.
func mentionsAwkAction(text string) bool {
	for word := range strings.FieldsSeq(awkActions + " getline | > < @") {
		if strings.Contains(text, word) {
			return true
		}
	}
	return false
}

// awkToken returns the token that starts text. It is not certain where versions of awk may split the text in
// different ways.
func awkToken(text, last string) (token string, certain bool) {
	switch first := text[0]; {
	case strings.HasPrefix(text, "||"), strings.HasPrefix(text, "\\\n"), wordlist.HasPrefix(text, "++ --"):
		return text[:2], true
	case first == '\\':
		return "", false
	case first == '#':
		token, _, _ = strings.Cut(text, "\n")
		return token, true
	case first == '"':
		return awkQuoted(text)
	case first == '/' && (last == "" || last == "\n" || wordlist.Among(last, "{ } ; ( , ! ~ & = ? : ||")):
		return awkQuoted(text)
	case first == '/' && endsAwkValue(last):
	case first == '/':
		// It may divide or start a regular expression, but only another slash could end that.
		line, _, _ := strings.Cut(text[1:], "\n")
		return "/", !strings.ContainsAny(line, `/\`)
	case !ascii.EndsIdentifier(rune(first)):
		return ascii.LeadingIdentifier(text), true
	}
	return text[:1], true
}

// endsAwkValue reports whether a slash after a token surely divides.
func endsAwkValue(token string) bool {
	return token == "]" || ascii.IsNumber(token) || ascii.IsIdentifier(token) && !wordlist.Among(token, awkKeywords)
}

// awkQuoted returns the string or regular expression that starts text.
func awkQuoted(text string) (token string, certain bool) {
	for i := 1; i < len(text) && text[i] != '\n'; i++ {
		switch {
		case text[i] == '\\':
			i++
		case text[i] == text[0]:
			return text[:i+1], true
		case text[i] == '[' && text[0] == '/':
			length := search.BracketLength(text[i:])
			if length == 0 || strings.Contains(text[i:i+length], "/") || strings.Contains(text[i:i+length], `\]`) {
				return "", false
			}
			i += length - 1
		}
	}
	return "", false
}
