package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/wordlist"
)

// A conversion can call any constructor, and a static member can do anything. Only those listed here are harmless.
const (
	numberTypes = `int int16 int32 int64 long short uint uint16 uint32 uint64 ulong byte sbyte double single float
		decimal`
	// dataTypes make data, and so do all their static methods and constructors.
	dataTypes = `string char bool boolean datetime datetimeoffset timespan version semver guid uri regex math convert
		bitconverter text.encoding text.utf8encoding text.unicodeencoding text.asciiencoding text.stringbuilder
		text.regularexpressions.regex text.regularexpressions.regexoptions stringcomparison stringcomparer
		stringsplitoptions midpointrounding dayofweek consolecolor io.searchoption io.fileattributes net.ipaddress
		net.webutility net.securityprotocoltype globalization.cultureinfo cultureinfo diagnostics.stopwatch
		environmentvariabletarget environment+specialfolder`
	itemTypes = "io.fileinfo io.directoryinfo"
	// holderTypes keep the objects that they are made of.
	holderTypes = `object psobject pscustomobject hashtable ordered collections.hashtable collections.arraylist array
		management.automation.psobject`
)

// typeName returns the name of a type in lower case, and without "System.".
func typeName(written string) string { return strings.TrimPrefix(strings.ToLower(written), "system.") }

// elementType returns the type of the elements of an array or a generic list, and reports whether it is one.
func elementType(name string) (string, bool) {
	if element, ok := strings.CutSuffix(name, "[]"); ok {
		return element, true
	}
	collection, element, _ := strings.Cut(strings.TrimSuffix(name, "]"), "[")
	collection, isGeneric := strings.CutPrefix(collection, "collections.generic.")
	return typeName(element), isGeneric && wordlist.Among(collection, "list hashset queue stack dictionary")
}

// convert follows the conversion of a value to a type.
func (w *walker) convert(name string, v value) value {
	switch element, isList := elementType(name); {
	case name == "string":
		return v.asText()
	case name == "void":
		return value{}
	case name == "bool", name == "boolean", name == "switch":
		if isTrue, known := v.truth(); known {
			return boolValue(isTrue)
		}
		return one(kindBool)
	case wordlist.Among(name, numberTypes):
		if n, ok := v.integer(); ok && name == "int" {
			return numberValue(n)
		}
		return one(kindNumber).madeFrom(v) // the error for any other text shows it
	case name == "array":
		return listValue(v.elements()...)
	case name == "pscustomobject" && v.kind == kindTable:
		v.class = name
		return v
	case wordlist.Among(name, holderTypes), name == "scriptblock" && v.kind == kindBlock:
		return v
	case wordlist.Among(name, dataTypes), name == "xml":
		return one(kindData).madeFrom(v)
	case wordlist.Among(name, itemTypes):
		return w.constructedItem(v)
	case isList && len(name) < 256:
		return w.convertElements(element, v)
	}
	return w.notUnderstood("converting to ["+name+"] runs its constructor", v)
}

// constructedItem returns the item that .NET makes of a path. As text it is that path, but its methods take a relative
// one from where the process started.
func (w *walker) constructedItem(name value) value {
	item, file := one(kindItem).madeFrom(name), w.processPath(name)
	if file.isKnownText() && (file.text == name.text || w.state.dir() == w.start.Dir) {
		item.found = &effects.Found{Roots: []string{w.itemPath(file)}}
	}
	return item
}

func (w *walker) convertElements(name string, v value) value {
	if name != "string" && name != "object" || v.isEmpty() {
		converted := w.convert(name, v.single())
		return converted.forgotten(v)
	}
	var items []value
	for _, element := range v.elements() {
		converted := w.convert(name, listValue(element).single())
		converted.many = element.many
		items = append(items, converted)
	}
	return listValue(items...)
}

func (w *walker) staticProperty(owner, name value) value {
	key := strings.ToLower(name.str())
	switch {
	case owner.kind != kindType:
	case owner.class == "string" && key == "empty":
		return textValue("")
	case owner.class == "environment" && key == "currentdirectory":
		return textValue(w.start.Dir)
	case wordlist.Among(owner.class, dataTypes+" "+numberTypes+" environment io.path"):
		return one(kindData)
	case owner.class == "console":
		return one(kindAny)
	}
	return w.notUnderstood("reading a static property runs code of its type")
}

// construct follows New-Object, and returns the object.
func (w *walker) construct(c *call, class value, args []value) value {
	return w.staticCall(c.node, typeValue(class.str()), "new", args)
}
