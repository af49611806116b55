package powershell

import (
	"slices"
	"strconv"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
)

// A kind is what is known of a value's type.
type kind uint8

const (
	kindNull     kind = iota
	kindText          // a string, which may have holes
	kindNumber        // its text is a Hole unless it is a known whole number
	kindBool          // its text is "True", "False" or a Hole
	kindLocation      // a path object, as $PWD and Resolve-Path give. Its text is the absolute path.
	kindItem          // a file or a directory, as Get-Item gives. Its text is the absolute path.
	kindList
	kindTable
	kindBlock
	kindType // a type, which class names
	kindData // an unknown value whose methods and properties reach nothing outside it: JSON, a date, a match
	kindAny
)

// A value is what is known of an object, or of a run of objects. The zero value is $null. Values share their slices,
// which are never changed.
type value struct {
	kind kind
	// text is the value as a string, with a Hole for each unknown part.
	text string
	// many is set if it stands for any number of such objects, or for none, as the lines of a file do.
	many bool
	// items holds the elements of a list, which may each be many, or the values of a table in step with its keys.
	items []value
	keys  []string
	// choices holds the few known strings that it may be, if its text has a Hole only because branches differ.
	choices []string
	// class is the [typeName] of a type. It also marks a custom object, and an [environmentEntry].
	class string
	// found is set if it is an item that a search finds, or the full path of one. Its roots are absolute.
	found *effects.Found
	// blocks holds each script block that it may be.
	blocks []*block
	// from holds the origins of what is unknown, if more is known of them than that they may be any.
	from follow.Origins
	// isParameter marks an element of $args that was written as a parameter, which splatting makes one again.
	isParameter bool
}

func textValue(text string) value { return value{kind: kindText, text: text} }

func numberValue(n int) value { return value{kind: kindNumber, text: strconv.Itoa(n)} }

func boolValue(b bool) value {
	if b {
		return value{kind: kindBool, text: "True"}
	}
	return value{kind: kindBool, text: "False"}
}

func typeValue(written string) value {
	return value{kind: kindType, text: hole, class: typeName(written)}
}

func listValue(items ...value) value { return value{kind: kindList, text: hole, items: items} }

// locationValue returns the path object for an absolute path.
func locationValue(name string) value { return value{kind: kindLocation, text: name} }

// one returns one unknown object of a kind, and some returns any number of them.
func one(k kind) value  { return value{kind: k, text: hole} }
func some(k kind) value { return value{kind: k, text: hole, many: true} }

// anything returns the value of which nothing is known.
func anything() value { return some(kindAny) }

// isScalar reports whether the value is one object that holds no others.
func (v value) isScalar() bool { return !v.many && v.kind <= kindItem }

// isKnown reports whether all of the value is known.
func (v value) isKnown() bool {
	switch {
	case v.many:
		return false
	case v.kind == kindList, v.kind == kindTable:
		return !slices.ContainsFunc(v.items, func(item value) bool { return !item.isKnown() })
	}
	return v.kind == kindBlock || v.kind == kindType || effects.Known(v.text)
}

// isData reports whether the value holds nothing whose methods could reach the disk or run code.
func (v value) isData() bool {
	if v.kind == kindAny || v.kind == kindItem || v.kind == kindBlock || v.kind == kindType {
		return false
	}
	return !slices.ContainsFunc(v.items, func(item value) bool { return !item.isData() })
}

// origins returns where the unknown parts of the value may have come from. It is 0 for a known value.
func (v value) origins() follow.Origins {
	from := v.from
	for _, item := range v.items {
		from |= item.origins()
	}
	if from == 0 && !v.isKnown() {
		return follow.FromAnywhere
	}
	return from
}

// isTraced reports whether the value may hold a secret or a download, so that it matters where it goes.
func (v value) isTraced() bool { return v.origins().Changed() != follow.FromAnywhere }

// withOrigins returns the value with more origins for its unknown parts.
func (v value) withOrigins(from follow.Origins) value {
	switch {
	case v.kind == kindList || v.kind == kindTable:
		v.items = slices.Clone(v.items)
		for i, item := range v.items {
			v.items[i] = item.withOrigins(from)
		}
	case v.kind != kindBlock && !effects.Known(v.text):
		v.from |= from
	}
	return v
}

// madeFrom returns the value with the origins that it keeps of others from which it is computed.
func (v value) madeFrom(sources ...value) value {
	var from follow.Origins
	for _, source := range sources {
		from |= source.origins()
	}
	return v.withOrigins(from.Changed())
}

// elements returns the objects that a pipeline or a loop gets from the value. Each may be many.
func (v value) elements() []value {
	if v.kind == kindList {
		return v.items
	}
	return []value{v}
}

// flattened returns the objects in the value, and in all lists within it.
func (v value) flattened() []value {
	if v.kind != kindList {
		return []value{v}
	}
	var all []value
	for _, item := range v.items {
		for _, inner := range item.flattened() {
			inner.many = inner.many || v.many
			all = append(all, inner)
		}
	}
	return all
}

// single returns what holds for any one of the value's elements.
func (v value) single() value {
	var all value
	for i, element := range v.elements() {
		element.many = element.kind >= kindData // an unknown object may itself be a list
		if i == 0 {
			all = element
		}
		all = all.or(element)
	}
	return all
}

// subset returns any selection of the value's elements in any order, as Where-Object or Sort-Object gives.
func (v value) subset() value {
	if v.kind != kindList {
		v.many = v.kind != kindNull
		return v
	}
	items := slices.Clone(v.items)
	for i := range items {
		items[i].many = true
	}
	return listValue(items...)
}

// str returns the value as one string. The elements of a list have spaces between them.
func (v value) str() string { return v.joined(" ") }

func (v value) joined(separator string) string {
	if v.many {
		return hole
	}
	if v.kind != kindList {
		return v.text
	}
	var text strings.Builder
	for i, item := range v.items {
		switch {
		case item.many: // it may be absent, and its separators with it
			text.WriteString(hole)
		case i > 0 && !v.items[i-1].many:
			text.WriteString(separator + item.text)
		default:
			text.WriteString(item.text)
		}
	}
	return text.String()
}

// asText returns the value converted to one string.
func (v value) asText() value {
	text := value{kind: kindText, text: v.str()}
	if v.isScalar() {
		text.found, text.from, text.choices = v.found, v.from, v.choices
		return text
	}
	return text.madeFrom(v)
}

// integer returns the value as a whole number, if that is known.
func (v value) integer() (int, bool) {
	n, err := strconv.ParseInt(v.text, 10, 32)
	return int(n), err == nil && v.isScalar()
}

// truth returns what the value counts as in a condition, and whether that is known.
func (v value) truth() (isTrue, known bool) {
	switch {
	case !v.isScalar() || !v.isKnown():
		return false, false
	case v.kind == kindBool:
		return v.text == "True", true
	case v.kind == kindNumber:
		n, ok := v.integer()
		return n != 0, ok
	}
	return v.text != "", true
}

// words returns one word for each object that a cmdlet's parameter gets from the value. A known text that may be
// absent is given as if it were there.
func (v value) words() []effects.Word {
	var words []effects.Word
	for _, item := range v.flattened() {
		if item.kind != kindNull {
			split := item.many && item.found == nil && !effects.Known(item.text)
			words = append(words, effects.Word{Text: item.text, Found: item.found, Split: split})
		}
	}
	return words
}

// isTable reports whether the value is one hash table whose keys are known.
func (v value) isTable() bool { return v.kind == kindTable && !v.many && v.class == "" }

// isKnownText reports whether the value is one known string.
func (v value) isKnownText() bool { return v.kind == kindText && v.isKnown() }

// entry returns what a table has under a key, and whether it has the key.
func (v value) entry(key string) (value, bool) {
	for i, name := range v.keys {
		if strings.EqualFold(name, key) {
			return v.items[i], true
		}
	}
	return value{}, false
}

// withEntry returns a table with a value under a key.
func (v value) withEntry(key string, item value) value {
	i := slices.IndexFunc(v.keys, func(name string) bool { return strings.EqualFold(name, key) })
	if i < 0 {
		v.keys, v.items = append(slices.Clip(v.keys), key), append(slices.Clip(v.items), item)
	} else {
		v.items = slices.Clone(v.items)
		v.items[i] = item
	}
	return v
}

// size counts the bytes and the objects in the value, as a price of work.
func (v value) size() int {
	size := follow.PriceOfNode + len(v.text)
	for _, choice := range v.choices {
		size += len(choice)
	}
	for _, item := range v.items {
		size += item.size()
	}
	return size
}
