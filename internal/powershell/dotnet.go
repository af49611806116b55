package powershell

import (
	"path"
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

// processPath returns the absolute path that .NET takes a value for. A relative one starts from where the process
// started, which Set-Location does not change.
func (w *walker) processPath(v value) value {
	name := v.asText()
	name.choices = nil
	switch {
	case v.found != nil, v.many && v.kind == kindItem:
		return v
	case strings.Contains(name.text, `\`) && !w.OnWindows && !strings.Contains(name.text, ":"):
		w.Unknown("only on Windows does .NET take a backslash for a separator")
	}
	isRooted := strings.IndexAny(name.text, `/\`+hole) == 0 || strings.Index(name.text, ":") == 1
	if !isRooted {
		name.text = w.start.Dir + "/" + name.text
	}
	return name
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

// fileCall follows a method of IO.File or IO.Directory.
func (w *walker) fileCall(node syntax.Node, name string, args []value) (value, bool) {
	if len(args) == 0 {
		return value{}, false
	}
	file := named("LiteralPath", w.processPath(args[0]))
	second := anything()
	if len(args) > 1 {
		second = args[1]
	}
	switch name {
	case "exists", "getlastwritetime", "getcreationtime", "getattributes":
		w.asCmdlet(node, "Test-Path", file)
		return one(kindData), true
	case "readalltext":
		return one(kindText).madeFrom(w.asCmdlet(node, "Get-Content", file)), true
	case "readalllines", "readlines", "readallbytes":
		return some(kindData).madeFrom(w.asCmdlet(node, "Get-Content", file)), true
	case "writealltext", "writealllines", "writeallbytes":
		return w.asCmdlet(node, "Set-Content", file, named("Value", second)), true
	case "appendalltext", "appendalllines":
		return w.asCmdlet(node, "Add-Content", file, named("Value", second)), true
	case "createdirectory":
		return w.asCmdlet(node, "New-Item", named("Path", file.value), named("ItemType", textValue("Directory"))), true
	case "getfiles", "enumeratefiles", "getdirectories", "enumeratedirectories", "getfilesystementries":
		w.asCmdlet(node, "Get-ChildItem", file)
		return value{kind: kindText, text: hole, many: true, found: &effects.Found{Roots: []string{file.value.text}}}, true
	}
	return w.changeFile(node, file.value, name, args[1:])
}

// changeFile follows a method that IO.File has for a path, and a file item has for itself.
func (w *walker) changeFile(node syntax.Node, target value, name string, args []value) (value, bool) {
	file, force := named("LiteralPath", target), argument{parameter: "Force"}
	switch {
	case name == "delete" && len(args) == 0:
		return w.asCmdlet(node, "Remove-Item", file, force), true
	case name == "delete":
		return w.asCmdlet(node, "Remove-Item", file, force, named("Recurse", w.convert("bool", args[0]))), true
	case wordlist.Among(name, "copy copyto") && len(args) > 0:
		w.asCmdlet(node, "Copy-Item", file, named("Destination", w.processPath(args[0])), force)
		return one(kindItem), true
	case wordlist.Among(name, "move moveto replace") && len(args) > 0:
		w.asCmdlet(node, "Move-Item", file, named("Destination", w.processPath(args[0])), force)
		return value{}, name != "replace" // it also writes a backup
	case wordlist.Among(name, "openread opentext"):
		return w.asCmdlet(node, "Get-Content", file), false
	case name == "open":
		w.asCmdlet(node, "Set-Content", file, named("Value", anything()))
		return w.asCmdlet(node, "Get-Content", file), false
	case wordlist.Among(name, "openwrite create createtext appendtext"):
		w.asCmdlet(node, "Set-Content", file, named("Value", anything()))
	}
	return value{}, false
}

// openFile follows the constructor of a stream, and returns what it may read.
func (w *walker) openFile(node syntax.Node, class string, name value) (read value) {
	switch {
	case name.kind != kindText && name.kind != kindItem && name.kind != kindLocation:
	case class == "io.streamreader":
		read, _ = w.changeFile(node, w.processPath(name), "openread", nil)
	case class == "io.streamwriter":
		read, _ = w.changeFile(node, w.processPath(name), "create", nil)
	case class == "io.filestream":
		read, _ = w.changeFile(node, w.processPath(name), "open", nil)
	}
	return read
}

// pathCall follows a method of IO.Path.
func (w *walker) pathCall(name string, args []value) (value, bool) {
	switch {
	case name == "gettempfilename":
		return one(kindText).withOrigins(follow.FromMktemp), true
	case name == "gettemppath" && !w.OnWindows && w.GetenvIn(w.environment())("TMPDIR") == "":
		return textValue("/tmp/"), true
	case name == "gettemppath" && !w.OnWindows:
		return concatenated(w.env("TMPDIR"), textValue("/")), true
	case name == "combine" && listValue(args...).isKnown():
		combined := ""
		for _, part := range listValue(args...).flattened() {
			if path.IsAbs(part.text) || combined == "" {
				combined = part.text
			} else {
				combined = strings.TrimSuffix(combined, "/") + "/" + part.text
			}
		}
		return textValue(combined), true
	}
	return one(kindText).madeFrom(args...), effects.Known(name)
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
		w.mayFail(func() { w.setEnv(args[0].str(), args[1]) })
		return listValue(), !lasts
	case name == "expandenvironmentvariables" && len(args) == 1:
		expanded := one(kindText).madeFrom(args...)
		for part := range strings.SplitSeq(args[0].str(), "%") {
			expanded = expanded.madeFrom(w.env(part))
		}
		return expanded, true
	case name == "getfolderpath" && len(args) == 1 && strings.EqualFold(args[0].str(), "UserProfile"):
		return textValue(w.home()), true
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
