package setup

import (
	"strings"

	"permhook/internal/shellquote"
	"permhook/internal/winpath"
)

// A form is how a host's file says what to start. All but the first are used only on Windows.
type form int

const (
	posixLine form = iota
	powerShellLine
	// A cmdLine uses only what cmd and sh read alike, so that it needs no parser of its own.
	cmdLine
	// An argumentList is started without a shell. Until it is written, it is held as a line for sh with literal words.
	argumentList
)

func (p *program) isForWindows() bool { return p.form != posixLine }

// word returns the start of a line, which names the program.
func (p *program) word() string {
	switch {
	case p.form == powerShellLine && p.inHome != "":
		return `& "` + powerShellHome + `\` + escapePowerShell(winpath.Native(p.inHome)) + `"`
	case p.form == powerShellLine:
		return `& "` + escapePowerShell(winpath.Native(p.path)) + `"`
	case p.isForWindows():
		return p.quote(winpath.Native(p.path))
	case p.inHome == "":
		return shellquote.Readable(p.path)
	case !strings.ContainsAny(p.inHome, "\"$`\\"):
		return `"$HOME/` + p.inHome + `"`
	}
	return `"$HOME"/` + shellquote.Readable(p.inHome)
}

// quote returns a text as one word of a line in p's form.
func (p *program) quote(text string) string {
	const plain = "abcdefghijklmnopqrstuvwxyz0123456789-="
	switch {
	case text != "" && strings.Trim(text, plain) == "":
		return text
	case p.form == powerShellLine:
		return `"` + escapePowerShell(text) + `"`
	case p.form == cmdLine:
		return `"` + text + `"`
	}
	return shellquote.Readable(text)
}

// inOwnForm returns a command in p's form. One that is in another form keeps only its arguments.
func (p *program) inOwnForm(c *commandLine) *commandLine {
	if p.form == posixLine && !c.isPowerShell || p.form == powerShellLine && c.isPowerShell {
		return c
	}
	line := p.word()
	for _, word := range c.words[1:] {
		line += " " + p.quote(p.withoutShell(word))
	}
	return parseCommand(line)
}

// withoutShell returns an argument that needs no shell to expand the home or the project's directory in it.
func (p *program) withoutShell(word string) string {
	if flag, value, ok := strings.Cut(word, "="); ok && strings.HasPrefix(word, "-") {
		return flag + "=" + p.withoutShell(value)
	}
	rest, inHome := cutHome(word)
	switch {
	case inHome && p.isForWindows():
		return winpath.Native(p.home + "/" + rest)
	case inHome:
		return p.home + "/" + rest
	}
	return strings.ReplaceAll(word, "$CLAUDE_PROJECT_DIR", "${CLAUDE_PROJECT_DIR}") // the host itself expands this one
}

// cutHome returns what follows the home directory at the start of a registered command's word.
func cutHome(word string) (rest string, found bool) {
	for _, home := range []string{"$HOME/", "${HOME}/", "~/"} {
		if rest, ok := strings.CutPrefix(word, home); ok {
			return rest, true
		}
	}
	return word, false
}
