package search

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// Some programs leave out a byte order mark, and the carriage return that ends a line.
const (
	lineStart = `(?:^\x{FEFF}?)`
	lineEnd   = `(?:\r?$)`
)

// A translator turns a search pattern into the syntax of package regexp. The result matches whatever GNU grep, BSD
// grep, ugrep or ripgrep would match: where they differ it takes every reading, or it gives up.
type translator struct {
	syntax effects.SearchSyntax
	// wideText is set if the text has more than ASCII. The locale then decides what is one character and what is a
	// letter, so a wildcard or a class stands for any run of wide characters, and a word may end anywhere.
	wideText   bool
	ignoreCase bool
	// exact is set if groups must capture. ambiguous is set once a piece has been given more than one reading.
	exact, ambiguous bool

	rest   string
	result strings.Builder
	// atStart is set where an alternative starts, and repeatable after something that a star may follow.
	atStart, repeatable bool
}

// translate returns a pattern in the syntax of package regexp. A translator serves for one pattern.
func (t *translator) translate(pattern string) (expression string, ok bool) {
	if strings.Contains(pattern, effects.Hole) || !utf8.ValidString(pattern) {
		return "", false
	}
	t.rest, t.atStart = pattern, true
	for t.rest != "" {
		if !t.readNext() {
			return "", false
		}
	}
	// Alone, an unbalanced parenthesis is an error. Within a longer expression it might pair with another.
	_, err := regexp.Compile(t.result.String())
	return t.result.String(), err == nil
}

// skip reads some text if it comes next.
func (t *translator) skip(text string) (found bool) {
	t.rest, found = strings.CutPrefix(t.rest, text)
	return found
}

// operator spells one of ( ) | + ? { }, which have a backslash in the basic syntax.
func (t *translator) operator(symbol string) string {
	if t.syntax == effects.BasicSyntax {
		return `\` + symbol
	}
	return symbol
}

// readNext translates one piece of the pattern, and reports whether it could.
func (t *translator) readNext() bool {
	switch {
	case t.syntax == effects.FixedSyntax:
		t.readLiteral()
	case t.syntax == effects.RipgrepSyntax && t.skip("(?i)"):
		t.writeStart("(?i)")
	case t.syntax == effects.RipgrepSyntax && t.skip("(?:"):
		t.writeStart("(?:")
	case t.atStart && t.skip("?"): // ugrep reads it together with a parenthesis before it, even one that -w adds
		return false
	case t.exact && t.skip(t.operator("(")):
		t.writeStart("(")
	case t.skip(t.operator("(")):
		t.writeStart("(?:")
	case t.skip(t.operator("|")):
		t.writeStart("|")
	case t.skip(t.operator(")")):
		t.write(")", true)
	case t.skip("*"):
		return t.repeat("*")
	case t.skip(t.operator("+")):
		return t.repeat("+")
	case t.skip(t.operator("?")):
		return t.repeat("?")
	case t.skip(t.operator("{")):
		return t.readInterval()
	case t.skip("^"):
		t.writeAnchor(lineStart, `\^`, t.atStart)
	case t.skip("$"):
		t.writeAnchor(lineEnd, `\$`, t.rest == "" || wordlist.HasPrefix(t.rest, t.operator("|")+" "+t.operator(")")))
	case t.skip("."):
		t.writeClass(".")
	case strings.HasPrefix(t.rest, "["):
		return t.readBracket()
	case t.skip(`\`):
		return t.readEscape()
	default:
		t.readLiteral()
	}
	return true
}

func (t *translator) write(text string, repeatable bool) {
	t.result.WriteString(text)
	t.atStart, t.repeatable = false, repeatable
}

func (t *translator) writeStart(text string) {
	t.write(text, false)
	t.atStart = true
}

// writeAnchor writes ^ or $. Away from the edge of an alternative, some programs take it literally, and ugrep may
// ignore it.
func (t *translator) writeAnchor(anchor, literal string, atEdge bool) {
	if !atEdge {
		t.ambiguous = true
		anchor = "(?:" + anchor + "|" + literal + "|)"
	}
	t.write(anchor, false)
}

func (t *translator) writeClass(class string) {
	if t.wideText {
		class = "(?:" + class + "|[[:^ascii:]]*)"
	}
	t.write(class, true)
}

func (t *translator) readLiteral() {
	r, size := utf8.DecodeRuneInString(t.rest)
	t.rest = t.rest[size:]
	if isWide(r) {
		t.writeClass(string(r))
	} else {
		t.write(regexp.QuoteMeta(string(r)), true)
	}
}

// repeat writes a repetition. A question mark after it makes it lazy or optional: to a star those are the same.
func (t *translator) repeat(count string) bool {
	if !t.repeatable {
		return false
	}
	if t.syntax == effects.RipgrepSyntax || t.syntax == effects.ExtendedSyntax && count == "*" {
		t.ambiguous = t.skip("?") || t.ambiguous
	}
	t.write(count, false)
	return true
}

// readInterval reads what follows an opening brace. To grep -E, a brace that starts no count is literal, but GNU
// grep may drop one that follows nothing to repeat.
func (t *translator) readInterval() bool {
	if !t.repeatable {
		return false
	}
	bounds, rest, closed := strings.Cut(t.rest, t.operator("}"))
	least, most, _ := strings.Cut(bounds, ",")
	if closed && isCount(least) && (most == "" || isCount(most)) {
		t.rest = rest
		return t.repeat("{" + bounds + "}")
	}
	t.write(`\{`, false)
	return t.syntax == effects.ExtendedSyntax && strings.IndexAny(t.rest, "0123456789,}") != 0
}

// isCount reports whether package regexp takes text as a number, which it does not with a leading zero.
func isCount(text string) bool { return ascii.IsNumber(text) && (text == "0" || text[0] != '0') }

// readEscape reads what follows a backslash.
func (t *translator) readEscape() bool {
	if t.rest == "" || isWide(rune(t.rest[0])) {
		return false
	}
	letter := t.rest[:1]
	t.rest = t.rest[1:]
	switch {
	case wordlist.Among(letter, "w W s S"), wordlist.Among(letter, "d D t") && t.syntax == effects.RipgrepSyntax:
		t.writeClass(escapedClass(letter))
	case wordlist.Among(letter, "d t"): // GNU grep takes the letter itself
		t.ambiguous = true
		t.writeClass(`[\` + letter + letter + `]`)
	case wordlist.Among(letter, "b < >"):
		t.writeWordEdge(letter)
	case ascii.IsAlphanumeric(rune(letter[0])), wordlist.Among(letter, "' `"):
		return false
	default:
		t.write(regexp.QuoteMeta(letter), true)
	}
	return true
}

func escapedClass(letter string) string {
	if letter == "s" {
		return "[[:space:]]" // package regexp leaves the vertical tab out of \s
	}
	return `\` + letter
}

// writeWordEdge writes \b, \< or \>. To some versions of ripgrep the last two are literal.
func (t *translator) writeWordEdge(letter string) {
	edge := `\b`
	t.ambiguous = true
	if t.wideText {
		edge = ""
	}
	if t.syntax == effects.RipgrepSyntax && letter != "b" {
		edge += "|" + letter
	}
	t.write("(?:"+edge+")", false)
}
