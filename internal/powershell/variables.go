package powershell

import (
	"cmp"
	"slices"
	"strings"

	"permhook/internal/effects"
	"permhook/internal/powershell/syntax"
	"permhook/internal/wordlist"
)

const (
	// readOnlyVariables keep their values when the line assigns to them.
	readOnlyVariables = `null true false home ? error executioncontext host iscoreclr islinux ismacos iswindows pid
		psculture psedition pshome psstyle psuiculture psversiontable shellid enabledexperimentalfeatures`
	// changingVariables get values from PowerShell itself as the line runs.
	changingVariables = "lastexitcode ^ $ foreach switch this psboundparameters myinvocation pscmdlet stacktrace"
	// steeringVariables change what later commands or words mean.
	steeringVariables = `psdefaultparametervalues psnativecommandargumentpassing psmoduleautoloadingpreference
		whatifpreference ofs psemailserver pssessionoption pssessionconfigurationname pssessionapplicationname transcript`
)

// scoped returns a name in lower case and without its scope, and the level of that scope.
func (w *walker) scoped(name string) (string, int) {
	name = strings.ToLower(name)
	switch scope, rest, _ := strings.Cut(name, ":"); {
	case rest == "":
	case scope == "global", scope == "script":
		return rest, 0
	case scope == "local", scope == "using", scope == "variable":
		return rest, w.level
	case scope == "private":
		w.Unknown("a private name is hidden from the functions that the line calls")
		return rest, w.level
	}
	if name == "psitem" {
		return "_", w.level
	}
	return name, w.level
}

func isScope(prefix string) bool {
	return prefix == "" || wordlist.Among(prefix, "global script local private using variable")
}

func qualifiedName(v *syntax.Variable) string {
	if v.Prefix == "" {
		return v.Name
	}
	return v.Prefix + ":" + v.Name
}

// readVariable returns the value of a variable as it is written, which may be on a drive.
func (w *walker) readVariable(v *syntax.Variable) value {
	switch {
	case v.Name == holeName:
		return anything().withOrigins(w.scriptHoles)
	case isScope(v.Prefix):
		return w.variable(qualifiedName(v))
	case v.Prefix == "env":
		return w.env(v.Name)
	case v.Prefix == "function", v.Prefix == "alias":
		if found, _, exists := w.state.lookUp(strings.ToLower(qualifiedName(v)), w.level); exists {
			return found
		}
		return anything()
	}
	return w.asCmdlet(v, "Get-Content", named("Path", textValue(qualifiedName(v))))
}

// variable returns the value of a variable, whose name may have a scope. One that the line has not set is unknown,
// since some hosts keep a session from one call to the next.
func (w *walker) variable(written string) value {
	name, level := w.scoped(written)
	s := w.state
	if w.caller != nil && strings.HasPrefix(strings.ToLower(written), "using:") {
		s = w.caller
	}
	v, mayExist, exists := s.lookUp(name, level)
	if strings.HasPrefix(strings.ToLower(written), "local:") && w.state.index(name, level) < 0 {
		exists = false
	}
	switch {
	case !mayExist:
		return w.automatic(name)
	case !w.Spend(v.size()) || w.Spent():
		return anything().madeFrom(v)
	case !exists:
		v = v.or(w.automatic(name))
	}
	if holdsKnownParts(v) {
		w.sharedReads++
	}
	return v
}

// automatic returns the value of a variable that the line has not set.
func (w *walker) automatic(name string) value {
	switch name {
	case "null":
		return value{}
	case "true", "false":
		return boolValue(name == "true")
	case "home":
		return textValue(w.home())
	case "pwd":
		return locationValue(w.NativePath(w.state.dir()))
	case "profile":
		return textValue(w.profile())
	case "?", "islinux", "ismacos", "iswindows", "iscoreclr":
		return one(kindBool)
	case "lastexitcode", "pid":
		return one(kindNumber)
	case "psversiontable", "psstyle", "matches":
		return one(kindData)
	}
	return anything()
}

// profile returns the path of the user's start-up script.
func (w *walker) profile() string {
	if w.OnWindows {
		return w.home() + `\Documents\PowerShell\Microsoft.PowerShell_profile.ps1`
	}
	return cmp.Or(w.Getenv("XDG_CONFIG_HOME"), w.home()+"/.config") + "/powershell/Microsoft.PowerShell_profile.ps1"
}

// assignVariable gives a value to a variable as it is written, which may be on a drive.
func (w *walker) assignVariable(target *syntax.Variable, v value) {
	switch {
	case isScope(target.Prefix):
		w.setVariable(qualifiedName(target), v)
	case target.Prefix == "env":
		w.setEnv(target.Name, v)
	case target.Prefix == "function":
		w.setFunction(target.Name, v)
	case target.Prefix == "alias":
		w.setAlias(target.Name, v.str())
	default:
		w.asCmdlet(target, "Set-Content", named("Path", textValue(qualifiedName(target))), named("Value", v))
	}
}

// setVariable gives a value to a variable, whose name may have a scope or holes.
func (w *walker) setVariable(written string, v value) {
	name, level := w.scoped(written)
	declared := ""
	if i := w.state.index(name, level); i >= 0 {
		declared = w.state.vars[i].declared
	}
	switch declared {
	case "":
	case hole:
		v = v.forgotten(v)
	default:
		v = w.convert(declared, v)
	}
	w.setDeclared(variable{name: name, level: level, value: v, declared: declared})
}

// convertAll converts a value to the types in front of a variable, and returns what the variable is declared as.
func (w *walker) convertAll(types []*syntax.Type, v value) (converted value, declared string) {
	for _, t := range slices.Backward(types) {
		declared = typeName(t.Name)
		v = w.convert(declared, v)
	}
	if len(types) > 1 {
		declared = hole
	}
	return v, declared
}

// declare gives a variable a value, and the type that every later value is converted to.
func (w *walker) declare(target *syntax.Variable, v value, declared string) {
	if !isScope(target.Prefix) {
		w.assignVariable(target, v)
		return
	}
	name, level := w.scoped(qualifiedName(target))
	w.setDeclared(variable{name: name, level: level, value: v, declared: declared})
}

func (w *walker) setDeclared(v variable) {
	switch {
	case !effects.Known(v.name):
		w.Unknown("the line assigns to a variable whose name is not known")
		w.forgetVariables()
		return
	case wordlist.Among(v.name, readOnlyVariables):
		if v.name != "null" {
			w.errors++
		}
		return
	case wordlist.Among(v.name, changingVariables):
		return
	case wordlist.Among(v.name, steeringVariables):
		w.Unknown("$" + v.name + " changes what later commands do")
	}
	w.put(v)
	w.gather(w.interrupted)
}

// forgetVariables makes every ordinary variable unknown.
func (w *walker) forgetVariables() {
	w.changeValues(func(v *variable) value {
		if strings.Contains(v.name, ":") {
			return v.value
		}
		return anything().madeFrom(v.value)
	})
}

// noteMatches sets $Matches after a match against a text.
func (w *walker) noteMatches(text value) {
	w.store("matches", w.level, w.variable("matches").forgotten(text.asText()))
}
