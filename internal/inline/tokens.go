package inline

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A token is one piece of code. Comments give none.
type token struct {
	kind tokenKind
	text string
}

type tokenKind uint8

const (
	endToken    tokenKind = iota
	nameToken             // a variable, a function or a keyword
	stringToken           // its text is the string's value
	markToken             // an operator, a bracket or the end of a line
	otherToken            // a number, a regular expression or a hole
)

func (t token) is(mark string) bool     { return t.kind == markToken && t.text == mark }
func (t token) isMark(list string) bool { return t.kind == markToken && wordlist.Among(t.text, list) }
func (t token) isName(list string) bool { return t.kind == nameToken && wordlist.Among(t.text, list) }

// A lexer splits code into tokens.
type lexer struct {
	language effects.Language
	rest     string
	tokens   []token
	// depth counts the strings that the code is within.
	depth int
	// heredocs holds the words that end the here-documents which start on the next line.
	heredocs []string
	// slashComments is set if // and /* start comments.
	slashComments bool
}

func tokenize(language effects.Language, code string, depth int) []token {
	l := lexer{language: language, rest: strings.TrimPrefix(code, "\ufeff"), depth: depth}
	l.slashComments = language == effects.JavaScript
	if language == effects.PHP { // its strings, variables and operators are written as Perl's are
		l.language, l.slashComments = effects.Perl, true
	}
	for l.rest != "" && depth < maxDepth {
		l.next()
	}
	return l.tokens
}

func (l *lexer) emit(kind tokenKind, text string) { l.tokens = append(l.tokens, token{kind, text}) }

func (l *lexer) at(prefix string) bool { return strings.HasPrefix(l.rest, prefix) }

// take returns the next bytes, and moves past them.
func (l *lexer) take(count int) string {
	count = min(count, len(l.rest))
	taken := l.rest[:count]
	l.rest = l.rest[count:]
	return taken
}

// last returns the latest token.
func (l *lexer) last() token {
	if len(l.tokens) == 0 {
		return token{markToken, "\n"}
	}
	return l.tokens[len(l.tokens)-1]
}

func isRubyOrPerl(language effects.Language) bool {
	return language == effects.Ruby || language == effects.Perl
}

// next reads at least one byte.
func (l *lexer) next() {
	switch first := l.rest[0]; {
	case first == ' ', first == '\t', first == '\r':
		l.take(1)
	case l.at("\\\n"):
		l.take(2)
	case first == '\n':
		l.endLine()
	case l.skipComment(), l.readQuoted():
	case isLetter(first), l.atSigil():
		l.readName()
	case isDigit(first), l.at(effects.Hole):
		l.emit(otherToken, l.take(1+wordLength(l.rest[1:])))
	default:
		l.readMark()
	}
}

func (l *lexer) endLine() {
	l.take(1)
	if l.language != effects.Perl {
		l.emit(markToken, "\n")
	}
	for _, end := range l.heredocs {
		for line := ""; l.rest != "" && strings.TrimSpace(line) != end; {
			line, l.rest, _ = strings.Cut(l.rest, "\n")
		}
	}
	l.heredocs = nil
	switch {
	case !isRubyOrPerl(l.language):
	case l.at("__END__"), l.at("__DATA__"):
		l.rest = ""
	case l.at("=begin") && l.language == effects.Ruby:
		_, l.rest, _ = strings.Cut(l.rest, "\n=end")
	case l.at("=pod"), l.at("=head"), l.at("=begin"):
		_, l.rest, _ = strings.Cut(l.rest, "\n=cut")
	}
}

// skipComment moves past a comment, and reports whether there was one.
func (l *lexer) skipComment() bool {
	inJavaScript := l.language == effects.JavaScript
	switch {
	case l.slashComments && l.at("/*"):
		_, l.rest, _ = strings.Cut(l.rest[2:], "*/")
	case l.slashComments && l.at("//"), !inJavaScript && l.at("#"), l.at("#!"):
		line, _, _ := strings.Cut(l.rest, "\n")
		l.take(len(line))
	default:
		return false
	}
	return true
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isLetter(b byte) bool {
	return 'a' <= b && b <= 'z' || 'A' <= b && b <= 'Z' || b == '_' || b >= 0x80
}

// wordLength counts the letters and digits that text starts with.
func wordLength(text string) int {
	length := 0
	for length < len(text) && (isLetter(text[length]) || isDigit(text[length])) {
		length++
	}
	return length
}

// atSigil reports whether a sign that starts a variable's name is next.
func (l *lexer) atSigil() bool {
	return l.at("$") || l.at("@") && isRubyOrPerl(l.language) || l.at("%ENV") && l.language == effects.Perl
}

func (l *lexer) readName() {
	length := 1 + wordLength(l.rest[1:])
	isSpecialVariable := length == 1 && l.at("$") && isRubyOrPerl(l.language) // such as $# and $'
	if isSpecialVariable && !l.at("${") {
		length++
	}
	name := l.take(length)
	if l.language == effects.Ruby && (l.at("?") || l.at("!") && !l.at("!=")) {
		name += l.take(1)
	}
	if !l.readPrefixed(name) {
		l.emit(nameToken, name)
	}
}

func (l *lexer) readMark() {
	const long = `=== !== ||= &&= ??= ... == != <= >= += -= *= /= .= %= |= &= := =~ !~ => -> :: ?. && || ?? // ..`
	mark := l.rest[:1]
	for candidate := range strings.FieldsSeq(long) {
		if l.at(candidate) {
			mark = candidate
			break
		}
	}
	l.take(len(mark))
	switch {
	case l.language == effects.Perl && mark == ".": // the reader knows one way to join, and one to name a member
		mark = "+"
	case mark == "::", mark == "?.", l.language == effects.Perl && mark == "->":
		mark = "."
	}
	if mark == "." && l.last().is("\n") && len(l.tokens) > 0 { // a chain of calls goes on
		l.tokens = l.tokens[:len(l.tokens)-1]
	}
	l.emit(markToken, mark)
}
