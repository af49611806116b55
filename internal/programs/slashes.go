package programs

import (
	"strings"

	"permhook/internal/effects"
)

// This file reads the arguments of Windows' console programs. It rewrites them in the form that [Command.Parse]
// reads, so their entries list options in lower case, after a dash: "-s -a=?" stands for /S and /A:H.

// withDashes returns the arguments of a program that has [trait.Slashes], with a dash before each option.
func withDashes(entry *Entry, args []effects.Word) (words []effects.Word) {
	takesValue := false
	for _, arg := range args {
		options := slashOptions(entry, arg.Text)
		switch lower := strings.ToLower(arg.Text); {
		case takesValue:
		case options == nil && arg.Text == "--": // it does not end the options
			arg.Text = "./--"
		case options == nil && (Find(entry.Subs, lower) != nil || entry.Operands == "text..."):
			arg.Text = lower
		}
		if takesValue || options == nil {
			words, takesValue = append(words, arg), false
			continue
		}
		for _, option := range options {
			words = append(words, effects.Word{Text: option, Split: arg.Split})
		}
		spec, _ := findOption(entry.Options, options[len(options)-1], false)
		takesValue = spec.Takes == OneValue
	}
	return words
}

// slashOptions returns the options in one argument: /S/Q gives -s and -q, and /A:H gives -a=H. It returns nil for an
// operand. Git Bash doubles the first slash.
func slashOptions(entry *Entry, text string) (options []string) {
	if len(text) < 2 || text[0] != '/' && text[0] != '-' || text == "--" {
		return nil
	}
	names, value, valued := strings.Cut(strings.TrimPrefix(text[1:], "/"), ":")
	for name := range strings.SplitSeq(strings.ToLower(names), "/") {
		found := listedOptions(entry, name)
		if found == nil && strings.ContainsAny(names, `/\`) {
			return nil // it is a path
		} else if found == nil {
			found = []string{"-" + name}
		}
		options = append(options, found...)
	}
	if valued {
		options[len(options)-1] += "=" + value
	}
	return options
}

// listedOptions returns the option that has a name, or else the option for each of its letters, as in findstr /sin.
// It returns nil if the entry lacks any of them.
func listedOptions(entry *Entry, name string) (options []string) {
	if _, count := findOption(entry.Options, "-"+name, false); count == 1 {
		return []string{"-" + name}
	}
	for _, letter := range name {
		if _, count := findOption(entry.Options, "-"+string(letter), false); count != 1 {
			return nil
		}
		options = append(options, "-"+string(letter))
	}
	return options
}
