package programs

import (
	"strings"

	"permhook/internal/effects"
)

// Concat appends words to a list, and leaves what shares its memory alone.
func Concat(words []effects.Word, more ...effects.Word) []effects.Word {
	return append(words[:len(words):len(words)], more...)
}

// Prepend returns words with one more in front.
func Prepend(text string, words []effects.Word) []effects.Word {
	return Concat([]effects.Word{{Text: text}}, words...)
}

// WithoutDashes drops a leading "--".
func WithoutDashes(words []effects.Word) []effects.Word {
	if len(words) > 0 && words[0].Text == "--" {
		return words[1:]
	}
	return words
}

// Joined returns words with spaces between them, as a program does that hands its operands to a shell.
func Joined(words []effects.Word) *effects.Word {
	return &effects.Word{Text: strings.Join(effects.Texts(words), " ")}
}

// Replaced returns words with a placeholder filled in. A word that is only the placeholder becomes value.
func Replaced(words []effects.Word, placeholder string, value effects.Word) []effects.Word {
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
