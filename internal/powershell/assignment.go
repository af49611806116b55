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
	if v.isScalar() && v.isKnown() {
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

// holdsKnownParts reports whether a change in place could make something false that is known of a value.
func holdsKnownParts(v value) bool { return !v.isScalar() && v.kind < kindBlock }

// noteSharing notes that some values, which other variables may hold, are given to a variable.
func (w *walker) noteSharing(values ...value) {
	if !w.state.shares && slices.ContainsFunc(values, holdsKnownParts) {
		w.edit().shares = true
	}
}

// assignPart follows an assignment to an element or a property of an object. That is harmless for data, for a table
// and for one more kind of holder.
func (w *walker) assignPart(object syntax.Expr, key, v value, harmless kind) {
	old := w.eval(object)
	holder, isVariable := object.(*syntax.Variable)
	switch {
	case !old.isData() && old.kind != kindTable && old.kind != harmless:
		w.Unknown("setting a property of an object can change a file or a process")
	case isVariable && old.isTable() && key.isKnownText() && w.errors == w.errorsBefore:
		w.changeInPlace(holder, v)
		w.replaceRoot(holder, func(value) value { return old.withEntry(key.text, v) })
		return
	}
	w.changeInPlace(object, listValue(key, v))
}

// changeInPlace notes that an object, or one within it, may now hold another value.
func (w *walker) changeInPlace(object syntax.Expr, added value) {
	forget := func(old value) value {
		if old.kind == kindList {
			w.listChanges++
		}
		return old.forgotten(added)
	}
	root := rootVariable(object)
	if root == nil || w.state.shares {
		w.changeValues(func(v *variable) value {
			if holdsKnownParts(v.value) && !strings.Contains(v.name, ":") {
				return forget(v.value)
			}
			return v.value
		})
	}
	if root != nil {
		w.replaceRoot(root, forget)
	}
	w.noteSharing(added.elements()...)
}

// replaceRoot changes the value of a variable in the scope that has it.
func (w *walker) replaceRoot(root *syntax.Variable, change func(value) value) {
	name, level := w.scoped(qualifiedName(root))
	for found := w.state.find(name, level); found != nil; found = w.state.find(name, found.level-1) {
		changed := *found
		changed.value = change(found.value)
		w.put(changed)
		if !found.maybe {
			return
		}
	}
}

// rootVariable returns the variable whose elements and properties lead to an object, or nil.
func rootVariable(object syntax.Expr) *syntax.Variable {
	switch object := object.(type) {
	case *syntax.Variable:
		return object
	case *syntax.Index:
		return rootVariable(object.X)
	case *syntax.Member:
		return rootVariable(object.X)
	}
	return nil
}

func (w *walker) assignStatic(owner, property value) {
	const harmless = "console::outputencoding console::inputencoding net.servicepointmanager::securityprotocol"
	if owner.kind != kindType || !wordlist.Among(owner.class+"::"+strings.ToLower(property.str()), harmless) {
		w.Unknown("setting a static property can change what later commands do")
	}
}
