package inline

import (
	"strings"

	"permhook/internal/effects"
)

// readString gives the tokens of a string. One that holds code becomes a sum: f"a{b}" gives "a" + (b) + "".
func (l *lexer) readString(how quoting) {
	body := l.delimited(how)
	var text strings.Builder
	for body != "" {
		length := l.codeLength(body, how)
		switch {
		case length > 0:
			l.emit(stringToken, text.String())
			text.Reset()
			l.emitCode(body[:length])
		case body[0] == '\\' && len(body) > 1:
			length = 2
			text.WriteString(l.unescaped(body[:2], how))
		case how == interpolated && l.language == effects.Python && strings.HasPrefix(body, "{{"):
			length = 2
			text.WriteByte('{')
		default:
			length = 1
			text.WriteByte(body[0])
		}
		body = body[length:]
	}
	l.emit(stringToken, text.String())
}

// unescaped returns what a backslash and the byte after it stand for. A character's number is not worked out.
func (l *lexer) unescaped(escape string, how quoting) string {
	const pythonEscapes = "\\'\"\n\rabfnrtvxuUN01234567"
	switch letter := escape[1]; {
	case l.language == effects.Python && (how == raw || strings.IndexByte(pythonEscapes, letter) < 0):
		return escape
	case letter == '\\', letter == '\'', letter == '"' && how != raw:
		return escape[1:]
	case how == raw:
		return escape
	case letter == 'n':
		return "\n"
	case letter == 't':
		return "\t"
	case letter == '\n':
		return ""
	case letter == '$', letter == '@', letter == '`':
		return escape[1:]
	}
	return effects.Hole
}

// codeLength measures the code that the rest of a string starts with. It is 0 if there is none.
func (l *lexer) codeLength(text string, how quoting) int {
	switch {
	case how != interpolated:
	case l.language == effects.Python && text[0] == '{' && !strings.HasPrefix(text, "{{"):
		return bracesLength(text)
	case l.language == effects.Ruby && strings.HasPrefix(text, "#{"),
		l.language == effects.JavaScript && strings.HasPrefix(text, "${"):
		return 1 + bracesLength(text[1:])
	case l.language == effects.Perl && (text[0] == '$' || text[0] == '@'):
		name := 1 + wordLength(text[1:])
		if length := name + bracesLength(text[name:]); length > 1 {
			return length
		}
	}
	return 0
}

// bracesLength measures the {…} that text starts with. It is 0 if there is none.
func bracesLength(text string) int {
	open := 0
	for i := range len(text) {
		switch text[i] {
		case '{':
			open++
		case '}':
			open--
		}
		if open <= 0 && i == 0 {
			return 0
		} else if open == 0 {
			return i + 1
		}
	}
	return len(text)
}

// emitCode gives the tokens of code that stands within a string.
func (l *lexer) emitCode(code string) {
	if l.language != effects.Perl {
		_, code, _ = strings.Cut(strings.TrimSuffix(code, "}"), "{")
	} else if name, inBraces := strings.CutPrefix(code, "${"); inBraces {
		code = "$" + strings.TrimSuffix(name, "}")
	}
	l.emit(markToken, "+")
	l.emit(markToken, "(")
	l.tokens = append(l.tokens, tokenize(l.language, code, l.depth+1)...)
	l.emit(markToken, ")")
	l.emit(markToken, "+")
}
