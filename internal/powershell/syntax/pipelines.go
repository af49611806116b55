package syntax

// chain reads an assignment, or pipelines joined by && and ||, with any & after them.
func (p *parser) chain() Stmt {
	var first Expr
	if p.atExpression() {
		first = p.expression()
		if op := p.acceptAssignment(); op != "" {
			p.checkTarget(first, op)
			p.skipLines()
			value := p.statement()
			return &Assign{between(first, value), first, op, value}
		}
	}
	var stmt Stmt = p.pipeline(first)
	for links := 1; p.at("&&") || p.at("||"); links++ {
		p.checkLinks(links)
		op := p.src[p.pos : p.pos+2]
		p.pos += len(op)
		p.skipLines()
		right := p.pipeline(p.optionalExpression())
		stmt = &Chain{between(stmt, right), op, stmt, right}
	}
	if p.accept("&") {
		return &Background{stmt.Source(), stmt}
	}
	return stmt
}

func (p *parser) optionalExpression() Expr {
	if !p.atExpression() {
		return nil
	}
	return p.expression()
}

// pipeline reads stages joined by |, and the space after them. first is the expression that it starts with, or nil.
func (p *parser) pipeline(first Expr) *Pipeline {
	var stages []Stage
	if first != nil {
		stages = append(stages, p.expressionStage(first))
	} else {
		stages = append(stages, p.command())
	}
	for p.acceptPipe() {
		if p.skipLines(); p.atExpression() {
			p.fail("an expression can only start a pipeline")
		}
		stages = append(stages, p.command())
	}
	if !endsCommand(p.peek()) {
		p.unexpected()
	}
	return &Pipeline{between(stages[0], stages[len(stages)-1]), stages}
}

// acceptPipe consumes a | that is next, or that starts the next line. Lines of comments may come before it.
func (p *parser) acceptPipe() bool {
	start := p.pos
	// In a string, PowerShell looks for the pipe at the wrong offset.
	for comment := !p.inString; comment && p.acceptNewline(); {
		comment = false
		for p.pos = p.endOfRun(p.pos, isSpace); p.acceptComment(); p.pos = p.endOfRun(p.pos, isSpace) {
			comment = true
		}
	}
	if !p.at("||") && p.accept("|") {
		return true
	}
	p.pos = start
	return false
}

func (p *parser) expressionStage(x Expr) *ExprStage {
	stage := &ExprStage{Span: x.Source(), X: x}
	for p.skipSpace(); p.atRedirect(); p.skipSpace() {
		stage.Redirects = p.appendRedirect(stage.Redirects)
		stage.End = p.pos
	}
	return stage
}

func (p *parser) atRedirect() bool {
	return p.at(">") || isOneOf(p.peek(), "123456*") && p.peekSecond() == '>'
}

// appendRedirect reads a redirect, and adds it to the earlier ones of the same stage.
func (p *parser) appendRedirect(earlier []*Redirect) []*Redirect {
	redirect, start := &Redirect{Stream: '1'}, p.pos
	if !p.at(">") {
		redirect.Stream = byte(p.next())
	}
	if redirect.Stream == '1' || !p.accept(">&1") {
		p.pos += len(">")
		redirect.Append = p.accept(">")
		p.skipSpace()
		redirect.Target = p.argument()
	}
	redirect.Span = p.spanFrom(start)
	for _, other := range earlier {
		if other.Stream == redirect.Stream {
			p.failAt(start, "the stream is redirected twice")
		}
	}
	return append(earlier, redirect)
}
