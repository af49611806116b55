package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/programs"
)

// changeShell follows a cmdlet for the location, the aliases or the variables, and reports whether it is one.
func (w *walker) changeShell(k *cmdletCall) (value, bool) {
	switch k.name {
	case "Set-Location", "Push-Location", "Pop-Location":
		w.changeLocation(k)
	case "Set-Alias", "New-Alias":
		w.changeEach(k, func(name string) { w.setAlias(name, aliasTarget(k)) })
	case "Remove-Alias":
		w.changeEach(k, func(name string) { w.setAlias(name, "") })
	case "Set-Variable", "New-Variable":
		w.setVariables(k)
	case "Remove-Variable", "Clear-Variable":
		w.changeEach(k, func(name string) { w.setVariable(name, value{}) })
	case "Get-Variable":
		return w.getVariables(k), true
	default:
		return value{}, false
	}
	if k.has("-PassThru") {
		return anything().madeFrom(k.arguments()), true
	}
	return value{}, true
}

func (w *walker) changeLocation(k *cmdletCall) {
	target := w.locationTarget(k)
	switch {
	case k.name == "Pop-Location" && k.hasOnly("-PassThru"):
		w.popDir(k.command)
	case k.name == "Push-Location" && k.has("-StackName"): // it is saved on another stack
		w.changeDir(k.command, target)
	case k.name == "Push-Location":
		w.pushDir(k.command, target)
	case k.has("-StackName"):
		w.edit().pushed = []string{hole}
		w.changeDir(k.command, hole)
	default:
		w.changeDir(k.command, target)
	}
}

// locationTarget returns where a cmdlet such as Set-Location goes, or a hole.
func (w *walker) locationTarget(k *cmdletCall) string {
	paths := k.paths("-Path -LiteralPath")
	switch {
	case len(k.items()) > 0:
		w.Unknown("later paths start on a drive that holds no files")
		return hole
	case !k.hasOnly("-Path -LiteralPath -PassThru -StackName") || k.name == "Pop-Location":
		return hole
	case len(k.parameters) == 0 && k.name == "Push-Location":
		return "."
	case len(k.parameters) == 0 && !w.OnWindows: // 5.1 stays where it is
		return w.home()
	case len(paths) != 1 || paths[0].Split || paths[0].Text == "-" || paths[0].Text == "+":
		return hole
	}
	return paths[0].Text
}

// changeEach follows a change of each alias or variable that a call names. PowerShell may refuse any but the plainest.
func (w *walker) changeEach(k *cmdletCall, change func(name string)) {
	names := k.texts("-Name")
	if len(names) == 0 {
		names = []string{hole}
	}
	scope := ""
	if k.has("-Scope") && !strings.EqualFold(k.value("-Scope").str(), "local") {
		scope = "global:"
	}
	for _, name := range names {
		if strings.HasPrefix(k.name, "Set-") && k.hasOnly("-Name -Value") {
			change(withoutWildcards(name))
			continue
		}
		w.mayFail(func() { change(withoutWildcards(name)) })
		if scope != "" {
			w.mayFail(func() { change(scope + withoutWildcards(name)) })
		}
	}
	if k.has("-Option -Visibility") {
		w.Unknown("a name that is read-only or private does not take later values as they are written")
	}
}

func aliasTarget(k *cmdletCall) string {
	if target := k.value("-Value").str(); target != "" {
		return target
	}
	return hole
}

func (w *walker) setVariables(k *cmdletCall) {
	assigned := captured(k.valueOrInput("-Value"))
	w.changeEach(k, func(name string) {
		switch {
		case k.has("-Append"):
			w.setVariable(name, anything().madeFrom(assigned, w.variable(name)))
		case k.has("-Value") || k.input != nil:
			w.setVariable(name, assigned)
		}
		if k.has("-Option -Visibility") { // later assignments may fail
			name, level := w.scoped(name)
			w.put(variable{name: name, level: level, value: anything().madeFrom(assigned), declared: hole})
		}
	})
}

func (w *walker) getVariables(k *cmdletCall) value {
	names := k.texts("-Name")
	if len(names) == 1 && k.hasSurely("-ValueOnly") && k.hasOnly("-Name -ValueOnly") && isOneName(names[0]) {
		return w.variable(names[0])
	}
	out := w.variablesNamed(names)
	if !k.hasSurely("-ValueOnly") { // through such an object the line can assign to the variable
		w.forgetVariables()
	}
	return out
}

func isOneName(name string) bool { return name != "" && effects.Known(withoutWildcards(name)) }

// variablesNamed returns an unknown value that holds those of some variables. With no name, that is all of them.
func (w *walker) variablesNamed(names []string) value {
	out := anything()
	for _, v := range w.state.vars {
		isNamed := len(names) == 0
		for _, name := range names {
			isNamed = isNamed || !isOneName(name) || strings.EqualFold(name, v.name)
		}
		if isNamed && !strings.Contains(v.name, ":") {
			out = out.madeFrom(v.value)
		}
	}
	return out
}

// itemName returns what follows the drive in a path such as Env:HOME.
func itemName(item string) string {
	return strings.Trim(item[len(programs.DriveOf(item))+1:], "/")
}

// itemsOutput returns what a cmdlet reads from the drives that hold no files.
func (w *walker) itemsOutput(k *cmdletCall) value {
	items := k.items()
	name := itemName(items[0].Text)
	isOne := len(k.paths("-Path -LiteralPath")) == 1 && isOneName(name)
	switch drive := programs.DriveOf(items[0].Text); {
	case k.name == "Test-Path":
		return some(kindBool)
	case k.name == "Get-ChildItem" && k.hasSurely("-Name"):
		return some(kindText)
	case drive == "Env" && isOne && k.name == "Get-Content":
		return w.env(name)
	case drive == "Env" && isOne:
		return one(kindData).madeFrom(w.env(name))
	case drive == "Env" && len(k.command.Use.Files) == 0:
		return some(kindData)
	case drive == "Variable" && isOne:
		return w.variablesNamed([]string{name})
	}
	return w.variablesNamed(nil)
}

// changeItems follows a cmdlet for files that changes a variable, an alias or a function.
func (w *walker) changeItems(k *cmdletCall) {
	if k.entry.OnDrive == nil || k.entry.Preset == effects.ReadOnly {
		return
	}
	for _, item := range k.items() {
		drive, name := programs.DriveOf(item.Text), itemName(item.Text)
		if k.name == "New-Item" {
			name += k.value("-Name").str()
		}
		if !isOneName(name) {
			name = hole
		}
		w.mayFail(func() { w.changeItem(k, drive, name) })
	}
}

func (w *walker) changeItem(k *cmdletCall, drive, name string) {
	switch k.name {
	case "Set-Item", "Set-Content", "New-Item":
		w.setItem(drive, name, captured(k.valueOrInput("-Value")))
	case "Remove-Item", "Clear-Item", "Clear-Content":
		w.setItem(drive, name, value{})
	case "Copy-Item", "Move-Item", "Rename-Item":
		target := k.value("-Destination -NewName").str()
		if programs.DriveOf(target) != "" {
			drive, target = programs.DriveOf(target), itemName(strings.ReplaceAll(target, `\`, "/"))
		}
		if !isOneName(target) {
			target = hole
		}
		w.setItem(drive, target, anything().madeFrom(w.variablesNamed([]string{name})))
	default:
		w.setItem(drive, name, anything().madeFrom(k.arguments()))
	}
}

// setItem gives a value to a name on a drive, or removes it if the value is $null.
func (w *walker) setItem(drive, name string, v value) {
	switch drive {
	case "Env":
		w.setEnv(name, v)
	case "Variable":
		w.setVariable(name, v)
	case "Alias":
		w.setAlias(name, v.str())
	case "Function":
		w.setFunction(name, v)
	}
}
