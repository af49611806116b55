package toolargs

import (
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/hook"
	"permhook/internal/effects"
	"permhook/rules"
)

// ContentName is the name that stands for the text which a tool writes, whatever the host calls that argument.
const ContentName = "content"

// Found holds the values that a call has under one name. A list stands for its items.
type Found struct {
	Values []string
	// SomeMissing is set if an item of a list on the way lacks the name, or has no plain value under it.
	SomeMissing bool
	// TooDeep is set if there may be more values, past the limit on nesting.
	TooDeep bool

	anySpelling bool
}

// Lookup finds one of a call's arguments by a name with dots for nesting. With anySpelling, it also finds what a
// server may take for the same: a name in another case, 7.0 for 7, and JSON that is inside a string.
func Lookup(call *hook.Call, name string, anySpelling bool) Found {
	found := Found{anySpelling: anySpelling}
	if name == ContentName {
		found.Values = call.NewTexts()
	}
	if found.Values == nil {
		found.collect(gjson.Parse(call.Arguments), name, maxDepth)
	}
	return found
}

// collect adds what a JSON value has under a name, which is empty for the value itself. A list stands for its items.
func (f *Found) collect(value gjson.Result, name string, depth int) {
	if depth < 0 { // each level of nesting reads its text again
		f.TooDeep, f.SomeMissing = true, true
		return
	}
	if f.anySpelling && holdsJSON(value) {
		f.collect(gjson.Parse(value.Str), name, depth-1)
	}
	switch {
	case value.IsArray():
		for _, item := range value.ForEach {
			f.collect(item, name, depth-1)
		}
	case name != "":
		f.collectMembers(value, name, depth-1)
	case value.Type == gjson.Null:
		f.SomeMissing = true
	case value.Type == gjson.String:
		f.Values = append(f.Values, strings.ReplaceAll(value.Str, rules.Unknown, ""))
		f.SomeMissing = f.SomeMissing || !effects.Known(value.Str)
	case value.Type == gjson.Number && f.anySpelling:
		f.Values = append(f.Values, value.Raw, strconv.FormatFloat(value.Num, 'f', -1, 64))
	default:
		f.Values = append(f.Values, value.Raw)
	}
}

// holdsJSON reports whether a value is a string with a list or an object in it, as models sometimes send one.
func holdsJSON(value gjson.Result) bool {
	// Validation takes stack for each level of nesting, so a text with more brackets than this is taken to be valid.
	const maxValidated = 100_000
	return gjson.Parse(value.Str).Type == gjson.JSON &&
		(strings.Count(value.Str, "[")+strings.Count(value.Str, "{") > maxValidated || gjson.Valid(value.Str))
}

// collectMembers goes into each member whose key, which may itself hold dots, starts the name.
func (f *Found) collectMembers(object gjson.Result, name string, depth int) {
	if !object.IsObject() {
		f.SomeMissing = true
		return
	}
	found := false
	for member, value := range object.ForEach {
		key, wanted := member.Str+".", name+"."
		if f.anySpelling {
			key, wanted = strings.ToLower(key), strings.ToLower(wanted)
		}
		if rest, starts := strings.CutPrefix(wanted, key); starts {
			found = true
			f.collect(value, strings.TrimSuffix(rest, "."), depth)
		}
	}
	f.SomeMissing = f.SomeMissing || !found
}
