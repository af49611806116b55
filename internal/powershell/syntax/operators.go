package syntax

import (
	"strings"

	"permhook/internal/ascii"
)

// A precedence says how tightly a binary operator binds. A comma binds more tightly than all of them.
type precedence int

const (
	notBinary precedence = iota
	logical
	bitwise
	comparison
	coalescing
	additive
	multiplicative
	formatting
	ranging
)

// peekOperator returns the operator that is next in an expression, in lower case and with plain dashes, and the offset
// after it. If there is none, op is empty or is not an operator's name.
func (p *parser) peekOperator() (op string, end int) {
	if !isDash(p.peek()) {
		for _, op := range [...]string{
			"??=", "??", "?", "..", "++", "+=", "+", "*=", "*>", "*", "/=", "/", "%=", "%", "=", "!", ",",
		} {
			if p.at(op) {
				return op, p.pos + len(op)
			}
		}
		return "", p.pos
	}
	name := p.after(p.pos)
	switch r := p.runeAt(name); {
	case isDash(r):
		return "--", p.after(name)
	case r == '=':
		return "-=", name + 1
	}
	end = p.endOfRun(name, ascii.IsLetter)
	return "-" + lowerASCII(p.src[name:end]), end
}

func precedenceOf(op string) precedence {
	switch op {
	case "-and", "-or", "-xor":
		return logical
	case "-band", "-bor", "-bxor":
		return bitwise
	case "-is", "-isnot", "-as", "-join", "-shl", "-shr":
		return comparison
	case "??":
		return coalescing
	case "+", "-":
		return additive
	case "*", "/", "%":
		return multiplicative
	case "-f":
		return formatting
	case "..":
		return ranging
	}
	for _, prefix := range [...]string{"-", "-i", "-c"} {
		if name, ok := strings.CutPrefix(op, prefix); ok && hasCaseForms(name) {
			return comparison
		}
	}
	return notBinary
}

// hasCaseForms reports whether name is an operator that also has an i form and a c form: -eq, -ieq and -ceq.
func hasCaseForms(name string) bool {
	switch name {
	case "eq", "ne", "ge", "gt", "le", "lt", "like", "notlike", "match", "notmatch", "contains", "notcontains",
		"in", "notin", "replace", "split":
		return true
	}
	return false
}

func isUnary(op string) bool {
	switch op {
	case "!", "-not", "-bnot", "-", "+", "++", "--", "-join", "-split", "-isplit", "-csplit", ",":
		return true
	}
	return false
}

// acceptOperator consumes the next operator on this line if it passes the test. If not, it consumes nothing and
// returns "".
func (p *parser) acceptOperator(test func(op string) bool) string {
	start := p.pos
	p.skipSpace()
	op, end := p.peekOperator()
	if !test(op) {
		op, end = "", start
	}
	p.pos = end
	return op
}

func (p *parser) acceptAssignment() string {
	return p.acceptOperator(func(op string) bool { return strings.HasSuffix(op, "=") })
}

// checkTarget fails unless the operator can change x.
func (p *parser) checkTarget(x Expr, op string) {
	ok := false
	switch x := x.(type) {
	case *Variable:
		ok = x.Prefix != "using"
	case *Index:
		ok = p.src[x.X.Source().End] != '?'
	case *Member:
		ok = p.src[x.X.Source().End] != '?'
	case *Cast:
		p.checkConstraint(x.Type, x.X)
		p.checkTarget(x.X, op)
		_, list := x.X.(*List)
		ok = !list
	case *List:
		for _, elem := range x.Elems {
			p.checkTarget(elem, op)
		}
		ok = op == "="
	}
	if !ok {
		p.failAt(x.Source().Start, op+" cannot change this")
	}
}
