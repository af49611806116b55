package draft

import (
	"fmt"
	"strings"

	"github.com/tidwall/gjson"

	"permhook/internal/config"
	"permhook/internal/effects"
	"permhook/rules"
)

// A JSONFile is a host's file with lists of rules under "permissions", as Claude Code and Cursor have.
type JSONFile struct {
	*config.Document
	Path    string
	Managed bool
}

// ReadJSON reads a file. The error is a [config.Problem].
func ReadJSON(path string) (*JSONFile, error) {
	document, err := config.ReadDocument(path)
	if err != nil {
		return nil, err
	}
	return &JSONFile{Document: document, Path: path}, nil
}

// At returns the source for a key or a value.
func (f *JSONFile) At(value gjson.Result) *Source {
	line, column := f.Position(value)
	return &Source{File: f.Path, Line: line, Column: column, Text: value.Str, Managed: f.Managed}
}

// A Member is a key of an object, with its value.
type Member struct{ Key, Value gjson.Result }

// Members returns an object's members. Of a repeated key only the last counts, as in the hosts.
func Members(object gjson.Result) []Member {
	var all []Member
	indexes := make(map[string]int)
	for key, value := range object.ForEach {
		if i, repeated := indexes[key.Str]; repeated {
			all[i] = Member{key, value}
			continue
		}
		indexes[key.Str] = len(all)
		all = append(all, Member{key, value})
	}
	return all
}

// Permissions returns the members of the value of "permissions".
func (f *JSONFile) Permissions(object gjson.Result) ([]Member, error) {
	if !object.IsObject() {
		return nil, f.At(object).Fault(`"permissions" is not an object`, `write { "allow": […], "deny": […] }`)
	}
	return Members(object), nil
}

// List returns the rules in a list of strings, each with an effect.
func (f *JSONFile) List(list Member, effect rules.Effect) ([]*Source, error) {
	key := list.Key.Str
	if !list.Value.IsArray() {
		return nil, f.At(list.Value).Fault(fmt.Sprintf("%q is not a list", key), "put its entries in [ ]")
	}
	var all []*Source
	for _, value := range list.Value.ForEach {
		s := f.At(value)
		if value.Type != gjson.String || !effects.Known(value.Str) {
			return nil, s.Fault(fmt.Sprintf("an entry of %q is not text", key), "write a string in double quotes")
		}
		s.Effect = effect
		all = append(all, s)
	}
	return all, nil
}

// EffectOf returns the effect of the rules in the list of that name, and whether it is such a list.
func EffectOf(list string) (rules.Effect, bool) {
	for _, effect := range []rules.Effect{rules.Allow, rules.Ask, rules.Deny} {
		if list == effect.String() {
			return effect, true
		}
	}
	return rules.Deny, false
}

// SplitRule takes Tool(specifier) apart. The tool is all the text if that has another form.
func SplitRule(text string) (tool, specifier string) {
	text = strings.TrimSpace(text)
	tool, rest, opened := strings.Cut(text, "(")
	specifier, closed := strings.CutSuffix(rest, ")")
	if !opened || !closed {
		return text, ""
	}
	return tool, specifier
}
