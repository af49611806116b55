package powershell

import (
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
)

// This file turns arguments into the words that a program gets.

// programArguments returns each list of words that a call's arguments may come to. A script gets them as they are.
func (w *walker) programArguments(c *call, isScript bool) [][]effects.Word {
	var words []effects.Word
	verbatim := false
	for _, arg := range c.args {
		w.StartWord()
		stop, isStop := arg.node.(*syntax.StopParsing)
		switch {
		case isStop:
			words, verbatim = append(words, verbatimWords(stop.Text)...), true
		case arg.parameter != "":
			words = append(words, w.parameterWords(arg, isScript)...)
		case arg.value.isScalar() && arg.value.text == "--%": // a value does what the token does
			words = append(words, effects.AnyWords)
		default:
			words = append(words, w.valueWords(arg.node, arg.value, "", !isScript)...)
		}
	}
	forms := [][]effects.Word{words}
	if isScript || !verbatim && !w.mayPassAsOneLine() {
		return forms
	}
	if again := splitAgain(words, verbatim); !slices.Equal(again, words) {
		forms = append(forms, again)
	}
	return forms
}

// mayPassAsOneLine reports whether the words may be put in one line with no escapes, as Windows PowerShell 5.1 does.
func (w *walker) mayPassAsOneLine() bool {
	return w.OnWindows || w.state.find("psnativecommandargumentpassing", w.level) != nil
}

// expandsWildcards reports whether PowerShell expands ~ and wildcards for a program.
func (w *walker) expandsWildcards() bool { return !w.OnWindows }

func (w *walker) parameterWords(arg argument, isScript bool) []effects.Word {
	node, isWritten := arg.node.(*syntax.Parameter)
	switch {
	case !isWritten && !arg.attached:
		return []effects.Word{{Text: "-" + arg.parameter}}
	case !isWritten:
		return w.valueWords(nil, arg.value, "-"+arg.parameter+":", !isScript)
	case !arg.attached:
		return []effects.Word{{Text: node.Text}}
	case node.Spaced:
		return append([]effects.Word{{Text: node.Text}}, w.valueWords(node.Value, arg.value, "", !isScript)...)
	}
	return w.valueWords(node.Value, arg.value, node.Text, !isScript)
}

// valueWords returns the words of one value, each after a prefix. node is the value as written, and may be nil.
func (w *walker) valueWords(node syntax.Expr, v value, prefix string, expands bool) (words []effects.Word) {
	switch node := node.(type) {
	case *syntax.Number:
		return []effects.Word{{Text: prefix + node.Text}}
	case *syntax.List:
		return w.listWords(node, v, prefix)
	case *syntax.String:
		expands = expands && node.Quote == syntax.Bare
	case *syntax.Expandable:
		expands = expands && node.Quote == syntax.Bare
	}
	for _, element := range v.flattened() {
		for _, word := range w.elementWords(element, expands && w.expandsWildcards()) {
			if prefix != "" {
				word = effects.Word{Text: prefix + word.Text, Split: word.Split}
			}
			words = append(words, word)
		}
	}
	return words
}

// listWords returns the words of values that are written with commas. Plain words keep their commas. What becomes of
// others differs between versions.
func (w *walker) listWords(node *syntax.List, v value, prefix string) (words []effects.Word) {
	written := w.written(node)
	if !strings.ContainsAny(written, "$@(){}`'\"#<“”„‘’‚‛") {
		for text := range strings.FieldsSeq(prefix + written) {
			words = append(words, effects.Word{Text: text})
		}
		return words
	}
	return append(w.valueWords(nil, v, prefix, false), effects.AnyWords)
}

func (w *walker) elementWords(v value, expands bool) []effects.Word {
	switch {
	case v.kind == kindNull:
		return nil
	case v.kind == kindBlock && len(v.blocks) == 1 && !v.many:
		return effects.EncodedCommand(v.blocks[0].text())
	case v.found != nil:
		return []effects.Word{{Text: hole, Found: v.found}}
	case v.many && effects.Known(v.text): // it may be absent, or repeated
		return []effects.Word{effects.AnyWords, {Text: v.text}, effects.AnyWords}
	case v.many, v.kind >= kindData, expands && v.kind == kindText && v.text == hole:
		return []effects.Word{{Text: v.text, Split: true}}
	case !expands:
		return []effects.Word{{Text: v.text}}
	}
	return w.expanded(v.text)
}

// expanded returns the words that an unquoted text gives. It stays as it is if it matches nothing.
func (w *walker) expanded(text string) []effects.Word {
	text = w.withHome(text)
	if !strings.ContainsAny(text, "*?[") {
		return []effects.Word{{Text: text}}
	}
	if matches := w.glob(strings.ReplaceAll(text, `\`, "/"), false); len(matches) > 0 {
		return matches
	}
	return []effects.Word{{Text: text}}
}

// verbatimWords returns the words after --%, in which only %NAME% is expanded.
func verbatimWords(text string) (words []effects.Word) {
	for field := range strings.FieldsSeq(text) {
		first, last := strings.Index(field, "%"), strings.LastIndex(field, "%")
		if first < last {
			words = append(words, effects.Word{Text: field[:first] + hole + field[last+1:], Split: true})
		} else {
			words = append(words, effects.Word{Text: field})
		}
	}
	return words
}

// splitAgain returns what a program makes of words that are put in one line, where each that has a space is quoted and
// nothing is escaped. Empty words vanish.
func splitAgain(words []effects.Word, verbatim bool) []effects.Word {
	changes := func(word effects.Word) bool { return word.Text == "" && !verbatim || strings.Contains(word.Text, `"`) }
	first := slices.IndexFunc(words, changes)
	if first < 0 {
		return words
	}
	var line strings.Builder
	for _, word := range words[first:] {
		if needsQuotes(word.Text) {
			line.WriteString(`"` + word.Text + `" `)
		} else {
			line.WriteString(word.Text + " ")
		}
	}
	return append(slices.Clip(words[:first]), splitLine(line.String())...)
}

// needsQuotes reports whether a text has a space outside its own quotes.
func needsQuotes(text string) bool {
	quoted := false
	for i := range len(text) {
		switch {
		case text[i] == '"' && (i == 0 || text[i-1] != '\\'):
			quoted = !quoted
		case !quoted && (text[i] == ' ' || text[i] == '\t' || text[i] == '\n'):
			return true
		}
	}
	return false
}

// splitLine splits a command line as a Windows program does.
func splitLine(line string) (words []effects.Word) {
	for line = strings.TrimLeft(line, " \t"); line != ""; line = strings.TrimLeft(line, " \t") {
		var text string
		text, line = cutWord(line)
		words = append(words, effects.Word{Text: text, Split: !effects.Known(text)})
	}
	return words
}

// cutWord returns the first word of a command line, and the rest. Backslashes escape only before a quote.
func cutWord(line string) (word, rest string) {
	var text strings.Builder
	quoted := false
	for line != "" && (quoted || line[0] != ' ' && line[0] != '\t') {
		after := strings.TrimLeft(line, `\`)
		slashes := len(line) - len(after)
		if !strings.HasPrefix(after, `"`) {
			text.WriteString(line[:max(slashes, 1)])
			line = line[max(slashes, 1):]
			continue
		}
		text.WriteString(line[:slashes/2])
		if line = after[1:]; slashes%2 == 1 {
			text.WriteByte('"')
		} else {
			quoted = !quoted
		}
	}
	return text.String(), line
}
