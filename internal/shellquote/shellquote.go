// Package shellquote writes words so that sh, Bash and zsh read them as they are, and takes the quotes off a word.
// It imports no shell parser, so that any package may use it.
package shellquote

import (
	"strings"
	"unicode"

	"permhook/internal/wordlist"
)

// Quote returns a text as one word of a command line. It always adds single quotes.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Join returns a command line that gives these words, each of them quoted.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}

// Readable is [Join] for a line that people read: it quotes only the words that need it, as in rm -f 'a b'.
func Readable(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		if needsQuotes(word) || i == 0 && isSpecialAsFirstWord(word) {
			word = Quote(word)
		}
		quoted[i] = word
	}
	return strings.Join(quoted, " ")
}

func needsQuotes(word string) bool {
	isSpecial := func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Digit, unicode.Mark) && !strings.ContainsRune("-_./=:,@%+", c)
	}
	// zsh expands =ls to the program's path.
	return word == "" || strings.ContainsFunc(word, isSpecial) || word[0] == '=' && word != "="
}

// keywords lists the words that are syntax at the start of a command, in any of the shells.
const keywords = `case coproc do done elif else end esac fi for foreach function if in nocorrect repeat select then time
	until while`

func isSpecialAsFirstWord(word string) bool {
	return strings.Contains(word, "=") || wordlist.Among(word, keywords)
}

// Unquote returns the text of one word, as it is written in a command line, without its quotes and backslash escapes.
// It expands nothing: "$HOME"/a\ b gives $HOME/a b. A quote that is not closed ends with the word.
func Unquote(word string) string {
	var text strings.Builder
	var open byte // the quote that is open, or 0
	for i := 0; i < len(word); i++ {
		switch c := word[i]; {
		case open == 0 && (c == '\'' || c == '"'):
			open = c
		case open != 0 && c == open:
			open = 0
		case c == '\\' && i+1 < len(word) && escapes(word[i+1], open):
			i++
			if word[i] != '\n' { // an escaped line end only continues the line
				text.WriteByte(word[i])
			}
		default:
			text.WriteByte(c)
		}
	}
	return text.String()
}

// escapes reports whether a backslash escapes a character, given the quote that is open.
func escapes(c, open byte) bool {
	return open == 0 || open == '"' && strings.IndexByte("$`\"\\\n", c) >= 0
}
