// Package shellquote writes words so that a POSIX shell reads them as they are.
package shellquote

import "strings"

// Quote returns a text as one word of a command line: it's is 'it'\”s'.
func Quote(text string) string { return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'" }

// Join returns a command line that gives these words.
func Join(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = Quote(word)
	}
	return strings.Join(quoted, " ")
}
