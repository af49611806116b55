package syntax

import "slices"

// statements reads statements up to a closing bracket or the end of the text.
func (p *parser) statements() []Stmt {
	var stmts []Stmt
	for p.skipSeparators(); p.peek() != eof && !isOneOf(p.peek(), ")}"); p.skipSeparators() {
		stmts = append(stmts, p.statement())
	}
	return stmts
}

func (p *parser) statement() Stmt {
	p.enter()
	defer p.leave()
	start := p.pos
	keyword := p.peekKeyword()
	p.pos += len(keyword)
	switch keyword {
	case "if":
		return p.ifStatement(start)
	case "foreach":
		return p.forEach(start)
	case "for":
		return p.forLoop(start)
	case "while":
		cond, body := p.condition(), p.block()
		return &While{Span: p.spanFrom(start), Cond: cond, Body: body}
	case "do":
		return p.doLoop(start)
	case "switch":
		return p.switchStatement(start)
	case "try":
		return p.try(start)
	case "function", "filter":
		return p.function(start, keyword == "filter")
	case "return", "exit", "throw", "break", "continue":
		return p.flow(start, keyword)
	case "begin", "class", "clean", "configuration", "data", "define", "dynamicparam", "end", "enum", "from",
		"inlinescript", "parallel", "param", "process", "sequence", "trap", "using", "var", "workflow":
		p.failAt(start, keyword+" is not supported here")
	}
	p.pos = start
	return p.chain()
}

func (p *parser) block() *Block {
	p.expect("{")
	start := p.pos - 1
	stmts := p.statements()
	p.expect("}")
	return &Block{p.spanFrom(start), stmts}
}

// condition reads a statement in parentheses.
func (p *parser) condition() Stmt {
	p.expect("(")
	p.skipLines()
	cond := p.chain()
	p.expect(")")
	return cond
}

func (p *parser) ifStatement(start int) *If {
	stmt := &If{}
	for from := start; ; from = p.pos - len("elseif") {
		cond, body := p.condition(), p.block()
		stmt.Clauses = append(stmt.Clauses, &IfClause{p.spanFrom(from), cond, body})
		if !p.acceptKeyword("elseif") {
			break
		}
	}
	if p.acceptKeyword("else") {
		stmt.Else = p.block()
	}
	stmt.Span = p.spanFrom(start)
	return stmt
}

func (p *parser) forEach(start int) *ForEach {
	p.expect("(")
	p.skipLines()
	loop := &ForEach{Var: p.declaredVariable()}
	if !endsWord(p.peek()) || !p.acceptKeyword("in") {
		p.fail("expected in")
	}
	p.skipLines()
	loop.In = p.chain()
	p.expect(")")
	loop.Body = p.block()
	loop.Span = p.spanFrom(start)
	return loop
}

func (p *parser) forLoop(start int) *For {
	p.expect("(")
	loop := &For{Init: p.forPart()}
	p.acceptAfterSpace(";")
	loop.Cond = p.forPart()
	p.acceptAfterSpace(";")
	loop.Post = p.forPart()
	p.expect(")")
	loop.Body = p.block()
	loop.Span = p.spanFrom(start)
	return loop
}

func (p *parser) forPart() Stmt {
	if p.skipLines(); isOneOf(p.peek(), ";)") {
		return nil
	}
	return p.chain()
}

func (p *parser) doLoop(start int) *While {
	loop := &While{Do: true, Body: p.block(), Until: p.acceptKeyword("until")}
	if !loop.Until && !p.acceptKeyword("while") {
		p.fail("expected while or until")
	}
	loop.Cond = p.condition()
	loop.Span = p.spanFrom(start)
	return loop
}

func (p *parser) switchStatement(start int) *Switch {
	stmt := &Switch{}
	for p.skipLines(); isDash(p.peek()); p.skipSpace() {
		p.next()
		flag := p.peekKeyword()
		if !slices.Contains([]string{"regex", "wildcard", "exact", "casesensitive"}, flag) {
			p.fail("this option of switch is not supported")
		}
		p.pos += len(flag)
		stmt.Flags = append(stmt.Flags, flag)
	}
	if !p.at("(") {
		p.fail("expected (")
	}
	stmt.Value = p.condition()
	p.expect("{")
	stmt.Clauses = p.switchClauses()
	stmt.Span = p.spanFrom(start)
	return stmt
}

// switchClauses reads at least one clause, and the closing brace.
func (p *parser) switchClauses() []*SwitchClause {
	var clauses []*SwitchClause
	hasDefault := false
	for p.skipLines(); len(clauses) == 0 || !p.accept("}"); p.skipSeparators() {
		clause, start := &SwitchClause{}, p.pos
		switch {
		case !p.acceptKeyword("default"):
			clause.Pattern = p.argument()
		case hasDefault:
			p.failAt(start, "a switch can have only one default")
		default:
			hasDefault = true
		}
		clause.Body = p.block()
		clause.Span = p.spanFrom(start)
		clauses = append(clauses, clause)
	}
	return clauses
}

func (p *parser) try(start int) *Try {
	stmt := &Try{Body: p.block()}
	for catchesAll := false; p.acceptKeyword("catch"); {
		if catchesAll {
			p.fail("a catch with no type must be the last")
		}
		clause := p.catch(p.pos - len("catch"))
		stmt.Catches = append(stmt.Catches, clause)
		catchesAll = len(clause.Types) == 0
	}
	if p.acceptKeyword("finally") {
		outer := p.inFinally
		p.inFinally = true
		stmt.Finally = p.block()
		p.inFinally = outer
	} else if len(stmt.Catches) == 0 {
		p.fail("expected catch or finally")
	}
	stmt.Span = p.spanFrom(start)
	return stmt
}

func (p *parser) catch(start int) *Catch {
	clause := &Catch{}
	p.skipLines()
	for more := p.at("["); more; more = p.accept(",") {
		p.skipLines()
		clause.Types = append(clause.Types, p.typeLiteral())
		p.skipLines()
	}
	clause.Body = p.block()
	clause.Span = p.spanFrom(start)
	return clause
}

func (p *parser) flow(start int, keyword string) *Flow {
	stmt := &Flow{Span: p.spanFrom(start), Keyword: keyword}
	if p.inFinally && keyword != "exit" && keyword != "throw" {
		p.failAt(start, keyword+" is not supported in a finally block")
	}
	if p.skipSpace(); p.atStatementEnd() {
		return stmt
	}
	if keyword == "break" || keyword == "continue" {
		p.fail("labels are not supported")
	}
	stmt.Value = p.chain()
	stmt.End = stmt.Value.Source().End
	return stmt
}

func (p *parser) atStatementEnd() bool { return p.peek() == eof || isOneOf(p.peek(), "\r\n;)}") }
