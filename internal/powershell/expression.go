package powershell

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
)

// eval follows an expression, and returns its value.
func (w *walker) eval(x syntax.Expr) value {
	if !w.Spend(follow.PriceOfNode) {
		return anything()
	}
	switch x := x.(type) {
	case *syntax.String:
		w.Spend(len(x.Value) / follow.PriceOfNode)
		return textValue(strings.ReplaceAll(x.Value, holeVariable, hole)).withOrigins(w.scriptHoles)
	case *syntax.Expandable:
		return w.expand(x)
	case *syntax.Number:
		return numberLiteral(x.Text)
	case *syntax.Variable:
		return w.readVariable(x)
	case *syntax.List:
		return listValue(w.evalAll(x.Elems)...).nested()
	case *syntax.Paren:
		return w.valueOf(x.X)
	case *syntax.SubExpr:
		return w.subexpression(x)
	case *syntax.Hash:
		return w.table(x)
	case *syntax.Script:
		return w.blockValue(x, w.source)
	case *syntax.Type:
		return typeValue(x.Name)
	}
	v := w.operation(x)
	if !v.isKnown() {
		w.errors++
	}
	return v
}

// operation follows an expression that may end in an error.
func (w *walker) operation(x syntax.Expr) value {
	switch x := x.(type) {
	case *syntax.Cast:
		return w.convert(typeName(x.Type.Name), w.eval(x.X))
	case *syntax.Unary:
		return w.unary(x)
	case *syntax.Binary:
		return w.binary(x)
	case *syntax.Ternary:
		var first, second value
		w.eval(x.Cond)
		w.perhaps(func() { first = w.eval(x.Then) })
		w.perhaps(func() { second = w.eval(x.Else) })
		return first.or(second)
	case *syntax.Index:
		object := w.eval(x.X)
		return indexed(object, w.eval(x.Index))
	case *syntax.Member:
		object := w.eval(x.X)
		if x.Static {
			return w.staticProperty(object, w.eval(x.Name))
		}
		return w.property(object, w.eval(x.Name))
	case *syntax.Call:
		return w.methodCall(x)
	}
	return w.notUnderstood(unknownSyntax)
}

func (w *walker) evalAll(list []syntax.Expr) []value {
	values := make([]value, len(list))
	for i, x := range list {
		values[i] = w.eval(x)
	}
	return values
}

// nested returns a new list whose elements that stand for many are each one list of those.
func (v value) nested() value {
	for i, item := range v.items {
		if item.many && item.kind != kindList {
			v.items[i] = listValue(item)
		}
	}
	return v
}

// numberLiteral returns the value of a number, which is known only in its plain decimal form.
func numberLiteral(text string) value {
	if n, err := strconv.ParseInt(text, 10, 32); err == nil && strconv.Itoa(int(n)) == text {
		return numberValue(int(n))
	}
	return one(kindNumber)
}

func (w *walker) expand(x *syntax.Expandable) value {
	parts := w.evalAll(x.Parts)
	if len(parts) == 1 {
		return parts[0].asText()
	}
	return concatenated(parts...)
}

// concatenated returns the texts of some values as one.
func concatenated(parts ...value) value {
	joined := joinedTexts(parts)
	i := slices.IndexFunc(parts, func(part value) bool { return !part.isKnown() })
	if i < 0 || strings.Count(joined.text, hole) != 1 || parts[i].str() != hole {
		return joined
	}
	for _, choice := range parts[i].possibleTexts() {
		joined.choices = append(joined.choices, strings.Replace(joined.text, hole, choice, 1))
	}
	return joined
}

func joinedTexts(parts []value) value {
	var text strings.Builder
	var from follow.Origins
	for _, part := range parts {
		text.WriteString(part.str())
		from |= part.asText().origins()
	}
	if text.Len() > maxText {
		return one(kindText).madeFrom(parts...)
	}
	if from != follow.FromMktemp || strings.Contains(text.String(), "..") {
		from = from.Changed()
	}
	return textValue(text.String()).withOrigins(from)
}

func (w *walker) subexpression(x *syntax.SubExpr) value {
	errors := w.errors
	list := w.capture(func() {
		for _, stmt := range x.Stmts {
			w.output.mayHaveEnded = w.output.mayHaveEnded || w.errors != errors
			w.statement(stmt)
		}
	})
	if x.Array {
		return list
	}
	return captured(list)
}

func (w *walker) table(x *syntax.Hash) value {
	table, keysKnown := value{kind: kindTable, text: hole}, true
	var keys []value
	for _, entry := range x.Entries {
		key := w.eval(entry.Key)
		keys, keysKnown = append(keys, key), keysKnown && key.isKnownText()
		table.keys, table.items = append(table.keys, key.text), append(table.items, w.valueOf(entry.Value))
	}
	if !keysKnown {
		return table.forgotten(listValue(keys...))
	}
	return table
}

// indexed returns the element of an object at an index, or the elements at several.
func indexed(object, index value) value {
	n, isNumber := index.integer()
	switch {
	case object.isTable() && index.isKnownText():
		return entryOrUnknown(object, index.text)
	case object.kind == kindTable:
		return object.forgotten(object)
	case object.kind == kindList && isExact(object) && isNumber:
		if n < 0 {
			n += len(object.items)
		}
		if n < 0 || n >= len(object.items) {
			return value{}
		}
		return object.items[n]
	case object.kind == kindText: // it may be a single string, and so give a character
		return some(kindText).madeFrom(object)
	case object.kind == kindList && slices.ContainsFunc(object.items, func(v value) bool { return v.kind == kindText }):
		return object.collapsed().or(some(kindText))
	}
	return object.collapsed()
}

// entryOrUnknown returns an entry of a table. A key that it lacks may name one of its own properties.
func entryOrUnknown(table value, key string) value {
	if entry, ok := table.entry(key); ok {
		return entry
	}
	return table.forgotten(table)
}
