package catalog

import (
	"strings"

	"permhook/internal/effects"
)

// anyWords stands for any number of unknown arguments, and anyWord for one.
var (
	anyWords = effects.Word{Text: effects.Hole, Split: true}
	anyWord  = effects.Word{Text: effects.Hole}
)

// concat appends words to a list, and leaves what shares its memory alone.
func concat(words []effects.Word, more ...effects.Word) []effects.Word {
	return append(words[:len(words):len(words)], more...)
}

func prepend(text string, words []effects.Word) []effects.Word {
	return concat([]effects.Word{{Text: text}}, words...)
}

// withoutDashes drops a leading "--".
func withoutDashes(words []effects.Word) []effects.Word {
	if len(words) > 0 && words[0].Text == "--" {
		return words[1:]
	}
	return words
}

// joined returns words with spaces between them, as a program does that hands its operands to a shell.
func joined(words []effects.Word) *effects.Word {
	return &effects.Word{Text: strings.Join(texts(words), " ")}
}

func texts(words []effects.Word) []string {
	list := make([]string, len(words))
	for i, w := range words {
		list[i] = w.Text
	}
	return list
}

// replaced returns words with a placeholder filled in. A word that is only the placeholder becomes value.
func replaced(words []effects.Word, placeholder string, value effects.Word) []effects.Word {
	result := make([]effects.Word, len(words))
	for i, w := range words {
		if w.Text == placeholder {
			w = value
		} else if placeholder != "" {
			w.Text = strings.ReplaceAll(w.Text, placeholder, effects.Hole)
		}
		result[i] = w
	}
	return result
}
