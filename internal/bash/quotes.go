package bash

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// unescape removes each backslash that comes before one of the special characters, or before any if none is given.
func unescape(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	out := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		escapes := text[i] == '\\' && i+1 < len(text)
		if escapes && (special == "" || strings.IndexByte(special, text[i+1]) >= 0) {
			i++
			if text[i] == '\n' {
				continue
			}
		}
		out = append(out, text[i])
	}
	return string(out)
}

const escapedInQuotes = "$`\"\\\n"

// singleQuoted returns the text of 'text' or $'text'.
func singleQuoted(part *syntax.SglQuoted) string {
	if part.Dollar {
		return ansiC(part.Value)
	}
	return part.Value
}

// ansiC decodes $'text'. It gives a Hole if an escape is not one of the usual ones.
func ansiC(text string) string {
	var out []byte
	for {
		before, after, escaped := strings.Cut(text, `\`)
		out = append(out, before...)
		if !escaped || after == "" {
			return string(out)
		}
		if i := strings.IndexByte(`eE"?`, after[0]); i >= 0 {
			out, text = append(out, "\x1b\x1b\"?"[i]), after[1:]
			continue
		}
		r, wide, rest, err := strconv.UnquoteChar(text[len(before):], '\'')
		text = rest
		switch {
		case err != nil || r == 0:
			return Hole
		case wide:
			out = append(out, string(r)...)
		default:
			out = append(out, byte(r))
		}
	}
}

// unquoted returns a word without its quotes and escapes, and with its expansions as they are written.
func (w *walker) unquoted(parts []syntax.WordPart, special string) string {
	if len(parts) == 1 {
		if lit, ok := parts[0].(*syntax.Lit); ok {
			return unescape(lit.Value, special)
		}
	}
	var text strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(part.Value, special))
		case *syntax.SglQuoted:
			text.WriteString(part.Value)
		case *syntax.DblQuoted:
			text.WriteString(w.unquoted(part.Parts, escapedInQuotes))
		default:
			text.WriteString(w.written(part))
		}
	}
	w.Spend(text.Len() / priceOfNode)
	return text.String()
}
