package bash

import (
	"slices"

	"permhook/internal/effects"

	"mvdan.cc/sh/v3/syntax"
)

// assigned returns the value that an assignment leaves in its variable.
func (w *walker) assigned(a *syntax.Assign, s *state) value {
	v := w.newValue(a, s)
	if !effects.Known(v.text) {
		v.from = w.originsOfAssignment(a, s)
	}
	return v
}

func (w *walker) newValue(a *syntax.Assign, s *state) value {
	var v value
	if a.Array != nil {
		v = w.array(a.Array, s)
	} else {
		v = w.single(a.Value, s, asValue)
	}
	switch {
	case a.Index != nil:
		w.subscript(a.Index, s)
		return value{text: Hole, array: true}
	case a.Append:
		return w.appended(w.variable(a.Name.Value, s), v)
	}
	return v
}

// appended returns what += makes of two values.
func (w *walker) appended(old, more value) value {
	if more.items != nil && old.items != nil && len(old.items) < maxVariables {
		more.items = append(slices.Clip(old.items), more.items...)
		more.text = more.element(0).text
		return more
	}
	w.Spend(len(old.text))
	if more.array || w.Spent() {
		return value{text: Hole, array: more.array}
	}
	return value{text: old.text + more.text}
}

func (w *walker) array(list *syntax.ArrayExpr, s *state) value {
	var words []Word
	for _, elem := range list.Elems {
		if elem.Index != nil {
			w.subscript(elem.Index, s)
			w.string(elem.Value, s)
			words = append(words, anyWords)
		} else if elem.Value != nil {
			words = append(words, w.expandWord(elem.Value, s).words...)
		}
	}
	return listValue(words)
}

// writtenValue returns an assignment's value as it stands in the line, if that is all of the value.
func (w *walker) writtenValue(a *syntax.Assign) string {
	if a.Value == nil || a.Append {
		return Hole
	}
	return w.unquoted(a.Value.Parts, "")
}
