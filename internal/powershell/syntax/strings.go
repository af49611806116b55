package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"
)

// A textBuilder collects the parts of a string or a word.
type textBuilder struct {
	parts   []Expr
	literal strings.Builder // the text since the last part
	from    int             // where that text starts
	quote   Quote
}

// add appends a variable or a subexpression.
func (b *textBuilder) add(part Expr) {
	b.endLiteral(part.Source().Start)
	b.parts = append(b.parts, part)
	b.from = part.Source().End
}

func (b *textBuilder) endLiteral(end int) {
	if b.literal.Len() > 0 {
		b.parts = append(b.parts, &String{Span{b.from, end}, b.literal.String(), b.quote})
		b.literal.Reset()
	}
}

// finish returns a [*String], or an [*Expandable] if any part was added.
func (b *textBuilder) finish(span Span) Expr {
	if len(b.parts) == 0 {
		return &String{span, b.literal.String(), b.quote}
	}
	b.endLiteral(span.End)
	return &Expandable{span, b.parts, b.quote}
}

// word reads an unquoted word, in which the text up to the offset literalEnd has no special characters.
func (p *parser) word(literalEnd int) Expr {
	start := p.pos
	b := textBuilder{from: start, quote: Bare}
	b.literal.WriteString(p.src[start:literalEnd])
	p.pos = literalEnd
	// PowerShell expands a word through a format string, and forgets to escape some braces in it.
	looseBrace := false
	for !endsWord(p.peek()) {
		from, length := p.pos, b.literal.Len()
		switch r := p.peek(); {
		case isDoubleQuote(r):
			p.doubleQuoted(&b)
		case isSingleQuote(r):
			p.singleQuoted(&b)
			looseBrace = looseBrace || strings.ContainsAny(b.literal.String()[length:], "{}")
		default:
			p.expandNext(&b)
			looseBrace = looseBrace || from == start && strings.ContainsAny(b.literal.String(), "{}")
		}
	}
	if looseBrace && len(b.parts) > 0 {
		p.failAt(start, "a word with both a variable and this brace is not supported")
	}
	return b.finish(p.spanFrom(start))
}

// quoted reads a string in single or double quotes.
func (p *parser) quoted() Expr {
	start := p.pos
	b := textBuilder{from: start, quote: Single}
	if isSingleQuote(p.peek()) {
		p.singleQuoted(&b)
	} else {
		b.quote = Double
		p.doubleQuoted(&b)
	}
	return b.finish(p.spanFrom(start))
}

func (p *parser) singleQuoted(b *textBuilder) {
	p.inQuotes(b, isSingleQuote, func() { b.literal.WriteRune(p.next()) })
}

func (p *parser) doubleQuoted(b *textBuilder) {
	p.inQuotes(b, isDoubleQuote, func() { p.expandNext(b) })
}

// inQuotes reads from an opening quote to a closing one, and calls content for whatever is not a quote.
// Two quotes in a row stand for the second.
func (p *parser) inQuotes(b *textBuilder, isQuote func(rune) bool, content func()) {
	start := p.pos
	for p.next(); ; {
		switch {
		case p.peek() == eof:
			p.failAt(start, "the string is not closed")
		case !isQuote(p.peek()):
			content()
		case isQuote(p.peekSecond()):
			p.next()
			b.literal.WriteRune(p.next())
		default:
			p.next()
			return
		}
	}
}

func (p *parser) hereString() Expr {
	start := p.pos
	p.pos += len("@")
	b, isQuote := textBuilder{from: start, quote: SingleHere}, isSingleQuote
	if isDoubleQuote(p.next()) {
		b.quote, isQuote = DoubleHere, isDoubleQuote
	}
	if p.pos = p.endOfRun(p.pos, isSpace); !p.acceptNewline() {
		p.fail("a here-string's text must start on the next line")
	}
	// The line ending before the closing quote is not part of the text.
	for ending := ""; !isQuote(p.peek()) || p.peekSecond() != '@'; {
		b.literal.WriteString(ending)
		p.hereLine(&b)
		lineEnd := p.pos
		if !p.acceptNewline() {
			p.failAt(start, "the here-string is not closed")
		}
		ending = p.src[lineEnd:p.pos]
	}
	p.pos = p.after(p.pos) + len("@")
	return b.finish(p.spanFrom(start))
}

func (p *parser) hereLine(b *textBuilder) {
	for p.peek() != eof && !isNewline(p.peek()) {
		if b.quote == DoubleHere {
			p.expandNext(b)
		} else {
			b.literal.WriteRune(p.next())
		}
	}
}

// expandNext reads one character, escape, variable or subexpression.
func (p *parser) expandNext(b *textBuilder) {
	switch {
	case p.at("$("):
		b.add(p.embedded(b.quote == DoubleHere))
	case p.atVariable():
		b.add(p.variable())
	case p.at("`") && p.peekSecond() != eof:
		b.literal.WriteRune(p.escape())
	default:
		b.literal.WriteRune(p.next())
	}
}

// escape reads a backtick and what follows it.
func (p *parser) escape() rune {
	const letters, meanings = "0abefnrtv", "\x00\a\b\x1b\f\n\r\t\v"
	start := p.pos
	p.pos += len("`")
	r := p.next()
	if i := strings.IndexRune(letters, r); i >= 0 {
		return rune(meanings[i])
	}
	if r != 'u' {
		return r
	}
	opened := p.accept("{")
	digits := p.src[p.pos:p.endOfRun(p.pos, isHexDigit)]
	p.pos += len(digits)
	code, err := strconv.ParseInt(digits, 16, 32)
	if !opened || !p.accept("}") || err != nil || len(digits) > 6 || !utf8.ValidRune(rune(code)) {
		p.failAt(start, "invalid Unicode escape")
	}
	return rune(code)
}

// embedded reads $(...) in a string or a word. PowerShell finds its end by counting parentheses, even quoted ones,
// and only then parses it.
func (p *parser) embedded(inHereString bool) *SubExpr {
	whole, inString := p.src, p.inString
	p.src, p.inString = whole[:p.embeddedEnd(inHereString)], true
	sub := p.subExpression()
	if p.peek() != eof {
		p.fail("unbalanced parentheses in a string's subexpression")
	}
	p.src, p.inString = whole, inString
	return sub
}

func (p *parser) embeddedEnd(inHereString bool) int {
	open := 0
	for i, r := range p.src[p.pos:] {
		i += p.pos
		switch {
		case r == '(':
			open++
		case r == ')' && open == 1:
			return i + 1
		case r == ')':
			open--
		case !inHereString && (r == '`' || isDoubleQuote(r)) && isDoubleQuote(p.runeAt(p.after(i))):
			// PowerShell drops the first of the two before it parses the rest.
			p.failAt(i, "an escaped quote in a string's subexpression is not supported")
		}
	}
	p.fail("the subexpression is not closed")
	return 0
}
