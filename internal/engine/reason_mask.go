package engine

import (
	"permhook/internal/credential"
	"permhook/internal/effects"
)

// Masker returns what hides the call's credentials in any text that is shown or recorded.
func (d *Decision) Masker() credential.Masker {
	var commands []*effects.Command
	seen := map[*effects.Command]bool{}
	for i := range d.Checks {
		for c := d.Checks[i].Command; c != nil && !seen[c]; c = c.Parent {
			seen[c], commands = true, append(commands, c)
		}
	}
	masker := credential.In(commands...)
	if d.powerShellLine != "" {
		masker.AddPowerShell(d.powerShellLine)
	}
	return masker
}

// shownCommand returns a command as its check names it.
func shownCommand(c *effects.Command) string {
	if isTextWithheld(c) {
		return operationOf(c)
	}
	return c.Shown()
}

func isInScript(c *effects.Command) bool { return c != nil && c.Reach == effects.InScript }

// isTextWithheld reports whether a command comes from a file whose text is not shown.
func isTextWithheld(c *effects.Command) bool {
	return isInScript(c) || c != nil && (c.Private || c.Parent != nil && c.Parent.Private)
}

// operationOf names a command of a script on disk without its variables and arguments. Scripts are opened whatever
// the read rules say, so their text is never shown.
func operationOf(c *effects.Command) string {
	if len(c.Words) == 0 {
		return "…"
	}
	text, named := c.Words[0].Text, 0
	if c.Use.Subcommand != "" && len(c.Use.Operands) > 0 {
		text, named = text+" "+c.Use.Operands[0].Text, 1
	}
	if len(c.Words) > named+1 {
		text += " …"
	}
	return withEllipses(text)
}
