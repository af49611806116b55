package session

import (
	"slices"
	"strings"

	"permhook/internal/engine"
	"permhook/internal/powershell/syntax"
)

// indexHereString returns where the first of PowerShell's here-strings may start in a text, or -1.
func indexHereString(text string) int {
	for i := range len(text) {
		if text[i] != '@' {
			continue
		}
		rest := strings.TrimLeft(text[i+1:], "'\"\u2018\u2019\u201a\u201b\u201c\u201d\u201e")
		if len(rest) < len(text[i+1:]) && strings.IndexAny(strings.TrimLeft(rest, " \t"), "\r\n") == 0 {
			return i
		}
	}
	return -1
}

// withoutHereStrings is [withoutHeredocs] for a PowerShell line. It keeps a here-string that the line runs as a script.
func withoutHereStrings(line string, d *engine.Decision) (text string, whole bool) {
	first := indexHereString(line)
	if first < 0 {
		return line, true
	}
	script, err := syntax.Parse(line[:min(len(line), maxAbridged)])
	if err != nil || len(line) > maxAbridged {
		return line[:first+strings.IndexAny(line[first:], "\r\n")] + "\n…", false
	}
	var edits []textEdit
	syntax.Walk(script, func(node syntax.Node) bool {
		if edit := abridgeHereString(node); len(edit) > 0 && !holdsInnerCommand(node.Source().In(line), d) {
			edits = append(edits, edit...)
		}
		return true
	})
	return applyEdits(line, edits), true
}

// abridgeHereString returns the edits that put "…" for the literal text of a node, if that is a here-string.
func abridgeHereString(node syntax.Node) (edits []textEdit) {
	switch node := node.(type) {
	case *syntax.String:
		if node.Quote == syntax.SingleHere || node.Quote == syntax.DoubleHere {
			edits = append(edits, textEdit{node.Start, node.End, "@'\n…\n'@"})
		}
	case *syntax.Expandable:
		if node.Quote != syntax.DoubleHere {
			return nil
		}
		gap := textEdit{start: node.Start, text: "@\"\n…"}
		for _, part := range node.Parts {
			if _, isLiteral := part.(*syntax.String); !isLiteral {
				gap.end = part.Source().Start
				edits, gap = append(edits, gap), textEdit{start: part.Source().End, text: "…"}
			}
		}
		gap.end, gap.text = node.End, gap.text+"\n\"@"
		edits = append(edits, gap)
	}
	return edits
}

// holdsInnerCommand reports whether a text spells a command that another command of the call runs.
func holdsInnerCommand(text string, d *engine.Decision) bool {
	return slices.ContainsFunc(d.Checks, func(check engine.Check) bool {
		c := check.Command
		return c != nil && c.Parent != nil && len(c.Written) > 0 && strings.Contains(text, c.Written[0])
	})
}
