package powershell

import (
	"slices"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/follow"
)

// followUnparsed follows what a text that does not parse plainly shows. The line is never allowed, so this can only
// tighten the outcome.
func (w *walker) followUnparsed(text string) {
	if header := w.lengthOfHeader(text); header > 0 { // its attributes may be all that does not parse
		rest := strings.Repeat("\n", strings.Count(text[:header], "\n")) + text[header:]
		if parsed, source, err := w.parse(rest); err == nil && w.Err == nil {
			w.run(&block{node: parsed, source: source}, &call{dotted: true})
			text = text[:header]
		}
	}
	w.followPieces(text)
}

// lengthOfHeader returns the length of a script up to the end of its param block, or 0 if it starts with none.
func (w *walker) lengthOfHeader(text string) int {
	depth, inParams := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '(' || c == '[':
			depth++
		case c == ')' && depth == 1 && inParams:
			return i + 1
		case c == ')' || c == ']':
			depth--
		case depth == 0 && strings.EqualFold(text[i:min(i+len("param"), len(text))], "param"):
			i, inParams = i+len("param")-1, true
		case depth == 0 && ascii.IsAlphanumeric(rune(c)):
			return 0
		default:
			i += max(w.lengthOfInertText(text[i:])-1, 0)
		}
	}
	return 0
}

// followPieces cuts a text at the ends of statements, and follows each piece. One that does not parse is cut further.
func (w *walker) followPieces(text string) {
	for _, statement := range w.cutAt(text, ";\r\n") {
		if w.followPiece(statement) {
			continue
		}
		statement = strings.ReplaceAll(statement, holeVariable, "$unknown")
		for _, piece := range w.cutAt(statement, "|&(){}") {
			if !w.followPiece(piece) {
				w.followWords(piece)
			}
		}
	}
}

// followPiece follows a piece of a text if it parses, and reports whether there is no more to do for it.
func (w *walker) followPiece(text string) bool {
	parsed, source, err := w.parse(text)
	if err == nil {
		w.perhaps(func() { w.run(&block{node: parsed, source: source}, &call{dotted: true}) })
	}
	return err == nil || w.Err != nil
}

// followWords follows a piece of a text as one command, whose words are separated by spaces.
func (w *walker) followWords(text string) {
	if _, assigned, ok := strings.Cut(text, "="); ok && strings.HasPrefix(strings.TrimSpace(text), "$") {
		text = assigned
	}
	words := strings.Fields(strings.Map(func(r rune) rune {
		if strings.ContainsRune("\"'`“”‘’<", r) {
			return -1
		}
		return r
	}, text))
	if len(words) == 0 || strings.ContainsAny(words[0], "$[@#") {
		return
	}
	c := &call{name: words[0], written: words}
	for _, word := range words[1:] {
		if strings.Contains(word, "$") {
			word = hole
		}
		c.args = append(c.args, argumentOf(effects.Word{Text: word}, 0))
	}
	w.perhaps(func() { w.inEachDir(func() value { return w.command(c) }) })
}

// cutAt cuts a text at each of some separators that is outside strings and comments.
func (w *walker) cutAt(text, separators string) (pieces []string) {
	start := 0
	for i := 0; i < len(text); i++ {
		if strings.IndexByte(separators, text[i]) >= 0 {
			pieces, start = append(pieces, text[start:i]), i+1
		} else if i == 0 || !ascii.IsAlphanumeric(rune(text[i-1])) {
			i += max(w.lengthOfInertText(text[i:])-1, 0)
		}
	}
	isBlank := func(piece string) bool { return strings.TrimSpace(piece) == "" }
	return slices.DeleteFunc(append(pieces, text[start:]), isBlank)
}

// lengthOfInertText returns the length of the string or the comment that starts a text. It is 0 for one that does not
// end, and for a string that may run a command.
func (w *walker) lengthOfInertText(text string) int {
	forms := [...][2]string{{"@'", "\n'@"}, {`@"`, "\n\"@"}, {"'", "'"}, {`"`, `"`}, {"<#", "#>"}, {"#", "\n"}}
	for _, ends := range forms {
		rest, opens := strings.CutPrefix(text, ends[0])
		if !opens || w.Spent() {
			continue
		}
		inner, _, closes := strings.Cut(rest, ends[1])
		w.Spend(len(inner) / follow.PriceOfNode)
		switch {
		case ends[0] == "#":
			line, _, _ := strings.Cut(inner, "\r")
			return len("#") + len(line)
		case !closes || strings.HasSuffix(ends[0], `"`) && strings.Contains(inner, "$("):
			return 0
		}
		return len(ends[0]) + len(inner) + len(ends[1])
	}
	return 0
}
