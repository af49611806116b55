package powershell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// Reading a property changes nothing. A method is harmless only if it is listed here.
const (
	// textMethods give one string, and dataMethods other data, whatever object they are called on.
	textMethods = `tostring trim trimstart trimend substring tolower toupper tolowerinvariant toupperinvariant padleft
		padright getstring toshortdatestring toshorttimestring tolongdatestring tolongtimestring`
	dataMethods = `split tochararray getbytes match matches touniversaltime tolocaltime adddays addhours addminutes
		addseconds addmilliseconds addmonths addyears subtract`
	// testMethods and numberMethods give nothing of the object's text.
	testMethods   = "contains containskey containsvalue startswith endswith equals ismatch hasflag"
	numberMethods = "indexof lastindexof indexofany compareto gethashcode"
	// ownMethods are harmless only on data: Replace on a file overwrites another. changingMethods change the data.
	ownMethods      = "replace normalize toarray clone selectnodes selectsinglenode getattribute peek"
	changingMethods = `add addrange remove removeat removerange insert clear append appendline sort reverse start stop
		restart enqueue dequeue push pop`
)

// property returns a property of an object, or of each element of a list.
func (w *walker) property(object, name value) value {
	key := strings.ToLower(name.str())
	switch {
	case object.kind == kindTable && !object.many && effects.Known(key):
		return entryOrUnknown(object, key)
	case object.class == environmentEntry && (key == "name" || key == "key"):
		return some(kindText)
	case key == "count" || key == "length":
		return value{kind: kindNumber, text: hole, many: object.kind > kindList}
	case object.kind == kindList && effects.Known(key) && !wordlist.Among(key, "syncroot psobject psbase rank"):
		var items []value
		for _, item := range object.items {
			items = append(items, w.property(item, name).elements()...)
		}
		return unwrapped(listValue(items...))
	case object.kind == kindItem || object.kind == kindLocation:
		v := w.pathProperty(object, key)
		v.many = v.many || object.many
		return v
	case object.kind == kindText && object.text == w.profile() && strings.HasPrefix(key, "currentuser"):
		return object
	case object.kind == kindText && object.text == w.profile() && w.Windows && strings.HasPrefix(key, "allusers"):
		return textValue(`C:\Program Files\PowerShell\7\profile.ps1`)
	case key == "historysavepath" && w.Windows: // of Get-PSReadLineOption
		const history = `\AppData\Roaming\Microsoft\Windows\PowerShell\PSReadLine\ConsoleHost_history.txt`
		return textValue(w.home() + history)
	case object.isData() && !strings.HasPrefix(key, "ps") && effects.Known(key): // a line of a file has PSDrive
		return some(kindData).madeFrom(object)
	}
	return anything().madeFrom(object)
}

// pathProperty returns a property of one file, directory or location.
func (w *walker) pathProperty(object value, key string) value {
	const data = `name basename extension directoryname fullname path mode attributes exists psiscontainer linktype
		lastwritetime lastwritetimeutc creationtime creationtimeutc lastaccesstime isreadonly target linktarget`
	whole := "fullname pspath"
	if object.kind == kindLocation {
		whole = "path providerpath"
	}
	named := object.kind == kindItem && effects.Known(object.text)
	switch {
	case wordlist.Among(key, whole):
		object.kind = kindText
		return object
	case named && key == "name":
		return textValue(path.Base(w.itemPath(object)))
	case wordlist.Among(key, "name basename extension directoryname"):
		return one(kindText).withOrigins(object.from)
	case wordlist.Among(key, data):
		return one(kindData).madeFrom(object)
	}
	return anything().withOrigins(object.from)
}

func (w *walker) methodCall(x *syntax.Call) value {
	object := w.eval(x.Method.X)
	name := strings.ToLower(w.eval(x.Method.Name).str())
	args := w.evalAll(x.Args)
	if x.Method.Static {
		return w.staticCall(x, object, name, args)
	}
	if wordlist.Among(name, changingMethods) && !object.isScalar() && (object.isData() || object.isTable()) {
		w.changeInPlace(x.Method.X, listValue(args...))
		return some(kindData).madeFrom(object)
	}
	return w.method(x, object, name, args)
}

// memberOrMethod follows ForEach-Object NAME, which reads a property or calls a method of each input.
func (w *walker) memberOrMethod(c *call, input, name value, args []value) value {
	const properties = `name fullname basename extension directoryname length count path line linenumber filename value
		key id processname source version lastwritetime matches groups`
	key := strings.ToLower(name.str())
	mayBeMethod := !input.isData() || !effects.Known(key) || strings.ContainsAny(key, "*?[") ||
		wordlist.Among(key, textMethods+" "+dataMethods+" "+ownMethods+" "+changingMethods+" save load")
	if len(args) == 0 && (!mayBeMethod || wordlist.Among(key, properties)) {
		return w.property(input, name)
	}
	return w.method(c.node, input, key, args)
}

// method follows a call of a method of an object, or of each element of a list. The name is in lower case.
func (w *walker) method(node syntax.Node, object value, name string, args []value) value {
	operands := append([]value{object}, args...)
	switch {
	case name == "where" && len(args) > 0 && args[0].kind == kindBlock:
		w.test(object, args[0])
		return object.subset()
	case name == "foreach" && len(args) == 1 && args[0].kind == kindBlock:
		return w.capture(func() { w.write(w.each(object, args[0])) })
	case name == "foreach" && len(args) > 0 && args[0].kind == kindText && !strings.EqualFold(args[0].text, name):
		return w.memberOrMethod(&call{node: node}, object, args[0], args[1:])
	case object.kind == kindBlock && (name == "invoke" || name == "invokereturnasis"):
		return w.capture(func() { w.write(w.invoke(object, &call{args: splatted(listValue(args...))})) })
	case slices.ContainsFunc(args, func(arg value) bool { return arg.kind == kindBlock }):
		return w.notUnderstood("a method may run the script block that it is given", operands...)
	}
	if v, ok := w.foldedMethod(object, name, args); ok {
		return v
	}
	if v, ok := harmlessMethod(object, name); ok {
		v.many = v.many || !object.isScalar()
		if v.kind == kindBool || v.kind == kindNumber {
			return v
		}
		return v.madeFrom(operands...)
	}
	return w.effectiveMethod(node, object, name, args)
}

// harmlessMethod returns what a method gives, and reports whether it is one that changes nothing.
func harmlessMethod(object value, name string) (value, bool) {
	isText := object.collapsed().kind == kindText
	switch {
	case wordlist.Among(name, textMethods), isText && wordlist.Among(name, "replace remove insert"):
		return one(kindText), true
	case name == "split":
		return some(kindText), true
	case wordlist.Among(name, testMethods):
		return one(kindBool), true
	case wordlist.Among(name, numberMethods):
		return one(kindNumber), true
	case wordlist.Among(name, dataMethods), object.isData() && wordlist.Among(name, ownMethods):
		return some(kindData), true
	case name == "getenumerator":
		return object.forgotten(object), true
	}
	return anything(), name == "gettype"
}

// foldedMethod returns the result of a simple method of a known string, and reports whether it is one.
func (w *walker) foldedMethod(object value, name string, args []value) (value, bool) {
	if name == "tostring" && len(args) == 0 && object.isScalar() && object.kind != kindNull {
		return object.asText(), true
	}
	text := object.text
	isPlain := func(v value) bool { return v.isKnownText() && effects.IsASCII(v.text) }
	if !isPlain(object) || slices.ContainsFunc(args, func(v value) bool { return !isPlain(v) }) {
		return value{}, false
	}
	switch {
	case name == "trim" && len(args) == 0:
		return textValue(strings.TrimSpace(text)), true
	case name == "tolower" && len(args) == 0:
		return textValue(strings.ToLower(text)), true
	case name == "toupper" && len(args) == 0:
		return textValue(strings.ToUpper(text)), true
	case name == "replace" && len(args) == 2:
		return replaced(text, args[0].text, args[1].text), true
	case name == "split" && len(args) == 1 && len(args[0].text) == 1:
		return w.textList(strings.Split(text, args[0].text)), true
	}
	return value{}, false
}
