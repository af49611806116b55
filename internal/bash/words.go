package bash

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"

	"mvdan.cc/sh/v3/syntax"
)

// arguments expands words into a command's arguments.
func (w *walker) arguments(words []*syntax.Word, s *state) []Word {
	args := make([]Word, 0, len(words))
	var numbers []int
	for i, word := range words {
		if text := word.Lit(); standsForItself(text) {
			w.Spend(len(text))
			args = append(args, Word{Text: text})
			continue
		}
		e := w.expandWord(word, s)
		if e.numeric && len(e.words) == 1 && !effects.Known(e.words[0].Text) {
			numbers = append(numbers, len(args))
			// If it comes to nothing, an option before it takes the next one for its value.
			beforeOption := i+1 < len(words) && strings.HasPrefix(w.unquoted(words[i+1].Parts, ""), "-")
			e.words[0].Split = e.words[0].Split || beforeOption && mayComeToNothing(word)
		}
		args = append(args, e.words...)
	}
	w.noteNumbers(args, numbers)
	return args
}

// mayComeToNothing reports whether a word that gives a number may also give no word, as $(wc -l <missing) does.
func mayComeToNothing(word *syntax.Word) bool {
	return !slices.ContainsFunc(word.Parts, func(part syntax.WordPart) bool {
		switch part := part.(type) {
		case *syntax.CmdSubst:
			return false
		case *syntax.ParamExp:
			return part.Length || strings.ContainsAny(part.Param.Value, "?#$")
		}
		return true
	})
}

// noteNumbers keeps which of a command's arguments are unknown numbers, by their places.
func (w *walker) noteNumbers(args []Word, places []int) {
	if len(places) > 0 && w.process.numericArguments == nil {
		w.process.numericArguments = map[*Word]bool{}
	}
	for _, i := range places {
		w.process.numericArguments[&args[i]] = true
	}
}

// standsForItself reports whether no shell expands anything in some unquoted text.
func standsForItself(text string) bool {
	return text != "" && text[0] != '=' && !strings.ContainsAny(text, `\*?[{~`)
}

// string expands a word that is not split or globbed. The word may be nil.
func (w *walker) string(word *syntax.Word, s *state) value { return w.single(word, s, asString) }

func (w *walker) single(word *syntax.Word, s *state, m mode) value {
	if word == nil {
		return value{}
	}
	e := expansion{walker: w, state: s, mode: m, numeric: true}
	e.word(word.Parts)
	if text := string(e.field); effects.Known(text) || !e.numeric {
		return value{text: text}
	}
	return someNumber
}

func (e *expansion) word(parts []syntax.WordPart) {
	assigns := e.mode == asValue
	for i, part := range parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			e.part(part, false)
			continue
		}
		text := lit.Value
		if i == 0 && e.expandsAsAssignment(parts) {
			name, rest, _ := strings.Cut(text, "=")
			e.bare(name + "=")
			text, assigns = rest, true
		}
		e.unquotedText(text, textPlace{startsWord: i == 0, endsWord: i == len(parts)-1, assigns: assigns})
	}
}

// expandsAsAssignment reports whether an argument has a ~ that Bash expands because the word looks like name=~/dir.
// The first of its parts is literal.
func (e *expansion) expandsAsAssignment(parts []syntax.WordPart) bool {
	if e.mode != asArgument || e.braced {
		return false
	}
	name, _, found := strings.Cut(parts[0].(*syntax.Lit).Value, "=")
	if !found || !syntax.ValidName(name) || !strings.Contains(e.unquoted(parts, ""), "~") {
		return false
	}
	return !e.is(dash) && !e.is(zsh)
}

// A textPlace says where unquoted text stands in its word, which decides whether a ~ in it is expanded.
type textPlace struct {
	startsWord, endsWord bool
	// assigns is set if a ~ counts after each colon too.
	assigns bool
}

// unquotedText adds a literal part of a word.
func (e *expansion) unquotedText(text string, place textPlace) {
	for starts := place.startsWord; text != ""; starts = true {
		piece := text
		colon := strings.IndexByte(text, ':')
		if place.assigns && colon >= 0 && !strings.HasSuffix(text[:colon], `\`) {
			piece = text[:colon+1]
		}
		text = text[len(piece):]
		if starts {
			piece = e.tilde(piece, place)
		}
		e.checkZshStart(piece, place.endsWord)
		e.literal(piece)
	}
}

// tilde expands a leading ~ or ~name, and returns the rest of text.
func (e *expansion) tilde(text string, place textPlace) string {
	if text[0] != '~' {
		return text
	}
	end := strings.IndexByte(text, '/')
	if end < 0 && place.assigns {
		end = strings.IndexByte(text, ':')
	}
	if end < 0 && place.endsWord {
		end = len(text)
	}
	if end < 0 || strings.Contains(text[:end], `\`) {
		return text
	}
	name := text[1:end]
	if name == "+" && e.is(dash) {
		return text
	}
	e.quoted(e.namedDir(name))
	return text[end:]
}

// namedDir returns the directory that ~name stands for.
func (e *expansion) namedDir(name string) string {
	switch {
	case name == "":
		return e.variable("HOME", e.state).text
	case name == "+":
		return e.variable("PWD", e.state).text
	case name == path.Base(e.Home) && name == e.Getenv("USER"):
		return e.Home
	}
	return Hole
}

// literal adds unquoted text, in which a backslash quotes the next character.
func (e *expansion) literal(text string) {
	for {
		before, after, escaped := strings.Cut(text, `\`)
		e.bare(before)
		if !escaped {
			return
		}
		if after == "" {
			e.quoted(`\`)
			return
		}
		if after[0] != '\n' {
			e.quoted(after[:1])
		}
		text = after[1:]
	}
}

// part adds any part of a word but unquoted text.
func (e *expansion) part(part syntax.WordPart, inQuotes bool) {
	if !e.Spend(priceOfNode) {
		return
	}
	switch part := part.(type) {
	case *syntax.Lit:
		e.quoted(unescape(part.Value, escapedInQuotes))
	case *syntax.SglQuoted:
		e.quoted(singleQuoted(part))
	case *syntax.DblQuoted:
		e.open = e.open || len(part.Parts) == 0
		for _, inner := range part.Parts {
			e.part(inner, true)
		}
	case *syntax.ParamExp:
		e.parameter(part, inQuotes)
	case *syntax.CmdSubst:
		e.commandOutput(part, inQuotes)
	case *syntax.ArithmExp:
		e.arithmetic(part.X, e.state)
		e.result(someNumber, inQuotes)
	case *syntax.ProcSubst:
		start := *e.state
		e.alongside(func() { e.subshell(part.Stmts, start, part.Op == syntax.CmdOut) })
		e.quoted(follow.SubstitutedFile)
	case *syntax.ExtGlob:
		if e.mode != asPattern || strings.ContainsAny(part.Pattern.Value, "$`<>") {
			e.Unknown("an extended glob can run commands")
		}
		e.anything()
	default:
		e.Unparsed("the line holds a word that permhook does not know")
		e.anything()
	}
}

func (e *expansion) commandOutput(subst *syntax.CmdSubst, inQuotes bool) {
	v := e.substitution(subst, e.state, inQuotes)
	if !inQuotes && strings.ContainsAny(v.text, "*?[") && e.is(zsh) { // it is split, but not globbed
		v = unknownValue
	}
	e.result(v, inQuotes)
}
