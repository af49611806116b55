package setup

import (
	"strings"

	"permhook/internal/powershell/syntax"
	"permhook/internal/winpath"
)

// powerShellEnding is [denyOnFailure] for PowerShell 5.1 and later. Without it, a binary that is missing leaves no exit
// code, which a host can take for success.
const powerShellEnding = "; if (!$?) { exit 2 }"

// powerShellHome has braces because some hosts expand variables in their settings, and would take $env for one.
const powerShellHome = "${env:USERPROFILE}"

// escapePowerShell returns a text as it is written between double quotes, of which PowerShell knows four.
// An empty $() follows each dollar sign, so that a host finds no variable there either.
func escapePowerShell(text string) string {
	return strings.NewReplacer(
		"`", "``", "$", "`$$()", `"`, "`\"", "\u201c", "`\u201c", "\u201d", "`\u201d", "\u201e", "`\u201e",
	).Replace(text)
}

// looksLikePowerShell reports whether a line starts as none for sh does: with the call operator, or with a drive.
func looksLikePowerShell(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "&") || winpath.HasDrive(text) && strings.HasPrefix(text[2:], `\`)
}

// parsePowerShell is [parseCommand] for PowerShell.
func parsePowerShell(text string) *commandLine {
	c := &commandLine{text: text, isPowerShell: true}
	script, err := syntax.Parse(text)
	if err != nil {
		return c
	}
	var first *syntax.Command
	syntax.Walk(script, func(node syntax.Node) bool {
		if first == nil {
			first, _ = node.(*syntax.Command)
		}
		return first == nil
	})
	if first == nil {
		return c
	}
	for _, word := range append([]syntax.Expr{first.Name}, first.Args...) {
		c.words = append(c.words, powerShellText(word, text))
		c.ends = append(c.ends, uint(word.Source().End))
	}
	c.start, c.end, c.wordsEnd = uint(first.Start), c.ends[0], c.ends[len(c.ends)-1]
	return c
}

// powerShellText returns a word without its quotes. A path from the home directory is spelled as for sh: $HOME/a/b.
func powerShellText(word syntax.Expr, line string) string {
	switch word := word.(type) {
	case *syntax.String:
		return word.Value
	case *syntax.Variable:
		if name := strings.ToLower(word.Prefix + ":" + word.Name); name == ":home" || name == "env:userprofile" {
			return "$HOME"
		}
	case *syntax.SubExpr:
		if word.In(line) == "$()" {
			return ""
		}
	case *syntax.Expandable:
		text := ""
		for _, part := range word.Parts {
			text += powerShellText(part, line)
		}
		if strings.HasPrefix(text, `$HOME\`) {
			return strings.ReplaceAll(text, `\`, "/")
		}
		return text
	}
	return word.Source().In(line)
}
