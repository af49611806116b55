package powershell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"permhook/internal/ascii"
	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

func (w *walker) unary(x *syntax.Unary) value {
	v := w.eval(x.X)
	switch x.Op {
	case "!", "-not":
		if isTrue, known := v.truth(); known {
			return boolValue(!isTrue)
		}
		return one(kindBool)
	case "++", "--":
		stepped := one(kindNumber)
		if v.kind != kindNumber && v.kind != kindNull { // it may fail
			stepped = stepped.or(v)
		}
		w.assign(x.X, stepped)
		return stepped
	case "-", "+":
		return w.arithmetic(x.Op, numberValue(0), v)
	case "-bnot":
		return one(kindNumber)
	case "-join":
		return joinedText(v, textValue(""))
	case "-split":
		return some(kindText).madeFrom(v)
	}
	return w.notUnderstood(unknownSyntax, v)
}

func (w *walker) binary(x *syntax.Binary) value {
	left := w.eval(x.X)
	var right value
	if x.Op == "-and" || x.Op == "-or" || x.Op == "??" {
		w.perhaps(func() { right = w.eval(x.Y) })
	} else {
		right = w.eval(x.Y)
	}
	switch op := withoutCase(x.Op); op {
	case "+", "-", "*", "/", "%":
		return w.arithmetic(op, left, right)
	case "-band", "-bor", "-bxor", "-shl", "-shr":
		return one(kindNumber)
	case "-and", "-or", "-xor", "-contains", "-notcontains", "-in", "-notin", "-is", "-isnot":
		return one(kindBool)
	case "??":
		return left.or(right)
	case "..":
		return numberRange(left, right)
	case "-f":
		return formatted(left, right.elements())
	case "-join":
		return joinedText(left, right)
	case "-as":
		return w.convert(cmp.Or(right.class, typeName(right.str())), left).or(value{})
	case "-replace", "-split":
		return w.rewritten(op, left, right)
	case "-match", "-notmatch":
		w.noteMatches(left)
		return compared(left)
	case "-eq", "-ne", "-gt", "-ge", "-lt", "-le", "-like", "-notlike":
		return compared(left)
	}
	return w.notUnderstood(unknownSyntax, left, right)
}

// withoutCase returns an operator without the letter that says whether it heeds case: -creplace gives -replace.
func withoutCase(op string) string {
	const operators = "eq ne gt ge lt le like notlike match notmatch replace split contains notcontains in notin"
	if len(op) > 2 && (op[1] == 'c' || op[1] == 'i') && wordlist.Among(op[2:], operators) {
		return "-" + op[2:]
	}
	return op
}

// compared returns the result of a comparison. Of a list, it is the elements for which the comparison holds.
func compared(left value) value {
	switch {
	case left.isScalar():
		return one(kindBool)
	case left.kind == kindList && isExact(left):
		return left.subset()
	}
	return left.or(one(kindBool))
}

func (w *walker) arithmetic(op string, left, right value) value {
	a, leftKnown := left.integer()
	b, rightKnown := right.integer()
	switch isNumber := left.kind == kindNumber && !left.many; {
	case isNumber && leftKnown && rightKnown && op == "+":
		return numberValue(a + b)
	case isNumber && leftKnown && rightKnown && op == "-":
		return numberValue(a - b)
	case isNumber:
		w.errors++
		return one(kindNumber)
	case op == "+":
		return added(left, right)
	case op == "*":
		return left.forgotten(left)
	}
	return one(kindData).madeFrom(left, right)
}

func added(left, right value) value {
	switch {
	case left.kind == kindNull:
		return right
	case left.kind == kindText && !left.many:
		return concatenated(left, right)
	case left.kind == kindList && !left.many:
		return listValue(slices.Concat(left.items, right.elements())...)
	case left.kind == kindItem && right.collapsed().kind == kindItem:
		return left.or(right).collapsed()
	}
	return left.forgotten(right)
}

func numberRange(from, to value) value {
	first, firstKnown := from.integer()
	last, lastKnown := to.integer()
	if from.kind != kindNumber && to.kind != kindNumber { // it may be a range of letters
		return some(kindData)
	}
	if !firstKnown || !lastKnown || last < first || last-first >= maxRange {
		return some(kindNumber)
	}
	var numbers []value
	for n := first; n <= last; n++ {
		numbers = append(numbers, numberValue(n))
	}
	return listValue(numbers...)
}

func joinedText(list, separator value) value {
	if !isExact(list) || len(list.items)*len(separator.str()) > maxText {
		return one(kindText).madeFrom(list, separator)
	}
	return textValue(list.joined(separator.str())).madeFrom(list, separator)
}

// formatted returns the result of -f. Only plain places such as {0} are filled in.
func formatted(format value, args []value) value {
	unknown := one(kindText).madeFrom(append([]value{format}, args...)...)
	rest := format.str()
	hasEscapes := strings.Contains(rest, "{{") || strings.Contains(rest, "}}")
	if !effects.Known(rest) || !isExact(listValue(args...)) || hasEscapes {
		return unknown
	}
	var text strings.Builder
	for text.Len() <= maxText {
		before, after, opens := strings.Cut(rest, "{")
		text.WriteString(before)
		place, after, closes := strings.Cut(after, "}")
		n, err := strconv.Atoi(place)
		switch {
		case strings.Contains(before, "}") || opens && !closes:
			return unknown
		case !opens:
			return textValue(text.String()).withOrigins(unknown.from)
		case err == nil && ascii.IsNumber(place) && n < len(args) && args[n].isScalar():
			text.WriteString(args[n].text)
		default:
			text.WriteString(hole)
		}
		rest = after
	}
	return unknown
}

// rewritten returns the result of -replace or -split, either of which may run a script block.
func (w *walker) rewritten(op string, text, operands value) value {
	result := value{kind: kindText, text: hole, many: op == "-split" || !text.isScalar()}.madeFrom(text, operands)
	for _, operand := range operands.elements() {
		if operand.kind == kindBlock {
			result = result.madeFrom(w.capture(func() { w.write(w.each(some(kindData).madeFrom(text), operand)) }))
		}
	}
	args := operands.elements()
	if !text.isScalar() || !text.isKnown() || !operands.isKnown() || len(args) == 0 || !isPlainPattern(args[0].text) {
		return result
	}
	switch {
	case op == "-split" && len(args) == 1:
		return w.textList(strings.Split(text.text, args[0].text))
	case op == "-replace" && len(args) == 2 && args[1].kind == kindText && !strings.Contains(args[1].text, "$"):
		return replaced(text.text, args[0].text, args[1].text)
	}
	return result
}

// isPlainPattern reports whether a regular expression matches only itself, whether or not case matters.
func isPlainPattern(pattern string) bool {
	return pattern != "" && strings.Trim(pattern, " ,;:/-_=#@!%&~0123456789") == ""
}

func replaced(text, old, replacement string) value {
	if old == "" || strings.Count(text, old)*len(replacement) > maxText {
		return one(kindText)
	}
	return textValue(strings.ReplaceAll(text, old, replacement))
}

func (w *walker) textList(texts []string) value {
	items := make([]value, len(texts))
	for i, text := range texts {
		items[i] = textValue(text)
	}
	list := listValue(items...)
	w.Spend(list.size())
	return list
}
