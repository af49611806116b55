package syntax

import "strings"

// typeOrCast reads a type, with the static member or the value to convert that follows it.
func (p *parser) typeOrCast() Expr {
	t := p.typeLiteral()
	if p.memberOperator(asOperand) != "" {
		return p.postfix(t, asOperand)
	}
	if p.skipSpace(); p.at(",") || !p.atExpression() {
		p.pos = t.End
		return t
	}
	var x Expr
	if op, end := p.peekOperator(); op == "+" {
		x = p.prefixed(op, end) // here it is never a number's sign
	} else {
		x = p.unary()
	}
	if u, ok := x.(*Unary); ok && u.Post && p.src[u.Start] == '[' {
		p.failAt(u.Start, u.Op+" after two types is not supported") // it would apply to the whole cast
	}
	if _, hash := x.(*Hash); !hash && strings.EqualFold(t.Name, "ordered") {
		p.failAt(t.Start, "only a hash table can be ordered")
	}
	return &Cast{between(t, x), t, x}
}

func (p *parser) typeLiteral() *Type {
	start := p.pos
	if !p.accept("[") {
		p.fail("expected a type")
	}
	p.typeName()
	p.closeType()
	name := p.src[start+1 : p.pos-1]
	return &Type{p.spanFrom(start), strings.Join(strings.Fields(name), "")}
}

// typeName reads a name such as List[string][], and the spaces around it.
func (p *parser) typeName() {
	p.enter()
	defer p.leave()
	if p.pos = p.endOfRun(p.pos, isSpace); !isNameStart(p.peek()) {
		p.fail("expected the name of a type")
	}
	p.pos = p.endOfRun(p.pos, func(r rune) bool { return isNamePart(r) || r == '.' || r == '+' })
	if p.at("[") && !isOneOf(p.peekSecond(), ",]") {
		p.typeArguments()
	}
	for links := 1; p.accept("["); links++ {
		p.checkLinks(links)
		p.pos = p.endOfRun(p.pos, func(r rune) bool { return r == ',' })
		p.closeType()
	}
	p.pos = p.endOfRun(p.pos, isSpace)
}

func (p *parser) typeArguments() {
	for more := p.accept("["); more; more = p.accept(",") {
		if p.pos = p.endOfRun(p.pos, isSpace); p.at("[") {
			p.typeLiteral()
		} else {
			p.typeName()
		}
	}
	p.closeType()
}

func (p *parser) closeType() {
	if p.at("(") {
		p.fail("attributes are not supported")
	}
	if !p.accept("]") {
		p.fail("expected ]")
	}
}

// checkConstraint fails if target cannot be declared with the type.
func (p *parser) checkConstraint(t *Type, target Expr) {
	if v, ok := target.(*Variable); ok && hasFixedType(v.Name) {
		p.failAt(t.Start, "the type of $"+v.Name+" cannot be changed")
	}
	switch lowerASCII(t.Name) {
	case "void", "ordered", "ref":
		p.failAt(t.Start, "a variable of this type is not supported")
	}
}

// hasFixedType reports whether name is one of the automatic variables whose type PowerShell sets.
func hasFixedType(name string) bool {
	switch lowerASCII(name) {
	case "_", "args", "input", "myinvocation", "psboundparameters", "pscmdlet", "pscommandpath", "psscriptroot", "this":
		return true
	}
	return false
}
