package programs

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
)

// SplitCommandLine splits a text into arguments as .NET and Windows programs do: at blanks outside double quotes. A
// backslash is special only before a quote.
func SplitCommandLine(line string) (words []effects.Word) {
	var word strings.Builder
	started, quoted := false, false
	for i := 0; i <= len(line); i++ {
		rest := line[i:]
		slashes := len(rest) - len(strings.TrimLeft(rest, `\`))
		switch {
		case rest == "", !quoted && ascii.IsOneOf(rest[0], " \t"):
			if started {
				words = append(words, effects.Word{Text: word.String(), Split: !effects.Known(word.String())})
			}
			word.Reset()
			started = false
			continue
		case slashes > 0 && strings.HasPrefix(rest[slashes:], `"`):
			word.WriteString(rest[:slashes/2] + `"`[:slashes%2])
			i += slashes - 1 + slashes%2
		case slashes > 0:
			word.WriteString(rest[:slashes])
			i += slashes - 1
		case quoted && strings.HasPrefix(rest, `""`):
			word.WriteByte('"')
			i++
		case rest[0] == '"':
			quoted = !quoted
		default:
			word.WriteByte(rest[0])
		}
		started = true
	}
	return words
}
