package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"permhook/internal/ascii"
)

// runeAt returns the character that starts at offset i, or eof.
func (p *parser) runeAt(i int) rune {
	if i >= len(p.src) {
		return eof
	}
	r, _ := utf8.DecodeRuneInString(p.src[i:])
	return r
}

// after returns the offset of the character that follows the one at i.
func (p *parser) after(i int) int {
	_, size := utf8.DecodeRuneInString(p.src[i:])
	return i + size
}

// endOfRun returns the offset of the first character from i on that fails the test.
func (p *parser) endOfRun(i int, test func(rune) bool) int {
	for i < len(p.src) && test(p.runeAt(i)) {
		i = p.after(i)
	}
	return i
}

func (p *parser) peek() rune { return p.runeAt(p.pos) }

func (p *parser) peekSecond() rune { return p.runeAt(p.after(p.pos)) }

// next consumes one character and returns it.
func (p *parser) next() rune {
	r := p.peek()
	p.pos = p.after(p.pos)
	return r
}

func (p *parser) at(text string) bool { return strings.HasPrefix(p.src[p.pos:], text) }

// accept consumes text if it is next.
func (p *parser) accept(text string) bool {
	found := p.at(text)
	if found {
		p.pos += len(text)
	}
	return found
}

// expect consumes text, which may be on a later line.
func (p *parser) expect(text string) {
	p.skipLines()
	if !p.accept(text) {
		p.fail("expected " + text)
	}
}

// acceptNewline consumes one line ending: LF, CRLF or a bare CR.
func (p *parser) acceptNewline() bool { return p.accept("\n") || p.accept("\r\n") || p.accept("\r") }

// skipSpace skips spaces, comments and line continuations, and stops at a line's end.
func (p *parser) skipSpace() {
	for {
		p.pos = p.endOfRun(p.pos, isSpace)
		if p.at("`") && unicode.IsSpace(p.peekSecond()) {
			p.pos++
			p.acceptNewline()
		} else if !p.acceptComment() {
			return
		}
	}
}

// skipLines is like skipSpace, but goes on past the ends of lines.
func (p *parser) skipLines() {
	for p.skipSpace(); p.acceptNewline(); {
		p.skipSpace()
	}
}

// skipSeparators skips whatever may come between two statements.
func (p *parser) skipSeparators() {
	for p.skipLines(); p.accept(";"); {
		p.skipLines()
	}
}

func (p *parser) acceptComment() bool {
	const requires = "#requires"
	start := p.pos
	switch rest := p.src[p.pos:]; {
	case p.at("<#"):
		length := strings.Index(rest[2:], "#>")
		if length < 0 {
			p.fail("the comment is not closed")
		}
		p.pos += len("<#") + length + len("#>")
	case p.at("#"):
		if len(rest) >= len(requires) && strings.EqualFold(rest[:len(requires)], requires) {
			p.fail("#requires is not supported") // it can load a module
		}
		p.pos = p.endOfRun(p.pos, func(r rune) bool { return !isNewline(r) })
	default:
		return false
	}
	// PowerShell first tries to read $a#it's as one word, and reports the open quote even though it then starts again.
	before, _ := utf8.DecodeLastRuneInString(p.src[:start])
	if comment := p.src[start:p.pos]; start > 0 && !endsWord(before) && strings.ContainsFunc(comment, opensInWord) {
		p.failAt(start, "this comment needs a space before it")
	}
	return true
}

func opensInWord(r rune) bool { return isQuote(r) || r == '$' || r == '`' }

// peekKeyword returns the next word in lower case if it has the form of a keyword, and otherwise "".
func (p *parser) peekKeyword() string {
	end := p.endOfRun(p.pos, ascii.IsLetter)
	if !endsWord(p.runeAt(end)) {
		return ""
	}
	return lowerASCII(p.src[p.pos:end])
}

// acceptKeyword consumes a keyword, which may be on a later line. If it is not next, nothing is consumed.
func (p *parser) acceptKeyword(keyword string) bool {
	start := p.pos
	if p.skipLines(); p.peekKeyword() == keyword {
		p.pos += len(keyword)
		return true
	}
	p.pos = start
	return false
}

// acceptAfterSpace consumes text if it is next on this line. If it is not, nothing is consumed.
func (p *parser) acceptAfterSpace(text string) bool {
	start := p.pos
	if p.skipSpace(); p.accept(text) {
		return true
	}
	p.pos = start
	return false
}

// commaSeparated calls item for each element of a list that may be empty, and then consumes the closing text.
func (p *parser) commaSeparated(closing string, item func()) {
	if p.skipLines(); p.accept(closing) {
		return
	}
	for {
		item()
		if p.skipLines(); !p.accept(",") {
			p.expect(closing)
			return
		}
		p.skipLines()
	}
}
