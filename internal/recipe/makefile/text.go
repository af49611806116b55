package makefile

import (
	"strings"

	"permhook/internal/recipe"
)

func cutWord(text string) (word, rest string) {
	text = strings.TrimSpace(text)
	if at := strings.IndexAny(text, " \t\n"); at >= 0 {
		return text[:at], strings.TrimSpace(text[at:])
	}
	return text, ""
}

// endsInEscape reports whether a text ends in an odd number of backslashes.
func endsInEscape(text string) bool { return (len(text)-len(strings.TrimRight(text, `\`)))%2 == 1 }

// joinLines puts one space in place of each backslash at the end of a line, and of the white space around it.
func joinLines(text string) string {
	if !strings.Contains(text, "\\\n") {
		return text
	}
	var kept []string
	parts := strings.Split(text, "\\\n")
	for i, part := range parts {
		if i > 0 {
			part = strings.TrimLeft(part, " \t")
		}
		if i < len(parts)-1 {
			part = strings.TrimRight(part, " \t")
		}
		if part != "" || i == 0 || i == len(parts)-1 {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, " ")
}

func withoutComment(line string) string {
	if at := indexOutside(line, "#"); at >= 0 {
		line = line[:at]
	}
	return strings.ReplaceAll(line, `\#`, "#")
}

// indexOutside returns the place of the first of some characters that is neither escaped nor in a reference, or -1.
func indexOutside(text, characters string) int {
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '$':
			i += referenceLength(text[i:]) - 1
		case strings.IndexByte(characters, c) >= 0 && !endsInEscape(text[:i]):
			return i
		}
	}
	return -1
}

// referenceLength returns the length of the $X or $(NAME) that a text starts with. One that is open takes all the text.
func referenceLength(text string) int {
	if len(text) < 2 || text[1] != '(' && text[1] != '{' {
		return min(len(text), 2)
	}
	if end := closing(text[2:], text[1], closerOf(text[1])); end >= 0 {
		return end + 3
	}
	return len(text)
}

func closerOf(opener byte) byte {
	if opener == '(' {
		return ')'
	}
	return '}'
}

// closing returns the place of the bracket that closes one before the text, or -1.
func closing(text string, opener, closer byte) int {
	depth := 1
	for i := range len(text) {
		switch text[i] {
		case opener:
			depth++
		case closer:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// splitArguments splits a text at the commas outside brackets, into at most some parts.
func splitArguments(text string, opener, closer byte, most int) (parts []string) {
	depth, start := 0, 0
	for i := 0; i < len(text) && len(parts) < most-1; i++ {
		switch c := text[i]; {
		case c == opener:
			depth++
		case c == closer:
			depth--
		case c == ',' && depth == 0:
			parts, start = append(parts, text[start:i]), i+1
		}
	}
	return append(parts, text[start:])
}

// stemOf returns what the % of a pattern stands for in a word. A pattern without one must equal the word.
func stemOf(pattern, word string) (stem string, ok bool) {
	prefix, suffix, hasStem := strings.Cut(pattern, "%")
	if !hasStem {
		return "", pattern == word
	}
	if stem, ok = strings.CutPrefix(word, prefix); !ok {
		return "", false
	}
	return strings.CutSuffix(stem, suffix)
}

// mayBe reports whether a word with unknown parts starts and ends as a name does.
func mayBe(word, name string) bool {
	parts := strings.Split(recipe.Unnamed(word), recipe.Unknown)
	return strings.HasPrefix(name, parts[0]) && strings.HasSuffix(name, parts[len(parts)-1])
}
