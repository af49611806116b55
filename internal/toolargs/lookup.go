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
func (a *Found) collect(value gjson.Result, name string) {
	if a.anySpelling && holdsJSON(value) {
		a.collect(gjson.Parse(value.Str), name)
	}
	switch {
	case value.IsArray():
		for _, item := range value.ForEach {
			a.collect(item, name)
		}
	case name != "":
		a.collectMembers(value, name)
	case value.Type == gjson.Null:
		a.SomeMissing = true
	case value.Type == gjson.String:
		a.Values = append(a.Values, strings.ReplaceAll(value.Str, rules.Unknown, ""))
		a.SomeMissing = a.SomeMissing || !effects.Known(value.Str)
	case value.Type == gjson.Number && a.anySpelling:
		a.Values = append(a.Values, value.Raw, strconv.FormatFloat(value.Num, 'f', -1, 64))
	default:
		a.Values = append(a.Values, value.Raw)
	}
}

// holdsJSON reports whether a value is a string with a list or an object in it, as models sometimes send one.
func holdsJSON(value gjson.Result) bool {
	const maxLength = 4096 // each level of nesting reads the text again
	return len(value.Str) <= maxLength && gjson.Parse(value.Str).Type == gjson.JSON && gjson.Valid(value.Str)
}

// collectMembers goes into each member whose key, which may itself hold dots, starts the name.
func (a *Found) collectMembers(object gjson.Result, name string) {
	if !object.IsObject() {
		a.SomeMissing = true
		return
	}
	found := false
	for member, value := range object.ForEach {
		key, wanted := member.Str+".", name+"."
		if a.anySpelling {
			key, wanted = strings.ToLower(key), strings.ToLower(wanted)
		}
		if rest, starts := strings.CutPrefix(wanted, key); starts {
			found = true
			a.collect(value, strings.TrimSuffix(rest, "."))
		}
	}
	a.SomeMissing = a.SomeMissing || !found
}
