package powershell

import (
	"slices"

	"permhook/internal/effects"
)

func (v value) equal(o value) bool {
	sameShape := v.kind == o.kind && v.many == o.many && v.isParameter == o.isParameter && v.class == o.class
	sameText := v.text == o.text && v.from == o.from && slices.Equal(v.choices, o.choices)
	return sameShape && sameText && sameFound(v.found, o.found) &&
		slices.Equal(v.blocks, o.blocks) && slices.Equal(v.keys, o.keys) && slices.EqualFunc(v.items, o.items, value.equal)
}

func sameFound(a, b *effects.Found) bool {
	return a == b || a != nil && b != nil && slices.Equal(a.Roots, b.Roots) && slices.Equal(a.Names, b.Names)
}

// or returns what holds whichever of two values is the real one.
func (v value) or(o value) value {
	switch {
	case v.equal(o):
		return v
	case v.kind == kindTable && o.kind == kindTable && v.class == o.class && slices.Equal(v.keys, o.keys):
		return v.orByEntry(o)
	case v.isEmpty():
		return o.collapsed()
	case o.isEmpty():
		return v.collapsed()
	case v.kind == kindList || o.kind == kindList:
		return v.collapsed().or(o.collapsed())
	}
	both := value{kind: commonKind(v, o), text: hole, many: v.many || o.many, found: commonFound(v.found, o.found)}
	both.choices = commonChoices(v, o)
	both.many = both.many || both.kind >= kindData
	if v.text == o.text && both.kind < kindData {
		both.text = v.text
	}
	if both.kind == kindBlock {
		both.blocks = union(v.blocks, o.blocks)
	}
	if v.text == o.text && v.from == o.from && both.kind < kindData {
		return both.withOrigins(v.from)
	}
	return both.madeFrom(v, o)
}

func (v value) isEmpty() bool { return v.kind == kindNull || v.kind == kindList && len(v.items) == 0 }

func (v value) orByEntry(o value) value {
	v.items, v.many = slices.Clone(v.items), v.many || o.many
	for i := range v.items {
		v.items[i] = v.items[i].or(o.items[i])
	}
	return v
}

// collapsed returns a value that is no list, and stands for any number of the objects in v.
func (v value) collapsed() value {
	all := value{many: true}
	for _, item := range v.flattened() {
		switch {
		case all.kind == kindNull:
			all = item
		case item.kind != kindNull:
			all = all.or(item)
		}
	}
	all.many = true
	return all
}

// forgotten returns what is still known of a value whose elements may have been replaced by another value.
func (v value) forgotten(other value) value {
	if v.isData() && other.isData() {
		return some(kindData).madeFrom(v, other)
	}
	return anything().madeFrom(v, other)
}

// possibleTexts returns each string that a value may be, or nil if those are not known.
func (v value) possibleTexts() []string {
	switch {
	case v.isKnownText():
		return []string{v.text}
	case v.kind == kindText && !v.many:
		return v.choices
	}
	return nil
}

func commonChoices(a, b value) []string {
	first, second := a.possibleTexts(), b.possibleTexts()
	if all := union(first, second); first != nil && second != nil && len(all) > 1 && len(all) <= maxChoices {
		return all
	}
	return nil
}

func commonKind(a, b value) kind {
	switch {
	case a.kind == b.kind && a.kind != kindTable && a.kind != kindType:
		return a.kind
	case a.isData() && b.isData():
		return kindData
	}
	return kindAny
}

// commonFound returns a search that covers two others, or nil unless both are searches.
func commonFound(a, b *effects.Found) *effects.Found {
	if a == nil || b == nil {
		return nil
	}
	both := &effects.Found{Roots: union(a.Roots, b.Roots)}
	if len(a.Names) > 0 && len(b.Names) > 0 {
		both.Names = union(a.Names, b.Names)
	}
	return both
}

// union returns a list with the elements of another that it lacks, and leaves both as they are.
func union[T comparable](list, more []T) []T {
	for _, element := range more {
		if !slices.Contains(list, element) {
			list = append(slices.Clip(list), element)
		}
	}
	return list
}
