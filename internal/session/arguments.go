package session

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/credential"
	"permhook/internal/engine"
	"permhook/internal/state"
	"permhook/internal/wordlist"
)

const (
	// maxArgument is the size of the largest argument that is recorded.
	maxArgument = 2 << 10
	// maxArgumentNames is the most names that are recorded. Each takes a pass over the arguments.
	maxArgumentNames = 64
)

// contentNames are the arguments in which tools take the text of a file.
const contentNames = `content contents text data body patch diff edits file_text file_content new_source code_edit
	new_string old_string new_str old_str newstring oldstring new_text old_text newtext oldtext patchtext`

// recordArguments records those of the tool's arguments that rules looked at, by their dotted names. It never
// records the text of a file, and records nothing if there is too much.
func (r *recorder) recordArguments(names []string) {
	if len(names) == 0 || len(names) > maxArgumentNames {
		return
	}
	arguments := gjson.Parse(r.call.Arguments)
	for _, name := range names {
		if !wordlist.Among(strings.ToLower(lastPart(name)), contentNames) && isSmall(arguments, name) {
			r.ArgumentNames = append(r.ArgumentNames, clip(name, maxName))
		}
	}
	if arguments.IsObject() && len(r.ArgumentNames) > 0 {
		r.Arguments = r.pruned(arguments, "")
	}
	if len(r.Arguments) > maxRequestText {
		r.Arguments, r.ArgumentNames = "", nil
	}
}

// LacksArguments reports whether a new decision of a recorded call depends on an argument that was not recorded.
func LacksArguments(entry *state.Entry, d *engine.Decision) bool {
	isLacking := func(name string) bool { return !slices.Contains(entry.ArgumentNames, name) }
	return slices.ContainsFunc(d.Arguments, isLacking)
}

// isSmall reports whether a value holds only short texts and numbers under a dotted name, which is empty for the
// value itself.
func isSmall(value gjson.Result, name string) bool {
	if value.IsArray() {
		return !slices.ContainsFunc(value.Array(), func(item gjson.Result) bool { return !isSmall(item, name) })
	}
	if name == "" {
		return !value.IsObject() && len(value.Raw) <= maxArgument
	}
	for key, member := range value.ForEach {
		rest, isOnTheWay := strings.CutPrefix(strings.ToLower(name)+".", strings.ToLower(key.Str)+".")
		if isOnTheWay && !isSmall(member, strings.TrimSuffix(rest, ".")) {
			return false
		}
	}
	return true
}

func lastPart(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

// pruned returns as JSON the recorded part of a value, whose dotted name is given.
func (r *recorder) pruned(value gjson.Result, name string) string {
	var parts []string
	switch {
	case value.IsArray():
		for _, item := range value.Array() {
			parts = append(parts, r.pruned(item, name))
		}
		return "[" + strings.Join(parts, ",") + "]"
	case value.IsObject():
		for key, member := range value.ForEach {
			if inner := strings.TrimPrefix(name+"."+key.Str, "."); r.leadsToRecorded(inner) {
				parts = append(parts, key.Raw+":"+r.pruned(member, inner))
			}
		}
		return "{" + strings.Join(parts, ",") + "}"
	case !slices.ContainsFunc(r.ArgumentNames, func(recorded string) bool { return strings.EqualFold(recorded, name) }):
		return "null" // a rule looked for something within it
	case credential.IsName(lastPart(name)):
		r.Masked = true
		return `"` + credential.Masked + `"`
	case value.Type == gjson.String:
		return string(gjson.AppendJSONString(nil, r.masked(value.Str)))
	}
	return value.Raw
}

// leadsToRecorded reports whether a dotted name is that of a recorded argument, or of an object that holds one.
func (r *recorder) leadsToRecorded(name string) bool {
	return slices.ContainsFunc(r.ArgumentNames, func(recorded string) bool {
		return strings.HasPrefix(strings.ToLower(recorded)+".", strings.ToLower(name)+".")
	})
}
