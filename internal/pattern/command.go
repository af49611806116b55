package pattern

import (
	"strings"

	"permhook/internal/effects"
)

// A Command is a pattern for one simple command.
type Command struct {
	// Assignments holds the leading NAME=VALUE words, without their quotes.
	Assignments []string
	// Rest is the program and its arguments. It may be empty.
	Rest Pattern
}

// ParseCommand reads a pattern for a command. One that starts with a star has no assignments.
func ParseCommand(p Pattern) Command {
	parsed := Command{Rest: p}
	for !p.Floats() && startsWithAssignment(parsed.Rest.Text) {
		var word string
		word, parsed.Rest.Text = cutWord(parsed.Rest.Text)
		parsed.Assignments = append(parsed.Assignments, word)
	}
	return parsed
}

// Floats reports whether a pattern starts with a star, and so may match anywhere in a command.
func (p Pattern) Floats() bool { return strings.HasPrefix(p.Text, "*") }

func startsWithAssignment(text string) bool {
	end := strings.IndexAny(text, "= ")
	return end > 0 && text[end] == '=' && !strings.ContainsAny(text[:end], "/.-")
}

// Words splits a pattern for a command into words, and removes their quotes.
func (p Pattern) Words() []string {
	var words []string
	for text := strings.TrimLeft(p.Text, " "); text != ""; {
		var word string
		word, text = cutWord(text)
		words = append(words, word)
	}
	return words
}

// cutWord takes one word off a pattern, and removes its quotes.
func cutWord(text string) (word, rest string) {
	var quote rune
	for i, r := range text {
		switch {
		case r == quote:
			quote = 0
		case quote == 0 && (r == '"' || r == '\''):
			quote = r
		case quote == 0 && r == ' ':
			return word, strings.TrimLeft(text[i:], " ")
		default:
			word += string(r)
		}
	}
	return word, ""
}

// HasOperator reports whether a pattern names a pipe or a redirect. An ask or a deny takes those for operators, as in
// "curl * | sh" and "* > /dev/*", and an allow for text.
func (p Pattern) HasOperator() bool { return indexOperator(p.Text, "|<>") >= 0 }

// Stages splits a pattern at its pipes.
func (p Pattern) Stages() []Pattern {
	var stages []Pattern
	text := p.Text
	for end := indexOperator(text, "|"); end >= 0; end = indexOperator(text, "|") {
		stages = append(stages, p.With(strings.TrimSpace(text[:end])))
		text = strings.TrimPrefix(text[end+1:], "&")
	}
	return append(stages, p.With(strings.TrimSpace(text)))
}

// CutRedirect splits a stage at its redirect. The operator is "<", ">", ">>", or empty if there is none.
func (p Pattern) CutRedirect() (command Pattern, operator string, target Pattern) {
	at := indexOperator(p.Text, "<>")
	if at < 0 {
		return p, "", p.With("")
	}
	operator = p.Text[at : at+1]
	if strings.HasPrefix(p.Text[at:], ">>") {
		operator = ">>"
	}
	words := p.Text[:at]
	for _, descriptor := range [...]string{" 1", " 2", " &"} {
		words = strings.TrimSuffix(words, descriptor)
	}
	return p.With(strings.TrimSpace(words)), operator, p.With(strings.TrimSpace(p.Text[at+len(operator):]))
}

// indexOperator finds the first of some operators that a pattern has outside quotes.
func indexOperator(text, operators string) int {
	if !strings.ContainsAny(text, operators) {
		return -1
	}
	var quote byte
	for i := range len(text) {
		switch b := text[i]; {
		case b == quote:
			quote = 0
		case quote != 0:
		case b == '"' || b == '\'':
			quote = b
		case strings.IndexByte(operators, b) >= 0 && !strings.HasPrefix(text[i+1:], "("):
			return i
		}
	}
	return -1
}

// typographicDashes are what a word processor or a chat makes of one hyphen or two.
const typographicDashes = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"

// OtherCommandReadings returns what else the author of an ask or a deny may have meant by a pattern: hyphens for a
// typographic dash, slashes for the backslashes in a program's path, and by a glob's star any text, slashes too.
func (p Pattern) OtherCommandReadings() []Pattern {
	var readings []Pattern
	if !effects.IsASCII(p.Text) && strings.ContainsAny(p.Text, typographicDashes) {
		readings = append(readings, p.withHyphens(1), p.withHyphens(2), p.withHyphens(0))
	}
	if !p.Glob {
		if program, arguments, _ := strings.Cut(p.Text, " "); strings.LastIndexByte(program, '\\') > 0 {
			readings = append(readings, p.With(effects.WithArgs(strings.ReplaceAll(program, `\`, "/"), arguments)))
		}
		return readings
	}
	for _, reading := range append([]Pattern{p}, readings...) {
		for _, alternative := range reading.Alternatives() {
			readings = append(readings, alternative.asWildcard())
		}
	}
	return readings
}

// withHyphens puts some hyphens in place of each typographic dash. With 0, it puts two before a long option's name,
// and else one.
func (p Pattern) withHyphens(count int) Pattern {
	const longestCluster = 3 // letters, as in -xdf
	words := strings.Split(p.Text, " ")
	for i, word := range words {
		name := strings.TrimLeft(word, typographicDashes)
		hyphens := count
		if count == 0 {
			hyphens = min(2, 1+len(name)/(longestCluster+1))
		}
		if name != word {
			word = strings.Repeat("-", hyphens) + name
		}
		for _, dash := range typographicDashes {
			word = strings.ReplaceAll(word, string(dash), "-")
		}
		words[i] = word
	}
	return p.With(strings.Join(words, " "))
}

// asWildcard reads a glob that has no braces as a wildcard. Its classes are then plain text.
func (p Pattern) asWildcard() Pattern {
	text := strings.ReplaceAll(strings.ReplaceAll(p.Text, "**", "*"), `\`, "")
	return Pattern{Text: text}
}
