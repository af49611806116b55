package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

// processPath returns the absolute path that .NET takes a value for. A relative one starts from where the process
// started, which Set-Location does not change.
func (w *walker) processPath(v value) value {
	name := v.asText()
	name.choices = nil
	switch {
	case v.found != nil, v.many && v.kind == kindItem:
		return v
	case strings.Contains(name.text, `\`) && !w.OnWindows && !strings.Contains(name.text, ":"):
		w.Unknown(".NET treats a backslash as a separator only on Windows")
	}
	isRooted := strings.IndexAny(name.text, `/\`+hole) == 0 || strings.Index(name.text, ":") == 1
	if !isRooted {
		name.text = w.NativePath(w.start.Dir) + "/" + name.text
	}
	return name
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
		found := &effects.Found{Roots: []string{w.itemPath(file.value)}}
		return value{kind: kindText, text: hole, many: true, found: found}, true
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
	case name == "gettemppath" && w.Windows:
		return concatenated(w.env("TMP"), textValue(`\`)), true
	case name == "combine" && listValue(args...).isKnown():
		combined := ""
		for _, part := range listValue(args...).flattened() {
			if w.isRooted(part.text) || combined == "" {
				combined = part.text
			} else {
				combined = strings.TrimSuffix(combined, "/") + "/" + part.text
			}
		}
		return textValue(combined), true
	}
	return one(kindText).madeFrom(args...), effects.Known(name)
}
