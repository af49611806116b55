// Package search tries the pattern of grep or ripgrep on a text, without running either.
package search

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// CouldPrintFrom reports whether the search could print something of a file that has this text. It errs toward yes.
// A count or a file's name tells of a match as a line does, so the answer is the same for grep -c and grep -l.
func CouldPrintFrom(s *effects.Search, text string) bool {
	if s == nil || len(s.Patterns) == 0 || mayBeDecoded(text) {
		return true
	}
	expression, ok := expressionOf(s, strings.ContainsFunc(text, isWide))
	if !ok {
		return true
	}
	compiled, err := regexp.Compile(expression)
	return err != nil || compiled.MatchString(text)
}

// mayBeDecoded reports whether a program may search other text than these bytes, as rg does in a UTF-16 file.
func mayBeDecoded(text string) bool {
	return strings.Contains(text, "\x00") || strings.HasPrefix(text, "\xff\xfe") || strings.HasPrefix(text, "\xfe\xff")
}

func isWide(r rune) bool { return r >= utf8.RuneSelf }

// expressionOf returns the search in the syntax of package regexp. See [translator.wideText].
func expressionOf(s *effects.Search, wideText bool) (expression string, ok bool) {
	// ugrep lets a pattern's own anchor stand in for those of -w and -x.
	if (s.WholeWord || s.WholeLine) && slices.ContainsFunc(s.Patterns, mayHaveAnchor) {
		return "", false
	}
	var choices []string
	for _, syntax := range s.Syntaxes {
		for pattern := range strings.SplitSeq(strings.Join(s.Patterns, "\n"), "\n") {
			t := translator{syntax: syntax, wideText: wideText, ignoreCase: s.IgnoreCase}
			choice, ok := t.translate(pattern)
			if !ok {
				return "", false
			}
			choices = append(choices, "(?:"+choice+")")
		}
	}
	expression = "(?:" + strings.Join(choices, "|") + ")"
	switch {
	case s.WholeWord && wideText: // a word may end anywhere
	case s.WholeWord:
		expression = `(?:^|\W|\b)` + expression + `(?:$|\W|\b)`
	case s.WholeLine:
		expression = lineStart + expression + lineEnd
	}
	if s.IgnoreCase {
		return "(?im)" + expression, true
	}
	return "(?m)" + expression, true
}

func mayHaveAnchor(pattern string) bool {
	return wordlist.ContainsAny(pattern, "^", "$", `\<`, `\>`, `\b`, `\B`)
}
