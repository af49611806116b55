package catalog

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// Permhook is the name of permhook's own entry.
const Permhook = "permhook"

// permhook notes the commands that change its config, its state or its registration.
func permhook(c *command) {
	if len(c.Args) > 0 && changesPermhook(c.Args[0].Text, c.Args[1:]) {
		c.Facts |= effects.ChangesPermhook
	}
}

func changesPermhook(operation string, args []effects.Word) bool {
	has := func(is func(text string) bool) bool {
		return slices.ContainsFunc(args, func(arg effects.Word) bool { return is(arg.Text) })
	}
	if len(args) > 0 && (args[0].Text == "--help" || args[0].Text == "-h") {
		return false
	}
	switch operation {
	case "trust", "approve", "reject", "init":
		return true
	case "install", "uninstall":
		mayUndoPrint := func(text string) bool {
			return text == "--" || strings.Contains(text, "print=") || !effects.Known(text)
		}
		return !has(func(text string) bool { return text == "--print" }) || has(mayUndoPrint)
	case "approvals":
		return has(func(text string) bool { return strings.Contains(text, "revoke") || !effects.Known(text) })
	case "undo":
		return has(func(text string) bool { return strings.HasPrefix(text, "-") && strings.Contains(text, "-forget") })
	}
	return false
}

// RestoresCopy reports whether permhook's arguments may restore files, where `permhook undo` alone only lists them.
func RestoresCopy(args []effects.Word) bool {
	if len(args) < 2 || args[0].Text != "undo" || args[1].Text == "--help" || args[1].Text == "-h" {
		return false
	}
	return slices.ContainsFunc(args[1:], func(arg effects.Word) bool {
		return !effects.Known(arg.Text) || arg.Text != "list" && !strings.HasPrefix(arg.Text, "-")
	})
}

// ChangesOwnPackage reports whether a command has npm install, update or remove one of permhook's packages by name.
func ChangesOwnPackage(words []effects.Word) bool {
	if len(words) == 0 {
		return false
	}
	if program, _ := programs.CutExtension(path.Base(words[0].Text)); program != "npm" {
		return false
	}
	const changes = "install i in add update up upgrade uninstall remove rm r un unlink link ln"
	isChange := func(word effects.Word) bool { return wordlist.Among(word.Text, changes) }
	isOwn := func(word effects.Word) bool {
		name, _, _ := strings.Cut(path.Base(word.Text), "@")
		return name == Permhook || strings.HasPrefix(name, Permhook+"-")
	}
	return slices.ContainsFunc(words, isChange) && slices.ContainsFunc(words, isOwn)
}
