// Package ascii classifies the characters of command lines, whatever the locale.
package ascii

import "strings"

// IsOneOf reports whether a byte is in a set.
func IsOneOf(b byte, set string) bool { return strings.IndexByte(set, b) >= 0 }

// IsNumber reports whether a text is one or more digits.
func IsNumber(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

// IsLetter reports whether a character is a letter.
func IsLetter(r rune) bool { return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' }

// IsAlphanumeric reports whether a character is a letter or a digit.
func IsAlphanumeric(r rune) bool { return IsLetter(r) || '0' <= r && r <= '9' }

// IsPunctuation reports whether a character is anything else, except NUL, which stands for unknown text.
func IsPunctuation(r rune) bool { return !IsAlphanumeric(r) && r != 0 }

// IsIdentifier reports whether a text could be the name of a variable.
func IsIdentifier(text string) bool {
	return text != "" && !IsNumber(text[:1]) && !strings.ContainsFunc(text, EndsIdentifier)
}

// LeadingIdentifier returns the letters, digits and underscores that a text starts with.
func LeadingIdentifier(text string) string {
	if end := strings.IndexFunc(text, EndsIdentifier); end >= 0 {
		return text[:end]
	}
	return text
}

// EndsIdentifier reports whether a character cannot be part of a variable's name.
func EndsIdentifier(r rune) bool { return !IsAlphanumeric(r) && r != '_' }
