package catalog

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
)

// Printed returns what a command surely prints when it runs in a directory. Printed("basename", "a/b") is "b\n".
func Printed(name string, args []effects.Word, dir string) (text string, ok bool) {
	text, certainty := Table.Output(name, args, dir)
	return text, certainty == programs.Sure
}

func sureIf(sure bool) programs.Certainty {
	if sure {
		return programs.Sure
	}
	return programs.NotKnown
}

// isPlainOutput reports whether a text is known, and has no option or escape that programs read differently.
func isPlainOutput(text string) bool {
	return !strings.ContainsAny(text, `\`+effects.Hole) && !strings.HasPrefix(text, "-")
}

// isOneCleanPath is needed since, of a path that is not clean, dirname keeps more than the path package does.
func isOneCleanPath(args []effects.Word) bool {
	return len(args) == 1 && isPlainOutput(args[0].Text) && path.Clean(args[0].Text) == args[0].Text
}

func pwdOutput(args []effects.Word, dir string) (string, programs.Certainty) {
	return dir + "\n", sureIf(len(args) == 0)
}

func basenameOutput(args []effects.Word, _ string) (string, programs.Certainty) {
	return path.Base(programs.Joined(args).Text) + "\n", sureIf(isOneCleanPath(args))
}

func dirnameOutput(args []effects.Word, _ string) (string, programs.Certainty) {
	if len(args) == 2 && args[0].Text == "--" {
		args = args[1:]
	}
	name := programs.Joined(args).Text
	if rest, found := strings.CutPrefix(name, "./"); found && len(args) == 1 && !path.IsAbs(rest) {
		return name[:strings.LastIndexByte(name, '/')] + "\n", sureIf(isOneCleanPath([]effects.Word{{Text: rest}}))
	}
	return path.Dir(name) + "\n", sureIf(isOneCleanPath(args))
}

// seqOutput returns what seq prints, if it counts up a short way.
func seqOutput(args []effects.Word, _ string) (string, programs.Certainty) {
	const maxCounted = 100
	if len(args) == 1 {
		args = programs.Prepend("1", args)
	}
	if len(args) != 2 {
		return "", programs.NotKnown
	}
	first, firstErr := strconv.Atoi(args[0].Text)
	last, lastErr := strconv.Atoi(args[1].Text)
	isShort := 0 <= first && first <= last && last <= maxCounted // the BSD one counts down too
	if firstErr != nil || lastErr != nil || !isShort {
		return "", programs.NotKnown
	}
	var lines strings.Builder
	for n := first; n <= last; n++ {
		lines.WriteString(strconv.Itoa(n) + "\n")
	}
	return lines.String(), programs.Sure
}

// CopiesInput reports whether a command prints its standard input as it is, and does nothing else.
func CopiesInput(name string, args []effects.Word) bool { return name == "cat" && len(args) == 0 }

// PrintsNumbers reports whether a command prints any number of whole numbers, and nothing else.
func PrintsNumbers(name string, args []effects.Word) bool {
	return name == "seq" && strings.Trim(programs.Joined(args).Text, "0123456789 ") == ""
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
