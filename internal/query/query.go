// Package query reads the text that is sent to a database, and says whether it destroys data.
//
// Start with [SQL], [Redis] or [Mongo]. They recognise statements and are no parsers: text that a database would refuse
// may have a risk, and what a stored procedure would do has none. A zero byte stands for unknown text.
package query

import (
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/risk"
)

// destroys gives the risk for some words, as in "drops the table users". Empty words give none.
func destroys(does string) risk.Found {
	var found risk.Found
	if does != "" {
		found.AddWorded(risk.DataDestroy, risk.Words{Does: does})
	}
	return found
}

// isAnyOf reports whether a word is in a space-separated list, in any case.
func isAnyOf(word, list string) bool {
	for item := range strings.FieldsSeq(list) {
		if strings.EqualFold(item, word) {
			return true
		}
	}
	return false
}

func isNameByte(b byte) bool { return !ascii.EndsIdentifier(rune(b)) }

// after returns what follows the first end in text, or nothing if there is none.
func after(text, end string) string {
	_, rest, _ := strings.Cut(text, end)
	return rest
}

// afterQuoted returns what follows the quoted text at the start of text.
func afterQuoted(text string, backslashEscapes bool) string {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return text[i+1:]
		}
		if text[i] == '\\' && backslashEscapes {
			i++
		}
	}
	return ""
}
