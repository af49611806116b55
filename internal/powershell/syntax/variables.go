package syntax

import "strings"

func (p *parser) atVariable() bool {
	return p.at("${") || p.at("$") && isVariableStart(p.peekSecond())
}

// variableEnd returns where the variable ends whose $ or @ is next.
func (p *parser) variableEnd() int {
	end := p.pos + 1
	if p.at("${") {
		length := strings.IndexByte(p.src[end:], '}')
		if length < 0 {
			p.fail("the variable's name is not closed")
		}
		return end + length + 1
	}
	if isOneOf(p.runeAt(end), "$?^") {
		return end + 1
	}
	for {
		end = p.endOfRun(end, func(r rune) bool { return isNamePart(r) || r == '?' })
		if p.runeAt(end) != ':' || p.runeAt(end+1) == ':' {
			return end
		}
		end++
	}
}

// atWholeVariable reports whether the $ or @ that is next starts an argument that is a variable, as in $a and $a.b,
// and not a longer word, as in $a/b and @scope/package.
func (p *parser) atWholeVariable() bool {
	if !p.at("${") && !isVariableStart(p.peekSecond()) {
		return false
	}
	follows := p.runeAt(p.variableEnd())
	switch {
	case p.at("${"):
		return endsWord(follows) || isOneOf(follows, ".[")
	case isOneOf(p.peekSecond(), "$?^"):
		return endsWord(follows)
	default:
		return endsWord(follows) || isOneOf(follows, ".[=:")
	}
}

// variable reads the variable whose $ or @ is next.
func (p *parser) variable() *Variable {
	start, braced := p.pos, p.at("${")
	p.pos = p.variableEnd()
	name := p.src[start+1 : p.pos]
	if braced {
		name = name[1 : len(name)-1]
	}
	if strings.ContainsAny(name, "`{") || strings.ContainsFunc(name, isDoubleQuote) {
		p.failAt(start, "an escape in a variable's name is not supported")
	}
	v := &Variable{Span: p.spanFrom(start), Name: name}
	if prefix, rest, found := strings.Cut(name, ":"); found {
		v.Prefix, v.Name = lowerASCII(prefix), rest
	}
	if v.Name == "" || name[0] == ':' {
		p.failAt(start, "the variable has no name")
	}
	return v
}

// declaredVariable reads the variable of a loop or a parameter.
func (p *parser) declaredVariable() *Variable {
	if !p.at("$") || !p.atWholeVariable() {
		p.fail("expected a variable")
	}
	v := p.variable()
	p.checkTarget(v, "=")
	return v
}
