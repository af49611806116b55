package justfile

import (
	"strings"

	"permhook/internal/recipe"
)

type kind uint8

const (
	literal kind = iota
	reference
	backticks
	// call is that of a function, or of an operator such as + or "if".
	call
)

type expression struct {
	kind kind
	// text is the literal, the command or the name.
	text string
	args []*expression
	at   recipe.Position
}

// A scanner reads tokens and expressions. After a mistake it sets failed, and returns empty ones.
type scanner struct {
	*recipe.Pass
	file, rest string
	line       int
	// nesting counts the open brackets, within which a line end is white space.
	nesting int
	failed  bool
}

func (s *scanner) position() recipe.Position { return recipe.Position{File: s.file, Line: s.line} }

func (s *scanner) advance(n int) {
	s.line += strings.Count(s.rest[:n], "\n")
	s.rest = s.rest[n:]
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.rest, "\n")
	return line
}

// skip passes white space and comments.
func (s *scanner) skip(lineEnds bool) {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == ' ' || c == '\t' || c == '\n' && lineEnds:
			s.advance(1)
		case strings.HasPrefix(s.rest, "\\\n"):
			s.advance(2)
		case c == '#':
			s.advance(len(s.restOfLine()))
		default:
			return
		}
	}
}

func (s *scanner) atEndOfLine() bool {
	s.skip(false)
	return !s.failed && (s.rest == "" || s.rest[0] == '\n')
}

// take passes a token if it is next.
func (s *scanner) take(token string) bool {
	s.skip(s.nesting > 0)
	isNext := strings.HasPrefix(s.rest, token) && (nameLength(token) == 0 || nameLength(s.rest) == len(token))
	if isNext {
		s.advance(len(token))
	}
	return isNext
}

func (s *scanner) expect(token string) { s.failed = !s.take(token) || s.failed }

// nameLength returns the length of the name that a text starts with.
func nameLength(text string) int {
	const letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	if text == "" || !strings.Contains(letters, text[:1]) {
		return 0
	}
	return len(text) - len(strings.TrimLeft(text, letters+"0123456789-"))
}

func (s *scanner) name() string {
	s.skip(s.nesting > 0)
	name := s.rest[:nameLength(s.rest)]
	s.advance(len(name))
	s.failed = s.failed || name == ""
	return name
}

// path reads a name such as docs::build.
func (s *scanner) path() string {
	names := []string{s.name()}
	for !s.failed && s.take("::") {
		names = append(names, s.name())
	}
	return strings.Join(names, "::")
}

func (s *scanner) operation(name string, args ...*expression) *expression {
	return &expression{kind: call, text: name, args: args, at: s.position()}
}

func (s *scanner) expression() *expression { return s.binary("||", "&&") }

// binary reads operands with some operators between them. The first operator binds least.
func (s *scanner) binary(operators ...string) *expression {
	if len(operators) == 0 {
		return s.concatenation()
	}
	e := s.binary(operators[1:]...)
	for !s.failed && s.take(operators[0]) {
		e = s.operation(operators[0], e, s.binary(operators[1:]...))
	}
	return e
}

func (s *scanner) concatenation() *expression {
	if s.failed || !s.Enter() {
		s.failed = true
		return new(expression)
	}
	defer s.Leave()
	if s.take("if") {
		return s.conditional()
	}
	if s.take("/") {
		return s.operation("/", new(expression), s.concatenation())
	}
	e := s.value()
	for _, operator := range [...]string{"+", "/"} {
		if s.take(operator) {
			return s.operation(operator, e, s.concatenation())
		}
	}
	return e
}

func (s *scanner) conditional() *expression {
	test := s.comparison(s.expression())
	s.expect("{")
	then := s.enclosed("}")
	s.skip(true)
	s.expect("else")
	if s.take("{") {
		return s.operation("if", test, then, s.enclosed("}"))
	}
	return s.operation("if", test, then, s.concatenation())
}

// comparison reads an operator and its right side, if one is next. The "=" of an attribute's argument counts.
func (s *scanner) comparison(left *expression) *expression {
	for _, operator := range [...]string{"==", "!=", "=~", "!~", "="} {
		if s.take(operator) {
			return s.operation(operator, left, s.expression())
		}
	}
	return left
}

// enclosed reads an expression and the bracket that closes it.
func (s *scanner) enclosed(closer string) *expression {
	s.nesting++
	e := s.expression()
	s.expect(closer)
	s.nesting--
	return e
}

// list reads comma-separated expressions and the bracket that closes them.
func (s *scanner) list(closer string) (list []*expression) {
	s.nesting++
	for !s.failed && !s.take(closer) {
		list = append(list, s.comparison(s.expression()))
		s.take(",")
	}
	s.nesting--
	return list
}

func (s *scanner) value() *expression {
	if s.take("(") {
		return s.enclosed(")")
	}
	if s.atQuote() {
		return s.quoted()
	}
	name := s.name()
	switch {
	case name == "x" && s.atQuote():
		return s.operation("x''", s.quoted())
	case name == "f" && s.atQuote():
		return s.formatted()
	case s.take("("):
		return s.operation(name, s.list(")")...)
	}
	return &expression{kind: reference, text: name}
}

func (s *scanner) atQuote() bool { return s.rest != "" && strings.IndexByte("'\"`", s.rest[0]) >= 0 }

// formatted reads a string that may hold interpolations.
func (s *scanner) formatted() *expression {
	inner := scanner{Pass: s.Pass, file: s.file, line: s.line}
	inner.rest = s.quoted().text
	if !s.Enter() {
		s.failed = true
		return new(expression)
	}
	defer s.Leave()
	parts := inner.interpolated()
	for !inner.failed && inner.rest != "" {
		inner.advance(1)
		parts = append(append(parts, &expression{text: "\n"}), inner.interpolated()...)
	}
	s.failed = s.failed || inner.failed
	return s.operation("+", parts...)
}

// quoted reads a string or a command in backticks.
func (s *scanner) quoted() *expression {
	e, mark := &expression{at: s.position()}, s.rest[:1]
	if triple := strings.Repeat(mark, 3); strings.HasPrefix(s.rest, triple) {
		mark = triple
	}
	end := len(mark)
	for ; end < len(s.rest) && !strings.HasPrefix(s.rest[end:], mark); end++ {
		if s.rest[end] == '\\' && mark[0] == '"' {
			end++
		}
	}
	if !s.Spend(end) || end >= len(s.rest) {
		s.failed = true
		return e
	}
	e.text = s.rest[len(mark):end]
	s.advance(end + len(mark))
	if len(mark) > 1 {
		e.text = unindent(e.text)
	}
	switch mark[0] {
	case '`':
		e.kind = backticks
	case '"':
		e.text = unescape(e.text)
	}
	return e
}

func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	return strings.NewReplacer(
		`\n`, "\n", `\r`, "\r", `\t`, "\t", `\"`, `"`, `\\`, `\`, "\\\n", "", `\u`, recipe.Unknown,
	).Replace(text)
}

// unindent takes off a first line that is empty, and the indentation that the other lines share.
func unindent(text string) string {
	lines, shared := strings.Split(strings.TrimPrefix(text, "\n"), "\n"), len(text)
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			shared = min(shared, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(shared, len(line)):]
	}
	return strings.Join(lines, "\n")
}
