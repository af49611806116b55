package powershell

import (
	"slices"
	"strings"

	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// assignment follows an assignment, and returns the value that it gives.
func (w *walker) assignment(stmt *syntax.Assign) value {
	reads := w.sharedReads
	var v value
	switch stmt.Op {
	case "=":
		v = w.valueOf(stmt.Value)
	case "??=":
		v = w.eval(stmt.Target)
		w.perhaps(func() { v = v.or(w.valueOf(stmt.Value)) })
	default:
		old := w.eval(stmt.Target)
		reads = w.sharedReads // the result is a new list
		v = w.arithmetic(strings.TrimSuffix(stmt.Op, "="), old, w.valueOf(stmt.Value))
	}
	if w.sharedReads != reads && !v.isScalar() && !w.state.shares {
		w.edit().shares = true
	}
	w.assign(stmt.Target, v)
	return v
}

// assign gives a value to a target. If its statement may have ended in an error, a variable may keep its old value.
func (w *walker) assign(target syntax.Expr, v value) {
	switch target := target.(type) {
	case *syntax.Variable:
		w.assignVariable(target, w.orOld(target, v))
	case *syntax.Cast:
		w.assignWithTypes(target, v)
	case *syntax.List:
		for i, element := range target.Elems {
			w.assign(element, share(v, i, i == len(target.Elems)-1))
		}
	case *syntax.Index:
		w.assignPart(target.X, w.eval(target.Index), v, kindList)
	case *syntax.Member:
		if target.Static {
			w.assignStatic(w.eval(target.X), w.eval(target.Name))
		} else {
			w.assignPart(target.X, w.eval(target.Name), v, kindTable)
		}
	default:
		w.Unknown(unknownSyntax)
	}
}

func (w *walker) orOld(target *syntax.Variable, v value) value {
	if w.errors == w.errorsBefore || !isScope(target.Prefix) {
		return v
	}
	name, level := w.scoped(qualifiedName(target))
	if old, mayExist, _ := w.state.lookUp(name, level); mayExist {
		return v.or(old)
	}
	if (v.isScalar() || v.kind == kindList) && v.isKnown() {
		return v.or(value{})
	}
	return v
}

func (w *walker) assignWithTypes(target *syntax.Cast, v value) {
	types, inner := []*syntax.Type{target.Type}, target.X
	for cast, ok := inner.(*syntax.Cast); ok; cast, ok = inner.(*syntax.Cast) {
		types, inner = append(types, cast.Type), cast.X
	}
	v, declared := w.convertAll(types, v)
	if !v.isKnown() && declared != "string" {
		w.errors++
	}
	if name, ok := inner.(*syntax.Variable); ok {
		w.declare(name, w.orOld(name, v), declared)
	} else {
		w.assign(inner, v)
	}
}

// share returns what one of several targets gets of a value. The last one gets all that is left.
func share(v value, place int, last bool) value {
	elements := v.elements()
	switch {
	case !isExact(v):
		return v.collapsed()
	case place >= len(elements):
		return value{}
	case last:
		return unwrapped(listValue(elements[place:]...))
	}
	return elements[place]
}

// isExact reports whether the number of a value's elements is known.
func isExact(v value) bool {
	return !v.many && v.kind < kindData && !slices.ContainsFunc(v.elements(), func(item value) bool { return item.many })
}

func (w *walker) assignStatic(owner, property value) {
	const harmless = "console::outputencoding console::inputencoding net.servicepointmanager::securityprotocol"
	if owner.kind != kindType || !wordlist.Among(owner.class+"::"+strings.ToLower(property.str()), harmless) {
		w.Unknown("setting a static property can change what later commands do")
	}
}
