package inline

import "permhook/internal/effects"

// A reader goes once through the tokens of a program. It knows names, strings, sums, brackets, calls and assignments,
// which the four languages write much alike, and steps over all else.
type reader struct {
	Code
	tokens []token
	// next is the place of the token to be read.
	next  int
	depth int
	// variables holds the value that each name was last given.
	variables map[string]value
	// dir is the working directory, from the one at the start. It is a hole once it is unknown.
	dir     string
	effects []Effect
	// tooDeep is set once the limit on nesting has ended the reading.
	tooDeep bool
}

// peek returns a token by its distance from the next one.
func (r *reader) peek(distance int) token {
	if i := r.next + distance; 0 <= i && i < len(r.tokens) {
		return r.tokens[i]
	}
	return token{}
}

func (r *reader) take() token {
	r.next++
	return r.peek(-1)
}

// skip moves past a mark, and reports whether it was next.
func (r *reader) skip(mark string) bool {
	found := r.peek(0).is(mark)
	if found {
		r.next++
	}
	return found
}

func (r *reader) skipLineBreaks() {
	for r.peek(0).is("\n") {
		r.next++
	}
}

// atEndOfItem reports whether a comma, a closing bracket or the end of the code is next.
func (r *reader) atEndOfItem() bool { return r.peek(0).kind == endToken || r.peek(0).isMark(", ) ] }") }

// atEndOfValue reports whether nothing more belongs to the expression that has been read.
func (r *reader) atEndOfValue() bool {
	next := r.peek(0)
	if isRubyOrPerl(r.Language) && (next.isName("if unless or and do end for foreach while") || next.is("||")) {
		return true
	}
	return r.atEndOfItem() || next.is("\n") || next.is(";")
}

// statements reads the whole program, and returns the value of its last statement.
func (r *reader) statements() (last value) {
	for r.peek(0).kind != endToken {
		if r.atEndOfValue() {
			r.declare(r.take())
		} else {
			last = r.whole()
		}
	}
	return last
}

// whole reads an expression to its end. One with an operator that the reader lacks is unknown.
func (r *reader) whole() value {
	v := r.expression()
	for !r.atEndOfValue() {
		r.expression()
		v = value{}
	}
	return v
}

// expression reads an assignment or a sum, or else steps over one token.
func (r *reader) expression() value {
	r.depth++
	defer func() { r.depth-- }()
	if r.depth > maxDepth {
		r.next, r.tooDeep = len(r.tokens), true
	}
	if r.readAssignment() {
		return value{}
	}
	v := r.operand()
	for {
		switch {
		case r.skip("+"), r.Language == effects.Python && v.isText() && r.peek(0).kind == stringToken:
			r.skipLineBreaks()
			v = v.plus(r.operand())
		case (v.kind == pathValue || v.kind == temporaryValue) && r.skip("/"):
			v = joinPaths([]value{v, r.operand()}, true).asPath()
		default:
			return v
		}
	}
}

// operand reads a value with the members, calls and subscripts that follow it.
func (r *reader) operand() value {
	if r.atEndOfItem() {
		return value{}
	}
	for r.peek(0).isName("await new") {
		r.next++
	}
	if first := r.peek(0); first.kind == markToken && !first.isMark("( [ {") {
		r.next++
		if first.is(".") && r.peek(0).kind == nameToken { // a member of something that was stepped over
			r.next++
		}
		return value{}
	}
	return r.suffixes(r.primary())
}

func (r *reader) primary() value {
	switch first := r.take(); first.kind {
	case stringToken:
		return stringOf(first.text)
	case markToken:
		return r.brackets(first.text)
	case nameToken:
		if r.declare(first) {
			return value{}
		}
		if v, assigned := r.variables[first.text]; assigned {
			return v
		}
		return r.named(first.text)
	default:
		if first.text == "0" { // the descriptor of standard input
			return r.named(first.text)
		}
		return value{}
	}
}

func (r *reader) suffixes(v value) value {
	for {
		switch {
		case r.peek(0).is(".") && r.peek(1).kind == nameToken:
			r.next++
			v = r.member(v, r.take().text)
		case v.kind == unknownValue && r.peek(-1).kind == nameToken && !r.peek(-2).is(".") && !r.takesBareStatement():
			return v // after a keyword, a bracket starts a value of its own
		case r.skip("("):
			method := r.peek(-2).text
			items := r.items()
			r.sends(v, method, items)
			v = r.call(v, items)
		case r.isTaggedLiteral(v):
			v = r.call(v, []item{{value: stringOf(r.take().text)}})
		case r.takesBareArguments(v):
			return r.call(v, r.bareItems())
		case r.takesBareStatement():
			method := r.peek(-1).text
			r.sends(v, method, []item{{value: r.expression()}})
			return value{}
		case r.skip("["), v.kind == environmentValue && r.Language == effects.Perl && r.skip("{"):
			v = r.subscript(v, r.items())
		default:
			return v
		}
	}
}

func (r *reader) subscript(v value, keys []item) value {
	if v.kind == inputValue {
		return v
	}
	if v.kind != environmentValue || len(keys) != 1 {
		return value{}
	}
	if r.Language == effects.Perl && keys[0].kind == namedValue { // $ENV{HOME}
		return r.environmentVariable(stringOf(keys[0].text))
	}
	return r.environmentVariable(keys[0].value)
}

// brackets reads what follows an opening bracket: a value in parentheses, a list, an object or a block.
func (r *reader) brackets(opener string) value {
	if opener == "{" {
		r.forgetBlockParameters()
	}
	items := r.items()
	switch {
	case r.destructure(opener, items):
		return value{}
	case opener == "(" && len(items) == 1:
		return items[0].value
	}
	return value{kind: listValue, items: items}
}

// items reads up to and past a closing bracket.
func (r *reader) items() []item {
	var items []item
	for {
		r.skipLineBreaks()
		if !r.atEndOfItem() {
			items = append(items, r.item())
		}
		if !r.take().is(",") {
			return items
		}
	}
}

// item reads up to a comma or a closing bracket.
func (r *reader) item() item {
	found := item{key: r.key()}
	r.skipLineBreaks()
	found.value = r.expression()
	for !r.atEndOfItem() {
		if !r.skip("\n") {
			r.expression()
			found.value = value{}
		}
	}
	found.variable = r.lastName()
	return found
}

// lastName returns the name that has just been read, or "".
func (r *reader) lastName() string {
	distance := -1
	for r.peek(distance).is("\n") {
		distance--
	}
	if last := r.peek(distance); last.kind == nameToken {
		return last.text
	}
	return ""
}

// key reads the name in front of an argument or a member, if there is one.
func (r *reader) key() string {
	var separators string
	switch r.Language {
	case effects.Python:
		separators = ": ="
	case effects.JavaScript:
		separators = ":"
	default:
		separators = ": =>"
	}
	if first := r.peek(0); first.kind != markToken && r.peek(1).isMark(separators) {
		r.next += 2
		return first.text
	}
	return ""
}

// isTaggedLiteral reports whether a function is called on a string with no code in it, as in JavaScript's $`make`.
func (r *reader) isTaggedLiteral(v value) bool {
	isLiteral := r.peek(0).kind == stringToken && !r.peek(1).is("+")
	return isLiteral && r.Language == effects.JavaScript && v.kind == namedValue && r.actionOf(v.text) == runs
}

// takesBareArguments reports whether a known function is called without parentheses, as in: system "make".
func (r *reader) takesBareArguments(v value) bool {
	if !isRubyOrPerl(r.Language) || v.kind != namedValue || r.actionOf(v.text) == noAction {
		return false
	}
	return r.peek(0).kind != markToken || r.atEndOfValue() || r.peek(0).isMark("+ [")
}

// bareItems reads arguments that have no parentheses around them.
func (r *reader) bareItems() []item {
	var items []item
	for !r.atEndOfValue() && !r.peek(0).is("+") {
		items = append(items, item{key: r.key(), value: r.whole()})
		if !r.skip(",") {
			break
		}
		r.skipLineBreaks()
	}
	return items
}
