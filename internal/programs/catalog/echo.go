package catalog

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
)

func echoOutput(args []effects.Word, _ string) (string, programs.Certainty) {
	if text := programs.Joined(args).Text; isPlainOutput(text) {
		return text + "\n", programs.Sure
	}
	return echoedByEcho(args), programs.Likely
}

func printfOutput(args []effects.Word, _ string) (string, programs.Certainty) {
	words := programs.WithoutDashes(args)
	if len(words) == 0 || args[0].Text == "-v" {
		return "", programs.NotKnown
	}
	return echoedByPrintf(words[0].Text, words[1:]), programs.Likely
}

func echoedByEcho(args []effects.Word) string {
	options := ""
	for len(args) > 0 && programs.IsOption(args[0]) && strings.Trim(args[0].Text[1:], "neE") == "" {
		options, args = options+args[0].Text, args[1:]
	}
	text := programs.Joined(args).Text
	if strings.Contains(options, "e") {
		text = withEscapesApplied(text)
	}
	if strings.Contains(options, "n") {
		return text
	}
	return text + "\n"
}

// echoedByPrintf uses the format again while arguments are left.
func echoedByPrintf(format string, args []effects.Word) string {
	const maxLength = 1 << 20
	format = withEscapesApplied(format)
	var text strings.Builder
	for {
		left := printOnce(&text, format, args)
		if len(left) == 0 || len(left) == len(args) || text.Len() > maxLength {
			return text.String()
		}
		args = left
	}
}

// printOnce fills in a format, and returns the arguments that are left.
func printOnce(text *strings.Builder, format string, args []effects.Word) []effects.Word {
	for {
		before, after, _ := strings.Cut(format, "%")
		text.WriteString(before)
		after = strings.TrimLeft(after, "-+ #.0123456789")
		switch {
		case after == "":
			return args
		case after[0] == '%':
			text.WriteByte('%')
		case len(args) == 0:
		case after[0] == 'b':
			text.WriteString(withEscapesApplied(args[0].Text))
			args = args[1:]
		default:
			text.WriteString(args[0].Text)
			args = args[1:]
		}
		format = after[1:]
	}
}

func withEscapesApplied(text string) string {
	return strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\t`, "\t", `\"`, `"`).Replace(text)
}
