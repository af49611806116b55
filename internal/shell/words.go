package shell

import (
	"fmt"
	"os/user"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// arguments expands words into a command's arguments.
func (w *walker) arguments(words []*syntax.Word, s *state) []Word {
	args := make([]Word, 0, len(words))
	for _, word := range words {
		if text := word.Lit(); text != "" && !strings.ContainsAny(text, `\*?[{~`) {
			args = append(args, Word{Text: text})
		} else {
			args = append(args, w.expandWord(word, s).words...)
		}
	}
	return args
}

// expandWord expands one word into fields: braces first, globs last.
func (w *walker) expandWord(word *syntax.Word, s *state) *expansion {
	e := &expansion{walker: w, state: s, numeric: true}
	braced := &syntax.Word{Parts: slices.Clone(word.Parts)}
	if w.posix || !syntax.SplitBraces(braced) {
		e.word(word.Parts)
		e.endField()
		return e
	}
	for alternative, err := range expand.BracesSeq(nil, braced) {
		if err != nil || !w.spendWord() || !w.checkBraces(alternative.Parts) {
			w.string(word, s) // for the substitutions in it
			e.anyWords()
			e.endField()
			break
		}
		e.word(joinLiterals(alternative.Parts))
		e.endField()
	}
	return e
}

func joinLiterals(parts []syntax.WordPart) []syntax.WordPart {
	joined := make([]syntax.WordPart, 0, len(parts))
	var last *syntax.Lit
	for _, part := range parts {
		switch lit, ok := part.(*syntax.Lit); {
		case !ok:
			joined, last = append(joined, part), nil
		case last != nil:
			last.Value += lit.Value
		default:
			last = &syntax.Lit{Value: lit.Value}
			joined = append(joined, last)
		}
	}
	return joined
}

// string expands a word that is not split or globbed. The word may be nil.
func (w *walker) string(word *syntax.Word, s *state) value { return w.single(word, s, asString) }

func (w *walker) pattern(word *syntax.Word, s *state) { w.single(word, s, asPattern) }

func (w *walker) single(word *syntax.Word, s *state, m mode) value {
	if word == nil {
		return value{}
	}
	e := expansion{walker: w, state: s, mode: m, numeric: true}
	e.word(word.Parts)
	return e.value()
}

func (e *expansion) value() value {
	if text := string(e.field); known(text) || !e.numeric {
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
		text, start := lit.Value, i == 0
		if name, rest, found := strings.Cut(text, "="); start && e.mode == asArgument && found && syntax.ValidName(name) {
			e.bare(name + "=")
			text, assigns = rest, true
		}
		for text != "" {
			piece, rest := text, ""
			if colon := strings.IndexByte(text, ':'); assigns && colon >= 0 && !strings.HasSuffix(text[:colon], `\`) {
				piece, rest = text[:colon+1], text[colon+1:]
			}
			if start {
				piece = e.tilde(piece, i == len(parts)-1, assigns)
			}
			e.literal(piece)
			text, start = rest, true
		}
	}
}

// tilde expands a leading ~ or ~name, and returns the rest of text.
func (e *expansion) tilde(text string, endsWord, assigns bool) string {
	if text[0] != '~' {
		return text
	}
	end := strings.IndexByte(text, '/')
	if end < 0 && assigns {
		end = strings.IndexByte(text, ':')
	}
	if end < 0 && endsWord {
		end = len(text)
	}
	if end < 0 || strings.Contains(text[:end], `\`) {
		return text
	}
	home := Hole
	switch name := text[1:end]; name {
	case "":
		home = e.variable("HOME", e.state).text
	case "+":
		home = e.variable("PWD", e.state).text
	default:
		if account, err := user.Lookup(name); err == nil {
			home = account.HomeDir
		}
	}
	e.quoted(home)
	return text[end:]
}

// literal adds unquoted text, in which a backslash quotes the next character.
func (e *expansion) literal(text string) {
	for {
		before, after, escaped := strings.Cut(text, `\`)
		if e.bare(before); !escaped {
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

// unescape removes each backslash that comes before one of the given characters.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && (special == "" || strings.IndexByte(special, text[i+1]) >= 0) {
			if i++; text[i] == '\n' {
				continue
			}
		}
		out = append(out, text[i])
	}
	return string(out)
}

const escapedInQuotes = "$`\"\\\n"

// ansiC decodes $'text'.
func ansiC(part *syntax.SglQuoted) string {
	text, err := expand.Literal(nil, &syntax.Word{Parts: []syntax.WordPart{part}})
	if err != nil || containsAny(part.Value, `\c`, `\x{`) {
		return Hole
	}
	text, _, _ = strings.Cut(text, "\x00")
	return text
}

func (e *expansion) part(part syntax.WordPart, inQuotes bool) {
	switch part := part.(type) {
	case *syntax.Lit:
		e.quoted(unescape(part.Value, escapedInQuotes))
	case *syntax.SglQuoted:
		if part.Dollar {
			e.quoted(ansiC(part))
		} else {
			e.quoted(part.Value)
		}
	case *syntax.DblQuoted:
		e.open = e.open || len(part.Parts) == 0
		for _, inner := range part.Parts {
			e.part(inner, true)
		}
	case *syntax.ParamExp:
		e.parameter(part, inQuotes)
	case *syntax.CmdSubst:
		e.result(e.substitution(part, e.state, inQuotes), inQuotes)
	case *syntax.ArithmExp:
		e.arithmetic(part.X, e.state)
		e.result(someNumber, inQuotes)
	case *syntax.ProcSubst:
		e.subshell(part.Stmts, *e.state, part.Op == syntax.CmdOut)
		e.quoted(substitutedFile)
	case *syntax.ExtGlob:
		if e.mode != asPattern || strings.ContainsAny(part.Pattern.Value, "$`<>") {
			e.unknown("an extended glob can run commands")
		}
		e.anyWords()
	default:
		e.unparsed(fmt.Sprintf("the line holds syntax that permhook does not know (%T)", part))
		e.anyWords()
	}
}

// unquoted returns a word without its quotes and escapes, and with its expansions as they are written.
func (w *walker) unquoted(parts []syntax.WordPart, special string) string {
	var text string
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text += unescape(part.Value, special)
		case *syntax.SglQuoted:
			text += part.Value
		case *syntax.DblQuoted:
			text += w.unquoted(part.Parts, escapedInQuotes)
		default:
			text += w.written(part)
		}
		if len(parts) > maxVariables {
			return w.between(parts[0].Pos(), parts[len(parts)-1].End())
		}
	}
	return text
}
