// Package syntax parses the part of PowerShell 7 that people and agents type at a prompt. Start at [Parse].
//
// Whatever it accepts, it reads as PowerShell does. The rest is an error, including these valid forms: classes, enums,
// attributes, labels, trap, data, using, #requires, and the named blocks begin, process and end.
//
// PowerShell splits text into tokens in two ways. In an expression, 1+2 is a sum and a name must be quoted. Among a
// command's arguments, 1+2 is one word. So there is no separate lexer: each rule reads the characters it expects.
package syntax

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Past these limits a text is refused. They also bound the depth of the tree, for code that walks it recursively.
const (
	maxSize  = 1 << 20 // bytes
	maxDepth = 200     // statements and expressions inside each other
	maxLinks = 1000    // operators in a row, as in a && b && c or $a.b.c
)

// Error says where and why a text was not parsed.
type Error struct {
	Offset    int // in bytes
	Line, Col int // from 1; Col counts bytes
	Text      string
}

// Error returns the error as "line:col: text".
func (e *Error) Error() string { return fmt.Sprintf("%d:%d: %s", e.Line, e.Col, e.Text) }

// Parse reads src. If src is not valid, or is outside the subset, it returns nil and an [*Error].
// A caller that read src from a file must remove any byte order mark. Time is linear in the length of src.
func Parse(src string) (script *Script, err error) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			script, err = nil, failure
		default:
			panic(failure)
		}
	}()
	p := parser{src: src}
	p.checkText()
	script = p.scriptBody()
	if p.peek() != eof {
		p.unexpected()
	}
	script.Span = Span{0, len(src)}
	return script, nil
}

// A parser never backtracks over a node. On the first error it panics with an [*Error], which [Parse] recovers.
type parser struct {
	src   string // cut short while a subexpression in a string is read
	pos   int
	depth int

	noComma   bool // a comma ends the expression, as between a method's arguments
	inString  bool // this is a subexpression in a string
	inFinally bool
}

// checkText refuses a text that PowerShell may not see as the same characters.
func (p *parser) checkText() {
	if len(p.src) > maxSize {
		p.fail("the text is longer than 1 MiB")
	}
	if p.at("\ufeff") {
		p.fail("the text starts with a byte order mark")
	}
	for i, r := range p.src {
		switch {
		case r == 0:
			p.failAt(i, "the text has a NUL character")
		case r < utf8.RuneSelf || r > maxUTF16Unit:
		case r == utf8.RuneError && !strings.HasPrefix(p.src[i:], "\ufffd"):
			p.failAt(i, "the text is not valid UTF-8")
		case !unicode.IsGraphic(r) && !unicode.In(r, unicode.Z, unicode.Cc, unicode.Cf, unicode.Co):
			// A later version of Unicode may make it a letter.
			p.failAt(i, "the text has an unassigned character")
		}
	}
}

func (p *parser) fail(text string) { p.failAt(p.pos, text) }

func (p *parser) failAt(offset int, text string) {
	before := p.src[:offset]
	line := 1 + strings.Count(before, "\n") + strings.Count(before, "\r") - strings.Count(before, "\r\n")
	panic(&Error{Offset: offset, Line: line, Col: offset - strings.LastIndexAny(before, "\r\n"), Text: text})
}

func (p *parser) unexpected() {
	if p.peek() == eof {
		p.fail("unexpected end of text")
	}
	p.fail(fmt.Sprintf("unexpected %q", p.peek()))
}

// enter counts a level of nesting, until leave is called.
func (p *parser) enter() {
	if p.depth++; p.depth > maxDepth {
		p.fail("the text is nested too deeply")
	}
}

func (p *parser) leave() { p.depth-- }

func (p *parser) checkLinks(links int) {
	if links > maxLinks {
		p.fail("too many operators in a row")
	}
}

// spanFrom returns the span from start to the current position.
func (p *parser) spanFrom(start int) Span { return Span{start, p.pos} }

// between returns the span from the start of first to the end of last.
func between(first, last Node) Span { return Span{first.Source().Start, last.Source().End} }
