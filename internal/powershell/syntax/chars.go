package syntax

import (
	"strings"
	"unicode"

	"permhook/internal/ascii"
)

const (
	eof rune = -1
	// PowerShell classifies UTF-16 units, so no character above this one is a letter or a digit to it.
	maxUTF16Unit = 0xffff
)

func isNewline(r rune) bool { return r == '\n' || r == '\r' }

// isSpace reports whether r separates words on a line. The Unicode line and paragraph separators do.
func isSpace(r rune) bool { return !isNewline(r) && unicode.IsSpace(r) }

func isDash(r rune) bool { return r == '-' || '\u2013' <= r && r <= '\u2015' }

func isSingleQuote(r rune) bool { return r == '\'' || '\u2018' <= r && r <= '\u201b' }

func isDoubleQuote(r rune) bool { return r == '"' || '\u201c' <= r && r <= '\u201e' }

func isQuote(r rune) bool { return isSingleQuote(r) || isDoubleQuote(r) }

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isHexDigit(r rune) bool { return isDigit(r) || isOneOf(r, "abcdefABCDEF") }

func isNameStart(r rune) bool { return r == '_' || r <= maxUTF16Unit && unicode.IsLetter(r) }

func isNamePart(r rune) bool { return isNameStart(r) || r <= maxUTF16Unit && unicode.IsDigit(r) }

func isVariableStart(r rune) bool { return isNamePart(r) || isOneOf(r, "$?^:") }

// endsWord reports whether an unquoted r ends a command's argument. Note that <, > and # do not.
func endsWord(r rune) bool { return r == eof || unicode.IsSpace(r) || isOneOf(r, "&(),;{|}") }

// endsCommand reports whether r, at the start of a word, ends a command.
func endsCommand(r rune) bool { return r == eof || isOneOf(r, "\r\n;|&)}") }

func isOneOf(r rune, set string) bool { return strings.ContainsRune(set, r) }

// lowerASCII lowers only A to Z. With [strings.ToLower] the Kelvin sign would become the k of a keyword.
func lowerASCII(s string) string {
	return strings.Map(func(r rune) rune {
		if ascii.IsLetter(r) {
			return unicode.ToLower(r)
		}
		return r
	}, s)
}
