package bash

import (
	"strings"
	"unicode/utf8"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/follow"

	"mvdan.cc/sh/v3/syntax"
)

// sameParameter reports whether an expansion is known to mean the same to zsh.
func (r *zshReader) sameParameter(p *syntax.ParamExp) bool {
	switch {
	case p.Param == nil || p.Excl:
		return false
	case p.Short:
		return !p.Dollar.IsValid() || endsShortParameter(p.Param.Value, r.after(p))
	case p.Slice != nil: // ${x:h} is a modifier, and no offset
		offset := p.Slice.Offset
		return offset != nil && startsNumber(r.sourceFrom(offset.Pos())) &&
			(p.Slice.Length == nil || startsNumber(r.sourceFrom(p.Slice.Length.Pos())))
	case p.Repl != nil:
		return r.sameOperand(p.Repl.Orig) && r.sameOperand(p.Repl.With)
	case p.Exp != nil:
		return isPOSIXOperator(p.Exp.Op) && r.sameOperand(p.Exp.Word)
	}
	return true
}

func startsNumber(text string) bool { return strings.IndexAny(text, "0123456789-$(") == 0 }

// endsShortParameter reports whether zsh too ends $name before the two characters that follow. It may go on with a
// subscript ($x[1]), a modifier ($x:h), or more of the name ($10, $#x, $xé).
func endsShortParameter(name, next string) bool {
	const noModifiers = "bdijkmnovyzBCDEGHIJKLMNORTUVXYZ"
	switch c := next[0]; {
	case name == "#":
		return strings.IndexByte(" \t\n;&|)]<>\"',./\\`", c) >= 0
	case name == "$" && strings.IndexByte("'({", c) >= 0: // the second $ starts $'text' or a similar form
		return false
	case c == ':':
		modifier := next[1:]
		return modifier != "&" && (!ascii.IsLetter(rune(modifier[0])) || strings.Contains(noModifiers, modifier))
	case allDigits(name) && allDigits(next[:1]):
		return false
	default:
		return c != '[' && c < utf8.RuneSelf
	}
}

// sameOperand rules out glob qualifiers, which run cmd in ${x:-*(e:cmd:)}, and braces, which zsh pairs up.
func (r *zshReader) sameOperand(word *syntax.Word) bool {
	if word == nil {
		return true
	}
	odd := "{()<>|"
	if r.quoted {
		odd = "{"
	}
	for _, part := range word.Parts {
		if lit, ok := part.(*syntax.Lit); ok && strings.ContainsAny(lit.Value, odd) {
			return false
		}
	}
	return true
}

// sameBraces reports whether the braces in a word are known to mean the same to zsh. There a lone } ends a block, and
// a range may be of any characters, or come from variables: {-../} gives a dot.
func sameBraces(parts []syntax.WordPart) bool {
	text := skeleton(parts)
	var starts []int
	for i := range len(text) {
		switch text[i] {
		case '{':
			starts = append(starts, i+1)
		case '}':
			last := len(starts) - 1
			if last < 0 || len(starts) > follow.MaxDepth || !sameInBraces(text[starts[last]:i]) {
				return false
			}
			starts = starts[:last]
		}
	}
	return true
}

// skeleton returns a word's unquoted text. An underscore stands for quoted text, and a Hole for what may give zsh the
// dots of a range, or more words than one.
func skeleton(parts []syntax.WordPart) string {
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(hideEscapes(part.Value))
		case *syntax.SglQuoted:
			text.WriteString(hideQuoted(singleQuoted(part)))
		case *syntax.DblQuoted:
			text.WriteString(hideQuoted(skeleton(part.Parts)))
		default:
			text.WriteString(Hole)
		}
	}
	return text.String()
}

func hideEscapes(text string) string {
	var hidden strings.Builder
	for {
		before, after, _ := strings.Cut(text, `\`)
		hidden.WriteString(before)
		if after == "" {
			return hidden.String()
		}
		if after[0] != '\n' {
			hidden.WriteString(hideQuoted(after[:1]))
		}
		text = after[1:]
	}
}

func hideQuoted(text string) string {
	if text == "" || strings.ContainsAny(text, "."+Hole) {
		return Hole
	}
	return "_"
}

// sameInBraces reports whether what is between braces is a list, plain text, or a range with no step.
func sameInBraces(text string) bool {
	from, to, isRange := strings.Cut(text, "..")
	switch {
	case !isRange:
		return effects.Known(text)
	case len(from) == 1 && len(to) == 1:
		return ascii.IsLetter(rune(from[0])) && ascii.IsLetter(rune(to[0])) || allDigits(from+to)
	}
	return from != "" && to != "" && allDigits(from+to)
}

// checkZshStart looks at unquoted text that is about to be added to a field. At its start zsh takes =name for a
// program's path, and expands a ~ even after empty quotes or before a variable. alone is set if the text is the word.
func (e *expansion) checkZshStart(text string, alone bool) {
	if !e.mayBe(zsh) || e.mode == asPattern || strings.IndexAny(text, "~=") != 0 {
		return
	}
	afterColon := e.mode == asValue && strings.HasSuffix(string(e.field), ":")
	switch {
	case len(e.field) > 0 && !afterColon, text == "=" && alone:
	case strings.HasPrefix(text, "=="): // no program has such a name, so it is an error
		e.aborts++
	default:
		e.Unknown("zsh expands the " + text[:1] + " at the start of a word")
	}
}
