package effects

import (
	"path"
	"strings"
)

// Spelling returns the text that a rule with no wildcard must have to allow the command: the variables that are not
// harmless, then the words after expansion. It has holes if the command is not fully known.
func (c *Command) Spelling() string {
	if len(c.Words) == 0 {
		return strings.TrimSuffix(c.Assignments(), " ")
	}
	return c.Taint() + Spell(c.Words)
}

// Shown returns the command for a person to read: with its values if they are known, and else as it is written.
func (c *Command) Shown() string {
	if text := c.Spelling(); Known(text) || c.Written == nil {
		return text
	}
	return c.Taint() + strings.Join(c.Written, " ")
}

// Assignments returns the variables in front of the command, each with a space after it: "CI=1 PAGER=x ".
func (c *Command) Assignments() string {
	text := ""
	for _, a := range c.Env {
		text += a.Name + "=" + AsOneWord(a.Value) + " "
	}
	return text
}

// Taint is [Command.Assignments] without the harmless ones: "PAGER=x ".
func (c *Command) Taint() string {
	text := ""
	for _, a := range c.Env {
		if !a.Harmless {
			text += a.Name + "=" + AsOneWord(a.Value) + " "
		}
	}
	return text
}

// Spell gives a program and its arguments as one text.
func Spell(words []Word) string { return WithArgs(CleanProgram(words[0].Text), Join(words[1:])) }

// Join gives words as one text, with spaces between them.
func Join(words []Word) string {
	var text strings.Builder
	for i, word := range words {
		if i > 0 {
			text.WriteByte(' ')
		}
		text.WriteString(word.Text)
	}
	return text.String()
}

// WithArgs puts a space between a program and its arguments, if it has any.
func WithArgs(program, args string) string {
	if args == "" {
		return program
	}
	return program + " " + args
}

// AsOneWord quotes a text that holds white space.
func AsOneWord(text string) string {
	if strings.ContainsAny(text, " \t\n") {
		return `"` + text + `"`
	}
	return text
}

// CleanProgram cleans a program's path, and keeps it a path: "./a/../b" is "./b".
func CleanProgram(name string) string {
	switch {
	case !Known(name):
		return name[strings.LastIndex(name, Hole):]
	case !strings.Contains(name, "/"):
		return AsOneWord(name)
	}
	cleaned := path.Clean(name)
	lostItsDot := strings.HasPrefix(name, "./") && !strings.HasPrefix(cleaned, "../")
	if lostItsDot || !strings.Contains(cleaned, "/") {
		cleaned = "./" + cleaned
	}
	return AsOneWord(cleaned)
}

// LooksLikeSubcommand reports whether a word could name an operation of a program, as "push" and "db:migrate" could.
func LooksLikeSubcommand(word string) bool {
	const lower = "abcdefghijklmnopqrstuvwxyz"
	return strings.IndexAny(word, lower) == 0 && strings.Trim(word, lower+"0123456789-_:") == ""
}
