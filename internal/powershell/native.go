package powershell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
	"permhook/internal/programs"
)

// This file turns arguments into the words that a program gets.

// programArguments returns each list of words that a call's arguments may come to. A script gets them as they are.
func (w *walker) programArguments(c *call, isScript bool) [][]effects.Word {
	words, verbatim := w.argumentWords(c, passing{toScript: isScript})
	forms := [][]effects.Word{words}
	if slices.ContainsFunc(c.args, w.isComputedList) {
		asWritten, _ := w.argumentWords(c, passing{toScript: isScript, listsAsWritten: true})
		forms = append(forms, asWritten)
	}
	if isScript || !verbatim && !w.mayPassAsOneLine() {
		return forms
	}
	if again := splitAgain(words, verbatim); !slices.Equal(again, words) {
		forms = append(forms, again)
	}
	return forms
}

// A passing is one way in which arguments become words.
type passing struct {
	// toScript is set for a script, whose arguments keep their wildcards.
	toScript bool
	// listsAsWritten is set for PowerShell 7.3 and later, which gives a program the source text of a,$b.
	listsAsWritten bool
}

// argumentWords returns the words of a call's arguments, and whether some of them follow --%.
func (w *walker) argumentWords(c *call, how passing) (words []effects.Word, verbatim bool) {
	for _, arg := range c.args {
		w.StartWord()
		stop, isStop := arg.node.(*syntax.StopParsing)
		switch {
		case isStop:
			words, verbatim = append(words, verbatimWords(stop.Text)...), true
		case arg.parameter != "":
			words = append(words, w.parameterWords(arg, how)...)
		case arg.value.isScalar() && arg.value.text == "--%": // a value does what the token does
			words = append(words, effects.AnyWords)
		default:
			words = append(words, w.valueWords(arg.node, arg.value, how)...)
		}
	}
	return words, verbatim
}

// mayPassAsOneLine reports whether the words may be put in one line with no escapes, as Windows PowerShell 5.1 does.
func (w *walker) mayPassAsOneLine() bool {
	return w.OnWindows || w.state.find("psnativecommandargumentpassing", w.level) != nil
}

// expandsWildcards reports whether PowerShell expands ~ and wildcards for a program.
func (w *walker) expandsWildcards() bool { return !w.OnWindows }

// parameterWords returns the words of -name, or of -name:value, where each element of the value gets the name.
func (w *walker) parameterWords(arg argument, how passing) (words []effects.Word) {
	name := effects.Word{Text: arg.spelling()}
	if !arg.attached {
		return []effects.Word{name}
	}
	var written syntax.Expr
	node, isWritten := arg.node.(*syntax.Parameter)
	if isWritten {
		written = node.Value
	}
	for _, word := range w.valueWords(written, arg.value, how) {
		if isWritten && node.Spaced {
			words = append(words, name, word)
		} else {
			// An unknown value may be null, which leaves no word.
			mayGo := word.Text == hole && arg.value.kind != kindText
			words = append(words, effects.Word{Text: name.Text + word.Text, Split: word.Split || mayGo})
		}
	}
	return words
}

// valueWords returns the words of one value. node is the value as written, and may be nil.
func (w *walker) valueWords(node syntax.Expr, v value, how passing) (words []effects.Word) {
	expands := !how.toScript && w.expandsWildcards()
	switch node := node.(type) {
	case *syntax.Number:
		return []effects.Word{{Text: node.Text}}
	case *syntax.List:
		if how.listsAsWritten || w.isPlainList(node) {
			return w.writtenListWords(node, v, expands)
		}
		// Earlier versions pass the values, and may join them with their commas.
		return append(w.valueWords(nil, v, passing{toScript: true}), effects.AnyWords)
	case *syntax.String:
		expands = expands && node.Quote == syntax.Bare
	case *syntax.Expandable:
		expands = expands && node.Quote == syntax.Bare
	}
	for _, element := range v.elements() {
		element.many = element.many || v.many
		words = append(words, w.elementWords(element, expands)...)
	}
	return words
}

// isPlainList reports whether a list is written with nothing to evaluate, so that every version passes the same text.
func (w *walker) isPlainList(list *syntax.List) bool {
	return !strings.ContainsAny(w.written(list), "$@(){}`'\"#<“”„‘’‚‛")
}

// isComputedList reports whether an argument is written with commas, and is not plain.
func (w *walker) isComputedList(arg argument) bool {
	node := arg.node
	if parameter, ok := node.(*syntax.Parameter); ok {
		node = parameter.Value
	}
	list, ok := node.(*syntax.List)
	return ok && !w.isPlainList(list)
}

// writtenListWords returns the words of a list in PowerShell 7.3 and later. Elements are passed by value while they
// are empty or have a space. At the first other one, the source text of the whole list is passed, split at spaces.
func (w *walker) writtenListWords(list *syntax.List, v value, expands bool) (words []effects.Word) {
	for _, element := range v.elements() {
		switch text := element.str(); {
		case element.kind == kindNull && !element.many:
		case !effects.Known(text):
			return slices.Concat(words, []effects.Word{effects.AnyWords}, w.sourceWords(list, expands))
		case text == "" || needsQuotes(text):
			words = append(words, effects.Word{Text: text})
		default:
			return append(words, w.sourceWords(list, expands)...)
		}
	}
	return words
}

func (w *walker) sourceWords(node syntax.Node, expands bool) (words []effects.Word) {
	for text := range strings.FieldsFuncSeq(w.written(node), func(r rune) bool { return r == ' ' }) {
		words = append(words, w.elementWords(textValue(text), expands)...)
	}
	return words
}

func (w *walker) elementWords(v value, expands bool) []effects.Word {
	switch {
	case v.kind == kindNull:
		return nil
	case v.kind == kindBlock && len(v.blocks) == 1 && !v.many:
		return effects.EncodedCommand(v.blocks[0].text())
	case v.kind == kindList: // a list within a list is one word, unless what is unknown in it is null
		return []effects.Word{{Text: v.str(), Split: v.str() == hole}}
	case v.found != nil:
		return []effects.Word{{Text: hole, Found: v.found}}
	case v.many && effects.Known(v.text): // it may be absent, or repeated
		v.many = false
		words := slices.Concat([]effects.Word{effects.AnyWords}, w.elementWords(v, expands))
		for i := range words {
			words[i].Split = true
		}
		return append(words, effects.AnyWords)
	case v.many, v.kind >= kindData:
		return []effects.Word{{Text: v.text, Split: true}}
	case expands && v.kind == kindText && !v.isKnown() && v.text[0] != '-': // what is unknown may be a wildcard
		return []effects.Word{{Text: strings.TrimPrefix(v.text, "./"), Split: true}}
	case !expands || needsQuotes(v.text):
		return []effects.Word{{Text: v.text}}
	}
	return w.expanded(v.text)
}

// expanded returns the words that an unquoted text gives. It stays as it is if it matches nothing.
func (w *walker) expanded(text string) []effects.Word {
	if !hasWildcards(text) {
		return []effects.Word{{Text: w.withHome(text)}}
	}
	matches := w.glob(path.Clean(w.withHome(strings.ReplaceAll(text, `\`, "/"))), false)
	complete := len(matches) == 0 || matches[len(matches)-1].Known()
	mayMatchNothing := true
	for i, match := range matches {
		stays := w.stays(match)
		matches[i].Split, mayMatchNothing = !stays || !complete, mayMatchNothing && !stays
	}
	matches = w.inEitherPlace(matches)
	if mayMatchNothing {
		return append(matches, effects.Word{Text: text, Split: len(matches) > 0})
	}
	return matches
}

// inEitherPlace lists twice each match that may be a directory or a file by now, since directories come first.
func (w *walker) inEitherPlace(matches []effects.Word) []effects.Word {
	if len(matches) < 2 || !slices.ContainsFunc(matches, func(m effects.Word) bool { return m.Split && m.Known() }) {
		return matches
	}
	files := slices.DeleteFunc(slices.Clone(matches), func(m effects.Word) bool { return !m.Split && !w.isFile(m) })
	slices.SortStableFunc(files, func(a, b effects.Word) int { return compareNames(a.Text, b.Text) })
	return append(slices.DeleteFunc(matches, w.isFile), files...)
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
	return append(slices.Clip(words[:first]), programs.SplitAtEveryQuote(line.String())...)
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
