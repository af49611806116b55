package engine

import (
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/effects"
	"permhook/rules"
)

// fitArgument compares one of the tool's arguments with a rule's wildcards. What a command writes to a file is not
// known, but it may well be text that stands in the line.
func (s *subject) fitArgument(c rules.Condition, effect rules.Effect) rules.Fit {
	if s.argumentMatches(c, effect) {
		return rules.Hit
	}
	isEditByLine := s.line != nil && s.file != nil && s.file.Access == effects.Edit
	if isEditByLine && c.Key == "content" && matchesInAnyCase(c.Wildcards, s.lineText) {
		return rules.Perhaps
	}
	return rules.Miss
}

func matchesInAnyCase(wildcards []string, value string) bool {
	value = strings.ToLower(value)
	return slices.ContainsFunc(wildcards, func(w string) bool { return rules.Match(strings.ToLower(w), value) })
}

// argumentMatches reports whether one of the tool's arguments matches a rule's wildcards. An allow needs every item
// of a list. An ask or a deny needs one, and ignores case.
func (j *judge) argumentMatches(c rules.Condition, effect rules.Effect) bool {
	found := j.argument(c.Key, effect.Restricts())
	if effect.Restricts() {
		return slices.ContainsFunc(found.values, func(value string) bool { return matchesInAnyCase(c.Wildcards, value) })
	}
	for _, value := range found.values {
		climbs := strings.Contains("/"+value+"/", "/../") // "docs/*" does not cover docs/../x
		if !matchesAny(c.Wildcards, value) || climbs && !slices.Contains(c.Wildcards, value) {
			return false
		}
	}
	return len(found.values) > 0 && !found.someMissing
}

// argumentValues holds the values that a call has under one name.
type argumentValues struct {
	values []string
	// someMissing is set if an item of a list on the way lacks the name, or has no plain value under it.
	someMissing bool
	// anySpelling is set for an ask or a deny, which sees what a server may take for the same: a name in another
	// case, 7.0 for 7, and a string that holds JSON for that JSON.
	anySpelling bool
}

// argument looks up one of the tool's arguments by a name with dots for nesting.
func (j *judge) argument(name string, anySpelling bool) argumentValues {
	j.noteArgument(name)
	found := argumentValues{anySpelling: anySpelling}
	if name == "content" {
		found.values = j.call.NewTexts()
	}
	if found.values == nil {
		found.collect(gjson.Parse(j.call.Arguments), name)
	}
	return found
}

func (j *judge) noteArgument(name string) {
	if !slices.Contains(j.decision.Arguments, name) {
		j.decision.Arguments = append(j.decision.Arguments, name)
	}
}

// collect adds what a JSON value has under a name, which is empty for the value itself. A list stands for its items.
func (a *argumentValues) collect(value gjson.Result, name string) {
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
		a.someMissing = true
	case value.Type == gjson.String:
		a.values = append(a.values, strings.ReplaceAll(value.Str, rules.Unknown, ""))
		a.someMissing = a.someMissing || !known(value.Str)
	case value.Type == gjson.Number && a.anySpelling:
		a.values = append(a.values, value.Raw, strconv.FormatFloat(value.Num, 'f', -1, 64))
	default:
		a.values = append(a.values, value.Raw)
	}
}

// holdsJSON reports whether a value is a string with a list or an object in it, as models sometimes send one.
func holdsJSON(value gjson.Result) bool {
	const maxLength = 4096 // each level of nesting reads the text again
	return len(value.Str) <= maxLength && gjson.Parse(value.Str).Type == gjson.JSON && gjson.Valid(value.Str)
}

// collectMembers goes into each member whose key, which may itself hold dots, starts the name.
func (a *argumentValues) collectMembers(object gjson.Result, name string) {
	found := false
	for _, m := range membersOf(object) {
		key, wanted := m.key+".", name+"."
		if a.anySpelling {
			key, wanted = strings.ToLower(key), strings.ToLower(wanted)
		}
		if rest, starts := strings.CutPrefix(wanted, key); starts {
			found = true
			a.collect(m.value, strings.TrimSuffix(rest, "."))
		}
	}
	a.someMissing = a.someMissing || !found
}

type member struct {
	key   string
	value gjson.Result
}

// membersOf returns the members of a JSON object. Any other value has none.
func membersOf(object gjson.Result) []member {
	var all []member
	if object.IsObject() {
		for key, value := range object.ForEach {
			all = append(all, member{key.Str, value})
		}
	}
	return all
}
