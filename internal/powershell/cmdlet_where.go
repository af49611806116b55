package powershell

import (
	"path"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// Where-Object may keep any of its input, unless it only compares a name with some text.

// asComparison returns the arguments Name -like 'x' for the block { $_.Name -like 'x' }, and any others as they are.
func asComparison(args []argument) []argument {
	if len(args) != 1 || args[0].parameter != "" || args[0].value.kind != kindBlock || len(args[0].value.blocks) != 1 {
		return args
	}
	only := args[0].value.blocks[0]
	test, ok := onlyExpression(only.node).(*syntax.Binary)
	if !ok || !wordlist.Among(test.Op, "-eq -like -match") {
		return args
	}
	property := propertyOfCurrent(test.X)
	text, isText := test.Y.(*syntax.String)
	if !isText || !wordlist.Among(strings.ToLower(property), "name extension $_") {
		return args
	}
	only.used = true
	return []argument{{value: textValue(property)}, {parameter: test.Op[1:]}, {value: textValue(text.Value)}}
}

// propertyOfCurrent returns Name for $_.Name, "$_" for $_ itself, and "" for anything else.
func propertyOfCurrent(x syntax.Expr) string {
	if v, ok := x.(*syntax.Variable); ok && v.Prefix == "" && v.Name == "_" {
		return "$_"
	}
	member, ok := x.(*syntax.Member)
	if !ok || member.Static {
		return ""
	}
	object, isVariable := member.X.(*syntax.Variable)
	name, isText := member.Name.(*syntax.String)
	if !isVariable || !isText || object.Prefix != "" || object.Name != "_" {
		return ""
	}
	return name.Value
}

// wantedNames returns the wildcards, one of which matches the name of each item that Where-Object keeps, or nil.
func wantedNames(k *cmdletCall) (wildcards []string) {
	given := k.value("-Value")
	isOneText := given.isScalar() && given.kind == kindText
	switch {
	case !given.isKnown() || !k.hasOnly("-FilterScript -Property -Value -Like -EQ -In"):
	case k.hasSurely("-Like") && isOneText:
		wildcards = []string{given.text}
	case k.hasSurely("-EQ") && isOneText, k.hasSurely("-In"):
		for _, text := range k.texts("-Value") {
			wildcards = append(wildcards, escaped(text))
		}
	}
	switch strings.ToLower(k.value("-FilterScript -Property").str()) {
	case "name":
	case "extension":
		for i := range wildcards {
			wildcards[i] = "*" + wildcards[i]
		}
	default:
		return nil
	}
	if !areForNames(wildcards) {
		return nil
	}
	return wildcards
}

// kept returns what Where-Object writes.
func (w *walker) kept(k *cmdletCall) value {
	objects, wanted := k.objects(), wantedNames(k)
	if wanted == nil {
		return objects.subset()
	}
	isWanted := matcherOf(wanted)
	var kept []value
	for _, object := range objects.elements() {
		switch name := w.itemPath(object); {
		case object.kind != kindItem, object.found == nil && !effects.Known(object.text):
			kept = append(kept, object)
		case object.found != nil && len(object.found.Names) == 0:
			kept = append(kept, w.searchedByName(*object.found, wanted)...)
		case object.found != nil:
			kept = append(kept, object)
		case isWanted(path.Base(name)):
			w.NoteMatches(path.Join(path.Dir(name), strings.Join(wanted, ",")), []string{name})
			kept = append(kept, object)
		}
	}
	return listValue(kept...).subset()
}

// searchedByName returns the results of a search that has some names.
func (w *walker) searchedByName(found effects.Found, wanted []string) []value {
	found.Names = namePatterns(wanted)
	return w.itemsAt(w.withNamedResults([]effects.Word{searchWord(found)}, wanted), kindItem).items
}
