package syntax

const stopParsing = "--%"

// command reads a command, and the space after it.
func (p *parser) command() *Command {
	cmd, start := &Command{}, p.pos
	if p.at("&") || p.atLoneDot() {
		cmd.Op = string(p.next())
		p.skipSpace()
	}
	cmd.Name = p.commandName(cmd.Op != "")
	cmd.Span = p.spanFrom(start)
	optionsEnded := false
	for p.skipSpace(); !endsCommand(p.peek()); p.skipSpace() {
		if p.atRedirect() {
			cmd.Redirects = p.appendRedirect(cmd.Redirects)
		} else {
			endsOptions := p.atDoubleDash()
			cmd.Args = append(cmd.Args, p.element(optionsEnded))
			optionsEnded = optionsEnded || endsOptions
		}
		cmd.End = p.pos
	}
	return cmd
}

func (p *parser) commandName(afterOperator bool) Expr {
	if isDash(p.peek()) || isOneOf(p.peek(), ":+!") || p.at("@") && !afterOperator {
		p.unexpected()
	}
	name := p.argument()
	if _, literal := name.(*String); !literal && !afterOperator {
		// PowerShell would take the $ in a$b as part of the name.
		p.failAt(name.Source().Start, "a command's name must be plain text, or follow &")
	}
	return name
}

// atLoneDot reports whether a dot is next, and is a token of its own.
func (p *parser) atLoneDot() bool {
	return p.at(".") && (endsWord(p.peekSecond()) || isOneOf(p.peekSecond(), `$"'`))
}

func (p *parser) atDoubleDash() bool {
	return isDash(p.peek()) && isDash(p.peekSecond()) && endsWord(p.runeAt(p.after(p.after(p.pos))))
}

// element reads one of a command's arguments, in any of its forms.
func (p *parser) element(optionsEnded bool) Expr {
	start := p.pos
	switch end := p.parameterEnd(); {
	case p.atDoubleDash():
		p.pos = p.after(p.after(start))
		if optionsEnded {
			return p.bareFrom(start)
		}
		return &Parameter{Span: p.spanFrom(start), Text: p.src[start:p.pos], Name: "-"}
	case p.at(stopParsing) && endsWord(p.runeAt(start+len(stopParsing))):
		return p.restOfLine()
	case p.at("@") && p.atWholeVariable():
		return p.splat()
	case end == start || p.continuesAsWord(end):
		return p.list(p.argument)
	case optionsEnded:
		return p.argument()
	default:
		return p.parameter(end)
	}
}

// parameterEnd returns where the name of a parameter ends, after any colon. If none is next, it returns p.pos.
// Nothing in the name is expanded or escaped, and a dot ends it: -Dx=a.b is two arguments.
func (p *parser) parameterEnd() int {
	if !isDash(p.peek()) || !isNameStart(p.peekSecond()) && p.peekSecond() != '?' {
		return p.pos
	}
	end := p.endOfRun(p.pos, func(r rune) bool { return !endsWord(r) && !isQuote(r) && !isOneOf(r, ".[:") })
	if p.runeAt(end) == ':' {
		end++
	}
	return end
}

// continuesAsWord reports whether what looked like a parameter up to end is an ordinary word, as -m'text' is.
func (p *parser) continuesAsWord(end int) bool { return p.src[end-1] != ':' && isQuote(p.runeAt(end)) }

func (p *parser) parameter(end int) *Parameter {
	start := p.pos
	p.pos = end
	param := &Parameter{Text: p.src[start:end], Name: p.src[p.after(start):end]}
	if p.src[end-1] == ':' {
		param.Name = param.Name[:len(param.Name)-1]
		p.skipSpace()
		param.Spaced = p.pos > end
		param.Value = p.list(p.argument)
	}
	param.Span = p.spanFrom(start)
	return param
}

// restOfLine reads --% and the text that it protects.
func (p *parser) restOfLine() *StopParsing {
	start := p.pos
	p.pos += len(stopParsing)
	for quoted := false; p.peek() != eof && !isNewline(p.peek()); {
		if !quoted && (p.at("|") || p.at("&&")) {
			break
		}
		if isDoubleQuote(p.next()) {
			quoted = !quoted
		}
	}
	return &StopParsing{p.spanFrom(start), p.src[start+len(stopParsing) : p.pos]}
}

func (p *parser) splat() *Splat {
	name := p.variable()
	if isOneOf(p.peek(), ".[:") {
		p.unexpected()
	}
	return &Splat{name.Span, name}
}

// list reads one element, or a [*List] if commas follow.
func (p *parser) list(element func() Expr) Expr {
	first := element()
	if !p.acceptAfterSpace(",") {
		return first
	}
	elems := []Expr{first}
	for more := true; more; more = p.acceptAfterSpace(",") {
		p.skipLines()
		elems = append(elems, element())
	}
	return &List{between(first, elems[len(elems)-1]), elems}
}

// argument reads one value as it is written after a command's name. It need not end at a space: 'a'b is two.
func (p *parser) argument() Expr {
	p.enter()
	defer p.leave()
	var arg Expr
	if p.atQuotedOrBracketed() || p.at("$") && p.atWholeVariable() {
		arg = p.postfix(p.primary(), asArgument)
	} else {
		arg = p.bareArgument()
	}
	if text, ok := arg.(*String); ok && text.Value == stopParsing {
		p.failAt(text.Start, "--% is not supported here")
	}
	return arg
}

// bareArgument reads an argument that starts with no quote, bracket or whole variable.
func (p *parser) bareArgument() Expr {
	start := p.pos
	if endsWord(p.peek()) || p.at("<") || p.atRedirect() || p.atDoubleDash() || p.at("`") && p.peekSecond() == eof {
		p.unexpected()
	}
	if p.at("@") && (!isVariableStart(p.peekSecond()) || p.atWholeVariable()) {
		p.unexpected()
	}
	if end := p.numberEnd(start); end > start && endsWord(p.runeAt(end)) {
		p.pos = end
		return &Number{p.spanFrom(start), p.src[start:end]}
	}
	switch end := p.parameterEnd(); {
	case p.at("]") || p.atLoneDot():
		p.pos++
		return p.bareFrom(start)
	case p.at(":") && isNameStart(p.peekSecond()):
		return p.word(p.labelEnd())
	case end == start || p.continuesAsWord(end):
		return p.word(end)
	default:
		p.pos = end
		return p.bareFrom(start)
	}
}

// labelEnd returns how much of a word such as :name'x PowerShell takes literally. It reads the word as a label, and
// keeps the first character that shows it is not one, even if that is a quote or a $.
func (p *parser) labelEnd() int {
	end := p.endOfRun(p.pos+len(":"), isNamePart)
	if endsWord(p.runeAt(end)) {
		return end
	}
	return p.after(end)
}

// bareFrom returns the text from start to the current position as a word.
func (p *parser) bareFrom(start int) *String {
	return &String{Span: p.spanFrom(start), Value: p.src[start:p.pos]}
}
