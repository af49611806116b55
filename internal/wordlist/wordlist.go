// Package wordlist searches lists of space-separated words. Such a list is static data, so it costs nothing at
// start-up, and it reads well in a table.
package wordlist

import (
	"slices"
	"strings"

	"permhook/rules"
)

// Space holds the characters that separate the words of a list.
const Space = " \t\n"

// Among reports whether a word is in a list. The empty word is in none. It searches the list, which is much quicker
// than splitting it.
func Among(word, list string) bool {
	for from := 0; word != ""; {
		skipped := strings.Index(list[from:], word)
		if skipped < 0 {
			break
		}
		start := from + skipped
		end := start + len(word)
		if (start == 0 || isSpace(list[start-1])) && (end == len(list) || isSpace(list[end])) {
			return !strings.ContainsAny(word, Space)
		}
		from = start + 1
	}
	return false
}

// AnyAmong reports whether one of some words is in a list.
func AnyAmong(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return Among(word, list) })
}

// HasPrefix reports whether a text starts with one of the words of a list.
func HasPrefix(text, list string) bool {
	for prefix := range strings.FieldsSeq(list) {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

func isSpace(b byte) bool { return strings.IndexByte(Space, b) >= 0 }

// Matches reports whether a word matches one of some wildcards, which bars or white space separate.
func Matches(word, wildcards string) bool {
	for wildcard := range strings.FieldsFuncSeq(wildcards, func(r rune) bool { return r == '|' || r <= ' ' }) {
		if rules.Match(wildcard, word) {
			return true
		}
	}
	return false
}

// MatchesAny is [Matches] for wildcards that are given one by one, and so may hold spaces and bars.
func MatchesAny(wildcards []string, text string) bool {
	return slices.ContainsFunc(wildcards, func(wildcard string) bool { return rules.Match(wildcard, text) })
}

// ContainsAny reports whether a text contains one of some parts.
func ContainsAny(text string, parts ...string) bool {
	for _, part := range parts {
		if strings.Contains(text, part) {
			return true
		}
	}
	return false
}
