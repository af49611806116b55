package bash

import (
	"slices"
	"strings"

	"permhook/internal/follow"
)

// A value is what is known of a variable or a function.
type value struct {
	text string
	// items holds the elements of an array, if they are known. text is then the first.
	items []string
	// bodies has a bit for each of the line's definitions that the function may have. With maybe, it may have none.
	bodies uint64
	maybe  bool
	// numeric is set if text, though unknown, is a number.
	numeric  bool
	exported bool
	// from holds the origins of the unknown text, if more is known of them than that they may be any.
	from follow.Origins
	// fixed marks a variable that an assignment may fail to change, and array one that may be an array.
	fixed, array bool
}

var (
	unknownValue = value{text: Hole, maybe: true}
	someNumber   = value{text: Hole, numeric: true}
)

func allDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

func (v *value) isNumber() bool {
	return v.numeric || len(v.text) < follow.MaxPath && allDigits(strings.TrimPrefix(strings.TrimSpace(v.text), "-"))
}

// listValue returns the array of some words.
func listValue(words []Word) value {
	list := value{items: make([]string, len(words)), array: true}
	for i, word := range words {
		if word.Split {
			return value{text: Hole, array: true}
		}
		list.items[i] = word.Text
	}
	if len(words) > 0 {
		list.text = words[0].Text
	}
	return list
}

// element returns one element of an array.
func (v *value) element(index int) value {
	switch {
	case v.items == nil:
		return value{text: Hole, numeric: v.numeric && !v.array}
	case index < len(v.items):
		return value{text: v.items[index]}
	}
	return value{}
}

func (v *value) sameItems(o *value) bool {
	if (v.items == nil) != (o.items == nil) {
		return false
	}
	return isSameSlice(v.items, o.items) || slices.Equal(v.items, o.items)
}

func (v *value) equal(o *value) bool {
	sameText := v.text == o.text && v.numeric == o.numeric && v.from == o.from
	sameAttributes := v.exported == o.exported && v.fixed == o.fixed && v.array == o.array
	sameFunction := v.bodies == o.bodies && v.maybe == o.maybe
	return sameText && sameAttributes && sameFunction && v.sameItems(o)
}

// or returns what holds whichever of two values is the real one.
func (v *value) or(o *value) value {
	both := value{
		text: v.text, numeric: v.numeric, bodies: v.bodies | o.bodies, maybe: v.maybe || o.maybe,
		exported: v.exported && o.exported, fixed: v.fixed || o.fixed, array: v.array || o.array,
	}
	if v.text != o.text || v.numeric != o.numeric {
		both.text, both.numeric = Hole, v.isNumber() && o.isNumber()
	}
	if v.from != 0 || o.from != 0 {
		both.from = v.origins() | o.origins()
	}
	if both.from != 0 && v.text != o.text {
		both.from = both.from.Changed()
	}
	if v.sameItems(o) {
		both.items = v.items
	}
	return both
}
