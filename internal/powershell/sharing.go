package powershell

import (
	"slices"
	"strings"

	"permhook/internal/powershell/syntax"
)

// Lists and tables are changed in place, and so for every variable that holds them.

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
	if added.isTraced() { // any variable that holds an unknown object may hold this one
		w.changeValues(func(v *variable) value {
			if v.value.kind >= kindData {
				return v.value.madeFrom(added)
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
