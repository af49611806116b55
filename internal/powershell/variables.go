package powershell

import (
	"strings"

	"permhook/internal/effects"
	"permhook/internal/follow"
	"permhook/internal/names"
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
	v, mayExist, exists := w.state.lookUp(name, level)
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
	if !v.isScalar() {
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
		return locationValue(w.state.dir())
	case "profile":
		return textValue(w.profile())
	case "?", "islinux", "ismacos", "iswindows", "iscoreclr":
		return one(kindBool)
	case "lastexitcode", "pid":
		return one(kindNumber)
	case "psversiontable", "matches":
		return one(kindData)
	}
	return anything()
}

// profile returns the path of the user's start-up script.
func (w *walker) profile() string {
	if w.OnWindows {
		return w.home() + "/Documents/PowerShell/Microsoft.PowerShell_profile.ps1"
	}
	return w.home() + "/.config/powershell/Microsoft.PowerShell_profile.ps1"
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

// declare gives a variable a value, and the types that this and every later value are converted to.
func (w *walker) declare(target *syntax.Variable, types []*syntax.Type, v value) {
	declared := ""
	for i := len(types) - 1; i >= 0; i-- {
		declared = typeName(types[i].Name)
		v = w.convert(declared, v)
	}
	if len(types) > 1 {
		declared = hole
	}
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
	w.store("matches", w.level, one(kindData).madeFrom(text, w.variable("matches")))
}

// envKey returns the name under which a state keeps a variable of the environment.
func (w *walker) envKey(name string) string {
	if w.OnWindows {
		name = strings.ToUpper(name)
	}
	return "env:" + name
}

// env returns a variable of the environment. Only what the line sets is known, and HOME.
func (w *walker) env(name string) value {
	inherited := one(kindText).withOrigins(follow.FromAnywhere | w.OriginsOfLoaded(name))
	secret := names.IsSecretName(strings.ToUpper(name)) || !effects.Known(name)
	v, mayExist, exists := w.state.lookUp(w.envKey(name), 0)
	switch {
	case !mayExist || !w.Spend(v.size()) || w.Spent():
		v = inherited
	case !exists:
		v = v.or(inherited)
	}
	if secret {
		return v.withOrigins(follow.FromSecret)
	}
	return v
}

// setEnv sets a variable of the environment, or removes it if the value is $null. The name may have holes.
func (w *walker) setEnv(name string, v value) {
	key := w.envKey(name)
	name = strings.TrimPrefix(key, "env:")
	if strings.EqualFold(name, "PSModulePath") {
		w.Unknown("PSModulePath changes where commands come from")
	}
	if v.kind == kindNull && w.state.index(key, 0) < 0 && effects.Known(name) && w.Getenv(name) == "" {
		return
	}
	text := v.asText()
	w.NoteAssignment(name, text.from)
	if effects.Known(name) {
		w.store(key, 0, text)
	} else {
		name = hole
		w.afterUnseenCode()
	}
	w.edit().env = follow.WithAssignment(w.state.env, w.Assignment(name, text.text, text.text))
}

// environment returns what a program inherits from the process.
func (w *walker) environment() follow.Environment {
	s := w.state
	env := follow.Environment{Dir: s.dir(), Assignments: s.env, Unknown: s.unseenCode, LastSwitch: s.lastSwitch}
	for _, v := range s.vars {
		if name, ok := strings.CutPrefix(v.name, "env:"); ok {
			text := v.value.asText()
			if v.maybe {
				text = one(kindText).madeFrom(text)
			}
			env.Variables = append(env.Variables, follow.Variable{Name: name, Text: text.text, From: text.from})
		}
	}
	return env
}
