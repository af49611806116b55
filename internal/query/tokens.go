package query

import (
	"strings"

	"permhook/internal/effects"
)

// A token is a word, a quoted text or one byte of punctuation, as it is written.
type token string

// is reports whether the token is one of some keywords or marks. A quoted one never is.
func (t token) is(keywords string) bool { return isAnyOf(string(t), keywords) }

// A statement holds the tokens between two semicolons.
type statement []token

// at returns the token at an index, or "" outside the statement.
func (s statement) at(i int) token {
	if i < 0 || i >= len(s) {
		return ""
	}
	return s[i]
}

// A scanner splits SQL into statements.
type scanner struct {
	rest string
	// mysql is set for the dialects in which a backslash escapes a quote, # starts a comment, and comments do not nest.
	mysql bool
	// midLine is set once the present line has had a token.
	midLine  bool
	previous token
}

// statement returns the next statement, which may be empty.
func (s *scanner) statement() statement {
	var tokens statement
	for s.rest != "" {
		if s.skipBlank() {
			continue
		}
		startsLine := !s.midLine
		next := s.token()
		if next == ";" || next == `\` || startsLine && next.is("GO") {
			break
		}
		tokens = append(tokens, next)
	}
	return tokens
}

// skipBlank skips one byte of white space or one comment, and reports whether there was any.
func (s *scanner) skipBlank() bool {
	switch {
	case s.rest[0] == '\n':
		s.rest, s.midLine = s.rest[1:], false
	case s.rest[0] != effects.Hole[0] && s.rest[0] <= ' ':
		s.rest = s.rest[1:]
	case s.atLineComment():
		s.rest, s.midLine = after(s.rest, "\n"), false
	case strings.HasPrefix(s.rest, "/*!"): // MySQL runs what is in it
		s.rest = strings.TrimLeft(s.rest[len("/*!"):], "0123456789")
	case strings.HasPrefix(s.rest, "/*"):
		s.skipBlockComment()
	default:
		return false
	}
	return true
}

func (s *scanner) atLineComment() bool {
	if strings.HasPrefix(s.rest, "--") || s.mysql && s.rest[0] == '#' {
		return true
	}
	// A line such as \set or .headers is for the client, and no SQL.
	return !s.midLine && (strings.ContainsAny(s.rest[:1], `#\.`) || strings.HasPrefix(s.rest, "//"))
}

func (s *scanner) skipBlockComment() {
	s.rest = s.rest[len("/*"):]
	for depth := 1; depth > 0 && s.rest != ""; {
		switch {
		case strings.HasPrefix(s.rest, "*/"):
			s.rest, depth = s.rest[2:], depth-1
		case strings.HasPrefix(s.rest, "/*") && !s.mysql:
			s.rest, depth = s.rest[2:], depth+1
		default:
			s.rest = s.rest[1:]
		}
	}
}

func (s *scanner) token() token {
	rest := s.afterToken()
	s.previous = token(s.rest[:len(s.rest)-len(rest)])
	s.rest, s.midLine = rest, true
	return s.previous
}

func (s *scanner) afterToken() string {
	switch s.rest[0] {
	case '\'', '"':
		return afterQuoted(s.rest, s.mysql || s.previous.is("E"))
	case '`':
		return afterQuoted(s.rest, false)
	case '[':
		return afterBrackets(s.rest)
	case '$':
		if tag := dollarTag(s.rest); tag != "" {
			return after(s.rest[len(tag):], tag)
		}
	}
	end := 0
	for end < len(s.rest) && isWordByte(s.rest[end]) {
		end++
	}
	return s.rest[max(end, 1):]
}

func isWordByte(b byte) bool { return isNameByte(b) || b >= 0x80 || b == effects.Hole[0] }

// afterBrackets returns what follows a name such as [order items], or else the bracket that opens an array.
func afterBrackets(text string) string {
	end := 1
	for end < len(text) && (isWordByte(text[end]) || text[end] == ' ') {
		end++
	}
	if rest, closed := strings.CutPrefix(text[end:], "]"); closed {
		return rest
	}
	return text[1:]
}

// dollarTag returns the $$ or $name$ that text starts with, or "".
func dollarTag(text string) string {
	if !strings.HasPrefix(text, "$") {
		return ""
	}
	end := 1
	for end < len(text) && isNameByte(text[end]) {
		end++
	}
	if !strings.HasPrefix(text[end:], "$") {
		return ""
	}
	return text[:end+1]
}
