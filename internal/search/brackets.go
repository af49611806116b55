package search

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// BracketLength returns the length of the bracket expression that starts text, or 0 if it has no end.
func BracketLength(text string) int {
	i := 1
	for _, optional := range [...]string{"^", "]"} {
		if strings.HasPrefix(text[i:], optional) {
			i++
		}
	}
	for ; i < len(text) && text[i] != '\n'; i++ {
		if text[i] == ']' {
			return i + 1
		}
		if wordlist.HasPrefix(text[i:], "[: [. [=") {
			end := strings.Index(text[i+2:], text[i+1:i+2]+"]")
			if end < 0 {
				return 0
			}
			i += end + 3
		}
	}
	return 0
}

// readBracket reads a bracket expression such as [^a-z_].
func (t *translator) readBracket() bool {
	length := BracketLength(t.rest)
	if length == 0 {
		return false
	}
	members, negated := strings.CutPrefix(t.rest[1:length-1], "^")
	t.rest = t.rest[length:]
	var class strings.Builder
	for members != "" {
		size := t.memberSize(members, class.Len() == 0)
		if size == 0 {
			return false
		}
		if size == 1 && ascii.IsPunctuation(rune(members[0])) {
			class.WriteByte('\\')
		}
		class.WriteString(members[:size])
		members = members[size:]
	}
	switch {
	case !negated:
		t.writeClass("[" + class.String() + "]")
	case t.ignoreCase: // to ugrep -i, [^a] has A, and so a too
		t.writeClass(`(?:[[:alpha:]]|[^\n` + class.String() + `])`)
	default:
		t.writeClass(`(?-i:[^\n` + class.String() + `])`) // it may follow a (?i)
	}
	return true
}

// memberSize returns the length of the first of a bracket's members, or 0 if programs may differ on its meaning.
func (t *translator) memberSize(members string, first bool) int {
	const (
		named = `[:alnum:] [:alpha:] [:blank:] [:digit:] [:lower:] [:punct:] [:space:] [:upper:] [:xdigit:]`
		// Only ripgrep surely reads a backslash in a bracket as an escape.
		escaped = `\w \s \d \t \. \- \[ \\ \/ \( \) \" \'`
	)
	switch {
	case wordlist.HasPrefix(members, named):
		return strings.IndexByte(members, ']') + 1
	case wordlist.HasPrefix(members, escaped) && t.syntax == effects.RipgrepSyntax:
		return 2
	case wordlist.HasPrefix(members, `\ [ && || -- ~~`), isWide(rune(members[0])):
		return 0
	case members[0] == '-' && !first && len(members) > 1:
		return 0
	case len(members) < 3 || members[1] != '-':
		return 1
	case isPlainRange(members[0], members[2]):
		return 3
	}
	return 0
}

// isPlainRange reports whether a range keeps to the digits, or to the letters of one case.
func isPlainRange(from, to byte) bool {
	within := func(low, high byte) bool { return low <= from && from <= to && to <= high }
	return within('0', '9') || within('a', 'z') || within('A', 'Z')
}
