package codex

import (
	"cmp"
	"strconv"
	"strings"
	"unicode/utf8"

	"permhook/internal/effects"
	"permhook/internal/importer/draft"
)

// A scanner takes names, strings and punctuation off the text of a file.
type scanner struct {
	path, rest   string
	line, column int32
}

// here returns the place of what comes next.
func (s *scanner) here() *draft.Source {
	s.skipSpace()
	return &draft.Source{File: s.path, Line: s.line, Column: s.column}
}

func (s *scanner) advance(size int) string {
	passed := s.rest[:size]
	for _, c := range passed {
		s.column++
		if c == '\n' {
			s.line, s.column = s.line+1, 1
		}
	}
	s.rest = s.rest[size:]
	return passed
}

// skipSpace passes white space, comments and a backslash that continues a line.
func (s *scanner) skipSpace() {
	for {
		s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\n")))
		if !strings.HasPrefix(s.rest, "#") && !strings.HasPrefix(s.rest, "\\\n") {
			return
		}
		line, _, _ := strings.Cut(s.rest, "\n")
		s.advance(len(line))
	}
}

func (s *scanner) atEnd() bool {
	s.skipSpace()
	return s.rest == ""
}

// take passes a mark if it comes next, and reports whether it did.
func (s *scanner) take(mark string) bool {
	s.skipSpace()
	if !strings.HasPrefix(s.rest, mark) {
		return false
	}
	s.advance(len(mark))
	return true
}

// takeName passes a name and returns it, or returns "" if none comes next.
func (s *scanner) takeName() string {
	s.skipSpace()
	after := strings.TrimLeftFunc(s.rest, func(c rune) bool { return c == '_' || draft.IsAlphanumeric(c) })
	return s.advance(len(s.rest) - len(after))
}

// takeAssignment passes "NAME =" and returns the name, or returns "" if that does not come next.
func (s *scanner) takeAssignment() string {
	ahead := *s
	name := ahead.takeName()
	if name == "" || !ahead.take("=") {
		return ""
	}
	*s = ahead
	return name
}

func (s *scanner) atString() bool {
	s.skipSpace()
	text := strings.TrimPrefix(s.rest, "r")
	return strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "'")
}

// takeString passes a string in any of Starlark's quotes, and returns its value.
func (s *scanner) takeString() (string, error) {
	at, isRaw := s.here(), s.take("r")
	quote := s.rest[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(s.rest, triple) {
		quote = triple
	}
	s.advance(len(quote))
	end := 0
	for end < len(s.rest) && !strings.HasPrefix(s.rest[end:], quote) {
		if s.rest[end] == '\n' && len(quote) == 1 {
			end = len(s.rest)
		} else if s.rest[end] == '\\' {
			end++
		}
		end++
	}
	if end >= len(s.rest) {
		return "", at.Fault("the string does not end", "close it with "+quote)
	}
	text := s.advance(end)
	s.advance(len(quote))
	if !isRaw {
		text = unescape(text)
	}
	if !utf8.ValidString(text) || !effects.Known(text) {
		return "", at.Fault("the string is not UTF-8 text", "save the file as UTF-8")
	}
	return text, nil
}

// unescape gives each escape its meaning. A backslash that starts none stands for itself.
func unescape(text string) string {
	var plain strings.Builder
	for {
		before, after, found := strings.Cut(text, `\`)
		plain.WriteString(before)
		if !found {
			return plain.String()
		}
		c, _, tail, err := strconv.UnquoteChar(text[len(before):], 0)
		switch {
		case err == nil:
			plain.WriteRune(c)
			text = tail
		case after[0] == '"' || after[0] == '\'':
			text = after
		case after[0] == '\n':
			text = after[1:]
		default:
			plain.WriteByte('\\')
			text = after
		}
	}
}

// unexpected returns the error for what comes next.
func (s *scanner) unexpected() error {
	at := s.here()
	if s.rest == "" {
		return at.Fault("the file ends too soon", "close each ( and [")
	}
	return s.notUnderstood(at, s.takeName())
}

// notUnderstood returns the error for a name that was just passed, or else for the character that comes next.
func (s *scanner) notUnderstood(at *draft.Source, name string) error {
	c, size := utf8.DecodeRuneInString(s.rest)
	if size > 1 { // it was pasted from somewhere
		return s.here().Fault("unexpected character "+strconv.QuoteRuneToASCII(c), `use plain quotes (") and spaces`)
	}
	word := cmp.Or(name, string(c))
	return at.Fault("unexpected "+strconv.Quote(word)+" in Codex's rules",
		"permhook reads calls, strings, lists, variables and + of Starlark, so write each rule out")
}
