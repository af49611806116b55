package catalog

import (
	"slices"
	"strings"

	"permhook/internal/wordlist"
)

// IsRunForStatus reports whether a script likely runs a program to choose a branch, as it does grep. The words are the
// command's as written, and may be nil.
func IsRunForStatus(name string, words []string) bool {
	const askers = "test [ false read getopts command type hash which grep egrep fgrep rg cmp diff pgrep pidof expr"
	isCheck := func(word string) bool { return wordlist.Among(word, "--quiet --exit-code --verify --is-ancestor") }
	return wordlist.Among(name, askers) || name == "git" && slices.ContainsFunc(words, isCheck)
}

// PrintedPath returns the path whose real form a command prints, as realpath does. With top, it prints the top of
// the repository that holds the path. The path is empty for any other command.
func PrintedPath(words []string) (name string, top bool) {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return word == "--" })
	switch text := strings.Join(words, " "); {
	case text == "git rev-parse --show-toplevel":
		return ".", true
	case text == "pwd", text == "pwd -P", text == "pwd -L":
		return ".", false
	case len(words) < 2 || strings.HasPrefix(words[len(words)-1], "-"):
		return "", false
	}
	switch last := len(words) - 1; strings.Join(words[:last], " ") {
	case "realpath", "readlink -f", "readlink -e":
		return words[last], false
	}
	return "", false
}
