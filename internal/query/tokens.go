package query

import (
	"slices"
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
	// depth counts the strings that the text is nested in.
	depth int
	// runsVariables is set in a block that may execute a string that it has assigned.
	runsVariables bool
	// noMoreRows is set once it is known that no line ends the rows of a COPY.
	noMoreRows bool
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
	if tokens.at(0).is("COPY") && slices.ContainsFunc(tokens, func(t token) bool { return t.is("STDIN") }) {
		s.skipRows()
	}
	return tokens
}

// skipRows skips the data of a COPY FROM STDIN, from the next line to the one that ends it. It is no SQL.
func (s *scanner) skipRows() {
	rows := strings.TrimLeft(s.rest, " \t\r")
	if s.noMoreRows || !strings.HasPrefix(rows, "\n") {
		return
	}
	if end := strings.Index(rows, "\n\\."); end >= 0 {
		s.rest = rows[end:]
	} else {
		s.noMoreRows = true
	}
}

// skipBlank skips one byte of white space or one comment, and reports whether there was any.
func (s *scanner) skipBlank() bool {
	switch {
	case s.rest[0] == '\n':
		s.rest, s.midLine = s.rest[1:], false
	case s.rest[0] != effects.Hole[0] && s.rest[0] <= ' ':
		s.rest = s.rest[1:]
	case s.atLineComment():
		s.skipLine()
	case strings.HasPrefix(s.rest, "/*!"): // MySQL runs what is in it
		s.rest = strings.TrimLeft(s.rest[len("/*!"):], "0123456789")
	case strings.HasPrefix(s.rest, "/*"):
		s.skipBlockComment()
	default:
		return false
	}
	return true
}

// skipLine skips a comment or a client's command, with the rows that a \copy takes.
func (s *scanner) skipLine() {
	line, _, _ := strings.Cut(s.rest, "\n")
	s.rest = s.rest[len(line):]
	if strings.HasPrefix(line, `\copy`) && strings.Contains(strings.ToLower(line), "from stdin") {
		s.skipRows()
	}
}

func (s *scanner) atLineComment() bool {
	if strings.HasPrefix(s.rest, "--") || s.mysql && s.rest[0] == '#' {
		return true
	}
	if strings.HasPrefix(s.rest, `\gexec`) { // it ends the statement before it
		return false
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
		escapes := s.mysql || s.previous.is("E")
		rest := afterQuoted(s.rest, escapes)
		for strings.HasPrefix(rest, s.rest[:1]) { // a doubled quote stands for one
			rest = afterQuoted(rest, escapes)
		}
		return rest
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
