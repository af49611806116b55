package cmdshell

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/programs/catalog"
	"permhook/internal/wordlist"
)

// withoutKeywords returns the command that follows if, else or do, and reports whether there was such a word.
func withoutKeywords(words []word) (_ []word, found bool) {
	for ; len(words) > 0; found = true {
		switch strings.ToLower(words[0].text) {
		case "if":
			words = afterCondition(words[1:])
		case "else", "do":
			words = words[1:]
		case "for": // its list and its body are commands of their own
			return nil, true
		default:
			if found || strings.HasPrefix(words[0].text, "@") {
				words[0].text = strings.TrimLeft(words[0].text, "@")
			}
			return words, found
		}
	}
	return nil, found
}

// afterCondition returns the words after the condition of an if.
func afterCondition(words []word) []word {
	for len(words) > 0 && wordlist.Among(strings.ToLower(words[0].text), "/i not") {
		words = words[1:]
	}
	length := 1 // as in a==b
	switch {
	case len(words) < 2:
	case wordlist.Among(strings.ToLower(words[0].text), "exist defined errorlevel cmdextversion"):
		length = 2
	case wordlist.Among(strings.ToLower(words[1].text), "== equ neq lss leq gtr geq"):
		length = 3
	case strings.HasSuffix(words[0].text, "==") && !words[0].quoted, strings.HasPrefix(words[1].text, "=="):
		length = 2
	}
	return words[min(length, len(words)):]
}

// builtinWords returns the words of one of cmd's own commands, or nil for any other. Its name needs no space after
// it, as in "rd/s" and "cd..", and may be in any case.
func builtinWords(words []word) []effects.Word {
	first := words[0].text
	end := strings.IndexAny(first+" ", ` /\.:,;=+[](`)
	name := strings.ToLower(first[:end])
	if _, extension := programs.CutExtension(first); !catalog.IsCmdCommand(name) || isProgram(first, end, extension) {
		return nil
	}
	args := words[1:]
	if end < len(first) {
		args = append([]word{{text: first[end:]}}, args...)
	}
	list := []effects.Word{{Text: name}}
	for _, arg := range args {
		if arg.quoted || wordlist.Among(name, "echo set call start title") {
			list = append(list, effects.Word{Text: arg.text})
		} else {
			list = append(list, splitArgument(name, arg.text)...)
		}
	}
	return list
}

// isProgram reports whether a word that starts like one of cmd's own commands more likely names a file, as copy.bat
// does. The command's name ends at end.
func isProgram(first string, end int, extension string) bool {
	return extension != "" && (path.Ext(first) == first[end:] || first[end] == '\\')
}

// splitArgument splits an argument of one of cmd's own commands at commas and similar marks, and before an option at
// its end, as in src/s/q.
func splitArgument(command, text string) (words []effects.Word) {
	separates := func(r rune) bool { return r == ',' || r == ';' || r == '=' || r == '+' && command == "copy" }
	for part := range strings.FieldsFuncSeq(text, separates) {
		end := len(part)
		for part[0] != '/' && end > 2 && part[end-2] == '/' && strings.ContainsAny(part[end-1:end], "sSqQfF") {
			end -= 2
		}
		words = append(words, effects.Word{Text: part[:end]})
		if end < len(part) {
			words = append(words, effects.Word{Text: part[end:]})
		}
	}
	return words
}
