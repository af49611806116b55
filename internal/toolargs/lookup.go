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
		found.collect(gjson.Parse(call.Arguments), name)
	}
	return found
}

// collect adds what a JSON value has under a name, which is empty for the value itself. A list stands for its items.
func (f *Found) collect(value gjson.Result, name string) {
	if f.anySpelling && holdsJSON(value) {
		f.collect(gjson.Parse(value.Str), name)
	}
	switch {
	case value.IsArray():
		for _, item := range value.ForEach {
			f.collect(item, name)
		}
	case name != "":
		f.collectMembers(value, name)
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
	const maxLength = 4096 // each level of nesting reads the text again
	return len(value.Str) <= maxLength && gjson.Parse(value.Str).Type == gjson.JSON && gjson.Valid(value.Str)
}

// collectMembers goes into each member whose key, which may itself hold dots, starts the name.
func (f *Found) collectMembers(object gjson.Result, name string) {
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
			f.collect(value, strings.TrimSuffix(rest, "."))
		}
	}
	f.SomeMissing = f.SomeMissing || !found
}
