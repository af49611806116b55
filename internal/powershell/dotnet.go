package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// The well-known .NET calls are followed as the cmdlets that do the same, so that the same rules hold for them.

// asCmdlet follows a call of a cmdlet that stands for an expression, and returns its value.
func (w *walker) asCmdlet(node syntax.Node, name string, args ...argument) value {
	c := &call{name: name, args: args, node: node}
	if node != nil {
		c.written = []string{w.written(node)}
	}
	return captured(w.capture(func() {
		w.Stdin = follow.Input{}
		w.write(w.inEachDir(func() value { return w.callCmdlet(c) }))
	}))
}

// staticCall follows a call of a static method or a constructor. The name is in lower case.
func (w *walker) staticCall(node syntax.Node, owner value, name string, args []value) value {
	for _, arg := range args {
		if arg.kind == kindBlock {
			return w.notUnderstood("a method may run the script block that it is given", args...)
		}
	}
	v, known := w.knownStaticCall(node, owner.class, name, args)
	if known && owner.kind == kindType {
		return v
	}
	return w.notUnderstood("permhook does not know what this .NET call does", v, listValue(args...))
}

// knownStaticCall follows what is known of a call, and reports whether that is all. If not, the result has the origins
// of what the call may read.
func (w *walker) knownStaticCall(node syntax.Node, class, name string, args []value) (value, bool) {
	_, isList := elementType(class)
	switch {
	case class == "io.file" || class == "io.directory":
		return w.fileCall(node, name, args)
	case class == "io.path":
		return w.pathCall(name, args)
	case class == "environment":
		return w.environmentCall(node, name, args)
	case class == "console" && (name == "write" || name == "writeline"):
		w.show(listValue(args...))
		return listValue(), true
	case class == "microsoft.win32.registry" && name == "setvalue" && len(args) > 2:
		w.setInRegistry(node, args[0], args[1:])
	case class == "diagnostics.process" && name == "start" && len(args) > 0:
		w.startProcess(node, args)
	case wordlist.Among(class, "scriptblock management.automation.scriptblock") && name == "create" && len(args) == 1:
		return w.compile(args[0]), true
	case class == "microsoft.visualbasic.fileio.filesystem" && strings.HasPrefix(name, "delete") && len(args) > 0:
		w.changeFile(node, w.processPath(args[0]), "delete", []value{boolValue(name == "deletedirectory")})
	case name == "new" && len(args) == 1 && wordlist.Among(class, itemTypes):
		return w.constructedItem(args[0]), true
	case name == "new" && len(args) > 0 && strings.HasPrefix(class, "io."):
		return w.openFile(node, class, args[0]), false
	case wordlist.Among(class, dataTypes+" "+numberTypes) && effects.Known(name):
		return dataCall(name, args), true
	case name == "new" && (isList && len(args) == 0 && isPlainList(class) || wordlist.Among(class, holderTypes)):
		return listValue(args...).forgotten(value{}), true
	}
	return value{}, false
}

// isPlainList reports whether a generic list makes no object of its own from what is added to it.
func isPlainList(class string) bool {
	elements, _ := elementType(class)
	for element := range strings.SplitSeq(elements, ",") {
		if !wordlist.Among(typeName(element), dataTypes+" "+numberTypes+" "+holderTypes) {
			return false
		}
	}
	return true
}

func dataCall(name string, args []value) value {
	switch {
	case strings.HasPrefix(name, "is"):
		return one(kindBool)
	case wordlist.Among(name, "min max round floor ceiling abs"):
		return one(kindNumber)
	case name == "concat" && isExact(listValue(args...)):
		return concatenated(listValue(args...).flattened()...)
	case name == "join" && len(args) > 1:
		return joinedText(unwrapped(listValue(args[1:]...)), args[0])
	}
	return one(kindData).madeFrom(args...)
}

func (w *walker) environmentCall(node syntax.Node, name string, args []value) (value, bool) {
	switch {
	case name == "getenvironmentvariable" && len(args) == 1:
		return w.env(args[0].str()), true
	case name == "getenvironmentvariable" && len(args) == 2:
		return one(kindText).madeFrom(w.env(args[0].str())), true
	case name == "getenvironmentvariables":
		return w.asCmdlet(node, "Get-ChildItem", named("Path", textValue("Env:"))), true
	case name == "setenvironmentvariable" && len(args) > 1:
		lasts := len(args) > 2 && !strings.EqualFold(args[2].str(), "process")
		if lasts && w.OnWindows {
			w.setInRegistry(node, textValue(`HKEY_CURRENT_USER\Environment`), args)
		}
		w.mayFail(func() { w.setEnv(args[0].str(), args[1]) })
		return listValue(), !lasts
	case name == "expandenvironmentvariables" && len(args) == 1:
		expanded := one(kindText).madeFrom(args...)
		for part := range strings.SplitSeq(args[0].str(), "%") {
			expanded = expanded.madeFrom(w.env(part))
		}
		return expanded, true
	case name == "getfolderpath" && len(args) == 1:
		return w.specialFolder(args[0].str()), true
	}
	return one(kindText), name == "getfolderpath"
}

func (w *walker) startProcess(node syntax.Node, args []value) {
	given := []argument{named("FilePath", args[0])}
	if len(args) > 1 {
		given = append(given, named("ArgumentList", args[1]))
	}
	w.asCmdlet(node, "Start-Process", given...)
}

// effectiveMethod follows a method that is not harmless.
func (w *walker) effectiveMethod(node syntax.Node, object value, name string, args []value) value {
	operands := append([]value{object}, args...)
	switch isItem := object.collapsed().kind == kindItem; {
	case isItem:
		v, known := w.changeFile(node, object, name, args)
		if known {
			return v
		}
		operands = append(operands, v)
	case name == "kill":
		w.asCmdlet(node, "Stop-Process", named("InputObject", object))
	case len(args) == 0:
	case wordlist.HasPrefix(name, "downloadstring downloaddata getstringasync getbytearrayasync"):
		operands = append(operands, w.asCmdlet(node, "Invoke-WebRequest", named("Uri", args[0])))
	case strings.HasPrefix(name, "downloadfile") && len(args) > 1:
		w.asCmdlet(node, "Invoke-WebRequest", named("Uri", args[0]), named("OutFile", w.processPath(args[1])))
	case name == "save" && args[0].kind == kindText:
		w.changeFile(node, w.processPath(args[0]), "create", nil)
	case strings.HasPrefix(name, "write"): // as in $Host.UI.WriteLine()
		w.show(listValue(args...))
	case name == "invokescript":
		w.perhaps(func() { w.evaluate(args[0]) })
	case name == "newscriptblock":
		return w.compile(args[0])
	}
	if wordlist.Among(name, "invoke invokereturnasis") && object.isTraced() {
		w.invoke(object, new(call))
	}
	return w.notUnderstood("permhook does not know what this method does", operands...)
}
