package catalog

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
)

// Printed returns what a command prints when it runs in a directory, if its words alone say so.
// Printed("basename", "a/b") is "b\n".
func Printed(name string, args []effects.Word, dir string) (text string, ok bool) {
	text = joined(args).Text
	isPlain := !strings.ContainsAny(text, `\`+effects.Hole) && !strings.HasPrefix(text, "-")
	// Of a path that is not clean, dirname keeps more than the path package does.
	isCleanPath := isPlain && len(args) == 1 && path.Clean(text) == text
	switch name {
	case "echo":
		return text + "\n", isPlain
	case "pwd":
		return dir + "\n", len(args) == 0
	case "basename":
		return path.Base(text) + "\n", isCleanPath
	case "dirname":
		return path.Dir(text) + "\n", isCleanPath
	case "seq":
		return printedBySeq(args)
	}
	return "", false
}

// printedBySeq returns what seq prints, if it counts up a short way.
func printedBySeq(args []effects.Word) (text string, ok bool) {
	const maxCounted = 100
	if len(args) == 1 {
		args = prepend("1", args)
	}
	if len(args) != 2 {
		return "", false
	}
	first, firstErr := strconv.Atoi(args[0].Text)
	last, lastErr := strconv.Atoi(args[1].Text)
	isShort := 0 <= first && first <= last && last <= maxCounted // the BSD one counts down too
	if firstErr != nil || lastErr != nil || !isShort {
		return "", false
	}
	var lines strings.Builder
	for n := first; n <= last; n++ {
		lines.WriteString(strconv.Itoa(n) + "\n")
	}
	return lines.String(), true
}

// CopiesInput reports whether a command prints its standard input as it is, and does nothing else.
func CopiesInput(name string, args []effects.Word) bool { return name == "cat" && len(args) == 0 }

// PrintsNumbers reports whether a command prints any number of whole numbers, and nothing else.
func PrintsNumbers(name string, args []effects.Word) bool {
	return name == "seq" && strings.Trim(joined(args).Text, "0123456789 ") == ""
}

// SoughtProgram returns the plain name of the program whose path some words print, as "which go" does, or "".
func SoughtProgram(words []string) string {
	last := len(words) - 1
	if last < 1 || !slices.Contains([]string{"which", "command -v", "type -p"}, strings.Join(words[:last], " ")) {
		return ""
	}
	if strings.ContainsAny(words[last], "$`'\"\\;&|<>()*?[{~") {
		return ""
	}
	return path.Base(words[last])
}
