package syntax

// What a comma does in an expression.
const (
	commaJoins = false
	commaEnds  = true
)

// atExpression reports whether an expression is next. At the start of a pipeline, anything else is a command.
func (p *parser) atExpression() bool {
	op, _ := p.peekOperator()
	return isUnary(op) || p.at("[") || p.atVariable() || p.atQuotedOrBracketed() || p.operandNumberEnd() > p.pos
}

func (p *parser) atQuotedOrBracketed() bool {
	r := p.peek()
	if r == '@' {
		r = p.peekSecond()
	}
	return isQuote(r) || r == '(' || r == '{' || p.at("$(")
}

// expressionWith reads an expression in which a comma either joins values or ends the expression.
func (p *parser) expressionWith(noComma bool) Expr {
	outer := p.noComma
	p.noComma = noComma
	x := p.expression()
	p.noComma = outer
	return x
}

func (p *parser) expression() Expr {
	cond := p.binary(logical)
	if p.acceptOperator(func(op string) bool { return op == "?" }) == "" {
		return cond
	}
	p.enter()
	defer p.leave()
	p.skipLines()
	then := p.expression()
	p.expect(":")
	p.skipLines()
	otherwise := p.expression()
	return &Ternary{between(cond, otherwise), cond, then, otherwise}
}

// binary reads operands that are joined by operators of at least the given precedence.
func (p *parser) binary(lowest precedence) Expr {
	var x Expr
	if p.noComma {
		x = p.unary()
	} else {
		x = p.list(p.unary)
	}
	for links := 1; ; links++ {
		op := p.acceptOperator(func(op string) bool { return precedenceOf(op) >= lowest })
		if op == "" {
			return x
		}
		p.checkLinks(links)
		p.skipLines()
		y := p.binary(precedenceOf(op) + 1)
		x = &Binary{between(x, y), op, x, y}
	}
}

// unary reads an operand with the operators and casts before it, and any ++ or -- after it.
func (p *parser) unary() Expr {
	p.enter()
	defer p.leave()
	var x Expr
	switch op, end := p.peekOperator(); {
	case p.operandNumberEnd() > p.pos:
		x = p.postfix(p.operandNumber(p.operandNumberEnd()), asOperand)
	case isUnary(op):
		x = p.prefixed(op, end)
	case p.at("["):
		x = p.typeOrCast()
	default:
		x = p.postfix(p.primary(), asOperand)
	}
	if op := p.acceptOperator(isIncrement); op != "" {
		p.checkTarget(x, op)
		return &Unary{Span: p.spanFrom(x.Source().Start), Op: op, Post: true, X: x}
	}
	return x
}

func isIncrement(op string) bool { return op == "++" || op == "--" }

// prefixed reads the unary operator that ends at end, and its operand.
func (p *parser) prefixed(op string, end int) Expr {
	start := p.pos
	if op == "," && p.noComma || op == "-isplit" || op == "-csplit" {
		p.unexpected()
	}
	if op == "!" && p.endOfAny(end, "0x", "0b") > end {
		p.unexpected() // PowerShell reads !0x1 as a command's name
	}
	p.pos = end
	p.skipLines()
	x := p.unary()
	if op == "," {
		return &List{p.spanFrom(start), []Expr{x}}
	}
	if isIncrement(op) {
		p.checkTarget(x, op)
	}
	return &Unary{Span: p.spanFrom(start), Op: op, X: x}
}

// primary reads a variable, or a value in quotes or brackets.
func (p *parser) primary() Expr {
	switch {
	case isQuote(p.peek()):
		return p.quoted()
	case p.atVariable():
		return p.variable()
	case p.at("("):
		return p.paren()
	case p.at("{"):
		return p.scriptBlock()
	case p.at("$(") || p.at("@("):
		return p.subExpression()
	case p.at("@{"):
		return p.hash()
	case p.at("@") && isQuote(p.peekSecond()):
		return p.hereString()
	}
	p.unexpected()
	return nil
}

func (p *parser) paren() *Paren {
	start, outer := p.pos, p.noComma
	p.noComma = false
	x := p.condition()
	p.noComma = outer
	return &Paren{p.spanFrom(start), x}
}

func (p *parser) subExpression() *SubExpr {
	start, outer := p.pos, p.noComma
	p.pos += len("$(")
	p.noComma = false
	stmts := p.statements()
	p.noComma = outer
	p.expect(")")
	return &SubExpr{p.spanFrom(start), p.src[start] == '@', stmts}
}
