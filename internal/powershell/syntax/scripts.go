package syntax

import "strings"

// scriptBody reads an optional param block and the statements after it. The caller sets the span.
func (p *parser) scriptBody() *Script {
	script := &Script{}
	if p.acceptKeyword("param") {
		p.expect("(")
		script.Params = p.params()
	}
	script.Stmts = p.statements()
	return script
}

func (p *parser) scriptBlock() *Script {
	p.expect("{")
	start := p.pos - 1
	noComma, inFinally := p.noComma, p.inFinally
	p.noComma, p.inFinally = false, false
	script := p.scriptBody()
	p.noComma, p.inFinally = noComma, inFinally
	p.expect("}")
	script.Span = p.spanFrom(start)
	return script
}

func (p *parser) function(start int, filter bool) *Function {
	p.skipLines()
	end := p.endOfRun(p.pos, func(r rune) bool { return isNamePart(r) || isOneOf(r, "-:.") })
	if !isNameStart(p.peek()) || !endsWord(p.runeAt(end)) {
		p.fail("expected a plain name for the function")
	}
	fn := &Function{Name: p.src[p.pos:end], Filter: filter}
	p.pos = end
	var params []*Param
	if p.skipLines(); p.accept("(") {
		params = p.params()
	}
	fn.Body = p.scriptBlock()
	if len(params) > 0 {
		if p.startsWithParam(fn.Body) {
			p.failAt(fn.Body.Start, "the function declares its parameters twice")
		}
		fn.Body.Params = params
	}
	fn.Span = p.spanFrom(start)
	return fn
}

// startsWithParam reports whether a script block has a param block, even an empty one.
func (p *parser) startsWithParam(block *Script) bool {
	inside := parser{src: p.src, pos: block.Start + len("{")}
	return inside.acceptKeyword("param")
}

// params reads declarations of parameters, and the closing parenthesis.
func (p *parser) params() []*Param {
	var params []*Param
	seen := map[string]bool{}
	p.commaSeparated(")", func() {
		param := p.param()
		name := strings.ToUpper(param.Name.Name)
		if seen[name] {
			p.failAt(param.Start, "the parameter is declared twice")
		}
		seen[name] = true
		params = append(params, param)
	})
	return params
}

func (p *parser) param() *Param {
	param, start := &Param{}, p.pos
	if p.at("[") {
		param.Types = []*Type{p.typeLiteral()}
		p.checkConstraint(param.Types[0], nil)
		p.skipLines()
	}
	param.Name = p.declaredVariable()
	param.Span = p.spanFrom(start)
	if p.skipLines(); p.accept("=") {
		p.skipLines()
		param.Default = p.expressionWith(commaEnds)
		param.End = param.Default.Source().End
	}
	return param
}
