package powershell

import (
	"path"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
	"permhook/internal/programs"
	"permhook/internal/winpath"
	"permhook/internal/wordlist"
)

// This file holds what differs when the host runs on Windows. There a value holds a path as Windows spells it, and
// gets its inner form only when a command uses it.

// slashPathOnWindows is [walker.slashPath] for a host on Windows.
func (w *walker) slashPathOnWindows(typed string) string {
	text, dir := strings.ReplaceAll(typed, `\`, "/"), w.state.dir()
	provider, rest, qualified := strings.Cut(text, "::")
	qualified = qualified && strings.Count(provider, "/") < 2 && !strings.HasPrefix(rest, "$") // as in f::$DATA
	drive, below, onDrive := strings.Cut(text, ":")
	switch {
	case qualified && strings.EqualFold(path.Base(provider), "FileSystem"):
		name := w.WindowsPath(w.start.Dir, w.withHome(typed[len(provider+"::"):]))
		return effects.Word{Text: name}.Within(w.start.Dir).Text
	case qualified:
		return w.onProvider(path.Base(provider), rest, text)
	case programs.DriveOf(text) != "":
		return text
	case !onDrive || len(drive) < 2 || strings.Contains(drive, "/") || strings.HasPrefix(below, ":$"):
		return asFilePath(w.WindowsPath(dir, w.withHome(typed)))
	}
	if temp, known := w.WindowsFolder(w.start, "TMP"); known && strings.EqualFold(drive, "Temp") {
		return w.WindowsPath(dir, temp+"/"+below)
	}
	return hole + "/" + strings.TrimLeft(below, "/")
}

// programPathOnWindows is [walker.programPath] for a host on Windows, where a path needs no extension.
func (w *walker) programPathOnWindows(typed string) string {
	if !strings.ContainsAny(typed, `/\:`) {
		return typed
	}
	dir := w.state.dir()
	name := w.WindowsPath(dir, w.withHome(typed))
	if !strings.Contains(name, "/") {
		name = "./" + name
	}
	if path.Ext(name) != "" || !effects.KnownPath(dir, name) || w.Stays(dir, name) {
		return name
	}
	for _, extension := range [...]string{".ps1", ".bat", ".cmd"} {
		if w.MayExist(dir, name+extension) {
			return name + extension
		}
	}
	return name
}

// itemPath returns the slash path of an item, or of another value that holds an absolute path.
func (w *walker) itemPath(v value) string {
	if w.Windows {
		return winpath.Inner(v.text)
	}
	return v.text
}

// isRooted reports whether .NET takes a path to start from a root.
func (w *walker) isRooted(name string) bool {
	return path.IsAbs(name) || w.Windows && (strings.HasPrefix(name, `\`) || winpath.HasDrive(name))
}

// withOwnSeparators returns the paths that a cmdlet has put together, with the separator that the system uses.
func (w *walker) withOwnSeparators(v value) value {
	if !w.Windows {
		return v
	}
	v.text, v.items = strings.ReplaceAll(v.text, "/", `\`), slices.Clone(v.items)
	for i, item := range v.items {
		v.items[i] = w.withOwnSeparators(item)
	}
	return v
}

// specialFolder returns what Environment.GetFolderPath gives for the name of a folder.
func (w *walker) specialFolder(name string) value {
	const startUp = `\Microsoft\Windows\Start Menu\Programs\Startup`
	var variable, below string
	switch strings.ToLower(name) {
	case "userprofile":
		return textValue(w.home())
	case "applicationdata":
		variable = "APPDATA"
	case "localapplicationdata":
		variable = "LOCALAPPDATA"
	case "commonapplicationdata":
		variable = "PROGRAMDATA"
	case "startup":
		variable, below = "APPDATA", startUp
	case "commonstartup":
		variable, below = "PROGRAMDATA", startUp
	case "system":
		variable, below = "SYSTEMROOT", `\System32`
	}
	if folder, known := w.WindowsFolder(w.start, variable); known {
		return textValue(folder + below)
	}
	return one(kindText)
}

// setInRegistry follows a .NET call that sets a value of a key, given the key and then the name and the value.
func (w *walker) setInRegistry(node syntax.Node, key value, args []value) {
	key = concatenated(textValue("Registry::"), key.asText())
	w.asCmdlet(node, "Set-ItemProperty", named("LiteralPath", key), named("Name", args[0]), named("Value", args[1]))
}

// followKey takes a change at an unknown place for one below the key of the registry that the line has last gone to or
// got, as in cd HKCU:\Software; Set-ItemProperty App a 1.
func (w *walker) followKey(k *cmdletCall) {
	paths := k.paths("-Path -LiteralPath")
	switch {
	case !w.OnWindows || len(paths) == 0:
	case wordlist.Among(programs.DriveOf(paths[0].Text), "HKLM HKCU Registry"):
		if wordlist.Among(k.name, "Set-Location Push-Location Get-Item New-Item") {
			w.lastKey = paths[0].Text
		}
	case w.lastKey == "" || effects.KnownPath(k.command.Dir, paths[0].Text):
	case wordlist.Among(k.name, "Set-ItemProperty New-ItemProperty Set-Item"):
		key := textValue(path.Join(w.lastKey, strings.ReplaceAll(paths[0].Text, hole, "")))
		w.asCmdlet(k.node, "Set-ItemProperty", named("LiteralPath", key), named("Name", k.value("-Name").asText()))
	}
}
