// Package envfile reads env files as people write them: with quotes, export, comments, CRLF, a byte order mark, and
// values that span lines. Loaders disagree on the details, so it refuses nothing and errs towards longer values.
package envfile

import (
	"strings"
)

// A Variable is one assignment in an env file.
type Variable struct {
	// Value is without its quotes and its comment. In double quotes, escapes such as \n are decoded.
	Name, Value string
	// Raw is the value as it stands in the file, less its quotes.
	Raw string
	// Disabled is set if the assignment is commented out.
	Disabled bool
}

// Parse returns the assignments in a file, in order.
func Parse(text string) []Variable { return read(text).variables }

// Names returns a line NAME= for each assignment in a file.
func Names(text string) string {
	var names strings.Builder
	for _, v := range Parse(text) {
		names.WriteString(v.Name + "=\n")
	}
	return names.String()
}

// Comments returns the lines of a file that are comments, but for those that are disabled assignments.
func Comments(text string) []string { return read(text).comments }

// Scramble returns a file with each byte changed that is, or may be, part of a value. Names, comment lines and line
// ends stay. A filter that prints the same for both texts shows no value.
func Scramble(text string) string {
	scrambled := []byte(text)
	for _, s := range read(text).private {
		for i := s.start; i < s.end; i++ {
			switch text[i] {
			case '\r', '\n':
			case 'x':
				scrambled[i] = 'y'
			default:
				scrambled[i] = 'x'
			}
		}
	}
	return string(scrambled)
}

const (
	blanks = " \t\r"
	quotes = "\"'`"
)

type span struct{ start, end int }

type reader struct {
	text string
	// at is where the text that is not yet read starts.
	at        int
	variables []Variable
	comments  []string
	// private holds the values, with their quotes and comments, and the lines that are not understood.
	private []span
}

func read(text string) *reader {
	r := &reader{text: text, at: len(text) - len(strings.TrimPrefix(text, "\ufeff"))}
	for r.at < len(text) {
		r.statement()
	}
	return r
}

// statement reads a line, and those that continue it.
func (r *reader) statement() {
	end := r.endOfLine(r.at)
	line := strings.TrimLeft(r.text[r.at:end], blanks)
	disabled := strings.HasPrefix(line, "#")
	name, rest, assigns := cutAssignment(strings.TrimLeft(line, "#"+blanks))
	start := end - len(rest)
	switch {
	case assigns && disabled:
		v, _ := valueOf(rest)
		r.variables = append(r.variables, Variable{Name: name, Value: v.Value, Raw: v.Raw, Disabled: true})
		end = r.endOfDisabled(start, end)
	case assigns:
		v, length := valueOf(r.text[start:])
		v.Name, end = name, r.endOfLine(start+length)
		r.variables = append(r.variables, v)
	case disabled:
		r.comments, start = append(r.comments, strings.TrimRight(line, blanks)), end
	default:
		start = end - len(line)
	}
	r.private = append(r.private, span{start, end})
	r.at = end + 1
}

func (r *reader) endOfLine(from int) int {
	if i := strings.IndexByte(r.text[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(r.text)
}

// endOfDisabled returns where a commented-out value ends, given its first line. It goes on only over comment lines.
func (r *reader) endOfDisabled(start, end int) int {
	first := strings.TrimLeft(r.text[start:end], blanks)
	if first == "" || !strings.Contains(quotes, first[:1]) || closingQuote(first) > 0 {
		return end
	}
	for end < len(r.text) {
		next := r.endOfLine(end + 1)
		line := strings.TrimLeft(r.text[end+1:next], blanks)
		if !strings.HasPrefix(line, "#") { // perhaps only its first line was commented out
			r.private = append(r.private, span{start, start + lengthOfValue(r.text[start:])})
			break
		}
		if end = next; strings.Contains(line, first[:1]) {
			break
		}
	}
	return end
}

// cutAssignment splits a line such as "export NAME = value" into the name and what follows the equals sign.
func cutAssignment(line string) (name, rest string, ok bool) {
	name, rest, ok = strings.Cut(line, "=")
	words := strings.Fields(name)
	if len(words) == 2 && words[0] == "export" {
		words = words[1:]
	}
	if !ok || len(words) != 1 || !isName(words[0]) || isPadded(words[0], rest) {
		return "", "", false
	}
	return words[0], rest, true
}

func isName(text string) bool {
	const letters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_"
	return strings.Contains(letters, text[:1]) && strings.Trim(text, letters+"0123456789.-") == ""
}

// isPadded reports whether what looks like an assignment is rather the last line of some base64.
func isPadded(name, rest string) bool {
	mixedCase := name != strings.ToUpper(name) && name != strings.ToLower(name)
	return mixedCase && !strings.Contains(name, "_") && strings.Trim(rest, "="+blanks+quotes) == ""
}
