package catalog

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/names"
	"permhook/internal/programs"
	"permhook/internal/wordlist"
)

// printsNamedSecrets covers a program that prints the variables that it is given, or else all of them.
func printsNamedSecrets(c *command) {
	isSecret := func(w effects.Word) bool { return names.IsSecretName(w.Text) }
	if len(c.Positional) == 0 || slices.ContainsFunc(c.Positional, isSecret) {
		c.Prints = effects.Secret
	}
}

// printsUnlessSaved covers a program that prints a secret unless it writes it to a file.
func printsUnlessSaved(c *command) {
	saves := func(f effects.NamedFile) bool {
		return f.Access == effects.Edit && !strings.HasPrefix(f.Path.Text, "/dev/")
	}
	if !slices.ContainsFunc(c.Files, saves) {
		c.Prints = effects.Secret
	}
}

// printsSecretSetting covers "config get" of a package manager, whose settings hold its registry's token.
func printsSecretSetting(c *command) {
	for _, key := range c.Positional {
		name := strings.ToLower(key.Text)
		for word := range strings.FieldsSeq("token _auth authident password http-basic") {
			if strings.Contains(name, word) {
				c.Prints = effects.Secret
			}
		}
	}
}

// countsInput covers wc, which prints a bare number if it counts one thing in its standard input.
func countsInput(c *command) {
	if len(c.Given) == 1 && len(c.Positional) == 0 && c.Has("--lines --bytes --words --chars") {
		c.Prints = effects.Number
	}
}

// cut shows no value of NAME=VALUE lines if it keeps only what stands before the "=".
func cut(c *command) {
	fields := c.Values("--fields")
	keepsFirst := len(fields) == 1 && fields[0].Text == "1"
	if keepsFirst && c.LastValue("--delimiter", "").Text == "=" && !c.Doubtful() {
		c.Prints = effects.AnyOutput
	}
}

// searchOutput says what a program like grep prints of its input.
func searchOutput(c *command) {
	const beyondLines = beyondPattern + " --after-context --before-context --context"
	patterns := searchPatterns(c)
	switch {
	case c.Has("--quiet --files-with-matches --files-without-match"):
		c.Prints = effects.AnyOutput
	case c.Has("--count --count-matches"):
		c.Prints = effects.AnyOutput
		if len(c.Given) == 1 && len(c.Positional) <= 2 && !c.Doubtful() && c.Name != "rg" { // rg prints nothing for 0
			c.Prints = effects.Number
		}
	case c.Doubtful() || c.Has(beyondLines) || slices.ContainsFunc(c.Given, isNumberOption):
	case programs.Joined(patterns).Known():
		c.Selects = effects.Texts(patterns)
	}
}

// masksValues reports whether a sed script replaces all that follows the "=" of each line, as s/=.*/=set/ does.
func masksValues(script string) bool {
	if len(script) < 2 || script[0] != 's' || !ascii.IsOneOf(script[1], "/|#,") {
		return false
	}
	parts := strings.Split(script[2:], script[1:2])
	if len(parts) != 3 || strings.ContainsAny(parts[1], `&\`+effects.Hole) {
		return false
	}
	return wordlist.Among(parts[0], `=.* =.*$ =.+ =.\+ =..*`) && (parts[2] == "" || parts[2] == "g")
}
