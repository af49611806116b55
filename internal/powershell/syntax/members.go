package syntax

import "unicode"

// A mode says where a value is written.
type mode int

const (
	asOperand  mode = iota // in an expression
	asArgument             // after a command's name
)

// postfix reads the properties, method calls and indexes that follow x with no space.
func (p *parser) postfix(x Expr, m mode) Expr {
	for links := 1; ; links++ {
		p.checkLinks(links)
		switch op := p.memberOperator(m); {
		case op != "":
			x = p.member(x, op, m)
		case p.accept("[") || p.accept("?["):
			x = p.index(x)
		default:
			return x
		}
	}
}

// memberOperator returns the operator that is next if it selects a member, and otherwise "".
func (p *parser) memberOperator(m mode) string {
	if p.at("<#") {
		p.fail("a comment directly after a value is not supported") // a member may follow it
	}
	if p.at("?.") {
		return "?."
	}
	for _, op := range [...]string{".", "::"} {
		follows := p.runeAt(p.pos + len(op))
		endsArgument := m == asArgument && (follows == eof || unicode.IsSpace(follows))
		if p.at(op) && !p.at("..") && !endsArgument {
			return op
		}
	}
	return ""
}

// member reads the operator op and the property or method call after it.
func (p *parser) member(x Expr, op string, m mode) Expr {
	start := x.Source().Start
	p.pos += len(op)
	if m == asOperand {
		p.skipLines()
	}
	member := &Member{X: x, Name: p.memberName(m), Static: op == "::"}
	member.Span = p.spanFrom(start)
	call := &Call{Method: member}
	switch {
	case p.accept("("):
		p.commaSeparated(")", func() { call.Args = append(call.Args, p.expressionWith(commaEnds)) })
	case p.at("{"):
		call.Args = []Expr{p.scriptBlock()}
	default:
		return member
	}
	call.Span = p.spanFrom(start)
	return call
}

func (p *parser) memberName(m mode) Expr {
	if isNameStart(p.peek()) {
		return p.name()
	}
	if m == asArgument && p.atVariable() && !p.atWholeVariable() {
		p.unexpected()
	}
	return p.primary()
}

// index reads what follows the opening bracket of an index.
func (p *parser) index(x Expr) *Index {
	p.skipLines()
	startsWithType := p.at("[")
	index := p.expressionWith(commaJoins)
	p.expect("]")
	if startsWithType && isOneOf(p.peek(), "({") {
		p.fail("a generic method is not supported")
	}
	return &Index{p.spanFrom(x.Source().Start), x, index}
}
