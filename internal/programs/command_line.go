package programs

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
)

// SplitCommandLine splits a text into arguments as .NET and Windows programs do: at blanks outside double quotes. A
// backslash is special only before a quote. Between quotes, "" stands for one quote.
func SplitCommandLine(line string) []effects.Word { return splitCommandLine(line, `"`) }

// SplitAtEveryQuote is [SplitCommandLine] where each unescaped quote opens or closes, so "a""b" is ab.
func SplitAtEveryQuote(line string) []effects.Word { return splitCommandLine(line, "") }

func splitCommandLine(line, doubledQuote string) (words []effects.Word) {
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
			word.WriteString(doubledQuote)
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

// CommandLine returns the one text that a Windows program gets for its arguments. As PowerShell does for cmd, it puts
// quotes around a word that has a space outside its own quotes, and escapes nothing.
func CommandLine(args []effects.Word) string {
	texts := effects.Texts(args)
	for i, text := range texts {
		if text == "" || hasUnquotedSpace(text) {
			texts[i] = `"` + text + `"`
		}
	}
	return strings.Join(texts, " ")
}

func hasUnquotedSpace(text string) bool {
	for i, part := range strings.Split(text, `"`) {
		if i%2 == 0 && strings.ContainsAny(part, " \t") {
			return true
		}
	}
	return false
}
